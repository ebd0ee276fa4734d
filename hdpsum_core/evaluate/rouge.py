"""ROUGE-N, ROUGE-SU4 and ROUGE-W over lists of words, with the values of ROUGE-1.5.5."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numba import njit
from rouge_score.scoring import fmeasure

Units = Counter[tuple[str, ...]]
Sentences = Sequence[Sequence[str]]
SKIP_DISTANCE = 4
RUN_EXPONENT = 1.2


class Overlap(NamedTuple):
    """The matches, as a share of the summary and as a share of the references."""

    precision: float
    recall: float

    @property
    def f_score(self) -> float:
        """The harmonic mean of precision and recall."""
        return fmeasure(self.precision, self.recall)


def share(part: float, whole: float) -> float:
    """A ratio that is 0 where there is no whole."""
    return part / whole if whole else 0.0


def clip_words(sentences: Sequence[str], limit: int) -> list[str]:
    """The sentences as far as their first `limit` words."""
    kept = []
    for sentence in sentences:
        words = sentence.split()[:limit]
        limit -= len(words)
        if words:
            kept.append(" ".join(words))
    return kept


def ngrams(words: Sequence[str], n: int) -> Units:
    """The units of ROUGE-N: how often each run of `n` words occurs."""
    return Counter(tuple(words[start : start + n]) for start in range(len(words) - n + 1))


def skip_bigrams(words: Sequence[str]) -> Units:
    """The units of ROUGE-SU4: pairs with at most four words between them, and every word that opens a pair."""
    units = ngrams(words[:-1], 1)
    for start, first in enumerate(words):
        units.update((first, second) for second in words[start + 1 : start + SKIP_DISTANCE + 2])
    return units


def overlap(summary: Counter, *references: Counter) -> Overlap:
    """Clipped matches of any units, pooled over the references."""
    matches = sum((summary & reference).total() for reference in references)
    summary_units = summary.total() * len(references)
    reference_units = sum(reference.total() for reference in references)
    return Overlap(share(matches, summary_units), share(matches, reference_units))


def rouge_w(summary: Sentences, *references: Sentences) -> Overlap:
    """ROUGE-W-1.2: common subsequences, in which a run of k neighbours is worth k ** 1.2."""
    matches = sum(_weighted_matches(summary, reference) for reference in references)
    summary_worth = len(references) * sum(map(len, summary)) ** RUN_EXPONENT
    reference_worth = sum(map(_reference_worth, references))
    precision = share(matches, summary_worth) ** (1 / RUN_EXPONENT)
    recall = share(matches, reference_worth) ** (1 / RUN_EXPONENT)
    return Overlap(precision, recall)


def _reference_worth(reference: Sentences) -> float:
    """ROUGE-1.5.5 weighs a reference twice, so even a perfect summary's recall is below 1."""
    return sum(len(sentence) ** RUN_EXPONENT for sentence in reference) ** RUN_EXPONENT


def _weighted_matches(summary: Sentences, reference: Sentences) -> float:
    """The worth of the reference's runs of common words. Each word of the summary is matched at most once."""
    unused = Counter(chain.from_iterable(summary))
    ids = {word: number for number, word in enumerate(unused)}
    summary_ids = np.array([ids[word] for word in chain.from_iterable(summary)], np.int64)
    starts = np.cumsum([0, *map(len, summary)])
    total = 0.0
    for sentence in reference:
        sentence_ids = np.array([ids.get(word, -1) for word in sentence], np.int64)
        common = _common_words(sentence_ids, summary_ids, starts)
        run = 0
        for place in np.flatnonzero(common).tolist():
            if unused[sentence[place]]:
                unused[sentence[place]] -= 1
                run += 1
                if not common[place + 1]:
                    total += run**RUN_EXPONENT
                    run = 0
    return total


@njit
def _common_words(sentence: np.ndarray, summary: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Which words lie on the heaviest common subsequence with some summary sentence, then a closing False.

    `sentence` and `summary` hold word ids. The summary's sentence i is `summary[starts[i] : starts[i + 1]]`.
    """
    common = np.zeros(len(sentence) + 1, np.bool_)
    for number in range(len(starts) - 1):
        other = summary[starts[number] : starts[number + 1]]
        worth = _subsequence_worths(sentence, other)
        i, j = len(sentence), len(other)
        while i and j:
            if sentence[i - 1] == other[j - 1]:
                i, j = i - 1, j - 1
                common[i] = True
            elif worth[i - 1, j] >= worth[i, j - 1]:
                i -= 1
            else:
                j -= 1
    return common


@njit
def _subsequence_worths(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """At [i, j], the worth of the heaviest common subsequence of `first[:i]` and `second[:j]`."""
    worth = np.zeros((len(first) + 1, len(second) + 1))
    runs = np.zeros(worth.shape, np.int64)
    for i in range(len(first)):
        for j in range(len(second)):
            if first[i] == second[j]:
                run = runs[i, j]
                runs[i + 1, j + 1] = run + 1
                worth[i + 1, j + 1] = worth[i, j] + (run + 1) ** RUN_EXPONENT - run**RUN_EXPONENT
            else:
                worth[i + 1, j + 1] = max(worth[i, j + 1], worth[i + 1, j])
    return worth
