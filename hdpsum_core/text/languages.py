"""What is known about each language (lexicons/*.yaml), and which language a text is in."""

from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import pycld2
import regex
import yaml

from hdpsum_core.text.words import fold

SUPPORTED = ("en", "es", "fr", "it", "de", "pt")
UNKNOWN = "und"
NEVER = r"\b\B"  # a pattern that matches nothing

_SAMPLE_CHARACTERS = 2000
_SHORT_TEXT = 250  # characters
_WORDS_TO_TRUST = 10
_CLEAR_VOTES = 2
_CLEAR_SHARE = 0.25  # of the words
_YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # the C one is faster, but not in every build
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")


@dataclass(frozen=True)
class Lexicon:
    """One language's word lists. lexicons/en.yaml explains each of them."""

    stop_words: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    not_months: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    company_words: frozenset[str] = frozenset()
    endings: dict[str, str] = field(default_factory=dict)
    relative_days: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, str] = field(default_factory=dict)
    patterns: dict[str, str] = field(default_factory=dict)

    def pattern(self, name: str) -> str:
        """A regular expression for any entry of the named list."""
        entries = self.patterns.get(name, NEVER).splitlines()
        return f"(?:{'|'.join(entries)})"


@cache
def lexicon(language: str) -> Lexicon:
    """A language's lexicon, which is empty if the language is not supported."""
    if language not in SUPPORTED:
        return Lexicon()
    source = files(__package__).joinpath(f"lexicons/{language}.yaml").read_bytes()
    entries = yaml.load(source, _YAML_LOADER)
    entries["stop_words"] = " ".join(map(fold, entries["stop_words"].split()))
    word_sets = {name: frozenset(words.split()) for name, words in entries.items() if isinstance(words, str)}
    return Lexicon(**(entries | word_sets))


def detect_language(text: str) -> str:
    """The ISO 639 code of a plain text's language, or "und"."""
    sample = " ".join(text[:_SAMPLE_CHARACTERS].split())
    if not sample.isprintable():  # CLD2 refuses control characters
        sample = "".join(filter(str.isprintable, sample))
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True)
    code = guesses[0][1].partition("-")[0]
    if reliable and code in SUPPORTED and len(sample) > _SHORT_TEXT:
        return code
    words = _LETTERS.findall(sample)
    named = code if reliable and code not in ("un", "xx") else UNKNOWN
    is_other_script = 2 * len(_LATIN.findall(sample)) < sum(map(len, words))
    if is_other_script:
        return named
    if named != UNKNOWN and len(sample) > _SHORT_TEXT:
        return named
    return _short_text_language(words, named)


def _short_text_language(words: list[str], guess: str) -> str:
    """CLD2 errs on a headline or two, so stop words vote as well. With no evidence, it is English."""
    folded = [fold(word) for word in words if len(word) > 1]
    votes = {}
    for language in SUPPORTED:
        stop_words = lexicon(language).stop_words
        count = sum(word in stop_words for word in folded)
        # One word is no evidence by itself: "Dell", "ad" and "dies" are stop words elsewhere.
        is_stray = count == 1 and language not in ("en", guess)
        votes[language] = 0 if is_stray else count
    best = max(SUPPORTED, key=lambda language: (votes[language], language == guess and votes[language] > 0))
    vote_is_clear = votes[best] >= max(_CLEAR_VOTES, _CLEAR_SHARE * len(folded))
    guess_has_evidence = len(words) >= _WORDS_TO_TRUST or not all(map(str.isascii, words))
    if guess != UNKNOWN and guess_has_evidence and not vote_is_clear:
        return guess
    return best
