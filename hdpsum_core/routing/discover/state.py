"""What discovery saves from one night to the next. Only the stories' ids and titles are text."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import ranks_within
from hdpsum_core.routing.discover.vectors import ARTICLE_TERMS, Vectors, no_vectors
from hdpsum_core.store.blobs import BlobStore

NONE = -1  # in place of a story's or a candidate's number
PERIOD_DAYS = 28
_MONDAY = 4  # a day number
EDGE_SHARE = 0.05  # of a story's articles, which lie before its span, and as many after it


def periods_of(days: np.ndarray) -> np.ndarray:
    """The period of each day number. The vectors of one period are one block."""
    return (days - _MONDAY) // PERIOD_DAYS


def weeks_of(days: np.ndarray) -> np.ndarray:
    """The week of each day number."""
    return (days - _MONDAY) // 7


class Ledger(NamedTuple):
    """A row for each current article, in the order of the blocks' rows. Every field has shape (articles,)."""

    keys: np.ndarray = np.empty(0, np.int64)
    days: np.ndarray = np.empty(0, np.int32)
    threads: np.ndarray = np.empty(0, np.int64)
    stories: np.ndarray = np.empty(0, np.int32)  # NONE for an article in no story

    def take(self, rows: np.ndarray) -> "Ledger":
        """The articles at some rows, or where a mask is true."""
        return Ledger(*(field[rows] for field in self))

    def block_rows(self) -> dict[int, slice]:
        """The rows of each period."""
        periods, starts, sizes = np.unique(periods_of(self.days), return_index=True, return_counts=True)
        return {int(period): slice(start, start + size) for period, start, size in zip(periods, starts, sizes)}  # noqa: B905


class Spans(NamedTuple):
    """The size of each group of articles, and its first and last day, stragglers aside. Of shape (groups,)."""

    sizes: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray


def spans_of(groups: np.ndarray, days: np.ndarray, count: int) -> Spans:
    """`groups` has each article's group, which is below `count`, or NONE."""
    rows = np.flatnonzero(groups != NONE)
    rows = rows[np.lexsort((days[rows], groups[rows]))]
    own = groups[rows]
    sizes = np.bincount(own, minlength=count)
    stragglers = (EDGE_SHARE * sizes).astype(np.int64)[own]
    ranks = ranks_within(own)
    spans = Spans(sizes, np.zeros(count, np.int32), np.zeros(count, np.int32))
    spans.firsts[sizes > 0] = days[rows[ranks == stragglers]]
    spans.lasts[sizes > 0] = days[rows[ranks == sizes[own] - 1 - stragglers]]
    return spans


@dataclass
class Story:
    """A story's number is its place in the list of all stories, in which the older comes first."""

    topic: str | None = None  # its id. It has none while another topic covers it
    title: str | None = None
    named_at: int = 0  # its size when it was last named
    merged_into: str | None = None


def save_stories(blobs: BlobStore, stories: list[Story]) -> str | None:
    """Their blob, or None if there are none."""
    return blobs.put_rows(pa.Table.from_pylist([asdict(story) for story in stories])) if stories else None


def load_stories(blobs: BlobStore, blob: str | None) -> list[Story]:
    """What `save_stories` saved."""
    return [Story(**row) for row in blobs.get_rows(blob).to_pylist()] if blob else []


def save_vectors(blobs: BlobStore, vectors: Vectors) -> str:
    """The blob of some vectors."""
    return blobs.put_arrays({"terms": vectors.terms.ravel(), "weights": vectors.weights.ravel()})


def load_vectors(blobs: BlobStore, blob: str | None, width: int = ARTICLE_TERMS) -> Vectors:
    """What `save_vectors` saved."""
    if blob is None:
        return no_vectors(0, width)
    arrays = blobs.get_arrays(blob)
    return Vectors(arrays["terms"].reshape(-1, width), arrays["weights"].reshape(-1, width))
