"""Words to terms: the 64-bit hashes of their stems, negative for stop words."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import Stemmer
from xxhash import xxh3_64_intdigest

from hdpsum_core.text import schema
from hdpsum_core.text.languages import SUPPORTED, lexicon
from hdpsum_core.text.words import CACHED_SPELLINGS, SplitWords, fold, split_words, words_in


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)  # without a cache of its own, since `stem` has one


@lru_cache(CACHED_SPELLINGS)
def stem(word: str, language: str) -> str:
    """A word's stem, the same for every case and accenting of it. Unsupported languages are only folded."""
    word = fold(word)
    if language not in SUPPORTED:
        return word
    # Snowball knows some endings only with their accents, which folding took off.
    for bare, accented in lexicon(language).endings.items():
        if word.endswith(bare):
            word = word.removesuffix(bare) + accented
            break
    return fold(_stemmer(language).stemWord(word))


@lru_cache(CACHED_SPELLINGS)
def term(word: str, language: str) -> int:
    """A word's term: the hash of its stem, negative if it is a stop word."""
    known = lexicon(language)
    is_stop_word = fold(word) in known.stop_words and word not in known.names
    stem_hash = xxh3_64_intdigest(stem(word, language).encode())
    magnitude = (stem_hash >> 1) | 1  # leaves room for the sign, and is never 0
    return -magnitude if is_stop_word else magnitude


def terms_of(strings: pa.Array | pa.ChunkedArray, language: str) -> pa.ListArray:
    """Each string's terms, in order."""
    return terms_and_spellings(split_words(strings), language)[0]


def terms_and_spellings(words: SplitWords, language: str) -> tuple[pa.ListArray, pa.Table]:
    """Each string's terms, and how often each spelling of a term occurs."""
    terms = np.array([term(word, language) for word in words.vocabulary], np.int64)
    counts = np.bincount(words.ids, minlength=len(terms))
    spellings = pa.table([terms, words.vocabulary, counts], schema=schema.WORDS)
    term_lists = pa.ListArray.from_arrays(words.offsets.astype(np.int32), terms[words.ids])
    return term_lists, spellings


def commonest_spellings(spellings: pa.Table) -> pa.Table:
    """One row a term, in term order: its commonest spelling and its total count."""
    summed = spellings.group_by(["term", "word"], use_threads=False).aggregate([("count", "sum")])
    ranked = summed.sort_by([("term", "ascending"), ("count_sum", "descending"), ("word", "descending")])
    terms, firsts = np.unique(ranked["term"].to_numpy(), return_index=True)
    totals = np.add.reduceat(ranked["count_sum"].to_numpy(), firsts)
    return pa.table([terms, ranked["word"].take(firsts), totals], schema=schema.WORDS)


def keyword_terms(keywords: Sequence[str], languages: Iterable[str], words: pa.Table | None = None) -> np.ndarray:
    """int64[terms]: the sorted content terms of words, phrases and `prefix*` keywords, in each of the languages.

    Prefixes are completed from `words`, a table of WORDS.
    """
    spellings: list[str] = []
    prefixes: tuple[str, ...] = ()
    for keyword in keywords:
        own_words = words_in(keyword)
        spellings += own_words
        if own_words and keyword.endswith("*"):
            prefixes += (fold(own_words[-1]),)
    terms = {term(spelling, language) for language in set(languages) for spelling in spellings}
    if prefixes and words is not None:
        known = zip(words["term"].to_pylist(), words["word"].to_pylist(), strict=True)
        terms |= {found for found, word in known if fold(word).startswith(prefixes)}
    return np.array(sorted(found for found in terms if found > 0), np.int64)
