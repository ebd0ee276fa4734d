"""The mentions of a table of sentences, as flat arrays."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers


class Mentions(NamedTuple):
    """Each has shape (mentions,)."""

    rows: np.ndarray  # of its sentence, ascending
    days: np.ndarray  # the day number that it names
    lags: np.ndarray  # the days from then until its article was published: negative for a day to come
    roles: np.ndarray  # its MentionRole


def mentions_of(sentences: pa.Table) -> Mentions:
    """Flatten a table's `mentions` column."""
    lists = sentences["mentions"].combine_chunks()
    rows = pc.list_parent_indices(lists).to_numpy()
    mentions = lists.flatten()
    days = day_numbers(mentions.field("day"))
    lags = day_numbers(sentences["published"])[rows] - days
    return Mentions(rows, days, lags, mentions.field("role").to_numpy())
