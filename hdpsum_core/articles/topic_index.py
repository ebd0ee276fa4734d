"""Which topics hold which articles, so that a correction or a retraction loads only those topics."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import ascending
from hdpsum_core.articles.identity import NAMING_HASHES
from hdpsum_core.store.blobs import BlobStore

INDEX = pa.schema([("topic", pa.string()), *((name, pa.int64()) for name in NAMING_HASHES)])
FULL_ROWS = 1_000_000
MOST_SMALL_BLOBS = 8


def distinct_rows(tables: Iterable[pa.Table]) -> pa.Table:
    """Parts of the index as one sorted table."""
    rows = pa.concat_tables([INDEX.empty_table(), *tables])
    distinct = rows.group_by(INDEX.names, use_threads=False).aggregate([])
    return ascending(distinct, *INDEX.names)


def compacted(blobs: BlobStore, index: dict[str, int]) -> dict[str, int]:
    """Each night adds a small blob; merging them now and then keeps them few. `index` has each one's row count."""
    small = [blob for blob, rows in index.items() if rows < FULL_ROWS]
    if len(small) <= MOST_SMALL_BLOBS:
        return index
    merged = {blob: rows for blob, rows in index.items() if rows >= FULL_ROWS}
    target_of = np.cumsum([index[blob] for blob in small]) // (2 * FULL_ROWS)
    for target in np.unique(target_of):
        rows = distinct_rows(blobs.get_rows(small[at]) for at in np.flatnonzero(target_of == target))
        merged[blobs.put_rows(rows)] = len(rows)
    return merged
