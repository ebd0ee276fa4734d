"""The functions that `settings.TIMELINE_METHODS` names. Each says how a method scores days and chooses sentences."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from hdpsum_core.settings import TIMELINE_METHODS, TimelineSettings
from hdpsum_core.summarize.timeline import baselines, rankers
from hdpsum_core.summarize.timeline.candidates import Candidates, SentenceScorer
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.paper_selectors import PaperSelector

DATEWISE_LEAD_SENTENCES = 5


class TimelineMethod(NamedTuple):
    """The two halves of a method."""

    # A score for each day of the calendar. Minus infinity rules a day out.
    score_days: Callable[[Calendar], np.ndarray]
    # A way to score the days' candidates, or a selector that reads what was published on each day.
    sentences: Callable[[Candidates], SentenceScorer] | PaperSelector


def method_of(settings: TimelineSettings) -> TimelineMethod:
    """The method that the settings ask for."""
    function = globals()[TIMELINE_METHODS[settings.method].function]
    return function(settings)


def hybrid(settings: TimelineSettings) -> TimelineMethod:
    """The default: days and sentences by fitted rankers."""
    weights = rankers.load_weights(settings.weights)
    return TimelineMethod(
        partial(rankers.score_days, weights=weights),
        partial(rankers.sentence_scorer, weights=weights),
    )


def lead(settings: TimelineSettings) -> TimelineMethod:
    """The first sentences of the articles of the busiest days."""
    return TimelineMethod(_most_published, _earliest)


def datewise(settings: TimelineSettings) -> TimelineMethod:
    """A stand-in for DATEWISE: the days that are named most, and their most central sentences."""
    return TimelineMethod(_most_named, _keyword_centroid)


def random(settings: TimelineSettings) -> TimelineMethod:
    """Random sentences of the busiest days."""
    return TimelineMethod(_most_published, PaperSelector(baselines.random_order, relevance=1))


def centroid(settings: TimelineSettings) -> TimelineMethod:
    """MEAD, on the busiest days."""
    return TimelineMethod(_most_published, PaperSelector(baselines.centroid))


def gmds(settings: TimelineSettings) -> TimelineMethod:
    """PageRank, on the busiest days."""
    return TimelineMethod(_most_published, PaperSelector(baselines.gmds))


def chieu(settings: TimelineSettings) -> TimelineMethod:
    """Chieu and Lee's interest, on the busiest days."""
    return TimelineMethod(_most_published, PaperSelector(baselines.chieu, reach=baselines.NEARBY_DAYS))


def etts(settings: TimelineSettings) -> TimelineMethod:
    """A stand-in for ETTS, on the busiest days."""
    return TimelineMethod(_most_published, PaperSelector(baselines.etts, reach=baselines.NEARBY_DAYS))


def thdt(settings: TimelineSettings) -> TimelineMethod:
    """The tHDT paper's selector, on the busiest days, with whichever variant of the model was fitted."""
    return TimelineMethod(_most_published, PaperSelector(baseline=None))


def _most_published(calendar: Calendar) -> np.ndarray:
    return np.where(calendar["published"] > 0, np.log1p(calendar["published"]), -np.inf)


def _most_named(calendar: Calendar) -> np.ndarray:
    return np.log1p(calendar["named"] + calendar["published"] / 2)


def _earliest(candidates: Candidates) -> SentenceScorer:
    scores = np.where(candidates.links.lag == 0, -candidates.links.position, -np.inf)
    return lambda covered: scores


def _keyword_centroid(candidates: Candidates) -> SentenceScorer:
    """Nearness to what mentions and leads agree on, keyword sentences first."""
    links = candidates.links
    in_lead = (links.lag >= 0) & (links.lag <= 1) & (links.position < DATEWISE_LEAD_SENTENCES)
    agreement = np.sqrt(candidates.cosines(links.named) * candidates.cosines(in_lead))
    scores = agreement + links.on_topic
    return lambda covered: scores
