"""The `changes` table, which accumulates in blocks of snapshots so that it stays a few files."""

import re
from collections.abc import Set
from datetime import datetime
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.tables import CHANGES, conform
from hdpsum_core.text.words import fold, words_in

SNAPSHOTS_PER_BLOCK = 30
DISCOVERED = "discovered"  # the text of a `topic_added` whose name came from headlines


def append_changes(blobs: FolderBlobs, blocks: dict[int, str], changes: pa.Table, now: datetime) -> dict[int, str]:
    """Add this snapshot's rows. `blocks` has the blob of each block, by the block's first snapshot."""
    if not len(changes):
        return blocks
    first = blobs.snapshot - (blobs.snapshot - 1) % SNAPSHOTS_PER_BLOCK
    earlier = [blobs.get_rows(blocks[first])] if first in blocks else []
    stamped = conform(changes, CHANGES, snapshot=blobs.snapshot, committed_at=now)
    return blocks | {first: blobs.put_rows(pa.concat_tables([*earlier, stamped]))}


class Retracted(NamedTuple):
    """What the log may no longer quote: these articles' entries, and any label with one of these folded words."""

    ids: Set[str]
    words: Set[str]
    renamed_topics: dict[str, str] = {}  # a discovered story's id may have had such a word too


def quoted_in(blobs: FolderBlobs, blocks: dict[int, str]) -> tuple[set[str], set[str]]:
    """The ids of the articles that the log quotes, and the folded words of its labels."""
    ids, words = set(), set()
    for blob in blocks.values():
        rows = blobs.get_rows(blob)
        for row in rows.filter(rows["text"].is_valid()).select(["kind", "text", "article_id"]).to_pylist():
            if row["article_id"]:
                ids.add(_short_id(row["article_id"]))
            elif row["kind"].startswith("aspect_"):
                words |= _words(row["text"])
    return ids, words


def stories_in(blobs: FolderBlobs, blocks: dict[int, str]) -> set[str]:
    """The ids of the discovered stories that the log names, also those that a rollback or --overwrite took away."""
    is_birth = (pc.field("kind") == "topic_added") & (pc.field("text") == DISCOVERED)
    return {topic for blob in blocks.values() for topic in blobs.get_rows(blob).filter(is_birth)["topic"].to_pylist()}


def redact_log(blobs: FolderBlobs, blocks: dict[int, str], retracted: Retracted) -> dict[int, str]:
    """The log's blocks, with the text that came from retracted articles blanked."""
    redacted = dict(blocks)
    for first, blob in blocks.items():
        rows = blobs.get_rows(blob)
        blanked = redact(rows, retracted)
        if not blanked.equals(rows):
            redacted[first] = blobs.put_rows(blanked)
    return redacted


def redact(changes: pa.Table, retracted: Retracted) -> pa.Table:
    """The same rows, with a null `text` where it came from a retracted article."""

    def is_struck(row: dict[str, Any]) -> bool:
        if row["article_id"]:
            return _short_id(row["article_id"]) in retracted.ids
        return row["kind"].startswith("aspect_") and not _words(row["text"] or "").isdisjoint(retracted.words)

    if renamed := retracted.renamed_topics:
        for name in "topic", "text":  # the text of a merge is an id
            cells = pa.array([renamed.get(cell, cell) for cell in changes[name].to_pylist()], pa.string())
            changes = changes.set_column(CHANGES.get_field_index(name), name, cells)
    struck = pa.array(map(is_struck, changes.select(["kind", "text", "article_id"]).to_pylist()), pa.bool_())
    return changes.set_column(CHANGES.get_field_index("text"), "text", pc.if_else(struck, None, changes["text"]))


def _short_id(article_id: str) -> str:
    """An id less the suffix that it has for as long as another article shares it."""
    return re.sub(r"~[0-9a-f]{10}$", "", article_id)


def _words(label: str) -> set[str]:
    return set(map(fold, words_in(label)))
