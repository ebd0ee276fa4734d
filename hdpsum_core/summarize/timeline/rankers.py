"""The two rankers of the `hybrid` timeline. Both are logistic regressions on editors' timelines.

One says how likely a day is to be listed. The other says how likely its entry is to use each word, and a
sentence is worth the ROUGE-1 that those chances lead one to expect.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator

from hdpsum_core.arrays import logistic
from hdpsum_core.summarize.timeline import readability
from hdpsum_core.summarize.timeline.candidates import Candidates, SentenceScorer
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.word_features import WORD_FEATURES, about_story, focused_leads, later_mentions
from hdpsum_core.summarize.weights import read_weights, weigh

SHIPPED_WEIGHTS = files(__package__) / "weights.json"
ENTRY_WORDS = 14  # content words in a sentence of an editor's entry
ROUGE_WEIGHT = 1.65  # a sentence's worth for each unit of expected ROUGE-1
KEYWORD_DISCOUNT = 0.5  # taken off a keyword's chance: it earns ROUGE, but tells a reader nothing of the day
# For telling the news that these candidates of other articles tell.
AGREEMENT_BONUSES = {about_story: 0.25, focused_leads: 0.1, later_mentions: 0.08}

# These fall on a day, in log-odds.
UNREPORTED_PENALTY = 3.0  # its sentences all need their context, or only allude to it
INDIRECT_PENALTY = 0.5  # no sentence tells plainly what happened in the story on it


class TimelineWeights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    days: dict[str, FiniteFloat]
    words: dict[str, FiniteFloat]

    @model_validator(mode="after")
    def _known_features(self) -> "TimelineWeights":
        unknown = self.days.keys() - DAY_FEATURES.keys()
        unknown |= self.words.keys() - {"bias", *WORD_FEATURES}
        if unknown:
            raise ValueError(f"unknown feature {min(unknown)!r}")
        return self


def load_weights(location: str | None) -> TimelineWeights:
    """The weights that `hdpsum train` wrote to a file, or the shipped ones."""
    if location is None:
        return _shipped_weights()
    return read_weights(TimelineWeights, location, "timeline.weights")


@cache
def _shipped_weights() -> TimelineWeights:
    return TimelineWeights.model_validate_json(SHIPPED_WEIGHTS.read_bytes())


def score_days(calendar: Calendar, weights: TimelineWeights) -> np.ndarray:
    """The log-odds, up to a constant, that an editor's timeline has each day."""
    log_odds = weigh(DAY_FEATURES, weights.days, calendar, len(calendar.days))
    log_odds -= UNREPORTED_PENALTY * (calendar["fit_report"] == 0)
    log_odds -= INDIRECT_PENALTY * (calendar["plain_report"] == 0)
    return log_odds


def sentence_scorer(candidates: Candidates, weights: TimelineWeights) -> SentenceScorer:
    """A function from the words that entries already cover to the worth of adding each candidate."""
    log_odds = weigh(WORD_FEATURES, weights.words, candidates, len(candidates.terms))
    chances = logistic(weights.words.get("bias", 0) + log_odds)
    chances *= 1 - KEYWORD_DISCOUNT * candidates.is_keyword
    agreement = np.zeros(len(candidates.table))
    for weighting, bonus in AGREEMENT_BONUSES.items():
        agreement += bonus * candidates.agreement(weighting(candidates.links))

    def worths(word_worths: np.ndarray) -> np.ndarray:
        matches = candidates.sum_by_row(word_worths[candidates.cell_words])
        expected_rouge = 2 * matches / (candidates.content_lengths + ENTRY_WORDS)
        return ROUGE_WEIGHT * expected_rouge + agreement

    as_opening = readability.opening_worths(candidates, worths(chances))
    penalties = readability.penalties(candidates)

    def score(covered: np.ndarray) -> np.ndarray:
        # A word used once more only counts if the editor used it twice, which has about this Poisson chance.
        as_addition = worths(np.where(covered, chances**2 / 2, chances))
        is_opening = np.bincount(candidates.day_of_word, covered, len(candidates.days)) == 0
        return np.where(is_opening[candidates.day_of_row], as_opening, as_addition) - penalties

    return score
