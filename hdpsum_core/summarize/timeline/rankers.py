"""The two rankers of the `hybrid` timeline. Both are logistic regressions on editors' timelines.

One says how likely a day is to be listed. The other says how likely its entry is to use each word, and a
sentence is worth the ROUGE-1 that those chances lead one to expect.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator
from scipy.special import expit

from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.day_links import Standing
from hdpsum_core.summarize.timeline.word_features import WORD_FEATURES, later_mentions
from hdpsum_core.summarize.weights import read_weights, weigh
from hdpsum_core.text.flags.flag import Flag

SHIPPED_WEIGHTS = files(__package__) / "weights.json"
ENTRY_WORDS = 15  # content words in a short entry by an editor
HINDSIGHT = 0.035  # the worth of wording a day as later articles recall it
# ROUGE cannot see what makes a sentence hard to read alone, so these costs are set and not fitted.
HANDICAPS = {
    Flag.OPENS_DEPENDENT: 0.05,
    Flag.QUESTION: 0.05,
    Flag.OPENS_QUOTE: 0.03,
    Flag.FIRST_PERSON: 0.01,
    Flag.FORECAST: 0.01,
}
SEVERAL_DAYS_HANDICAP = 0.01
TERSE_WORDS, TERSE_HANDICAP = 3, 0.1  # so few content words are mostly a caption: "Protesters, 25 January."
DEPTH_HANDICAP = 0.002
UNREPORTED_HANDICAP = 3.0  # in log-odds, for a day with only forecasts, or sentences that cannot stand alone


class Weights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    days: dict[str, FiniteFloat]
    words: dict[str, FiniteFloat]

    @model_validator(mode="after")
    def _known_features(self) -> "Weights":
        unknown = self.days.keys() - DAY_FEATURES.keys() | self.words.keys() - {"bias", *WORD_FEATURES}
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
    return odds - UNREPORTED_HANDICAP * (calendar["fit_report"] == 0)


def sentence_scorer(pools: Candidates, weights: Weights) -> Callable[[np.ndarray], np.ndarray]:
    """A function from the words that entries already cover to the worth of adding each sentence."""
    chances = expit(weights.words.get("bias", 0) + weigh(WORD_FEATURES, weights.words, pools, len(pools.terms)))
    standalone = HINDSIGHT * pools.cosines(later_mentions(pools.links)) - _handicaps(pools)

    def score(covered: np.ndarray) -> np.ndarray:
        # A word said once more only counts if the editor used it twice, which has about this Poisson chance.
        matches = pools.by_row(np.where(covered, chances**2 / 2, chances)[pools.words])
        return 2 * matches / (pools.content_length + ENTRY_WORDS) + standalone

    return score


def _handicaps(pools: Candidates) -> np.ndarray:
    """What each sentence loses for reading badly alone. One written before its day is out if the day has a report."""
    links = pools.links
    costs = SEVERAL_DAYS_HANDICAP * (links.days_named > 1) + DEPTH_HANDICAP * np.log1p(links.position)
    costs += TERSE_HANDICAP * (pools.content_length <= TERSE_WORDS)
    for flag, cost in HANDICAPS.items():
        costs += cost * (links.flags & flag != 0)
    reported = np.bincount(pools.day_of_row, (links.standing == Standing.FIT) & (links.lag >= 0)) > 0
    return np.where((links.lag < 0) & reported[pools.day_of_row], np.inf, costs)
