"""The `changes` table, which accumulates in blocks of snapshots so that it stays a few files."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.tables import CHANGES, conform

SNAPSHOTS_PER_BLOCK = 30


def append_changes(blobs: FolderBlobs, blocks: dict[int, str], changes: pa.Table, now: datetime) -> dict[int, str]:
    """Add this snapshot's rows. `blocks` has the blob of each block, by the block's first snapshot."""
    if not len(changes):
        return blocks
    first = blobs.snapshot - (blobs.snapshot - 1) % SNAPSHOTS_PER_BLOCK
    earlier = [blobs.get_rows(blocks[first])] if first in blocks else []
    stamped = conform(changes, CHANGES, snapshot=blobs.snapshot, committed_at=now)
    return blocks | {first: blobs.put_rows(pa.concat_tables([*earlier, stamped]))}


def redact(blobs: FolderBlobs, blocks: dict[int, str], removed: Mapping[str, Sequence[str]]) -> dict[int, str]:
    """Blank the text that the log quotes from removed articles, given as ids by topic. The rows stay."""
    if not removed:
        return blocks
    gone = {(topic, article_id) for topic, ids in removed.items() for article_id in ids}
    redacted = dict(blocks)
    for first, file in blocks.items():
        rows = blobs.get_rows(file)
        quotes = [pair in gone for pair in zip(rows["topic"].to_pylist(), rows["article_id"].to_pylist(), strict=True)]
        if any(quotes):
            text = pc.if_else(pa.array(quotes), None, rows["text"])
            redacted[first] = blobs.put_rows(rows.set_column(CHANGES.get_field_index("text"), "text", text))
    return redacted
