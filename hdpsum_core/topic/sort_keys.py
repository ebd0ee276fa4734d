"""The order along which a topic is cut. An article's place is its epoch, and within that the start of its key.

Keys are hashes, so any range of places within an epoch is an even sample of it.
"""

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers

PLACES_PER_EPOCH = 2**16
KEY_SHIFT = 63 - 16
EARLIEST, LATEST = -(2**62), 2**62


def epochs_of(articles: pa.Table) -> np.ndarray:
    """As day numbers."""
    return day_numbers(articles["epoch"])


def first_places(epochs: np.ndarray) -> np.ndarray:
    return epochs.astype(np.int64) * PLACES_PER_EPOCH


def places_of(articles: pa.Table) -> np.ndarray:
    return first_places(epochs_of(articles)) + (articles["key"].to_numpy() >> KEY_SHIFT)


def leading_keys(articles: pa.Table) -> np.ndarray:
    """The lowest key of each epoch, which lies in its first segment."""
    ordered = articles.select(["epoch", "key"]).sort_by("key")
    return ordered["key"].to_numpy()[np.unique(epochs_of(ordered), return_index=True)[1]]
