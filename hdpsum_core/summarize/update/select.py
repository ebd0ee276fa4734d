"""One update summary for each epoch: what its articles say that the earlier epochs did not."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.greedy import GreedySummary, entries_of, with_sources
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.posteriors import mixes_of
from hdpsum_core.summarize.update.features import News
from hdpsum_core.summarize.update.huhdp_selector import Divergence
from hdpsum_core.summarize.update.ranker import Coverage, concept_worths, load_update_weights
from hdpsum_core.text.schema import Text

NO_KEYWORDS = np.empty(0, np.int64)
MODEL_FREE_METHODS = "hybrid", "lead", "random"

# Adds sentences to the draft of one epoch, given that epoch's rows.
Filler = Callable[[GreedySummary, slice], None]


def select_updates(
    text: Text,
    first_seen: pa.Table,
    epochs: np.ndarray,
    settings: Settings,
    models: Models | None = None,
    keywords: np.ndarray = NO_KEYWORDS,
) -> pa.Table:
    """The updates of some of a segment's epochs (day numbers), given its whole topic's `first_seen` and keywords."""
    sentences = text.sentences.filter(np.isin(day_numbers(text.sentences["epoch"]), epochs))
    summaries = []
    if len(sentences):
        fill = _filler(text._replace(sentences=sentences), News(sentences, first_seen, keywords), settings, models)
        days = day_numbers(sentences["epoch"])
        for start, stop in pairwise(np.append(np.unique(days, return_index=True)[1], len(days))):
            draft = GreedySummary(sentences[start:stop], Budget(None, settings.update.max_words))
            fill(draft, slice(start, stop))
            summaries.append([start + row for row in draft.in_reading_order()])
    return with_sources(entries_of(sentences, summaries), text.articles)


def _filler(text: Text, news: News, settings: Settings, models: Models | None) -> Filler:
    match settings.update.method:
        case "hybrid":
            weights = load_update_weights(settings.update.weights)
            return Coverage(news, concept_worths(news, weights.concepts), weights.sentences).fill
        case "lead":
            return lambda draft, rows: draft.take_in_order(-1.0 * news.position[rows])
        case "random":
            return partial(_fill_at_random, day_numbers(text.sentences["epoch"]), settings.seed)
    assert models is not None
    return Divergence(news, mixes_of(text, models, "flat", settings.seed), settings.update).fill


def _fill_at_random(days: np.ndarray, seed: int, draft: GreedySummary, rows: slice) -> None:
    draft.take_in_order(np.random.default_rng([seed, int(days[rows.start]) % 2**32]).random(rows.stop - rows.start))
