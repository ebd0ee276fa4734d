"""A summary as it grows: whole, fit sentences, within a budget, no two nearly alike."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import best_first
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.text.flags.flag import Flag


class GreedySummary:
    """Rows chosen from a table of sentences. Summaries that share a `redundancy` do not repeat each other either."""

    def __init__(self, sentences: pa.Table, budget: Budget, redundancy: Redundancy | None = None) -> None:
        self.rows: list[int] = []  # in the order in which they were chosen
        self._lengths = sentences["length"].to_numpy()
        self._keys = sentences["key"]
        self._terms = sentences["terms"]
        self._words_left = budget.words or int(self._lengths.sum())
        self._max_sentences = budget.sentences
        self._redundancy = redundancy or Redundancy()
        self._untried = is_fit(sentences)

    def take_best(self, scores: np.ndarray, may_take: Callable[[int], bool] = lambda _: True) -> int | None:
        """Add and return the best row that is within the budget and not redundant, if there is one.

        `scores` has shape (sentences,). Minus infinity rules a row out. So does `may_take`, a test that is too slow
        to run on every row.
        """
        if len(self.rows) == self._max_sentences:
            return None
        short_enough = self._lengths <= self._words_left
        rows = np.flatnonzero(self._untried & short_enough & (scores > -np.inf))
        for row in filter(may_take, map(int, rows[best_first(scores[rows])])):
            self._untried[row] = False
            terms = self._terms[row].values.to_numpy().tolist()
            if not self._redundancy.repeats(terms, day=0):
                self._redundancy.add(terms)
                self.rows.append(row)
                self._words_left -= int(self._lengths[row])
                return row
        return None

    def take_in_order(self, scores: np.ndarray) -> None:
        """Add rows by falling `scores`, of shape (sentences,), until none is left that may be added."""
        while self.take_best(scores) is not None:
            pass

    def in_reading_order(self) -> list[int]:
        """The chosen rows: articles in the order in which they were first used, each one's sentences in order."""
        return self._ordered(self.rows)

    def read_before(self, row: int) -> list[int]:
        """The chosen rows that would stand before this one, if it were added."""
        rows = self._ordered([*self.rows, row])
        return rows[: rows.index(row)]

    def _ordered(self, chosen: list[int]) -> list[int]:
        articles: dict[int, list[int]] = {}
        for row in chosen:
            articles.setdefault(self._keys[row].as_py(), []).append(row)
        return [row for rows in articles.values() for row in sorted(rows)]


def is_fit(sentences: pa.Table) -> np.ndarray:
    """Whether each sentence may stand in a summary."""
    return (sentences["flags"].to_numpy() & Flag.UNFIT.value) == 0


def entries_of(sentences: pa.Table, summaries: Sequence[Sequence[int]]) -> pa.Table:
    """The rows of all the summaries, with `position` now their place in their summary."""
    chosen = pa.array(chain.from_iterable(summaries), pa.int64())
    positions: list[int] = []
    for rows in summaries:
        positions += range(1, len(rows) + 1)
    entries = sentences.drop_columns("position").take(chosen)
    return entries.append_column("position", pa.array(positions, pa.int32()))


def with_sources(sentences: pa.Table, articles: pa.Table) -> pa.Table:
    """Add the id, title and url of each sentence's article."""
    rows = pc.index_in(sentences["key"], articles["key"].combine_chunks())
    for name in ("article_id", "title", "url"):
        sentences = sentences.append_column(name, articles[name].take(rows))
    return sentences
