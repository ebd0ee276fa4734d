"""Greedy choice of each day's sentences from its pool, with no sentence or near copy twice in a timeline."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.methods import SentenceScorer
from hdpsum_core.summarize.pools import Pools

NEAR_COPY = 0.7  # Dice's coefficient over content terms
CONTAINED = 0.9
CONTAINED_TERMS = 6


class Said:
    """The sentences that a timeline holds, indexed by content term."""

    def __init__(self) -> None:
        self._holders: defaultdict[int, list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        self._reserved_for: list[int | None] = []

    def add(self, terms: Iterable[int], reserved_for: int | None = None) -> None:
        """A sentence that is reserved for a day stays open to that day."""
        distinct = _telling(terms)
        for term in distinct:
            self._holders[term].append(len(self._sizes))
        self._sizes.append(len(distinct))
        self._reserved_for.append(reserved_for)

    def repeats(self, terms: Iterable[int], day: int) -> bool:
        distinct = _telling(terms)
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in distinct))
        return any(
            _near_copies(count, len(distinct), self._sizes[other])
            for other, count in shared.items()
            if self._reserved_for[other] != day
        )


def _telling(terms: Iterable[int]) -> set[int]:
    """A sentence's content terms, or all of them if it has only stop words."""
    distinct = set(terms)
    return {term for term in distinct if term > 0} or distinct or {0}


def _near_copies(shared: int, size: int, other_size: int) -> bool:
    contained = shared >= max(CONTAINED_TERMS, CONTAINED * min(size, other_size))
    return contained or 2 * shared >= NEAR_COPY * (size + other_size)


def choose_entries(
    pools: Pools, score: SentenceScorer, budgets: Mapping[int, Budget], wanted: int, said: Said
) -> pa.Table:
    """Entries for the first `wanted` days of `budgets` that can have one, as rows of the pools.

    Every day gets its first sentence before any gets a second.
    """
    chosen: dict[int, list[int]] = {}
    covered, untried = np.zeros(len(pools.terms), bool), np.ones(len(pools.table), bool)
    open_days = list(budgets)
    while open_days:
        scores, still_open = score(covered), []
        for day in open_days:
            if day not in chosen and len(chosen) == wanted:
                break
            rows = _candidates(pools, scores, day, budgets[day], chosen.get(day, []))
            row = _first_unsaid(pools, rows, untried, said)
            if row is not None:
                said.add(pools.table["terms"][row].as_py())
                covered[pools.words_of(row)] = True
                chosen.setdefault(day, []).append(row)
                if len(chosen[day]) != budgets[day].sentences:
                    still_open.append(day)
        open_days = still_open
    positions = [place for rows in chosen.values() for place in range(1, len(rows) + 1)]
    entries = pools.table.take(pa.array(chain.from_iterable(chosen.values()), pa.int64()))
    entries = entries.append_column("date", entries["day"].cast(pa.date32())).drop_columns("position")
    return entries.append_column("position", pa.array(positions, pa.int32()))


def _candidates(pools: Pools, scores: np.ndarray, day: int, budget: Budget, taken: list[int]) -> np.ndarray:
    """The day's sentences that fit what is left of its budget, best first."""
    rows = np.arange(*np.searchsorted(pools.links.day, [day, day + 1]))
    rows = rows[np.isfinite(scores[rows])]
    if budget.words is not None:
        rows = rows[pools.links.length[rows] <= budget.words - pools.links.length[taken].sum()]
    return rows[np.argsort(-scores[rows], kind="stable")]


def _first_unsaid(pools: Pools, rows: np.ndarray, untried: np.ndarray, said: Said) -> int | None:
    """What is said stays said, so each row is tried once."""
    for row in rows[untried[rows]].tolist():
        untried[row] = False
        if not said.repeats(pools.table["terms"][row].as_py(), pools.links.day[row]):
            return row
    return None
