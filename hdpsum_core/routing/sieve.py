"""A cheap first pass, which rules out most articles before their language is detected or their words are split.

A word can match only where the text has its *opening*: the letters that all words with its stem begin with. One
regular expression looks for many openings at once. The sieve may pass an article in vain, but never stops a match.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import regex

from hdpsum_core.arrays import matching
from hdpsum_core.routing.query import And, Near, Node, Or, Phrase, Word
from hdpsum_core.text.languages import SUPPORTED, UNKNOWN
from hdpsum_core.text.terms import stem
from hdpsum_core.text.words import CACHED_SPELLINGS, fold

Condition = frozenset[str]  # openings, of which an article must have one

MOST_CONDITIONS = 4  # each costs a pass over the articles that are left
OPENINGS_PER_PATTERN = 150  # with many more, RE2 runs out of room for its automaton, and is slow
MOST_OPENINGS = 1500  # of one condition. More would cost much and rule out little
LONGEST_OPENING = 10  # letters
# Stemmers mostly cut a word short. These are the ends of a stem that one may have written itself.
_REWRITTEN_ENDS = {
    "en": r"(?:(?<=b)le?|ie|[eiy])$",  # possibility: possibl, dying: die, hoping: hope, cry: cri, skies: sky
    "fr": r"(?:(?<=[ae])nt|(?<=i)qu?|(?<=[ab])l|[ix])$",  # couramment: courant, chevaux: cheval, envoyer: envoi
    "it": r"(?:(?<=en)te?|e)$",  # differenza: different
    "pt": r"(?:(?<=en)te?|(?<=[cs])ao?)$",  # diferência: diferent, nações: naçã
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_IN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]")
_NO_LETTER = regex.compile(r"[^\p{L}\p{N}]")
_GAP = "[.,&]*"  # what may stand inside a word: U.S, 20,000, AT&T, and the dots of `_simplified`
_GAP_AFTER_VOWEL = "[.,&e]*"  # the German stemmer reads "Mueller" as "Müller"


class Sieve:
    """Tells which articles might match any of some queries, in `language`, or with "auto" in any language."""

    def __init__(self, trees: Sequence[Node], language: str) -> None:
        languages = (*SUPPORTED, UNKNOWN) if language == "auto" else (language,)
        conditions = _of_any([_conditions(tree, languages) for tree in trees])
        self._patterns = [_patterns(each) for each in dict.fromkeys(conditions) if len(each) <= MOST_OPENINGS]

    def passing(self, articles: Iterable[Iterable[str]], count: int) -> np.ndarray:
        """The indices of those that might match, of `count` articles. Each is its visible title, text and source."""
        rows = np.arange(count)
        if not self._patterns:
            return rows
        texts = pa.array([_simplified(" ".join(["", *parts])) for parts in articles], pa.large_string())
        for patterns in self._patterns:
            is_met = np.logical_or.reduce([matching(texts, pattern) for pattern in patterns])
            rows = rows[is_met]
            texts = texts.filter(is_met)
        return rows


def openings(word: Word, languages: Sequence[str]) -> set[str]:
    """Every spelling that matches the word in one of the languages begins with one of these. One may be empty."""
    if word.is_prefix:
        beginnings = {fold(word.spelling)}
    else:
        beginnings = {_unchanged_part(stem(word.spelling, language), language) for language in languages}
    letters = {_NO_LETTER.sub("", _simplified(beginning))[:LONGEST_OPENING] for beginning in beginnings}
    return {one for one in letters if not any(one != other and one.startswith(other) for other in letters)}


def _unchanged_part(word_stem: str, language: str) -> str:
    return re.sub(_REWRITTEN_ENDS[language], "", word_stem) if language in _REWRITTEN_ENDS else word_stem


def _conditions(node: Node, languages: Sequence[str]) -> list[Condition]:
    """Conditions that every match of the node meets. Those that probably rule out most come first."""
    match node:
        case Phrase(words, _, field):
            longest_first = sorted(words, key=lambda word: -len(word.spelling))
            found = [openings(word, (UNKNOWN,) if field == "source" else languages) for word in longest_first]
            return [frozenset(each) for each in found if "" not in each]
        case Near(left, right):
            return _conditions(left, languages) + _conditions(right, languages)
        case And(operands):
            return [condition for operand in operands for condition in _conditions(operand, languages)]
        case Or(operands):
            return _of_any([_conditions(operand, languages) for operand in operands])
    return []  # NOT asks for no word


def _of_any(alternatives: list[list[Condition]]) -> list[Condition]:
    """Conditions that hold if any of the alternatives does. Each joins one condition of every alternative."""
    if not alternatives or not all(alternatives):
        return []
    count = min(MOST_CONDITIONS, max(map(len, alternatives)))
    return [frozenset().union(*(own[turn % len(own)] for own in alternatives)) for turn in range(count)]


def _patterns(condition: Condition) -> list[str]:
    """RE2 patterns, of which a simplified text matches one if it meets the condition."""
    spelled = [_pattern(opening) for opening in sorted(condition)]
    starts = range(0, len(spelled), OPENINGS_PER_PATTERN)
    return ["(?i)" + "|".join(spelled[start : start + OPENINGS_PER_PATTERN]) for start in starts]


def _pattern(opening: str) -> str:
    # Only a Latin letter is sure to begin a word where no other stands before it.
    start = "[^a-z]" if "a" <= opening[0] <= "z" else ""
    inner = [letter + (_GAP_AFTER_VOWEL if letter in "aou" else _GAP) for letter in opening[:-1]]
    return "".join([start, *inner, opening[-1]])


def _simplified(text: str) -> str:
    """The text with each character beyond ASCII folded by itself, so that a word comes out alike wherever it stands."""
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: "".join(map(_simple_form, run[0])), text)


@lru_cache(CACHED_SPELLINGS)
def _simple_form(character: str) -> str:
    """A letter's or digit's folded parts. All else is a dot, which may stand both inside a word and before one."""
    if not _IN_WORD.match(character):
        return "."
    return _NO_LETTER.sub(".", unicodedata.normalize("NFKD", fold(character))) or "."
