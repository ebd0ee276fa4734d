"""Where the words of a set of queries stand in a batch of articles."""

from bisect import bisect_left
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from hdpsum_core.routing.query import Phrase, Word
from hdpsum_core.text.terms import stem
from hdpsum_core.text.words import fold, split_words


class WordIndex:
    """One pass over the tokens serves every query; a phrase then costs the occurrences of its rarest word."""

    def __init__(self, passages: pa.Array, language: str, wanted: Collection[Word]) -> None:
        vocabulary, self._tokens, self._starts = split_words(passages)
        self._spellings = _spellings(vocabulary, language, wanted)
        is_wanted = np.zeros(len(vocabulary), bool)
        for spellings in self._spellings.values():
            is_wanted[spellings] = True
        places = np.flatnonzero(is_wanted[self._tokens])
        found = self._tokens[places]
        # Places by spelling, then in order. Sorting packed pairs is several times faster than an argsort.
        self._places = np.sort(found.astype(np.int64) << 32 | places) & 0xFFFFFFFF
        self._passages = np.repeat(np.arange(len(passages), dtype=np.int32), np.diff(self._starts))[self._places]
        self._counts = np.bincount(found, minlength=len(vocabulary))
        self._ends = np.cumsum(self._counts)

    def passages_with(self, phrase: Phrase) -> np.ndarray:
        """The passage of each occurrence."""
        if not all(word in self._spellings for word in phrase.words):
            return np.empty(0, np.int64)
        choices = [self._spellings[word] for word in phrase.words]
        if len(choices) == 1:
            return self._occurrences(self._passages, choices[0])
        rarest = min(range(len(choices)), key=lambda offset: self._counts[choices[offset]].sum())
        places, passages = (self._occurrences(column, choices[rarest]) for column in (self._places, self._passages))
        starts = places - rarest
        holds = (starts >= self._starts[passages]) & (starts + len(choices) <= self._starts[passages + 1])
        for offset, spellings in enumerate(choices):
            if offset != rarest:
                holds[holds] = np.isin(self._tokens[starts[holds] + offset], spellings)
        return passages[holds]

    def _occurrences(self, column: np.ndarray, spellings: list[int]) -> np.ndarray:
        ends = self._ends[spellings]
        runs = zip(ends - self._counts[spellings], ends, strict=True)
        return np.concatenate([column[start:end] for start, end in runs])


def _spellings(vocabulary: list[str], language: str, wanted: Collection[Word]) -> dict[Word, list[int]]:
    """The vocabulary's entries that each word matches, for the words that match any."""
    stems = {word: stem(word.spelling, language) for word in wanted if not word.is_prefix}
    by_stem: dict[str, list[int]] = {known: [] for known in stems.values()}
    for index, spelling in enumerate(vocabulary):
        if (found := by_stem.get(stem(spelling, language))) is not None:
            found.append(index)
    matches = {word: by_stem[known] for word, known in stems.items()}
    if prefixes := {word: fold(word.spelling) for word in wanted if word.is_prefix}:
        folded = [fold(spelling) for spelling in vocabulary]
        order = sorted(range(len(folded)), key=folded.__getitem__)
        for word, prefix in prefixes.items():
            first, last = (bisect_left(order, edge, key=folded.__getitem__) for edge in (prefix, prefix + "\U0010ffff"))
            matches[word] = order[first:last]
    return {word: spellings for word, spellings in matches.items() if spellings}
