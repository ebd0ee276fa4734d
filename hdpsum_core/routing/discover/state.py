"""What discovery saves from one night to the next. Only the stories' ids and titles are text."""

from collections.abc import Container
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ranks_within
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.manifest import SavedDiscovery

NONE = -1  # in place of a story's or a candidate's number
NEUTRAL_ID = "story"  # begins an id that takes no word from a headline
PERIOD_DAYS = 28
_MONDAY = 4  # a day number
HISTORY_WEEKS, HISTORY_ARTICLES = 26, 2_000  # an archive with less has nothing to burst against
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

    def has_history(self) -> bool:
        """Whether the archive is long enough to tell what is usual."""
        return len(self.days) >= HISTORY_ARTICLES and len(np.unique(weeks_of(self.days))) >= HISTORY_WEEKS

    def block_rows(self) -> dict[int, slice]:
        """The rows of each period."""
        periods, starts, sizes = np.unique(periods_of(self.days), return_index=True, return_counts=True)
        return dict(zip(periods.tolist(), map(slice, starts, starts + sizes), strict=True))


class Closeness(NamedTuple):
    """What makes two candidates one story, and a stray article a part of one."""

    join_cosine: float
    join_gap_days: int
    sweep_cosine: float


WITH_HISTORY = Closeness(join_cosine=0.45, join_gap_days=365, sweep_cosine=0.25)
# Among few articles less is alike by chance, so a story's chapters may be further apart in their words.
WITHOUT_HISTORY = Closeness(join_cosine=0.2, join_gap_days=14, sweep_cosine=0.15)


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


@dataclass(frozen=True)
class Story:
    """A story's number is its place in the list of all stories, in which the older comes first."""

    year: int  # in which it began
    topic: str | None = None  # its id. It has none while another topic covers it
    title: str | None = None
    named_at: int = 0  # its size when it was last named
    merged_into: str | None = None

    @property
    def id_words(self) -> set[str]:
        """The folded words that its id took from headlines."""
        return words_of_id(self.topic or "")

    def renamed(self, ids: dict[str, str]) -> "Story":
        """The same story, after some ids have been replaced."""
        topic, merged_into = (name and ids.get(name, name) for name in (self.topic, self.merged_into))
        return replace(self, topic=topic, merged_into=merged_into)


class Discovered(NamedTuple):
    """What discovery means for the rest of a run. The default is that of an output which does not discover."""

    saved: SavedDiscovery | None = None
    chunks: frozenset[int] = frozenset()  # those with an article whose story has changed
    merged: frozenset[str] = frozenset()  # the stories whose `merged_into` is new
    renamed: dict[str, str] = {}  # the ids that a retraction has replaced

    @property
    def stories(self) -> str | None:
        """The blob of the stories."""
        return self.saved.stories if self.saved else None


class StoryTopics:
    """Tells the topic of an article's story. An id that a query has taken is that query's."""

    def __init__(self, blobs: BlobStore, saved: SavedDiscovery, queries: Container[str]) -> None:
        ids = [story.topic for story in load_stories(blobs, saved.stories)]
        self._ids = pa.array([None if name is None or name in queries else name for name in ids], pa.string())
        self.names = frozenset(self._ids.drop_null().to_pylist())
        ledger = blobs.get(saved.ledger, Ledger) if saved.ledger else Ledger()
        self._members = ledger.take(ledger.stories != NONE)

    def of(self, keys: pa.ChunkedArray) -> list[str | None]:
        """For each article, its story's topic, if it has one."""
        own = self._members.take(np.isin(self._members.keys, keys))
        return self._ids.take(pa.array(own.stories).take(pc.index_in(keys, pa.array(own.keys)))).to_pylist()


def save_stories(blobs: BlobStore, stories: list[Story]) -> str | None:
    """Their blob, or None if there are none."""
    return blobs.put_rows(pa.Table.from_pylist([asdict(story) for story in stories])) if stories else None


def load_stories(blobs: BlobStore, blob: str | None) -> list[Story]:
    """What `save_stories` saved."""
    return [Story(**row) for row in blobs.get_rows(blob).to_pylist()] if blob else []


def words_of_id(topic: str) -> set[str]:
    """Without the year, a number or the neutral word."""
    return {word for word in topic.split("-") if word and word != NEUTRAL_ID and not word.isdigit()}
