"""Concepts, the small units of news that an update covers, and the epoch in which each first appeared."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import concat_or_empty, day_numbers, pack, unpack
from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.text.schema import Text

FIRST_SEEN = pa.schema([("concept", pa.int32()), ("epoch", pa.date32())])
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: a product's high bits depend on all bits of the term


def word_pairs(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The token at which each pair of neighbours in a sentence starts, and its concept: a 32-bit hash of the pair.

    Two stop words make no pair.
    """
    first = tokens.terms[:-1]
    second = tokens.terms[1:]
    same_sentence = tokens.rows[:-1] == tokens.rows[1:]
    has_content = (first > 0) | (second > 0)
    starts = np.flatnonzero(same_sentence & has_content)
    hashes = first[starts].view(np.uint64) * _MIXER
    hashes = (hashes + second[starts].view(np.uint64)) * _MIXER
    return starts, (hashes.view(np.int64) >> 32).astype(np.int32)


def first_seen(text: Text) -> pa.Table:
    """The first epoch of every pair of content words in a segment, sorted by concept."""
    tokens = tokens_of(text.sentences).content()
    starts, concepts = word_pairs(tokens)
    epochs = day_numbers(text.sentences["epoch"])[tokens.rows[starts]]
    return _earliest(concepts, epochs)


def merge_first_seen(tables: Iterable[pa.Table]) -> pa.Table:
    """One table for a topic from those of its segments."""
    parts = [table.select(FIRST_SEEN.names) for table in tables]
    joined = concat_or_empty(parts, FIRST_SEEN)
    return _earliest(joined["concept"].to_numpy(), day_numbers(joined["epoch"]))


def ages_of(known: pa.Table, concepts: np.ndarray, epochs: np.ndarray) -> np.ndarray:
    """How many days before the day number `epochs[i]` a table from `first_seen` has `concepts[i]`: 0 if it is new."""
    if not len(known):
        return np.zeros(len(concepts), np.int32)
    known_concepts = known["concept"].to_numpy()
    places = np.searchsorted(known_concepts, concepts).clip(max=len(known) - 1)
    is_known = known_concepts[places] == concepts
    ages = epochs - day_numbers(known["epoch"])[places]
    return is_known * ages.clip(0)


def _earliest(concepts: np.ndarray, epochs: np.ndarray) -> pa.Table:
    """Each concept's first epoch, from pairs of `concepts[i]` and the day number `epochs[i]`."""
    # Sorting one packed integer is several times faster than sorting by two columns.
    concepts, epochs = unpack(np.sort(pack(concepts, epochs)))
    is_first = np.ones(len(concepts), bool)
    is_first[1:] = concepts[1:] != concepts[:-1]
    return pa.table([concepts[is_first], pa.array(epochs[is_first], pa.date32())], schema=FIRST_SEEN)
