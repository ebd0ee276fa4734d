"""The three linear rankers of the `hybrid` timeline: of days, of a day's words, and of its sentences."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator
from scipy.special import expit

from hdpsum_core.summarize.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.links import Standing
from hdpsum_core.summarize.sentence_features import SENTENCE_FEATURES, WORD_FEATURES, Choice, Pools
from hdpsum_core.summarize.weights import read_weights, weigh
from hdpsum_core.text.flags import Flag

SHIPPED_WEIGHTS = files("hdpsum_core.summarize") / "timeline_weights.json"
# ROUGE cannot see what makes a sentence hard to read alone, so these costs are set and not fitted.
HANDICAPS = {
    Flag.OPENS_DEPENDENT: 0.08,
    Flag.QUESTION: 0.08,
    Flag.OPENS_QUOTE: 0.05,
    Flag.FIRST_PERSON: 0.015,
    Flag.FORECAST: 0.015,
}
ONLY_FORECAST_HANDICAP = 3.0  # in log-odds, for a day that was announced but never reported


class Weights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    days: dict[str, FiniteFloat]
    words: dict[str, FiniteFloat]
    sentences: dict[str, FiniteFloat]

    @model_validator(mode="after")
    def _known_features(self) -> "Weights":
        unknown = self.days.keys() - DAY_FEATURES.keys() | self.words.keys() - {"bias", *WORD_FEATURES}
        unknown |= self.sentences.keys() - SENTENCE_FEATURES.keys()
        if unknown:
            raise ValueError(f"unknown feature {min(unknown)!r}")
        return self


def load_weights(location: str | None) -> Weights:
    """The weights that `hdpsum train` wrote to a file, or the shipped ones."""
    return _shipped_weights() if location is None else read_weights(Weights, location, "timeline.weights")


@cache
def _shipped_weights() -> Weights:
    return Weights.model_validate_json(SHIPPED_WEIGHTS.read_bytes())


def score_days(calendar: Calendar, weights: Weights) -> np.ndarray:
    """The log-odds, up to a constant, that an editor's timeline has each day."""
    odds = weigh(DAY_FEATURES, weights.days, calendar, len(calendar.days))
    return odds - ONLY_FORECAST_HANDICAP * (calendar["fit_report"] == 0)


def word_chances(pools: Pools, word_weights: Mapping[str, float]) -> np.ndarray:
    """The probability that an editor's entry for the day uses each word."""
    return expit(word_weights.get("bias", 0) + weigh(WORD_FEATURES, word_weights, pools, len(pools.terms)))


def sentence_scorer(pools: Pools, weights: Weights) -> Callable[[np.ndarray], np.ndarray]:
    """A function from the words that entries already cover to the worth of adding each sentence."""
    links, chances = pools.links, word_chances(pools, weights.words)
    costs = sum(cost * (links.flags & flag != 0) for flag, cost in HANDICAPS.items())
    reported = np.bincount(pools.day_of_row, (links.standing == Standing.FIT) & (links.lag >= 0)) > 0
    costs = np.where((links.lag < 0) & reported[pools.day_of_row], np.inf, costs)
    return lambda covered: (
        weigh(SENTENCE_FEATURES, weights.sentences, Choice(pools, chances, covered), len(costs)) - costs
    )
