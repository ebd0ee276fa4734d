"""Where the words of a set of queries stand in a batch of articles."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from hdpsum_core.archive.query import Phrase, Word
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
        self._places = places[np.argsort(found)]
        self._counts = np.bincount(found, minlength=len(vocabulary))
        self._ends = np.cumsum(self._counts)

    def passages_with(self, phrase: Phrase) -> np.ndarray:
        """The passage of each occurrence."""
        if not all(word in self._spellings for word in phrase.words):
            return np.empty(0, np.int64)
        choices = [self._spellings[word] for word in phrase.words]
        rarest = min(range(len(choices)), key=lambda offset: self._counts[choices[offset]].sum())
        places = self._places_of(choices[rarest])
        passages = np.searchsorted(self._starts, places, "right") - 1
        starts = places - rarest
        holds = (starts >= self._starts[passages]) & (starts + len(choices) <= self._starts[passages + 1])
        for offset, spellings in enumerate(choices):
            if offset != rarest:
                holds[holds] = np.isin(self._tokens[starts[holds] + offset], spellings)
        return passages[holds]

    def _places_of(self, spellings: list[int]) -> np.ndarray:
        ends = self._ends[spellings]
        runs = zip(ends - self._counts[spellings], ends, strict=True)
        return np.concatenate([self._places[start:end] for start, end in runs])


def _spellings(vocabulary: list[str], language: str, wanted: Collection[Word]) -> dict[Word, list[int]]:
    """The vocabulary's entries that each word matches, for the words that match any."""
    by_stem = defaultdict(list)
    for index, spelling in enumerate(vocabulary):
        by_stem[stem(spelling, language)].append(index)
    matches = {word: by_stem.get(stem(word.spelling, language)) for word in wanted if not word.is_prefix}
    if prefixes := [word for word in wanted if word.is_prefix]:
        folded = sorted((fold(spelling), index) for index, spelling in enumerate(vocabulary))
        for word in prefixes:
            prefix = fold(word.spelling)
            first, last = bisect_left(folded, (prefix,)), bisect_left(folded, (prefix + "\U0010ffff",))
            matches[word] = [index for _, index in folded[first:last]]
    return {word: spellings for word, spellings in matches.items() if spellings}
