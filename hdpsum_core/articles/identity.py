"""The hashes by which an article and each of its versions are known."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from hdpsum_core.settings import Epoch
from hdpsum_core.store.tables import conform

ID_HASH, URL_HASH = "id_mark", "url_mark"  # their names in the stored format
NAMING_HASHES = ("identity", ID_HASH, URL_HASH)  # a retraction may name an article by any of these
IDENTIFIED = pa.schema(
    [
        ("key", pa.int64()),  # this version of the article
        ("identity", pa.int64()),  # any version: id and url or, with no url, id and day
        (ID_HASH, pa.int64()),
        (URL_HASH, pa.int64()),
        ("article_id", pa.string()),
        ("published", pa.date32()),
        ("epoch", pa.date32()),
        ("title", pa.string()),
        ("url", pa.string()),
        ("text", pa.string()),
        ("file", pa.string()),
        ("words", pa.int32()),  # estimated from the size, for planning
        ("weak_identity", pa.bool_()),  # a different article may well share it
        ("off_topic", pa.bool_()),  # sent to a topic only because that holds an earlier version
    ]
)
BYTES_PER_WORD = 6
HEADER_ROWS = 3  # by which a row's number may differ from its line


def stable_hash(*parts: object) -> int:
    """A 63-bit hash. Saved state holds these, so they never change."""
    return xxh3_64_intdigest("\x1f".join(str(part or "") for part in parts).encode()) >> 1


def identity_hash(article_id: str, url_or_day: object) -> int:
    """What all versions of an article share."""
    return stable_hash("article", article_id, url_or_day)


def name_hash(id_or_url: str | None) -> int:
    """The hash of an id alone, or of a url alone."""
    return stable_hash("name", id_or_url)


def identify(articles: pa.Table, epoch: Epoch) -> pa.Table:
    """Rows of the archive's schema as IDENTIFIED rows. An `epoch` column, if there is one, is kept."""
    ids = articles["article_id"].to_pylist()
    urls = articles["url"].to_pylist()
    urls_or_days = [url or day for url, day in zip(urls, articles["published"].to_pylist(), strict=True)]
    identities = list(map(identity_hash, ids, urls_or_days))
    sizes = pc.binary_length(articles["text"]).fill_null(0)
    derived = {
        "key": list(map(stable_hash, identities, articles["title"].to_pylist(), articles["text"].to_pylist())),
        "identity": identities,
        ID_HASH: list(map(name_hash, ids)),
        URL_HASH: list(map(name_hash, urls)),
        "words": pc.add(pc.divide(sizes, BYTES_PER_WORD), 1),
        "weak_identity": list(map(_is_only_a_row_number, ids, urls, articles["row"].to_pylist())),
        "epoch": pc.floor_temporal(articles["published"], unit=epoch),
    }
    given = dict(zip(articles.column_names, articles.columns, strict=True))
    return conform(pa.table(derived | given), IDENTIFIED, off_topic=False)


def is_named_by(articles: pa.Table, hashes: np.ndarray) -> np.ndarray:
    """For each row, whether its identity, its id or its url has one of these hashes."""
    return np.logical_or.reduce([np.isin(articles[name].to_numpy(), hashes) for name in NAMING_HASHES])


def _is_only_a_row_number(article_id: str, url: str | None, row: int) -> bool:
    if url or not article_id.isdecimal() or len(article_id) >= 12:
        return False
    return abs(int(article_id) - row) <= HEADER_ROWS
