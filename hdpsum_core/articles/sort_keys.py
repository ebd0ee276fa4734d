"""The order along which a topic is cut. An article's sort key is its epoch, and within that the start of its hash.

So any range of sort keys within an epoch is an even sample of that epoch.
"""

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers

KEYS_PER_EPOCH = 2**16
_HASH_SHIFT = 63 - 16
EARLIEST, LATEST = -(2**62), 2**62


def epochs_of(articles: pa.Table) -> np.ndarray:
    """Each row's epoch, as a day number."""
    return day_numbers(articles["epoch"])


def first_sort_keys(epochs: np.ndarray) -> np.ndarray:
    """The sort key with which each of these epochs begins."""
    return epochs.astype(np.int64) * KEYS_PER_EPOCH


def sort_keys_of(articles: pa.Table) -> np.ndarray:
    """Each row's sort key."""
    return first_sort_keys(epochs_of(articles)) + (articles["key"].to_numpy() >> _HASH_SHIFT)


def first_article_of_each_epoch(articles: pa.Table) -> np.ndarray:
    """The lowest `key` of each epoch. Where an epoch is cut, that article lies in its first segment."""
    ordered = articles.select(["epoch", "key"]).sort_by("key")
    firsts = np.unique(epochs_of(ordered), return_index=True)[1]
    return ordered["key"].to_numpy()[firsts]
