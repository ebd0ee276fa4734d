"""A topic's new articles, saved as a batch so that its steps can read only what they need."""

from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.arrays import ascending
from hdpsum_core.articles.identity import NAMING_HASHES
from hdpsum_core.articles.reprints import fingerprints
from hdpsum_core.articles.sort_keys import sort_keys_of
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.manifest import ArticleBatch

IDENTITY_COLUMNS = ["key", *NAMING_HASHES, "published", "epoch", "file", "words", "weak_identity", "off_topic"]
TEXT_COLUMNS = ["key", "article_id", "published", "epoch", "title", "url", "text"]


class _BatchRows(NamedTuple):
    articles: pa.Table


def save_batch(blobs: BlobStore, identified: pa.Table) -> ArticleBatch:
    """Save one or more IDENTIFIED rows as two blobs: what tells the articles apart, and their text."""
    articles = ascending(identified, "epoch", "published", "key", "file").combine_chunks()
    texts = articles.select(TEXT_COLUMNS)
    identities = articles.select(IDENTITY_COLUMNS).append_column("fingerprint", fingerprints(texts).to_struct_array())
    sort_keys = sort_keys_of(articles)
    return ArticleBatch(
        first_sort_key=sort_keys.min(),
        last_sort_key=sort_keys.max(),
        words=articles["words"].to_numpy().sum(),
        identities=blobs.put(_BatchRows(identities)),
        texts=blobs.put(_BatchRows(texts)),
    )


def load_identities(blobs: BlobStore, batch: ArticleBatch) -> pa.Table:
    """The batch's IDENTITY_COLUMNS and `fingerprint`."""
    return blobs.get(batch.identities, _BatchRows).articles


def load_texts(blobs: BlobStore, batch: ArticleBatch) -> pa.Table:
    """The batch's TEXT_COLUMNS."""
    return blobs.get(batch.texts, _BatchRows).articles
