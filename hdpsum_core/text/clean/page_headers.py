"""Frees an article's lead from the headline, byline or time stamp that a scraper ran into it."""

import re
from functools import cache

from hdpsum_core.text.languages import SUPPORTED, lexicon

_OPENING_SENTENCES = 4
_LONGEST_HEADER = 1000
_HEADER = re.compile(
    r"""(?:.*(?:\(|-LRB-\ )(?:Reuters|AP|AFP|CNN|UPI|Bloomberg)(?:\)|\ -RRB-)\ ?(?:--|[-–—])
        |.*(?:\b\d{4}|[Uu]pdated\ at)[ ,-]+\d\d?[:.]\d\d(?:\ ?[ap]m)?\ (?:GMT|UTC|UK|[A-Z]{1,2}[SD]T)
        |.*\ [A-Z]{4,}(?:\ ?,\ [A-Z][A-Za-z.]+(?:\ \d\d?)?)?\ (?:--|—)(?!.*(?:--|—))
        )\ (?=[A-Z"“`])(?![A-Z][a-z]+day\b[ ,]+\d)""",
    re.VERBOSE,
)


@cache
def _headline_end(language: str) -> re.Pattern[str]:
    """A word such as "The", in capitals with no full stop before it."""
    return re.compile(rf"(?<=[a-z]{{3}}) (?={lexicon(language).pattern('sentence_starts')} [a-z])")


def free_lead(sentences: list[str], language: str) -> list[str]:
    """Headers are dropped. A headline becomes a sentence of its own, which lacks a full stop."""
    opening = [_without_header(sentence) for sentence in sentences[:_OPENING_SENTENCES]]
    if opening and language in SUPPORTED:
        opening[:1] = _split_off_headline(opening[0], language)
    return opening + sentences[_OPENING_SENTENCES:]


def _without_header(sentence: str) -> str:
    header = _HEADER.match(sentence, 0, _LONGEST_HEADER)
    return sentence[header.end() :] if header else sentence


def _split_off_headline(sentence: str, language: str) -> list[str]:
    ends = list(_headline_end(language).finditer(sentence))
    if not ends or sentence[: ends[-1].start()].count('"') % 2:
        return [sentence]
    return [sentence[: ends[-1].start()], sentence[ends[-1].end() :]]
