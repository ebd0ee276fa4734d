"""The query language of a topics file (docs/topics.md)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hdpsum_core.archive.limits import QUERY_DEPTH
from hdpsum_core.archive.schema import shown
from hdpsum_core.routing.query_tokens import QueryToken, fault_at, query_tokens
from hdpsum_core.text.words import UNSPACED_RUN, words_in

_TRUNCATION = re.compile(r"(?<=\w)!(?!\S)")  # Nexis writes bankrupt! for bankrupt*
_MISPLACED_STAR = re.compile(r"\*\S|(?<!\w)\*")


class Word(NamedTuple):
    """One word of a query. A prefix matches any word that starts so, and any other word matches by its stem."""

    spelling: str
    is_prefix: bool = False


@dataclass(frozen=True)
class Phrase:
    """One word, or several in a row."""

    words: tuple[Word, ...]
    spelling: str
    field: str | None = None  # "title" or "source"; None is the title and the text


@dataclass(frozen=True)
class Near:
    """Matches each occurrence of `right` that stands within `distance` words of one of `left`."""

    left: "Node"
    right: "Node"
    distance: int  # 1 is side by side
    is_ordered: bool  # whether `left` must come first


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


Node = Phrase | Near | Not | And | Or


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


def parse_query(text: str) -> Query:
    """Parse a query, or raise HdpsumError with the position of its fault.

    Nearness binds tightest, then NOT, then AND, which may be left out, then OR.
    """
    parser = _Parser(query_tokens(text))
    tree = parser.alternatives(0)
    if parser.next.kind != "end":
        raise fault_at(parser.next.offset, "this parenthesis closes nothing")
    return Query(text, tree)


def phrases(node: Node, wanted: bool = True) -> Iterator[tuple[Phrase, bool]]:
    """Every phrase, and whether it stands under an even number of NOTs."""
    match node:
        case Phrase():
            yield node, wanted
        case Near(left, right):
            yield from phrases(left, wanted)
            yield from phrases(right, wanted)
        case Not(operand):
            yield from phrases(operand, not wanted)
        case And(operands) | Or(operands):
            for operand in operands:
                yield from phrases(operand, wanted)


def _keywords(node: Node) -> list[str]:
    """A source's name says nothing about a story's words."""
    spellings = [phrase.spelling for phrase, wanted in phrases(node) if wanted and phrase.field != "source"]
    return list(dict.fromkeys(spellings))


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[QueryToken]) -> None:
        self._tokens = iter(tokens)
        self.next = next(self._tokens)
        self._field: str | None = None  # that the current words are looked for in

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
        while self._accept("AND") or self.next.kind in ("phrase", "field", "NOT", "("):
            operands.append(self._operand(depth))
        return And(tuple(operands)) if len(operands) > 1 else operands[0]

    def _operand(self, depth: int) -> Node:
        self._check_depth(depth)
        if self._accept("NOT"):
            return Not(self._operand(depth + 1))
        node = self._term(depth)
        while (token := self.next).kind == "near":
            depth += 1
            self._check_depth(depth)
            self._accept("near")
            node = _near(node, token, self._term(depth))
        return node

    def _check_depth(self, depth: int) -> None:
        if depth > QUERY_DEPTH:
            raise fault_at(self.next.offset, f"nested more than {QUERY_DEPTH} deep")

    def _term(self, depth: int) -> Node:
        token = self.next
        if self._accept("field"):
            if self._field:
                raise fault_at(token.offset, f"{token.text} cannot stand inside {self._field}:")
            self._field = token.text.lower().removesuffix(":")
            node = self._term(depth)
            self._field = None
            return node
        if self._accept("phrase"):
            return _phrase(token, self._field)
        if not self._accept("("):
            raise fault_at(token.offset, f"expected a word or phrase, found {token.text or 'the end of the query'}")
        inner = self.alternatives(depth + 1)
        if not self._accept(")"):
            raise fault_at(token.offset, "this parenthesis is never closed")
        return inner


def _near(left: Node, token: QueryToken, right: Node) -> Near:
    if not (isinstance(left, Near) or _has_positions(left)) or not _has_positions(right):
        advice = "joins words, phrases, or several of those with OR; write each further condition apart, with AND"
        raise fault_at(token.offset, f"{token.text} {advice}")
    return Near(left, right, token.distance, token.is_ordered)


def _has_positions(node: Node) -> bool:
    """Whether a node matches at certain places of an article's title or text, and not the article as a whole."""
    if isinstance(node, Or):
        return all(map(_has_positions, node.operands))
    return isinstance(node, Phrase) and node.field != "source"


def _phrase(token: QueryToken, field: str | None) -> Phrase:
    text = _TRUNCATION.sub("*", token.text)
    if _MISPLACED_STAR.search(text):
        raise fault_at(token.offset, "* can only end a word")
    words = []
    for chunk in text.split():
        spellings = words_in(chunk)
        for count, spelling in enumerate(spellings, 1):
            # Scripts without spaces are indexed in pairs of characters, so one character starts a pair.
            is_lone = len(spelling) == 1 and bool(UNSPACED_RUN.match(spelling))
            is_starred = count == len(spellings) and chunk.endswith("*")
            words.append(Word(spelling, is_prefix=is_lone or is_starred))
    if not words:
        raise fault_at(token.offset, f"{shown(token.text)!r} has no letter or digit")
    return Phrase(tuple(words), " ".join(text.split()), field)
