"""Greedy choice of each day's sentences from its pool, with no sentence or near copy twice in a timeline."""

from collections.abc import Mapping
from itertools import chain

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.methods import SentenceScorer


def choose_entries(
    pools: Candidates, score: SentenceScorer, budgets: Mapping[int, Budget], wanted: int, said: Redundancy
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


def _candidates(pools: Candidates, scores: np.ndarray, day: int, budget: Budget, taken: list[int]) -> np.ndarray:
    """The day's sentences that fit what is left of its budget, best first."""
    rows = np.arange(*np.searchsorted(pools.links.day, [day, day + 1]))
    rows = rows[np.isfinite(scores[rows])]
    if budget.words is not None:
        rows = rows[pools.links.length[rows] <= budget.words - pools.links.length[taken].sum()]
    return rows[np.argsort(-scores[rows], kind="stable")]


def _first_unsaid(pools: Candidates, rows: np.ndarray, untried: np.ndarray, said: Redundancy) -> int | None:
    """What is said stays said, so each row is tried once."""
    for row in rows[untried[rows]].tolist():
        untried[row] = False
        if not said.repeats(pools.table["terms"][row].as_py(), pools.links.day[row]):
            return row
    return None
