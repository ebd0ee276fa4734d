"""A query's words and operators. What another search engine takes for an operator is never taken for a word."""

import re
import unicodedata
from typing import NamedTuple

from hdpsum_core.archive.schema import shown
from hdpsum_core.errors import HdpsumError


class QueryToken(NamedTuple):
    """One piece of a query, with its place in the text."""

    kind: str  # "AND", "OR", "NOT", a parenthesis, "near", "field", "phrase" or "end"
    text: str
    offset: int
    distance: int = 0  # of "near", in words
    is_ordered: bool = False  # of "near"


_DASHES = r"\-‐‑‒–—―−﹣－"  # a word processor turns a hyphen into any of them
_TOKEN = re.compile(
    rf"""(?P<quoted>["“”„«»][^"“”„«»]*+["“”„«»] | ['‘][^\s'’]++\s[^'’"()]*+['’](?!\w))
      | (?P<unclosed>["“”„«»])
      | (?P<field>(?i:title|source):)
      | (?P<negation>(?:[{_DASHES}]++|!)(?=[^\s)]) | (?i:but\s++not|andnot)(?![^\s("“]))
      | [()（）] | &&|\|\|?
      | [^\s()（）|"“”„«»]+""",
    re.VERBOSE,
)
_KINDS = {"and": "AND", "&": "AND", "&&": "AND", "or": "OR", "|": "OR", "||": "OR", "not": "NOT", "(": "(", ")": ")"}
_NEAR = re.compile(
    r"(?:(?:w|n|near|within)?/|near|(?P<ordered>(?:pre|p|onear)/|adj/?|onear))(?P<distance>[1-9]\d{0,3})"
)
_NEARNESS = "for nearness write w/5, or pre/5 to keep the order"
_FIELDS = "the only fields are title: and source:"
# Each is searched for in one token, in lower case.
_UNSUPPORTED = [
    (re.compile(r"[^\d][,;]|[,;](?!\d)"), "write OR or AND instead of a comma or semicolon"),
    (re.compile(r"^(?:w?/|\+)(?:s|sent|p|para|seg)$"), "write w/15 for about a sentence, or w/75 for a paragraph"),
    (re.compile(r"^(?:w|n|p|pre|o?near|adj|within|not)?/|^(?:near|adj)[\d:.]|^\+\d\d?$|~"), _NEARNESS),
    (re.compile(r"^atleast/?\d"), "counts of a word are not supported"),
    (re.compile(r"^[^\W\d]+[:=<>]"), _FIELDS),
    (re.compile(r"[\^[\]{}<>=]"), "ranges and weights are not supported"),
    (re.compile(r"\?|[^\W\d]\$\d*$|[^\W\d]#[^\W\d]|\w!!"), "the only wildcard is * or ! at the end of a word"),
]
# These are ordinary words, unless they stand between two operands.
_UNSUPPORTED_BETWEEN = [
    (re.compile(r"(?i:o?near|adj|same|[nw]\d\d?)|WITHIN|AROUND"), _NEARNESS),
    (re.compile(r"XOR|UND|ODER|NICHT|ET|OU|SAUF"), "the operators are AND, OR and NOT"),
]
# And these, unless a parenthesis follows at once, as in HEADLINE(flood).
_FUNCTIONS = re.compile(
    r"headline|hlead|hl|title|ti|ab|ft|tx|su|noft|body|text|lead|byline|author|au|section|source|publication|pub|date"
    r"|length|language|subject|company|terms|(?:all|no)?caps|singular|plural|around"
)


def query_tokens(text: str) -> list[QueryToken]:
    """The tokens, with an "end" last. Raises HdpsumError, with advice, for an operator that is not supported."""
    matches = list(_TOKEN.finditer(text))
    tokens = [*map(_token, matches), QueryToken("end", "", len(text))]
    for position, (found, token) in enumerate(zip(matches, tokens, strict=False)):
        if token.kind != "phrase" or found["quoted"]:
            continue
        following = tokens[position + 1]
        if following.kind == "(" and following.offset == found.end() and _FUNCTIONS.fullmatch(token.text.lower()):
            raise _unsupported(token, f"{_FIELDS}, as in title:(flood OR dam); {_NEARNESS}")
        if position and tokens[position - 1].kind in ("phrase", ")") and following.kind in ("phrase", "field", "("):
            for pattern, advice in _UNSUPPORTED_BETWEEN:
                if pattern.fullmatch(token.text):
                    raise _unsupported(token, advice)
    return tokens


def fault_at(offset: int, problem: str) -> HdpsumError:
    """The error for a fault at this place in a query."""
    return HdpsumError(f"position {offset + 1}: {problem}")


def _token(found: re.Match[str]) -> QueryToken:
    spelled = unicodedata.normalize("NFKC", found[0])
    lowered = spelled.lower()
    token = QueryToken("phrase", spelled, found.start())
    if found["unclosed"]:
        raise fault_at(token.offset, "this quotation mark is never closed")
    if found["quoted"]:
        return token._replace(text=spelled[1:-1])
    if found["field"]:
        return token._replace(kind="field")
    if found["negation"]:
        return token._replace(kind="NOT")
    if near := _NEAR.fullmatch(lowered):
        return token._replace(kind="near", distance=int(near["distance"]), is_ordered=bool(near["ordered"]))
    for pattern, advice in _UNSUPPORTED:
        if pattern.search(lowered):
            raise _unsupported(token, advice)
    return token._replace(kind=_KINDS.get(lowered, "phrase"))


def _unsupported(token: QueryToken, advice: str) -> HdpsumError:
    return fault_at(token.offset, f"{advice}; to search for {shown(token.text)}, put it in quotes")
