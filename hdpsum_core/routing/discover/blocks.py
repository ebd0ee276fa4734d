"""The vectors of all articles, in a block for each period. Tasks open only the blocks that a question concerns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from hdpsum_core.arrays import best_of_each
from hdpsum_core.routing.discover.state import NONE, Ledger
from hdpsum_core.routing.discover.vectors import (
    SUM_TERMS,
    Vectors,
    close_pairs,
    load_vectors,
    no_vectors,
    save_vectors,
    stacked,
    summed,
)
from hdpsum_core.store.blobs import BlobStore

# Runs tasks on the workers, given the number of articles that each concerns, and returns their results in order.
Spread = Callable[[Sequence[Callable[[], Any]], Sequence[int]], list[Any]]
LEAD_UP_DAYS = 7  # how long before its span a story may take in an article


class Magnets(NamedTuple):
    """The stories that may take in stray articles."""

    numbers: np.ndarray
    firsts: np.ndarray  # the day on which each one's span begins
    sums: Vectors
    least_cosine: float


@dataclass(frozen=True)
class Blocks:
    """The driver's view of the blocks."""

    blobs: BlobStore
    names: dict[int, str]  # by period
    ledger: Ledger
    spread: Spread

    @cached_property
    def rows(self) -> dict[int, slice]:
        """The ledger's rows of each period."""
        return self.ledger.block_rows()

    def sums(self, groups: np.ndarray, count: int) -> Vectors:
        """The sum of each group's vectors. `groups` has, for each row of the ledger, one below `count` or NONE."""
        asked = {period: (groups[rows],) for period, rows in self.rows.items() if (groups[rows] != NONE).any()}
        parts = self._ask(_sums_in_block, asked).values()
        numbers = np.concatenate([np.empty(0, np.int64), *(numbers for numbers, _ in parts)])
        return summed(stacked([no_vectors(0, SUM_TERMS), *(sums for _, sums in parts)]), numbers, count)

    def uses(self, terms: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
        """For some terms in each of some periods, how many of its articles have them."""
        return self._ask(_uses_in_block, {period: (own,) for period, own in terms.items()})

    def closest(self, periods: Sequence[int], strays: np.ndarray, magnets: Magnets) -> np.ndarray:
        """For each row of the ledger that is a stray in one of these periods, the story that takes it, or NONE."""
        blob = save_vectors(self.blobs, magnets.sums)
        shared = blob, magnets.firsts, magnets.least_cosine
        asked = {at: (strays[self.rows[at]], self.ledger.days[self.rows[at]], *shared) for at in periods}
        stories = np.full(len(strays), NONE)
        for period, (rows, chosen) in self._ask(_closest_in_block, asked).items():
            stories[self.rows[period].start + rows] = magnets.numbers[chosen]
        return stories

    def _ask(self, question: Callable[..., Any], arguments: dict[int, tuple]) -> dict[int, Any]:
        tasks = [partial(question, self.blobs, self.names[period], *own) for period, own in arguments.items()]
        sizes = [self.rows[period].stop - self.rows[period].start for period in arguments]
        return dict(zip(arguments, self.spread(tasks, sizes), strict=True))


def rewrite_block(blobs: BlobStore, block: str | None, stays: np.ndarray, arrivals: str | None) -> str:
    """A block with only the rows that stay, and then the new ones."""
    return save_vectors(blobs, stacked([load_vectors(blobs, block).take(stays), load_vectors(blobs, arrivals)]))


def _sums_in_block(blobs: BlobStore, block: str, groups: np.ndarray) -> tuple[np.ndarray, Vectors]:
    numbers, places = np.unique(groups[groups != NONE], return_inverse=True)
    return numbers, summed(load_vectors(blobs, block).take(groups != NONE), places, len(numbers))


def _uses_in_block(blobs: BlobStore, block: str, terms: np.ndarray) -> np.ndarray:
    vectors = load_vectors(blobs, block)
    used = np.sort(vectors.terms[vectors.weights > 0])
    return np.searchsorted(used, terms, "right") - np.searchsorted(used, terms, "left")


def _closest_in_block(
    blobs: BlobStore, block: str, is_stray: np.ndarray, days: np.ndarray, sums: str, firsts: np.ndarray, least: float
) -> tuple[np.ndarray, np.ndarray]:
    """The strays that are close to a story that had begun, and for each the closest one's place among the sums."""
    strays = np.flatnonzero(is_stray)
    pairs = close_pairs(load_vectors(blobs, block).take(strays), load_vectors(blobs, sums, SUM_TERMS), least)
    had_begun = days[strays[pairs.ones]] >= firsts[pairs.others] - LEAD_UP_DAYS
    ones, others, cosines = (field[had_begun] for field in pairs)
    best = best_of_each(ones, cosines, others, 1)
    return strays[ones[best]], others[best]
