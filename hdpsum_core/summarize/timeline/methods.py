"""How each timeline method scores days and, unless it has a selector of its own, the sentences of their pools."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hdpsum_core.settings import TimelineSettings
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.rankers import load_weights, score_days, sentence_scorer

# From the words that entries already cover to a score for each sentence. Minus infinity rules a sentence out.
SentenceScorer = Callable[[np.ndarray], np.ndarray]
DATEWISE_LEAD = 5


class Method(NamedTuple):
    score_days: Callable[[Calendar], np.ndarray]
    score_sentences: Callable[[Candidates], SentenceScorer] | None


def method_of(settings: TimelineSettings) -> Method:
    if settings.method == "hybrid":
        weights = load_weights(settings.weights)
        return Method(lambda calendar: score_days(calendar, weights), lambda pools: sentence_scorer(pools, weights))
    if settings.method == "datewise":
        return Method(_most_named, _keyword_centroid)
    return Method(_most_published, _lead if settings.method == "lead" else None)


def _most_published(calendar: Calendar) -> np.ndarray:
    return np.where(calendar["published"] > 0, np.log1p(calendar["published"]), -np.inf)


def _most_named(calendar: Calendar) -> np.ndarray:
    return np.log1p(calendar["named"] + calendar["published"] / 2)


def _lead(pools: Candidates) -> SentenceScorer:
    scores = np.where(pools.links.lag == 0, -pools.links.position, -np.inf)
    return lambda covered: scores


def _keyword_centroid(pools: Candidates) -> SentenceScorer:
    """A stand-in for DATEWISE: nearness to what mentions and leads agree on, keyword sentences first."""
    links = pools.links
    in_lead = (links.lag >= 0) & (links.lag <= 1) & (links.position < DATEWISE_LEAD)
    scores = np.sqrt(pools.cosines(links.named) * pools.cosines(in_lead)) + links.on_topic
    return lambda covered: scores
