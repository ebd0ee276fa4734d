"""The file that `--edits` names."""

import difflib
import unicodedata
from collections.abc import Iterator
from datetime import date
from typing import get_args

import yaml

from hdpsum_core.archive.date_cells import read_date
from hdpsum_core.archive.limits import LABEL_CHARACTERS
from hdpsum_core.archive.schema import RowError
from hdpsum_core.archive.streams import read_text
from hdpsum_core.articles.identity import without_credentials
from hdpsum_core.edits.edit import Edit, EditKind
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical
from hdpsum_core.text.words import words_in

KINDS = get_args(EditKind)
MOST_EDITS = 100_000
QUOTING = "put text that holds a colon, a comma or a quotation mark in single quotes"


class _Malformed(Exception):
    def __init__(self, node: yaml.Node, cause: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {cause}")


def read_edits(path: str) -> frozenset[Edit]:
    """Every edit in the file; an empty file has none. Raises HdpsumError with the line of the first fault."""
    location = canonical(path)
    try:
        # YAML's nodes, not its values: those would make `no` false, and hide a name that is used twice.
        root = yaml.compose(read_text(location).replace("\xa0", " ").expandtabs(), yaml.BaseLoader)
        edits = set()
        for count, edit in enumerate(_edits(root) if root else ()):
            if count == MOST_EDITS:
                raise HdpsumError(f"{location} has over {MOST_EDITS:,} edits")
            edits.add(edit)
    except yaml.MarkedYAMLError as problem:
        line = problem.problem_mark.line + 1 if problem.problem_mark else 1
        raise HdpsumError(f"{location}: line {line} is not YAML ({problem.problem}); {QUOTING}") from None
    except (yaml.YAMLError, RecursionError):
        raise HdpsumError(f"{location} is not YAML") from None
    except _Malformed as problem:
        raise HdpsumError(f"{location}: {problem}") from None
    return frozenset(edits)


def _edits(root: yaml.Node) -> Iterator[Edit]:
    for topic, of_topic in _mapping(root, "topics' names, each with its edits below it").items():
        for kind, node in _mapping(of_topic, f"the edits of {topic!r}: {', '.join(KINDS)}", fold_case=True).items():
            if kind not in KINDS:
                [nearest] = difflib.get_close_matches(kind, KINDS, 1, 0)
                raise _Malformed(node, f"there is no edit {kind!r}; did you mean {nearest}?")
            if not _is_empty(node):
                yield from _edits_of_kind(topic, kind, node)


def _edits_of_kind(topic: str, kind: str, node: yaml.Node) -> Iterator[Edit]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if kind == "title":
        yield Edit(topic, "title", _text(node))
    elif kind == "exclude":
        yield from (Edit(topic, "exclude", without_credentials(_text(item))) for item in items)
    elif kind == "ban":
        yield from (Edit(topic, "ban", _opening(item)) for item in items)
    elif kind == "pin":
        yield from (_pin(topic, item) for item in items)
    else:
        for item in items:
            for aspect, label in _mapping(item, "sub-stories' ids with their new names, as in {31: The trial}").items():
                if not aspect.isdecimal() or len(aspect) > 9:
                    raise _Malformed(label, f"{aspect!r} is no sub-story's id; `hdpsum show --tree` lists them")
                yield Edit(topic, "rename", _text(label), aspect_id=int(aspect))


def _pin(topic: str, node: yaml.Node) -> Edit:
    form = "a pin such as {date: 2012-11-20, text: The sentence's opening words}"
    fields = _mapping(node, form, fold_case=True)
    if fields.keys() != {"date", "text"}:
        raise _Malformed(node, f"expected {form}; {QUOTING}")
    return Edit(topic, "pin", _opening(fields["text"]), day=_day(fields["date"]))


def _day(node: yaml.Node) -> date:
    try:
        readings = read_date(_text(node))
        days = {day for day in (readings.dmy, readings.mdy) if day}
    except RowError:
        days = set()
    if len(days) != 1:
        raise _Malformed(node, f"{node.value!r} is not one clear day: write it as in 2012-11-20")
    return days.pop()


def _mapping(node: yaml.Node, expected: str, fold_case: bool = False) -> dict[str, yaml.Node]:
    if _is_empty(node):
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise _Malformed(node, f"expected {expected}")
    entries = {}
    for key, value in node.value:
        name = _text(key).lower() if fold_case else _text(key, fold_spaces=False)
        if name in entries:
            raise _Malformed(key, f"{name!r} is given a second time")
        entries[name] = value
    return entries


def _opening(node: yaml.Node) -> str:
    text = _text(node)
    if not words_in(text):
        raise _Malformed(node, "expected the opening words of a sentence")
    return text


def _text(node: yaml.Node, fold_spaces: bool = True) -> str:
    if not isinstance(node, yaml.ScalarNode) or _is_empty(node):
        raise _Malformed(node, f"expected some text; {QUOTING}")
    if len(node.value) > LABEL_CHARACTERS:
        raise _Malformed(node, f"this has over {LABEL_CHARACTERS:,} characters")
    # JSON escapes an emoji as two halves, which PyYAML leaves apart.
    text = unicodedata.normalize("NFC", node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return " ".join(text.split()) if fold_spaces else text


def _is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value.strip()
