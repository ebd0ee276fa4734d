"""Articles as bags of terms: the words of the title and the opening, and the pairs of neighbours in the lead."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from babel import Locale

from hdpsum_core.routing.discover.vectors import TERM_BITS, TERMS
from hdpsum_core.text.clean.markup import visible_text
from hdpsum_core.text.languages import SUPPORTED, lexicon
from hdpsum_core.text.terms import term
from hdpsum_core.text.words import CACHED_SPELLINGS, SplitWords, fold, split_words

OPENING_WORDS = 300
OPENING_CHARACTERS = 2_000
LEAD_WORDS = 50
PAIR_WEIGHT = 0.7
NO_TERM = -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# Where an article was filed and who wrote it would join unlike stories: "LONDON (AP) -", "(Reporting by ...".
_DATELINE = r"^\s*[^\n()]{0,60}\(\pL[\pL ]{1,20}\)\s*[-–—]"
_CREDITS = re.compile(r"\((?:Additional r|R)eporting by")


class Bags(NamedTuple):
    """Article i has the distinct `terms[offsets[i]:offsets[i + 1]]`."""

    offsets: np.ndarray  # int64[articles + 1]
    terms: np.ndarray  # int32[uses]
    weights: np.ndarray  # float32[uses]: before any regard to how rare a term is

    def take(self, rows: np.ndarray) -> "Bags":
        """The bags at some rows."""
        sizes = np.diff(self.offsets)[rows]
        offsets = np.append(0, np.cumsum(sizes))
        uses = np.repeat(self.offsets[rows] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return Bags(offsets, self.terms[uses], self.weights[uses])


def openings_of(texts: pa.ChunkedArray) -> pa.Array:
    """The start of each raw text as a reader would see it, from its first word of news."""
    starts = [_CREDITS.split(visible_text(text)[:OPENING_CHARACTERS], 1)[0] for text in texts.to_pylist()]
    return pc.replace_substring_regex(pa.array(starts, pa.string()), _DATELINE, "", max_replacements=1)


def bags_of(articles: pa.Table, language: str) -> Bags:
    """The bag of each article, from its `title` and `text`."""
    count = len(articles)
    titles = pa.array([visible_text(title or "") for title in articles["title"].to_pylist()], pa.string())
    words = split_words(pa.concat_arrays([titles, openings_of(articles["text"])]))

    # From here on an array has one value for each token.
    passages = np.repeat(np.arange(2 * count), np.diff(words.offsets))
    rows = passages % count
    places = np.arange(len(passages)) - words.offsets[passages]
    terms = _terms_of_tokens(words, rows, language)
    is_word = (terms != NO_TERM) & (places < OPENING_WORDS)
    is_lead = is_word & (places < LEAD_WORDS)
    starts_pair = np.flatnonzero(is_lead[:-1] & is_lead[1:] & (places[1:] > 0))
    pairs = _pair_terms(terms[starts_pair], terms[starts_pair + 1])

    # What stands in the title or the lead counts twice.
    word_cells = rows << TERM_BITS | terms
    pair_cells = rows[starts_pair] << TERM_BITS | pairs
    cells, counts = np.unique(
        np.concatenate([word_cells[is_word], word_cells[is_lead], pair_cells, pair_cells]), return_counts=True
    )
    weights = (1 + np.log(counts)) * np.where(cells % 2, PAIR_WEIGHT, 1)
    offsets = np.searchsorted(cells >> TERM_BITS, np.arange(count + 1))
    return Bags(offsets, (cells % TERMS).astype(np.int32), weights.astype(np.float32))


def _terms_of_tokens(words: SplitWords, rows: np.ndarray, language: str) -> np.ndarray:
    """int64[tokens]: each token's term, or NO_TERM. `rows` has each token's article."""
    if language != "auto":
        return np.array([word_term(word, language) for word in words.vocabulary], np.int64)[words.ids]
    terms = np.empty(len(rows), np.int64)
    languages = languages_by_stop_words(words, rows)[rows]
    for number in np.flatnonzero(np.bincount(languages)):
        own = np.flatnonzero(languages == number)
        used = np.flatnonzero(np.bincount(words.ids[own]))
        term_of_word = np.empty(len(words.vocabulary), np.int64)
        term_of_word[used] = [word_term(words.vocabulary[word], SUPPORTED[number]) for word in used.tolist()]
        terms[own] = term_of_word[words.ids[own]]
    return terms


def languages_by_stop_words(words: SplitWords, rows: np.ndarray) -> np.ndarray:
    """Each article's place in SUPPORTED. It only picks a stemmer, which is not worth a language model's cost."""
    lowered = pc.utf8_lower(pa.array(words.vocabulary, pa.string()))
    votes = []
    for language in SUPPORTED:
        is_stop_word = pc.is_in(lowered, pa.array(lexicon(language).stop_words)).to_numpy(zero_copy_only=False)
        # A headline is too short to tell, so English has a start.
        start = 1 if language == "en" else 0
        votes.append(start + np.bincount(rows[is_stop_word[words.ids]], minlength=rows.max(initial=0) + 1))
    return np.argmax(votes, axis=0)


@lru_cache(CACHED_SPELLINGS)
def word_term(word: str, language: str) -> int:
    """A word's term, or NO_TERM for a stop word, a number or a date."""
    if word.replace(",", "").replace(".", "").isdigit():
        return NO_TERM
    long_term = term(word, language)
    if long_term < 0 or long_term in _calendar_terms(language):
        return NO_TERM
    return (long_term % TERMS) & ~1


@cache
def _calendar_terms(language: str) -> frozenset[int]:
    """The months and weekdays, which all the news of a day shares."""
    if language not in SUPPORTED:
        return frozenset()
    locale = Locale(language)
    names = [*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()]
    return frozenset(term(fold(name).partition("-")[0], language) for name in names)


def _pair_terms(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    mixed = (firsts << TERM_BITS | seconds).astype(np.uint64) * _MIXER
    return (mixed >> np.uint64(64 - TERM_BITS)).astype(np.int64) | 1
