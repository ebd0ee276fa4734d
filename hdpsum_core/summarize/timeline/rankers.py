"""The two rankers of the `hybrid` timeline. Both are logistic regressions on editors' timelines.

One says how likely a day is to be listed. The other says how likely its entry is to use each word, and a
sentence is worth the ROUGE-1 that those chances lead one to expect.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator

from hdpsum_core.arrays import logistic
from hdpsum_core.summarize.cues import Cue
from hdpsum_core.summarize.timeline.candidates import Candidates, SentenceScorer
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.word_features import WORD_FEATURES, about_story, focused_leads, later_mentions
from hdpsum_core.summarize.weights import read_weights, weigh
from hdpsum_core.text.dates.mentions import MentionRole
from hdpsum_core.text.flags.flag import Flag

SHIPPED_WEIGHTS = files(__package__) / "weights.json"
ENTRY_WORDS = 15  # content words in a short entry by an editor
KEYWORD_DISCOUNT = 0.5  # taken off a keyword's chance: it earns ROUGE, but tells a reader nothing of the day
# For telling the news that these candidates of other articles tell.
AGREEMENT_BONUSES = {about_story: 0.35, focused_leads: 0.15, later_mentions: 0.12}
ACT_BONUS = 0.035  # for dating a decisive act to the day

# ROUGE cannot see what makes a sentence hard to read alone, so these penalties are set and not fitted.
FLAG_PENALTIES = {
    Flag.OPENS_DEPENDENT: 0.05,
    Flag.QUESTION: 0.05,
    Flag.OPENS_QUOTE: 0.03,
    Flag.FIRST_PERSON: 0.01,
    Flag.FORECAST: 0.01,
}
SEVERAL_DAYS_PENALTY = 0.025
TERSE_WORDS = 3  # so few content words are mostly a caption: "Protesters, 25 January."
TERSE_PENALTY = 0.1
DEPTH_PENALTY = 0.002
CUE_PENALTIES = {Cue.HEARSAY: 0.02, Cue.CONJECTURE: 0.02, Cue.MARKET: 0.03, Cue.DECISIVE: -0.015}
ASIDE_PENALTY = 0.03  # in full, for a sentence of an article that is about something else
LATENESS_PENALTY = 0.004  # for each unit of the logarithm of the days until its article
PASTED_PENALTY = 0.02  # for each unit of the logarithm of its copies: a pasted sentence is background

# These fall on a day, in log-odds.
UNREPORTED_PENALTY = 3.0  # its sentences all need their context, or only allude to it
INDIRECT_PENALTY = 0.5  # no sentence tells plainly what happened in the story on it

# These fall on the first sentence of an entry alone.
NO_NAME_PENALTY = 0.035  # "the bank" and "the deal" need their article
UNDATED_PENALTY = 0.01  # such a sentence is often background, or the news of the day before
OPENING_DEPTH_PENALTY = 0.005  # on top of DEPTH_PENALTY: a lead is written to be read first
ALLUSION_PENALTY = 0.07  # "after the June 17 election" tells of something later
LEANING_PENALTY = 0.025  # "The official said" and "BP also said" need what came before
DEPENDENT_PENALTY = 0.05  # on top of that, for "They failed" and "But the bank"
REACTION_PENALTY = 0.03  # "Shares fell after the verdict" tells the event at second hand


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
    adjustments = -_penalties(candidates)
    for weighting, bonus in AGREEMENT_BONUSES.items():
        adjustments += bonus * candidates.agreement(weighting(candidates.links))
    opening_penalties = _opening_penalties(candidates)

    def score(covered: np.ndarray) -> np.ndarray:
        # A word used once more only counts if the editor used it twice, which has about this Poisson chance.
        word_worths = np.where(covered, chances**2 / 2, chances)
        matches = candidates.sum_by_row(word_worths[candidates.cell_words])
        expected_rouge = 2 * matches / (candidates.content_lengths + ENTRY_WORDS)
        is_opening = np.bincount(candidates.day_of_word, covered, len(candidates.days)) == 0
        return expected_rouge + adjustments - opening_penalties * is_opening[candidates.day_of_row]

    return score


def _opening_penalties(candidates: Candidates) -> np.ndarray:
    """What each sentence loses as the first of an entry, which has nothing before it to lean on."""
    links = candidates.links
    names_day_in_passing = (links.role == MentionRole.ATTRIBUTE) | links.has_cue(Cue.SINCE)
    is_allusion = links.in_aside | ((links.lag > 1) & names_day_in_passing)
    penalties = ALLUSION_PENALTY * is_allusion
    penalties += UNDATED_PENALTY * ~links.dates_event
    penalties += OPENING_DEPTH_PENALTY * np.log1p(links.position)
    penalties += LEANING_PENALTY * candidates.leans
    penalties += DEPENDENT_PENALTY * ((links.flags & Flag.OPENS_DEPENDENT) != 0)
    # The lead of an article about the story may call it by another name, such as the firm's full one.
    is_story_lead = (links.position == 0) * links.aboutness
    penalties += NO_NAME_PENALTY * ~links.names_subject * (1 - is_story_lead)
    penalties += REACTION_PENALTY * links.has_cue(Cue.REACTION)
    return penalties


def _penalties(candidates: Candidates) -> np.ndarray:
    """What each sentence loses for reading badly alone."""
    links = candidates.links
    penalties = SEVERAL_DAYS_PENALTY * (links.days_named > 1)
    penalties += DEPTH_PENALTY * np.log1p(links.position)
    penalties += TERSE_PENALTY * (candidates.content_lengths <= TERSE_WORDS)
    penalties += ASIDE_PENALTY * (1 - links.aboutness)
    penalties += LATENESS_PENALTY * np.log1p(links.lag.clip(0))
    penalties += PASTED_PENALTY * np.log(candidates.copies)
    penalties -= ACT_BONUS * (links.dates_event & links.has_cue(Cue.ACT))
    for cue, penalty in CUE_PENALTIES.items():
        penalties += penalty * links.has_cue(cue)
    for flag, penalty in FLAG_PENALTIES.items():
        penalties += penalty * ((links.flags & flag) != 0)
    return penalties
