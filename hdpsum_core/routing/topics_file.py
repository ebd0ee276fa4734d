"""Topics files: each topic's name, and the query that finds its articles."""

import os
import unicodedata
from collections.abc import Mapping

import yaml

from hdpsum_core.archive.schema import shown
from hdpsum_core.archive.streams import read_text
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical
from hdpsum_core.routing.query import Query, parse_query

_FORM = """write one `name: 'query'` a line, with the whole query in single quotes: spill: 'bp AND "oil spill"'"""


def read_topics(path: str | os.PathLike[str]) -> dict[str, Query]:
    """Each topic's parsed query, from a topics file on disk or S3. Raises HdpsumError."""
    location = canonical(path)
    text = read_text(location)
    try:
        return parse_topics(_entries(text))
    except HdpsumError as problem:
        raise HdpsumError(f"{location}: {problem}") from None


def parse_topics(queries: Mapping[str, str]) -> dict[str, Query]:
    """Each topic's query, parsed. Raises HdpsumError, which names the topic."""
    parsed = {}
    for name, text in queries.items():
        try:
            parsed[name] = parse_query(text)
        except HdpsumError as problem:
            raise HdpsumError(f"topic {shown(name)!r}, {problem}") from None
    return parsed


def _entries(text: str) -> dict[str, str]:
    # YAML's nodes, not its values: those would make `no` false and `1.10` 1.1, and hide a name used twice.
    try:
        root = yaml.compose(text.replace("\xa0", " ").expandtabs(), yaml.BaseLoader)
    except yaml.MarkedYAMLError as problem:
        line = problem.problem_mark.line + 1 if problem.problem_mark else 1
        raise HdpsumError(f"line {line} is not YAML ({problem.problem}); {_FORM}") from None
    except (yaml.YAMLError, RecursionError):
        raise HdpsumError(f"this is not YAML; {_FORM}") from None
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise HdpsumError(f"it names no topic; {_FORM}")
    entries: dict[str, str] = {}
    for key, value in root.value:
        line = key.start_mark.line + 1
        if not _is_plain(key) or not _is_plain(value) or not key.value.strip():
            raise HdpsumError(f"line {line} is not a name and a query; {_FORM}")
        name = unicodedata.normalize("NFC", _whole_characters(key.value))
        if name in entries:
            raise HdpsumError(f"line {line} names the topic {shown(name)!r} a second time")
        entries[name] = _whole_characters(value.value)
    return entries


def _is_plain(node: yaml.Node) -> bool:
    """YAML takes the `!word` that opens an unquoted query for a type, and would drop it."""
    return isinstance(node, yaml.ScalarNode) and node.tag == yaml.BaseLoader.DEFAULT_SCALAR_TAG


def _whole_characters(text: str) -> str:
    """JSON escapes an emoji as two halves, which PyYAML leaves apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
