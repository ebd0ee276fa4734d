"""Splitting text into words. Python sees each distinct spelling once; the tokens stay in flat arrays."""

import unicodedata
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

CACHED_SPELLINGS = 1 << 17
LONGEST_WORD = 60  # characters; a longer one is cut

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED_RUN = regex.compile(rf"[[{_UNSPACED}]&&[\p{{L}}\p{{M}}]]+", regex.V1)
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(
    rf"""(?:\p{{Lu}}\.)+\p{{Lu}}(?!{_LETTER})   # U.S
       | \d+(?:[.,]\d+)+                        # 4.9, 20,000
       | {_LETTER}+(?:&{_LETTER}+)?             # AT&T""",
    regex.VERBOSE | regex.V1,
)
# What leans on a word and is none itself: 's, n't, and the Penn Treebank's names for brackets.
_CLITIC = regex.compile(r"['’](?:s|S|re|ve|ll|d|m)\b|n['’]t\b|-[LR][RSC]B-")
_EDGE_PUNCTUATION = '.,;:!?()"“”$%'
_ACCENT = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_INVISIBLE_MARKS = "\xad\u200b\u200e\u200f\u2060\ufeff"  # the soft hyphen, and spaces and marks of no width
_IDLE_JOINER = regex.compile(r"(?<=[\p{Latin}\p{Cyrillic}\p{Greek}])[\u200c\u200d]+")  # Persian spells with these
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})


class SplitWords(NamedTuple):
    """String i holds the words `vocabulary[ids[offsets[i]:offsets[i + 1]]]`."""

    vocabulary: list[str]  # each distinct spelling
    ids: np.ndarray  # int32[tokens]: indices into the vocabulary
    offsets: np.ndarray  # int64[strings + 1], in tokens


def split_words(strings: pa.Array | pa.ChunkedArray) -> SplitWords:
    """The words of each string, as they are spelled. A null holds none.

    Arrow cuts the strings at white space into chunks, such as `(oil-spill),`. Python finds the words of each
    distinct chunk, and numpy copies them to wherever that chunk occurs.
    """
    strings = strings.cast(pa.large_string()).fill_null("")
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.combine_chunks()
    chunks = pc.utf8_split_whitespace(strings)
    encoded = chunks.flatten().dictionary_encode()

    # The words of the distinct chunks, end to end.
    distinct_chunks = encoded.dictionary.to_pylist()
    word_lists = [_cached_words(chunk) if len(chunk) <= LONGEST_WORD else words_in(chunk) for chunk in distinct_chunks]
    listed_words = pa.array(chain.from_iterable(word_lists), pa.large_string()).dictionary_encode()
    list_sizes = np.fromiter(map(len, word_lists), np.int64, len(word_lists))
    list_starts = np.cumsum(list_sizes) - list_sizes

    # A chunk's tokens are a run of those words, shifted from where they are listed to where the chunk stands.
    chunk_ids = encoded.indices.to_numpy()
    chunk_sizes = list_sizes[chunk_ids]
    chunk_starts = np.concatenate([[0], np.cumsum(chunk_sizes)])  # int64[chunks + 1], in tokens
    shifts = list_starts[chunk_ids] - chunk_starts[:-1]
    listed_at = np.repeat(shifts, chunk_sizes) + np.arange(chunk_starts[-1])  # int64[tokens]
    return SplitWords(
        vocabulary=listed_words.dictionary.to_pylist(),
        ids=listed_words.indices.to_numpy()[listed_at],
        offsets=chunk_starts[chunks.offsets.to_numpy()],
    )


def words_in(text: str) -> tuple[str, ...]:
    """The words of one short text. Scripts without spaces give overlapping pairs of characters."""
    bare = text.strip(_EDGE_PUNCTUATION)
    if bare.isascii() and bare.isalnum():
        return (bare[:LONGEST_WORD],)
    if not text.isascii():
        text = UNSPACED_RUN.sub(r" \g<0> ", without_invisible_marks(text))
    text = _CLITIC.sub(" ", text)
    words: list[str] = []
    for part in text.split():
        if UNSPACED_RUN.match(part):
            words += _character_pairs(part)
        else:
            words += _WORD.findall(part)
    return tuple(word[:LONGEST_WORD] for word in words)


_cached_words = lru_cache(CACHED_SPELLINGS)(words_in)


def without_invisible_marks(text: str) -> str:
    """The text less the characters that nobody sees, and that would cut a word in two."""
    if text.isascii():
        return text
    for mark in _INVISIBLE_MARKS:
        if mark in text:
            text = text.replace(mark, "")
    return _IDLE_JOINER.sub("", text) if "\u200c" in text or "\u200d" in text else text


def _character_pairs(run: str) -> list[str]:
    """Each two neighbouring characters, with their combining marks; or the only one."""
    characters = regex.findall(r"\X", run)
    pairs = max(1, len(characters) - 1)
    return ["".join(characters[start : start + 2]) for start in range(pairs)]


def fold(word: str) -> str:
    """The word without case, accents, an acronym's dots or a number's commas."""
    if not word.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())
        word = unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
    separator = "," if word[:1].isdigit() else "."
    return word.lower().replace(separator, "")


def count_words(sentence: str) -> int:
    """A sentence's length as a reader counts it; in a script without spaces, two characters make a word."""
    spaced = sentence.count(" ") + bool(sentence)
    if sentence.isascii():
        return spaced
    further_characters = sum(len(run) - 1 for run in UNSPACED_RUN.findall(sentence))
    return spaced + further_characters // 2
