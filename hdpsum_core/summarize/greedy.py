"""A summary as it grows: whole, fit sentences, within a budget, no two nearly alike."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.text.flags.flag import Flag


class GreedySummary:
    """Rows chosen from a table of sentences. Drafts that share `said` do not repeat each other either."""

    def __init__(self, sentences: pa.Table, budget: Budget, said: Redundancy | None = None) -> None:
        self.rows: list[int] = []
        self._lengths, self._keys, self._terms = sentences["length"].to_numpy(), sentences["key"], sentences["terms"]
        self._room = budget.words or int(self._lengths.sum())
        self._most_rows, self._said = budget.sentences, said or Redundancy()
        self._untried = is_fit(sentences)

    def take_best(self, scores: np.ndarray) -> int | None:
        """Add the best row that fits and says something else, if there is one. Minus infinity rules a row out."""
        if len(self.rows) == self._most_rows:
            return None
        rows = np.flatnonzero(self._untried & (self._lengths <= self._room) & (scores > -np.inf))
        for row in map(int, rows[np.argsort(-scores[rows], kind="stable")]):
            self._untried[row] = False
            terms = self._terms[row].values.to_numpy().tolist()
            if not self._said.repeats(terms, day=0):
                self._said.add(terms)
                self.rows.append(row)
                self._room -= int(self._lengths[row])
                return row
        return None

    def take_in_order(self, scores: np.ndarray) -> None:
        while self.take_best(scores) is not None:
            pass

    def in_reading_order(self) -> list[int]:
        """The articles in the order in which they were drawn on, each one's sentences in their own order."""
        articles: dict[int, list[int]] = {}
        for row in self.rows:
            articles.setdefault(self._keys[row].as_py(), []).append(row)
        return [row for rows in articles.values() for row in sorted(rows)]


def is_fit(sentences: pa.Table) -> np.ndarray:
    return sentences["flags"].to_numpy() & Flag.UNFIT.value == 0


def entries_of(sentences: pa.Table, summaries: Sequence[Sequence[int]]) -> pa.Table:
    """The rows of all the summaries, with `position` now their place in their summary."""
    entries = sentences.take(pa.array(chain.from_iterable(summaries), pa.int64())).drop_columns("position")
    places = [place for rows in summaries for place in range(1, len(rows) + 1)]
    return entries.append_column("position", pa.array(places, pa.int32()))


def with_sources(sentences: pa.Table, articles: pa.Table) -> pa.Table:
    """Add the id, title and url of each sentence's article."""
    rows = pc.index_in(sentences["key"], articles["key"].combine_chunks())
    for name in ("article_id", "title", "url"):
        sentences = sentences.append_column(name, articles[name].take(rows))
    return sentences
