"""One edit, and how an output saves its edits."""

from collections.abc import Iterable, Set
from datetime import date
from typing import Literal, NamedTuple

import pyarrow as pa

from hdpsum_core.articles.identity import stable_hash
from hdpsum_core.store.blobs import BlobStore

EditKind = Literal["title", "exclude", "ban", "pin", "rename"]
EDITS = pa.schema(
    [
        ("topic", pa.string()),
        ("kind", pa.string()),
        ("text", pa.string()),
        ("day", pa.date32()),
        ("aspect_id", pa.int64()),
    ]
)


class Edit(NamedTuple):
    """`text` is a title, an id or url, a sentence's opening words, or a sub-story's new label."""

    topic: str
    kind: EditKind
    text: str
    day: date | None = None  # of a pin
    aspect_id: int | None = None  # of a rename, as the editor saw it

    @property
    def hash(self) -> int:
        """What is kept of an edit that a retraction has deleted."""
        return stable_hash(*self)

    def __str__(self) -> str:
        target = f"{self.aspect_id} to " if self.kind == "rename" else ""
        return f"topic {self.topic!r}, {self.kind} {target}{self.text!r}"


class SavedEdits(NamedTuple):
    """The edits that hold, and the hashes of those that quoted a retracted article."""

    edits: frozenset[Edit] = frozenset()
    deleted: frozenset[int] = frozenset()

    def without(self, quoting: Set[Edit]) -> "SavedEdits":
        """Delete the edits that quote a retracted article."""
        return SavedEdits(self.edits - quoting, self.deleted | {edit.hash for edit in quoting})

    def by_topic(self) -> dict[str, tuple[Edit, ...]]:
        """Each topic's edits, in a fixed order."""
        topics: dict[str, list[Edit]] = {}
        for edit in sorted(self.edits, key=repr):
            topics.setdefault(edit.topic, []).append(edit)
        return {topic: tuple(edits) for topic, edits in topics.items()}


class _Stored(NamedTuple):
    edits: pa.Table
    deleted: pa.Table


def of_kind(edits: Iterable[Edit], *kinds: EditKind) -> list[Edit]:
    """The edits of these kinds."""
    return [edit for edit in edits if edit.kind in kinds]


def save_edits(blobs: BlobStore, saved: SavedEdits) -> str | None:
    """Their blob, or None if there is nothing to keep."""
    if saved == SavedEdits():
        return None
    rows = pa.Table.from_pylist([edit._asdict() for edit in sorted(saved.edits, key=repr)], EDITS)
    return blobs.put(_Stored(rows, pa.table({"hash": pa.array(sorted(saved.deleted), pa.int64())})))


def load_edits(blobs: BlobStore, blob: str | None) -> SavedEdits:
    """What `save_edits` saved."""
    if blob is None:
        return SavedEdits()
    stored = blobs.get(blob, _Stored)
    edits = frozenset(Edit(**row) for row in stored.edits.to_pylist())
    return SavedEdits(edits, frozenset(stored.deleted["hash"].to_pylist()))
