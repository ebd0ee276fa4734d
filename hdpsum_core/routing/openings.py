"""A word's openings: the first letters of every spelling that can match it. They are few and short."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import regex

from hdpsum_core.routing.query import Word
from hdpsum_core.text.terms import stem
from hdpsum_core.text.words import CACHED_SPELLINGS, fold

LONGEST_OPENING = 6  # letters
OTHER_LETTERS = 88  # all letters beyond ASCII share so many characters, from chr(128) on
# Stemmers mostly cut a word short. These are the ends of a stem that one may have written itself.
_REWRITTEN_ENDS = {
    "en": r"(?:(?<=b)le?|ie|[eiy])$",  # possibility: possibl, dying: die, hoping: hope, cry: cri, skies: sky
    "fr": r"(?:(?<=[ae])nt|(?<=i)qu?|(?<=[ab])l|[ix])$",  # chevaux: cheval, envoyer: envoi
    "it": r"(?:(?<=en)te?|e)$",  # differenza: different
    "pt": r"(?:(?<=en)te?|(?<=[cs])ao?)$",  # nações: naçã
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_IN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]")
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_NO_SIMPLE_LETTER = re.compile(r"[^a-z0-9\x80-\xff]")


def openings(word: Word, languages: Sequence[str]) -> set[str]:
    """Whatever matches the word in one of the languages begins, when `simplified`, with one of these.

    Dots, commas and ampersands within it do not count. An opening may be empty.
    """
    if word.is_prefix:
        return {_letters(fold(word.spelling))}
    found: set[str] = set()
    for language in languages:
        word_stem = stem(word.spelling, language)
        if language in _REWRITTEN_ENDS:
            word_stem = re.sub(_REWRITTEN_ENDS[language], "", word_stem)
        found |= _with_umlauts(_letters(word_stem)) if language == "de" else {_letters(word_stem)}
    return {one for one in found if not any(one != other and one.startswith(other) for other in found)}


def simplified(text: str) -> str:
    """The text in characters of one byte. Each is folded by itself, so a word comes out alike wherever it stands."""
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: "".join(map(_simple_form, run[0])), text)


def _letters(folded: str) -> str:
    return _NO_SIMPLE_LETTER.sub("", simplified(folded))[:LONGEST_OPENING]


def _with_umlauts(opening: str) -> set[str]:
    """The German stemmer reads "Mueller" as "Müller", so its stems may have lost an e after any a, o or u."""
    choices = [(letter, f"{letter}e") if letter in "aou" else (letter,) for letter in opening]
    return {"".join(letters)[:LONGEST_OPENING] for letters in product(*choices)}


@lru_cache(CACHED_SPELLINGS)
def _simple_form(character: str) -> str:
    """A letter's or digit's folded parts. All else is a dot, which may stand both inside a word and before one."""
    if not _IN_WORD.match(character):
        return "."
    parts = [part if _LETTER.match(part) else "." for part in unicodedata.normalize("NFKD", fold(character))]
    return "".join(part if part.isascii() else chr(128 + ord(part) % OTHER_LETTERS) for part in parts) or "."
