"""Retractions: from the ids and urls that `--remove` lists to tombstones, and to the topics that they strike."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.articles.identity import ID_HASH, NAMING_HASHES, identity_hash, is_named_by, name_hash
from hdpsum_core.articles.topic_index import distinct_rows
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.records import StoredAs


class Tombstones(NamedTuple):
    """The sorted hashes of every identity, id and url that was ever retracted."""

    hashes: Annotated[np.ndarray, StoredAs("marks")]


class Retraction(NamedTuple):
    """What one removal file comes to."""

    tombstones: np.ndarray
    topics: set[str]  # those that hold any of the articles
    not_found: int


def load_tombstones(blobs: BlobStore, blob: str | None) -> np.ndarray:
    """The hashes of all retracted articles."""
    return blobs.get(blob, Tombstones).hashes if blob else np.empty(0, np.int64)


def resolve_retraction(blobs: BlobStore, index: Iterable[str], listed: pa.Table) -> Retraction:
    """Look up the `article_id` and `url` of each listed row in the blobs of the topic index."""
    ids, urls = listed["article_id"].to_pylist(), listed["url"].to_pylist()
    hashes = np.array(list(map(_hash_of, ids, urls)), np.int64)
    held = distinct_rows(rows.filter(is_named_by(rows, hashes)) for rows in map(blobs.get_rows, index))
    known = np.concatenate([held[name].to_numpy() for name in NAMING_HASHES])
    tombstones = []
    for article_id, url, listed_hash in zip(ids, urls, hashes, strict=True):
        if url or not article_id.isdecimal():
            tombstones.append(listed_hash)
            continue
        # Files often number their rows from 1, so a number must not bar tomorrow's article of that number.
        identities = pc.unique(held.filter(pc.equal(held[ID_HASH], listed_hash))["identity"]).to_pylist()
        if len(identities) > 1:
            raise HdpsumError(
                f"--remove: {len(identities)} different articles have the id {article_id}; list its url too"
            )
        tombstones += identities
    return Retraction(
        tombstones=np.unique(np.array(tombstones, np.int64)),
        topics=set(held["topic"].to_pylist()),
        not_found=int((~np.isin(hashes, known)).sum()),
    )


def _hash_of(article_id: str | None, url: str | None) -> int:
    if article_id and url:
        return identity_hash(article_id, url)
    return name_hash(url or article_id)
