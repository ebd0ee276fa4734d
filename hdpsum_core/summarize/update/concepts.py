"""Concepts, the small units of news that an update covers, and the epoch in which each first appeared."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.text.schema import Text

FIRST_SEEN = pa.schema([("concept", pa.int32()), ("epoch", pa.date32())])
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DAY_OFFSET = 2**31


def word_pairs(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Where each pair of neighbours in a sentence starts, and its concept. Two stop words make no pair."""
    first, second = tokens.terms[:-1], tokens.terms[1:]
    starts = np.flatnonzero((tokens.rows[:-1] == tokens.rows[1:]) & ((first > 0) | (second > 0)))
    mixed = (first[starts].view(np.uint64) * _MIXER + second[starts].view(np.uint64)) * _MIXER
    return starts, (mixed.view(np.int64) >> 32).astype(np.int32)


def first_seen(text: Text) -> pa.Table:
    """The first epoch of every pair of content words in a segment, sorted by concept."""
    tokens = tokens_of(text.sentences).content()
    starts, concepts = word_pairs(tokens)
    return _earliest(concepts, day_numbers(text.sentences["epoch"])[tokens.rows[starts]])


def merge_first_seen(tables: Iterable[pa.Table]) -> pa.Table:
    """One table for a topic from those of its segments."""
    joined = pa.concat_tables([FIRST_SEEN.empty_table(), *(table.select(FIRST_SEEN.names) for table in tables)])
    return _earliest(joined["concept"].to_numpy(), day_numbers(joined["epoch"]))


def seen_before(known: pa.Table, concepts: np.ndarray, epochs: np.ndarray) -> np.ndarray:
    """Whether each concept appeared in an epoch before the one given with it."""
    if not len(known):
        return np.zeros(len(concepts), bool)
    sorted_concepts = known["concept"].to_numpy()
    places = np.searchsorted(sorted_concepts, concepts).clip(max=len(known) - 1)
    return (sorted_concepts[places] == concepts) & (day_numbers(known["epoch"])[places] < epochs)


def _earliest(concepts: np.ndarray, days: np.ndarray) -> pa.Table:
    # Sorting one packed integer is several times faster than sorting by two columns.
    packed = np.sort((concepts.astype(np.int64) << 32) | (days.astype(np.int64) + _DAY_OFFSET))
    packed = packed[np.diff(packed >> 32, prepend=2**32) != 0]
    first_days = ((packed & 0xFFFFFFFF) - _DAY_OFFSET).astype(np.int32)
    return pa.table([(packed >> 32).astype(np.int32), pa.array(first_days, pa.date32())], schema=FIRST_SEEN)
