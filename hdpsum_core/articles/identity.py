"""Gives each article the hashes by which a topic knows it, and shelves a topic's new articles."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from hdpsum_core.articles.reprints import fingerprints
from hdpsum_core.settings import Epoch
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.manifest import Arrivals
from hdpsum_core.store.tables import conform
from hdpsum_core.topic.sort_keys import places_of

SOLE_TOPIC = "all"  # the name of an input that has neither a topic column nor queries
MARKS = ("identity", "id_mark", "url_mark")
MARKED = pa.schema(
    [
        ("key", pa.int64()),  # this version of the article
        ("identity", pa.int64()),  # any version: id and url or, with no url, id and day
        ("id_mark", pa.int64()),
        ("url_mark", pa.int64()),
        ("article_id", pa.string()),
        ("published", pa.date32()),
        ("epoch", pa.date32()),
        ("title", pa.string()),
        ("url", pa.string()),
        ("text", pa.string()),
        ("file", pa.string()),
        ("words", pa.int32()),  # estimated from the size, for planning
        ("weak_identity", pa.bool_()),  # a different article may well share it
        ("off_topic", pa.bool_()),  # sent only because the topic holds an earlier version
    ]
)
BODY = ["key", "article_id", "published", "epoch", "title", "url", "text"]
HEAD = ["key", *MARKS, "published", "epoch", "file", "words", "weak_identity", "off_topic"]
BYTES_PER_WORD = 6
HEADER_ROWS = 3


def mark(*parts: object) -> int:
    """A stable 63-bit hash. Saved state holds these, so they never change."""
    return xxh3_64_intdigest("\x1f".join(str(part or "") for part in parts).encode()) >> 1


def mark_articles(articles: pa.Table, epoch: Epoch) -> pa.Table:
    """Rows of the archive's schema as MARKED rows. An `epoch` column, if there is one, is kept."""
    ids, urls, days, titles, texts, rows = (
        articles[name].to_pylist() for name in ("article_id", "url", "published", "title", "text", "row")
    )
    identities = [mark("article", id_, url or day) for id_, url, day in zip(ids, urls, days, strict=True)]
    columns = {
        "key": [mark(*version) for version in zip(identities, titles, texts, strict=True)],
        "identity": identities,
        "id_mark": [mark("name", id_) for id_ in ids],
        "url_mark": [mark("name", url) for url in urls],
        "words": pc.add(pc.divide(pc.binary_length(articles["text"]).fill_null(0), BYTES_PER_WORD), 1),
        "weak_identity": [not url and _is_row_number(id_, row) for id_, url, row in zip(ids, urls, rows, strict=True)],
        "epoch": pc.floor_temporal(articles["published"], unit=epoch),
    }
    return conform(
        pa.table(columns | dict(zip(articles.column_names, articles.columns, strict=True))), MARKED, off_topic=False
    )


def shelve_arrivals(blobs: BlobStore, marked: pa.Table) -> Arrivals:
    marked = marked.sort_by([(name, "ascending") for name in ("epoch", "published", "key", "file")]).combine_chunks()
    places = places_of(marked)
    heads = marked.select(HEAD).append_column("fingerprint", fingerprints(marked.select(BODY)).to_struct_array())
    return Arrivals(
        first_place=places.min(),
        last_place=places.max(),
        words=marked["words"].to_numpy().sum(),
        heads=blobs.put({"articles": heads}),
        bodies=blobs.put({"articles": marked.select(BODY)}),
    )


def has_mark(articles: pa.Table, marks: np.ndarray) -> np.ndarray:
    """Which articles any of these marks names."""
    return np.logical_or.reduce([np.isin(articles[name].to_numpy(), marks) for name in MARKS])


def read_articles(blobs: BlobStore, files: Iterable[str]) -> pa.Table:
    return pa.concat_tables([blobs.get(file)["articles"] for file in files])


def _is_row_number(article_id: str, row: int) -> bool:
    return article_id.isdecimal() and len(article_id) < 12 and abs(int(article_id) - row) <= HEADER_ROWS
