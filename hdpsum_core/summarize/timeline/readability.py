"""What a candidate loses for reading badly without its article. ROUGE cannot see that, so none of this is fitted."""

import numpy as np

from hdpsum_core.summarize.cues import Cue
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.text.dates.mentions import MentionRole
from hdpsum_core.text.flags.flag import Flag

# These fall on any sentence, in units of expected ROUGE.
FLAG_PENALTIES = {
    Flag.OPENS_DEPENDENT: 0.05,
    Flag.QUESTION: 0.05,
    Flag.OPENS_QUOTE: 0.03,
    Flag.FIRST_PERSON: 0.01,
    Flag.FORECAST: 0.01,
}
CUE_PENALTIES = {Cue.HEARSAY: 0.02, Cue.CONJECTURE: 0.02, Cue.MARKET: 0.03, Cue.DECISIVE: -0.015}
ACT_BONUS = 0.035  # for dating a decisive act to the day
SEVERAL_DAYS_PENALTY = 0.025
TERSE_WORDS = 3  # so few content words are mostly a caption: "Protesters, 25 January."
TERSE_PENALTY = 0.1
DEPTH_PENALTY = 0.002
ASIDE_PENALTY = 0.03  # in full, for a sentence of an article that is about something else
LATENESS_PENALTY = 0.004  # for each unit of the logarithm of the days until its article
PASTED_PENALTY = 0.02  # for each unit of the logarithm of its copies: a pasted sentence is background

# These fall on the first sentence of an entry alone.
NO_NAME_PENALTY = 0.035  # "the bank" and "the deal" need their article
UNDATED_PENALTY = 0.01  # such a sentence is often background, or the news of the day before
OPENING_DEPTH_PENALTY = 0.005  # on top of DEPTH_PENALTY: a lead is written to be read first
ALLUSION_PENALTY = 0.07  # "after the June 17 election" tells of something later
LEANING_PENALTY = 0.025  # "The official said" and "BP also said" need what came before
DEPENDENT_PENALTY = 0.05  # on top of that, for "They failed" and "But the bank"

# So do these, as shares of its worth. On a big day many sentences are worth much, and a fixed penalty is lost.
LEANING_DISCOUNT = 0.25  # on top of LEANING_PENALTY
REACTION_DISCOUNT = 0.25  # "Shares fell after the verdict" tells the event at second hand
DETAIL_DISCOUNT = 0.15  # below a lead that dates the event, a sentence with no date is mostly a detail of it


def penalties(candidates: Candidates) -> np.ndarray:
    """What each sentence loses, wherever in an entry it stands."""
    links = candidates.links
    losses = SEVERAL_DAYS_PENALTY * (links.days_named > 1)
    losses += DEPTH_PENALTY * np.log1p(links.position)
    losses += TERSE_PENALTY * (candidates.content_lengths <= TERSE_WORDS)
    losses += ASIDE_PENALTY * (1 - links.aboutness)
    losses += LATENESS_PENALTY * np.log1p(links.lag.clip(0))
    losses += PASTED_PENALTY * np.log(candidates.copies)
    losses -= ACT_BONUS * (links.dates_event & links.has_cue(Cue.ACT))
    for cue, penalty in CUE_PENALTIES.items():
        losses += penalty * links.has_cue(cue)
    for flag, penalty in FLAG_PENALTIES.items():
        losses += penalty * ((links.flags & flag) != 0)
    return losses


def opening_penalties(candidates: Candidates) -> np.ndarray:
    """What each sentence also loses as the first of an entry, which has nothing before it to lean on."""
    links = candidates.links
    names_day_in_passing = (links.role == MentionRole.ATTRIBUTE) | links.has_cue(Cue.SINCE)
    is_allusion = links.in_aside | ((links.lag > 1) & names_day_in_passing)
    losses = ALLUSION_PENALTY * is_allusion
    losses += UNDATED_PENALTY * ~links.dates_event
    losses += OPENING_DEPTH_PENALTY * np.log1p(links.position)
    losses += LEANING_PENALTY * candidates.leans
    losses += DEPENDENT_PENALTY * ((links.flags & Flag.OPENS_DEPENDENT) != 0)
    # The lead of an article about the story may call it by another name, such as the firm's full one.
    is_story_lead = (links.position == 0) * links.aboutness
    losses += NO_NAME_PENALTY * ~links.names_subject * (1 - is_story_lead)
    return losses


def opening_shares(candidates: Candidates) -> np.ndarray:
    """The share of its worth that each sentence keeps as the first of an entry."""
    links = candidates.links
    has_dated_lead = candidates.any_in_article((links.position == 0) & links.dates_event)
    is_detail = has_dated_lead & ~links.dates_event
    discounts = [
        LEANING_DISCOUNT * candidates.leans,
        DETAIL_DISCOUNT * is_detail,
        REACTION_DISCOUNT * links.has_cue(Cue.REACTION),
    ]
    return 1 - np.max(discounts, axis=0)
