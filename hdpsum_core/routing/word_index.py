"""Where the words of a set of queries stand in a batch of articles."""

from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.routing.query import Phrase, Word
from hdpsum_core.text.terms import stem
from hdpsum_core.text.words import fold, split_words

_LAST_CHARACTER = "\U0010ffff"


class Occurrences(NamedTuple):
    """The places where something stands, in any order."""

    passages: np.ndarray  # int[occurrences]
    starts: np.ndarray  # int64[occurrences]: the first token, counted over all passages
    stops: np.ndarray  # int64[occurrences]: one past the last

    def where(self, mask: np.ndarray) -> "Occurrences":
        """Those for which bool[occurrences] is true."""
        return Occurrences(self.passages[mask], self.starts[mask], self.stops[mask])

    def near(self, others: "Occurrences", distance: int, only_after: bool) -> "Occurrences":
        """Those within `distance` words of one of `others` in the same passage. At distance 1 they touch."""
        # With the passage in the high bits, tokens of different passages are never near.
        own = self.passages.astype(np.int64) << 32
        theirs = others.passages.astype(np.int64) << 32
        is_near = _any_within(theirs + others.stops, own + self.starts - distance + 1, distance)
        if not only_after:
            is_near |= _any_within(theirs + others.starts, own + self.stops, distance)
        return self.where(is_near)


def _any_within(values: np.ndarray, lows: np.ndarray, width: int) -> np.ndarray:
    """bool[lows]: whether any of the values is at least that low, and less than `width` above it."""
    ordered = np.sort(values)
    return np.searchsorted(ordered, lows + width) > np.searchsorted(ordered, lows)


class WordIndex:
    """An inverted index of the `wanted` words in some passages of one language.

    One pass over the tokens serves every query; a phrase then costs the occurrences of its rarest word.
    """

    def __init__(self, passages: pa.Array, language: str, wanted: Collection[Word]) -> None:
        words = split_words(passages)
        self._tokens = words.ids  # int32[tokens]: each token's spelling
        self._passage_starts = words.offsets  # int64[passages + 1], in tokens
        self._spellings = _spellings(words.vocabulary, language, wanted)

        is_wanted = np.zeros(len(words.vocabulary), bool)
        for spellings in self._spellings.values():
            is_wanted[spellings] = True
        positions = np.flatnonzero(is_wanted[self._tokens])
        found = self._tokens[positions]

        # The occurrences, by spelling and then in order. Sorting packed pairs is several times faster than an argsort.
        packed = found.astype(np.int64) << 32 | positions
        self._positions = np.sort(packed) & 0xFFFFFFFF  # int64[occurrences], in tokens
        passage_of_token = np.repeat(np.arange(len(passages), dtype=np.int32), np.diff(self._passage_starts))
        self._passages = passage_of_token[self._positions]  # int32[occurrences]
        self._counts = np.bincount(found, minlength=len(words.vocabulary))  # int64[spellings]: their occurrences
        self._ends = np.cumsum(self._counts)  # int64[spellings]: where those end

    def passages_with(self, phrase: Phrase) -> np.ndarray:
        """The number of the passage of each of the phrase's occurrences."""
        return self.occurrences_of(phrase).passages

    def occurrences_of(self, phrase: Phrase) -> Occurrences:
        """Where the phrase stands, whatever its field."""
        if not all(word in self._spellings for word in phrase.words):
            nowhere = np.empty(0, np.int64)
            return Occurrences(nowhere, nowhere, nowhere)
        choices = [self._spellings[word] for word in phrase.words]
        rarest = min(range(len(choices)), key=lambda offset: self._counts[choices[offset]].sum())
        passages = self._occurrences(self._passages, choices[rarest])
        starts = self._occurrences(self._positions, choices[rarest]) - rarest
        stops = starts + len(choices)
        if len(choices) == 1:
            return Occurrences(passages, starts, stops)
        matches = (starts >= self._passage_starts[passages]) & (stops <= self._passage_starts[passages + 1])
        for offset, spellings in enumerate(choices):
            if offset != rarest:
                neighbours = self._tokens[starts[matches] + offset]
                matches[matches] = np.isin(neighbours, spellings)
        return Occurrences(passages, starts, stops).where(matches)

    def _occurrences(self, column: np.ndarray, spellings: list[int]) -> np.ndarray:
        """The values that a column, of one value an occurrence, has for these spellings."""
        ends = self._ends[spellings]
        starts = ends - self._counts[spellings]
        return np.concatenate([column[start:end] for start, end in zip(starts, ends, strict=True)])


def _spellings(vocabulary: list[str], language: str, wanted: Collection[Word]) -> dict[Word, list[int]]:
    """The vocabulary's entries that each word matches, for the words that match any."""
    matches = _by_stem(vocabulary, language, [word for word in wanted if not word.is_prefix])
    if prefixes := [word for word in wanted if word.is_prefix]:
        matches |= _by_prefix(vocabulary, prefixes)
    return {word: spellings for word, spellings in matches.items() if spellings}


def _by_stem(vocabulary: list[str], language: str, words: list[Word]) -> dict[Word, list[int]]:
    stems = {word: stem(word.spelling, language) for word in words}
    entries: dict[str, list[int]] = {word_stem: [] for word_stem in stems.values()}
    for index, spelling in enumerate(vocabulary):
        spelling_stem = stem(spelling, language)
        if spelling_stem in entries:
            entries[spelling_stem].append(index)
    return {word: entries[word_stem] for word, word_stem in stems.items()}


def _by_prefix(vocabulary: list[str], words: list[Word]) -> dict[Word, list[int]]:
    folded = [fold(spelling) for spelling in vocabulary]
    order = sorted(range(len(folded)), key=folded.__getitem__)
    matches = {}
    for word in words:
        prefix = fold(word.spelling)
        start = bisect_left(order, prefix, key=folded.__getitem__)
        stop = bisect_left(order, prefix + _LAST_CHARACTER, key=folded.__getitem__)
        matches[word] = order[start:stop]
    return matches
