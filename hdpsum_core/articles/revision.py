"""The article store in the middle of a run: its saved chunks, tonight's, and the verdicts reached on their rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.articles.chunks import HEADS, Chunk, Fate, has_fate
from hdpsum_core.store.blobs import BlobStore

PLACE = [pa.field("chunk", pa.int64()), pa.field("row", pa.int64())]
CACHED_ROWS = 2_000_000  # a task keeps the heads of a store of up to this size in memory


@dataclass(frozen=True)
class Revision:
    """A verdict is a table of PLACE and of new values for some columns of HEADS. Later ones override earlier ones."""

    blobs: BlobStore
    chunks: tuple[Chunk, ...]
    first_new: int  # the chunks from here on have not been routed yet
    first_tonights: int  # those before were delivered to earlier runs, even if a migration has only now read them
    last_day: date  # a row dated later waits
    verdicts: tuple[str, ...] = ()  # blobs
    judged_chunks: frozenset[int] = field(default_factory=frozenset)  # those that the verdicts speak of

    def with_verdicts(self, verdicts: list["Verdict"]) -> "Revision":
        """The same store, with more decided."""
        reached = [verdict for verdict in verdicts if verdict.blob]
        if not reached:  # so the heads that have been read stay at hand
            return self
        return replace(
            self,
            verdicts=(*self.verdicts, *(verdict.blob for verdict in reached if verdict.blob)),
            judged_chunks=self.judged_chunks.union(*(verdict.chunks for verdict in reached)),
        )

    @property
    def changing_chunks(self) -> list[int]:
        """The numbers of the chunks that are new, have a verdict, or hold a row whose day has come."""
        due = (at for at, chunk in enumerate(self.chunks) if chunk.waiting_from and chunk.waiting_from <= self.last_day)
        return sorted({*range(self.first_new, len(self.chunks)), *self.judged_chunks, *due})

    def heads(self, chunk: int) -> pa.Table:
        """A chunk's HEADS as they now stand, with their PLACE, and with whether each `is_changed` by this run."""
        if chunk in self._cache:
            return self._cache[chunk]
        heads = self.blobs.get_rows(self.chunks[chunk].heads)
        is_due = has_fate(heads, Fate.WAITING) & pc.less_equal(heads["written"], self.last_day).to_numpy()
        fates = np.where(is_due, Fate.CURRENT, heads["fate"].to_numpy()).astype(np.int8)
        heads = heads.set_column(HEADS.get_field_index("fate"), "fate", pa.array(fates))
        is_changed = is_due | (chunk >= self.first_new)
        for verdict in self._verdicts if chunk in self.judged_chunks else ():
            own = verdict.filter(pc.equal(verdict["chunk"], chunk))
            heads = _overridden(heads, own)
            is_changed[own["row"].to_numpy()] = True
        columns = {"chunk": np.full(len(heads), chunk), "row": np.arange(len(heads)), "is_changed": is_changed}
        for name, values in columns.items():
            heads = heads.append_column(name, pa.array(values))
        if self._is_small:
            self._cache[chunk] = heads
        return heads

    def all_heads(self) -> Iterator[pa.Table]:
        """The heads of one chunk after another."""
        return map(self.heads, range(len(self.chunks)))

    def texts(self, chunk: int) -> pa.Table:
        """A chunk's TEXTS."""
        return self.blobs.get_rows(self.chunks[chunk].texts)

    def verdict(self, rows: pa.Table) -> "Verdict":
        """Save a table of places and new values."""
        if not len(rows):
            return Verdict(None, frozenset())
        return Verdict(self.blobs.put_rows(rows), frozenset(pc.unique(rows["chunk"]).to_pylist()))

    @cached_property
    def _verdicts(self) -> list[pa.Table]:
        return [self.blobs.get_rows(blob) for blob in self.verdicts]

    @cached_property
    def _cache(self) -> dict[int, pa.Table]:
        return {}

    @cached_property
    def _is_small(self) -> bool:
        return sum(chunk.rows for chunk in self.chunks) <= CACHED_ROWS


@dataclass(frozen=True)
class Verdict:
    """What one task has decided, and the chunks that it concerns."""

    blob: str | None
    chunks: frozenset[int]


def _overridden(heads: pa.Table, verdict: pa.Table) -> pa.Table:
    picks = np.arange(len(heads))
    picks[verdict["row"].to_numpy()] = len(heads) + np.arange(len(verdict))
    for name in set(verdict.column_names).intersection(HEADS.names):
        both = pa.chunked_array([*heads[name].chunks, *verdict[name].cast(heads[name].type).chunks])
        heads = heads.set_column(HEADS.get_field_index(name), name, both.take(picks))
    return heads
