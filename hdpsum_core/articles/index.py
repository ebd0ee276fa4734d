"""Which topics hold which articles, so that a replacement or a removal loads only those topics."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.articles.identity import MARKS, has_mark, mark
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.blobs import BlobStore

INDEX = pa.schema([("topic", pa.string()), *((name, pa.int64()) for name in MARKS)])
FULL_ROWS = 1_000_000
MOST_SMALL_FILES = 8


class Removal(NamedTuple):
    marks: np.ndarray
    topics: set[str]
    not_found: int


def distinct_rows(tables: Iterable[pa.Table]) -> pa.Table:
    rows = pa.concat_tables([INDEX.empty_table(), *tables]).group_by(INDEX.names, use_threads=False).aggregate([])
    return rows.sort_by([(name, "ascending") for name in INDEX.names])


def compacted(blobs: BlobStore, index: dict[str, int]) -> dict[str, int]:
    """Each night adds a small file; merging them now and then keeps the files few."""
    small = [file for file, rows in index.items() if rows < FULL_ROWS]
    if len(small) <= MOST_SMALL_FILES:
        return index
    merged = {file: rows for file, rows in index.items() if rows >= FULL_ROWS}
    groups = np.cumsum([index[file] for file in small]) // (2 * FULL_ROWS)
    for group in np.unique(groups):
        rows = distinct_rows(blobs.get_rows(small[at]) for at in np.flatnonzero(groups == group))
        merged[blobs.put_rows(rows)] = len(rows)
    return merged


def resolve_removals(blobs: BlobStore, index: Iterable[str], listed: pa.Table) -> Removal:
    """The marks that bar the listed articles for good, and the topics that hold them now."""
    pairs = list(zip(listed["article_id"].to_pylist(), listed["url"].to_pylist(), strict=True))
    marks = np.array([_mark_of(article_id, url) for article_id, url in pairs], np.int64)
    held = distinct_rows(rows.filter(has_mark(rows, marks)) for rows in map(blobs.get_rows, index))
    found = np.isin(marks, np.concatenate([held[name].to_numpy() for name in MARKS]))
    barred = []
    for (article_id, url), listed_mark in zip(pairs, marks, strict=True):
        if url or not article_id.isdecimal():
            barred.append(listed_mark)
            continue
        # Files often number their rows from 1, so a number must not bar tomorrow's article of that number.
        identities = pc.unique(held.filter(pc.equal(held["id_mark"], listed_mark))["identity"]).to_pylist()
        if len(identities) > 1:
            raise HdpsumError(
                f"--remove: {len(identities)} different articles have the id {article_id}; list its url too"
            )
        barred += identities
    return Removal(np.unique(np.array(barred, np.int64)), set(held["topic"].to_pylist()), int((~found).sum()))


def _mark_of(article_id: str | None, url: str | None) -> int:
    if article_id and url:
        return mark("article", article_id, url)
    return mark("name", url or article_id)
