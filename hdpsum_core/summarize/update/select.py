"""One update summary for each epoch: what its articles say that the earlier epochs did not."""

from itertools import pairwise

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers, first_rows, rows_where
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.greedy import GreedySummary, entries_of, with_sources
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.update.features import EpochSentences
from hdpsum_core.summarize.update.methods import UpdateInputs, prepare_method
from hdpsum_core.text.schema import Text

NO_KEYWORDS = np.empty(0, np.int64)
QUOTED_COLUMNS = ("key", "published", "epoch", "position", "text", "length", "novelty", "aspect_id")


def select_updates(
    text: Text,
    first_seen: pa.Table,
    epochs: np.ndarray,
    settings: Settings,
    models: Models | None = None,
    keywords: np.ndarray = NO_KEYWORDS,
) -> pa.Table:
    """The updates of some of a segment's epochs, as rows of its sentences with their sources.

    `epochs` holds day numbers. `first_seen` (see `concepts`) and the terms in `keywords` are the whole topic's.
    """
    table = rows_where(text.sentences, np.isin(day_numbers(text.sentences["epoch"]), epochs))
    summaries = []
    if len(table):
        due = text._replace(sentences=table)
        sentences = EpochSentences(due, first_seen, keywords)
        choose = prepare_method(UpdateInputs(due, sentences, settings, models))
        budget = Budget(sentences=None, words=settings.update.max_words)
        epoch_starts = first_rows(day_numbers(table["epoch"]))
        for start, stop in pairwise([*epoch_starts, len(table)]):
            summary = GreedySummary(table[start:stop], budget)
            choose(summary, slice(start, stop))
            summaries.append([start + row for row in summary.in_reading_order()])
    wanted = [name for name in table.column_names if name in QUOTED_COLUMNS]
    return with_sources(entries_of(table.select(wanted), summaries), text.articles)
