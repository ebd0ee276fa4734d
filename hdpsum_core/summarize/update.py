"""One update summary for each epoch: what its articles say that the earlier epochs did not."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.settings import Settings
from hdpsum_core.summarize.concepts import day_numbers, seen_before, tokens_of, word_pairs
from hdpsum_core.text.flags import Flag
from hdpsum_core.text.schema import Text


def select_updates(
    text: Text,
    first_seen: pa.Table,
    epochs: Sequence[date] | np.ndarray | pa.Array,
    settings: Settings,
    models: Any = None,
) -> pa.Table:
    """The updates of those `epochs` of a segment (dates or day numbers), given its whole topic's `first_seen`."""
    wanted = pa.array(epochs).cast(pa.int32()) if isinstance(epochs, np.ndarray) else pa.array(epochs, pa.date32())
    sentences = text.sentences.filter(pc.is_in(text.sentences["epoch"], wanted.cast(pa.date32())))
    days = day_numbers(sentences["epoch"])
    lengths = sentences["length"].to_numpy()
    tokens = tokens_of(sentences)
    starts, concepts = word_pairs(tokens)
    rows = tokens.rows[starts]
    keys, columns = np.unique((days[rows].astype(np.int64) << 32) | concepts.view(np.uint32), return_inverse=True)
    holds = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=(len(sentences), len(keys)))
    weights = holds.sum(axis=0) * np.where(seen_before(first_seen, keys.astype(np.int32), keys >> 32), 0.5, 1)
    prior = (1.0 + sentences["position"].to_numpy()) ** -0.5 / np.maximum(lengths, 8) ** 0.7
    prior[sentences["flags"].to_numpy() & Flag.UNFIT != 0] = 0
    chosen, positions = [], []
    for day in np.unique(days):
        low, high = np.searchsorted(days, [day, day + 1])
        block, room = holds[low:high], settings.update.max_words
        for position in range(1, room + 1):
            gains = (block @ weights) * prior[low:high] * (lengths[low:high] <= room)
            best = low + gains.argmax()
            if gains.max() <= 0:
                break
            chosen.append(best)
            positions.append(position)
            room -= lengths[best]
            weights[holds.indices[holds.indptr[best] : holds.indptr[best + 1]]] = 0
    picked = sentences.take(np.array(chosen, np.int64))
    sources = text.articles.take(pc.index_in(picked["key"], text.articles["key"].combine_chunks()))
    novelty = picked["novelty"] if "novelty" in picked.column_names else pa.nulls(len(picked))
    return pa.table(
        {
            "epoch": picked["epoch"],
            "position": pa.array(positions, pa.int32()),
            "text": picked["text"],
            "novelty": novelty.cast(pa.float64()),
            **{name: sources[name] for name in ("article_id", "published", "title", "url", "key")},
        }
    )
