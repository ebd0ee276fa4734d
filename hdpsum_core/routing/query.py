"""The query language of a topics file (docs/topics.md)."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hdpsum_core.archive.limits import QUERY_DEPTH
from hdpsum_core.archive.schema import shown
from hdpsum_core.errors import HdpsumError
from hdpsum_core.text.words import UNSPACED_RUN, words_in


class Word(NamedTuple):
    """One word of a query. A prefix matches any word that starts so, and any other word matches by its stem."""

    spelling: str
    is_prefix: bool = False


@dataclass(frozen=True)
class Phrase:
    """One word, or several in a row."""

    words: tuple[Word, ...]
    spelling: str


@dataclass(frozen=True)
class Not:
    """Matches what its operand does not."""

    operand: "Node"


@dataclass(frozen=True)
class And:
    """Matches what all of its operands match."""

    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    """Matches what any of its operands matches."""

    operands: tuple["Node", ...]


Node = Phrase | Not | And | Or


class Query(NamedTuple):
    """A query as it was typed, and as it was parsed."""

    text: str
    tree: Node

    @property
    def keywords(self) -> list[str]:
        """The words, phrases and prefixes that speak for a match."""
        return _keywords(self.tree)

    @property
    def keyword_groups(self) -> tuple[tuple[str, ...], ...]:
        """The keywords, in one group for each condition that a match must meet."""
        conditions = self.tree.operands if isinstance(self.tree, And) else (self.tree,)
        groups = [_keywords(condition) for condition in conditions]
        return tuple(tuple(group) for group in groups if group)


class _QueryToken(NamedTuple):
    kind: str  # an operator, a parenthesis, "phrase" or "end"
    text: str
    offset: int


_TOKEN = re.compile(
    r"""(?P<quoted>["“”„«»][^"“”„«»]*+["“”„«»] | ['‘][^\s'’]++\s[^'’"()]*+['’](?!\w))
      | (?P<unclosed>["“”„«»])
      | [()（）] | &&|\|\|? | [-!](?=[^\s)-])
      | [^\s()（）|"“”„«»]+""",
    re.VERBOSE,
)
_KINDS = {
    "and": "AND", "&": "AND", "&&": "AND", "or": "OR", "|": "OR", "||": "OR", "not": "NOT", "-": "NOT", "!": "NOT",
    "(": "(", ")": ")",
}  # fmt: skip
# What other search engines accept would otherwise be read as plain words, and match the wrong articles.
_UNSUPPORTED = [
    (re.compile(r"[^\d][,;]|[,;](?!\d)"), "write OR or AND instead of a comma or semicolon"),
    (
        re.compile(r"^[^\W\d]+:|[~^[\]{}]|\?.|^(?i:near|w)/\d|^NEAR$"),
        "fields, ranges, nearness and ? are not supported",
    ),
]
_MISPLACED_STAR = re.compile(r"\*\S|(?<!\w)\*")


def parse_query(text: str) -> Query:
    """Parse a query, or raise HdpsumError with the position of its fault.

    NOT binds tightest, then AND, which may be left out, then OR.
    """
    parser = _Parser([*_tokens(text), _QueryToken("end", "", len(text))])
    tree = parser.alternatives(0)
    if parser.next.kind != "end":
        raise _fault(parser.next.offset, "this parenthesis closes nothing")
    return Query(text, tree)


def phrases(node: Node, wanted: bool = True) -> Iterator[tuple[Phrase, bool]]:
    """Every phrase, and whether it stands under an even number of NOTs."""
    match node:
        case Phrase():
            yield node, wanted
        case Not(operand):
            yield from phrases(operand, not wanted)
        case And(operands) | Or(operands):
            for operand in operands:
                yield from phrases(operand, wanted)


def _keywords(node: Node) -> list[str]:
    return list(dict.fromkeys(phrase.spelling for phrase, wanted in phrases(node) if wanted))


def _tokens(text: str) -> Iterator[_QueryToken]:
    for found in _TOKEN.finditer(text):
        spelled = unicodedata.normalize("NFKC", found[0])
        if found["unclosed"]:
            raise _fault(found.start(), "this quotation mark is never closed")
        if found["quoted"]:
            yield _QueryToken("phrase", spelled[1:-1], found.start())
            continue
        for pattern, advice in _UNSUPPORTED:
            if pattern.search(spelled):
                raise _fault(found.start(), f"{advice}; to search for {shown(spelled)}, put it in quotes")
        is_dash = spelled == "-" and not text[found.end() : found.end() + 1].strip()
        kind = "phrase" if is_dash else _KINDS.get(spelled.lower(), "phrase")
        yield _QueryToken(kind, spelled, found.start())


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[_QueryToken]) -> None:
        self._tokens = iter(tokens)
        self.next = next(self._tokens)

    def _accept(self, kind: str) -> bool:
        """Move past the next token if it is of this kind."""
        if self.next.kind != kind:
            return False
        self.next = next(self._tokens)
        return True

    def alternatives(self, depth: int) -> Node:
        """One or more conjunctions joined by OR. `depth` counts the parentheses and NOTs around them."""
        operands = [self._conjunction(depth)]
        while self._accept("OR"):
            operands.append(self._conjunction(depth))
        return Or(tuple(operands)) if len(operands) > 1 else operands[0]

    def _conjunction(self, depth: int) -> Node:
        operands = [self._operand(depth)]
        while self._accept("AND") or self.next.kind in ("phrase", "NOT", "("):
            operands.append(self._operand(depth))
        return And(tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self, depth: int) -> Node:
        token = self.next
        if depth > QUERY_DEPTH:
            raise _fault(token.offset, f"nested more than {QUERY_DEPTH} deep")
        if self._accept("NOT"):
            return Not(self._operand(depth + 1))
        if self._accept("phrase"):
            return _phrase(token)
        if not self._accept("("):
            raise _fault(token.offset, f"expected a word or phrase, found {token.text or 'the end of the query'}")
        inner = self.alternatives(depth + 1)
        if not self._accept(")"):
            raise _fault(token.offset, "this parenthesis is never closed")
        return inner


def _phrase(token: _QueryToken) -> Phrase:
    if _MISPLACED_STAR.search(token.text):
        raise _fault(token.offset, "* can only end a word")
    words = []
    for chunk in token.text.split():
        spellings = words_in(chunk)
        for count, spelling in enumerate(spellings, 1):
            # Scripts without spaces are indexed in pairs of characters, so one character starts a pair.
            is_lone = len(spelling) == 1 and bool(UNSPACED_RUN.match(spelling))
            is_starred = count == len(spellings) and chunk.endswith("*")
            words.append(Word(spelling, is_prefix=is_lone or is_starred))
    if not words:
        raise _fault(token.offset, f"{shown(token.text)!r} has no letter or digit")
    return Phrase(tuple(words), " ".join(token.text.split()))


def _fault(offset: int, problem: str) -> HdpsumError:
    return HdpsumError(f"position {offset + 1}: {problem}")
