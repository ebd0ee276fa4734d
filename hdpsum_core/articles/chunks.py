"""The article store: every article that an output has read, in the order of delivery, cut into chunks.

A chunk is two blobs with the same rows. Its `texts` are written once. Its `heads` are small: hashes by which rows are
matched, and what has become of each row. Only they are written again when a correction arrives.
"""

import calendar
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.articles.identity import (
    article_key,
    identity_hash,
    may_be_row_number,
    name_hash,
    names_a_page,
    stable_hash,
    without_credentials,
)
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.tables import conform

CHUNK_BYTES = 16 << 20  # of text, before compression
MOST_SMALL_CHUNKS = 20
TEXT_COMPRESSION_LEVEL = 3  # level 6 saves 8% and takes three times as long

TEXTS = pa.schema(
    [
        ("article_id", pa.string()),  # as given, or else derived
        ("written", pa.date32()),  # the day as its cell has it
        ("moment", pa.int64()),  # the instant, if the cell names one
        ("title", pa.string()),
        ("url", pa.string()),
        ("source", pa.string()),
        ("kept", pa.string()),  # the cells of `columns.keep`, as JSON
        ("text", pa.string()),
    ]
)
HEADS = pa.schema(
    [
        # What was delivered. A hash of something that the row lacks is 0.
        ("key", pa.int64()),  # its id, url, title and text: what a topic knows it by
        ("version", pa.int64()),  # its id, url and text
        ("details", pa.int64()),  # all its other cells
        ("text_hash", pa.int64()),
        ("id_hash", pa.int64()),  # of `article_id`, given or not
        ("url_hash", pa.int64()),
        ("identity", pa.int64()),  # of the id with the url or the day
        ("written", pa.date32()),
        ("time", pa.int64()),  # Unix seconds, which order the versions of one day
        ("has_id", pa.bool_()),
        ("has_row_number", pa.bool_()),  # the id may be no more than that
        ("has_page", pa.bool_()),  # the url is not that of a site or a feed
        ("is_recovered", pa.bool_()),  # from the sentences that an output of format 1 held
        ("run", pa.int64()),  # the snapshot that last named its topics
        ("named_topics", pa.list_(pa.string())),
        # What has become of it.
        ("fate", pa.int8()),
        ("article", pa.int64()),  # the `version` of the article's first version
        ("article_day", pa.date32()),  # and that one's day
        ("has_long_id", pa.bool_()),
        ("topics", pa.list_(pa.string())),  # those that hold it now
    ]
)


class Fate(IntEnum):
    """What has become of a row. Repeats and retracted rows leave the store in the run that finds them so."""

    CURRENT = 0
    SUPERSEDED = 1
    WAITING = 2  # dated in the future
    REPEAT = 3
    RETRACTED = 4


class Chunk(NamedTuple):
    """The blobs of some neighbouring rows of the store."""

    heads: str
    texts: str
    rows: int
    size: int  # of the text, in bytes
    waiting_from: date | None  # the earliest day that a row waits for


class Delivered(NamedTuple):
    """Rows on their way into the store."""

    heads: pa.Table
    texts: pa.Table

    def filter(self, mask: np.ndarray) -> "Delivered":
        """The rows that a mask marks."""
        return Delivered(self.heads.filter(mask), self.texts.filter(mask))


def latest_day() -> date:
    """The latest day that an article can have anywhere on earth. One that is dated later waits."""
    return datetime.now(UTC).date() + timedelta(1)


def delivered(articles: pa.Table, run: int, last_day: date) -> Delivered:
    """Rows of the archive's schema, as the store holds them. One that is dated after `last_day` waits."""
    rows = articles.to_pylist()
    for row in rows:
        row["url"] = row["url"] and without_credentials(row["url"])
        if "://" in row["article_id"]:
            row["article_id"] = without_credentials(row["article_id"])
    texts = articles
    for name in "article_id", "url":
        texts = texts.drop_columns(name).append_column(name, pa.array([row[name] for row in rows], pa.string()))
    heads = pa.Table.from_pylist([_head(row, run, last_day) for row in rows], HEADS)
    return Delivered(heads, conform(texts, TEXTS))


def save_chunk(blobs: BlobStore, heads: pa.Table, texts: pa.Table) -> Chunk:
    """Write both blobs of a chunk."""
    size = pc.sum(pc.binary_length(texts["text"])).as_py() or 0
    return with_heads(blobs, Chunk("", blobs.put_rows(texts, TEXT_COMPRESSION_LEVEL), len(texts), size, None), heads)


def with_heads(blobs: BlobStore, chunk: Chunk, heads: pa.Table) -> Chunk:
    """The same texts under new heads."""
    waiting = heads["written"].filter(has_fate(heads, Fate.WAITING))
    return chunk._replace(heads=blobs.put_rows(heads), waiting_from=pc.min(waiting).as_py())


def has_fate(heads: pa.Table, *fates: Fate) -> np.ndarray:
    """A mask of the rows that have one of these fates."""
    return np.isin(heads["fate"].to_numpy(), fates)


def save_chunk_list(blobs: BlobStore, chunks: Sequence[Chunk]) -> str | None:
    """The blob that a manifest names as its article store."""
    return blobs.put_rows(pa.Table.from_pylist([chunk._asdict() for chunk in chunks])) if chunks else None


def load_chunk_list(blobs: BlobStore, blob: str | None) -> list[Chunk]:
    """The chunks of an article store, oldest first."""
    return [Chunk(**row) for row in blobs.get_rows(blob).to_pylist()] if blob else []


def runs_to_merge(chunks: Sequence[Chunk]) -> list[slice]:
    """Each night adds a small chunk. Once there are many, these runs of neighbours are each to become one."""
    if sum(chunk.size < CHUNK_BYTES // 2 for chunk in chunks) <= MOST_SMALL_CHUNKS:
        return []
    runs = []
    first = size = 0
    for number, chunk in enumerate(chunks):
        if size + chunk.size > CHUNK_BYTES:
            runs.append(slice(first, number))
            first, size = number, 0
        size += chunk.size
    runs.append(slice(first, len(chunks)))
    return [run for run in runs if run.stop - run.start > 1]


def merge_chunks(blobs: BlobStore, chunks: Sequence[Chunk]) -> Chunk:
    """One chunk with the rows of these, in order."""
    heads = pa.concat_tables(blobs.get_rows(chunk.heads) for chunk in chunks)
    return save_chunk(blobs, heads, pa.concat_tables(blobs.get_rows(chunk.texts) for chunk in chunks))


def current_texts(blobs: BlobStore, chunks: Sequence[Chunk], keys: np.ndarray) -> Iterator[pa.Table]:
    """The `key` and `text` of the current articles with these keys."""
    for chunk in chunks:
        heads = blobs.get_rows(chunk.heads)
        is_wanted = np.isin(heads["key"].to_numpy(), keys) & has_fate(heads, Fate.CURRENT)
        if is_wanted.any():
            yield pa.table({"key": heads["key"], "text": blobs.get_rows(chunk.texts)["text"]}).filter(is_wanted)


def _head(row: dict, run: int, last_day: date) -> dict:
    article_id, url = row["article_id"], row["url"]
    url_or_day = url or row["published"]
    text_hash = stable_hash(row["text"])
    given_id = article_id if row["has_id"] else None
    # With no id and no url, nothing says that the same text on another day is the same article.
    version = stable_hash(given_id, url, text_hash) if given_id or url else stable_hash(article_id, text_hash)
    return {
        "key": row.get("key") or article_key(article_id, url_or_day, row["title"], row["text"]),
        "version": version,
        "details": stable_hash(*(row[name] for name in ("written", "moment", "title", "source", "kept"))),
        "text_hash": text_hash,
        "id_hash": name_hash(article_id),
        "url_hash": name_hash(url) if url else 0,
        "identity": identity_hash(article_id, url_or_day),
        "written": row["written"],
        "time": _time(row),
        "has_id": row["has_id"],
        "has_row_number": row["has_id"] and may_be_row_number(article_id),
        "has_page": bool(url) and names_a_page(url),
        "is_recovered": "key" in row,
        "run": run,
        "named_topics": [row["topic"]] if row["topic"] else [],
        "fate": Fate.WAITING if row["written"] > last_day else Fate.CURRENT,
        "article": version,
        "article_day": row["written"],
        "has_long_id": False,
        "topics": [],
    }


def _time(row: dict) -> int | None:
    """A time of day without a zone counts as UTC."""
    if row["local_time"] is None:
        return row["moment"]
    return calendar.timegm(row["written"].timetuple()) + row["local_time"]
