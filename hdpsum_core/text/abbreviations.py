"""Abbreviations beyond a lexicon's own: by their shape, and from the lists that Moses and Wikimedia publish."""

import re
from functools import cache

from hdpsum_core.text.languages import SUPPORTED

_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xzśłž][b-df-hj-np-tv-xz]{1,4}")  # Cllr, dhr
_DOTTED = re.compile(r"[^\W\d]{1,4}(?:\.[^\W\d]{1,2})+")  # bl.a, t.ex
_COMPANY_FORMS = ("Ltd", "Plc", "Bhd")


def is_listed(word: str, language: str) -> bool:
    """Whether a full stop after this word is likely an abbreviation's.

    In a supported language only a word with a capital is asked about: its lexicon knows the rest.
    """
    if language in SUPPORTED:
        return word.istitle() and word not in _COMPANY_FORMS and bool(_NO_VOWEL.fullmatch(word))
    if _NO_VOWEL.fullmatch(word) or _DOTTED.fullmatch(word):
        return True
    return word.isalpha() and (word in _moses_prefixes(language) or _wikimedia_lists(word, language))


def _wikimedia_lists(word: str, language: str) -> bool:
    """The splitter shows its lists only through what it does."""
    import sentencex

    return len(sentencex.segment(language, f"Aaa bbb {word}. Xyz ccc.")) == 1


@cache
def _moses_prefixes(language: str) -> frozenset[str]:
    from sacremoses.corpus import NonbreakingPrefixes  # slow to import, and no supported language needs it

    lists = NonbreakingPrefixes()
    entries = lists.words(language) if language in lists.available_langs.values() else []
    return frozenset(entry.split()[0] for entry in entries)
