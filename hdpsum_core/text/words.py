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
LONGEST_WORD = 60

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
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})


class Words(NamedTuple):
    """String i holds the words `vocabulary[ids[offsets[i]:offsets[i + 1]]]`."""

    vocabulary: list[str]
    ids: np.ndarray
    offsets: np.ndarray


def split_words(strings: pa.Array | pa.ChunkedArray) -> Words:
    """The words of each string, as they are spelled. A null holds none."""
    strings = strings.cast(pa.large_string()).fill_null("")
    chunks = pc.utf8_split_whitespace(strings.combine_chunks() if isinstance(strings, pa.ChunkedArray) else strings)
    encoded = chunks.flatten().dictionary_encode()
    pieces = [
        _cached_words(chunk) if len(chunk) <= LONGEST_WORD else words_in(chunk)
        for chunk in encoded.dictionary.to_pylist()
    ]
    spellings = pa.array(chain.from_iterable(pieces), pa.large_string()).dictionary_encode()

    sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
    chunk_ids = encoded.indices.to_numpy()
    token_sizes = sizes[chunk_ids]
    ends = np.concatenate([[0], np.cumsum(token_sizes)])
    first_pieces = (np.cumsum(sizes) - sizes)[chunk_ids]
    places = np.repeat(first_pieces - ends[:-1], token_sizes) + np.arange(ends[-1])
    return Words(
        spellings.dictionary.to_pylist(), spellings.indices.to_numpy()[places], ends[chunks.offsets.to_numpy()]
    )


def words_in(text: str) -> tuple[str, ...]:
    """The words of one short text. Scripts without spaces give overlapping pairs of characters."""
    bare = text.strip(_EDGE_PUNCTUATION)
    if bare.isascii() and bare.isalnum():
        return (bare[:LONGEST_WORD],)
    text = _CLITIC.sub(" ", text if text.isascii() else UNSPACED_RUN.sub(r" \g<0> ", text))
    words: list[str] = []
    for part in text.split():
        if UNSPACED_RUN.match(part):
            letters = regex.findall(r"\X", part)
            words += ("".join(letters[start : start + 2]) for start in range(max(1, len(letters) - 1)))
        else:
            words += _WORD.findall(part)
    return tuple(word[:LONGEST_WORD] for word in words)


_cached_words = lru_cache(CACHED_SPELLINGS)(words_in)


def fold(word: str) -> str:
    """The word without case, accents, an acronym's dots or a number's commas."""
    if not word.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())
        word = unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
    return word.lower().replace("," if word[:1].isdigit() else ".", "")


def count_words(sentence: str) -> int:
    """Its length as a reader counts it; in a script without spaces, two characters make a word."""
    spaced = sentence.count(" ") + bool(sentence)
    return spaced if sentence.isascii() else spaced + sum(len(run) - 1 for run in UNSPACED_RUN.findall(sentence)) // 2
