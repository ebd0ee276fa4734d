"""What a candidate loses for reading badly without its article. ROUGE cannot see that, so none of this is fitted."""

import numpy as np

from hdpsum_core.summarize.cues import Cue
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.text.dates.mentions import MentionRole
from hdpsum_core.text.flags.flag import Flag

# These fall on any sentence, in the units of its worth.
FLAG_PENALTIES = {
    Flag.OPENS_DEPENDENT: 0.05,
    Flag.QUESTION: 0.05,
    Flag.OPENS_QUOTE: 0.03,
    Flag.FIRST_PERSON: 0.01,
    Flag.FORECAST: 0.01,
}
CUE_PENALTIES = {Cue.HEARSAY: 0.02, Cue.CONJECTURE: 0.02, Cue.MARKET: 0.03, Cue.DECISIVE: -0.015, Cue.AMOUNT: -0.02}
ACT_BONUS = 0.035  # for telling a decisive act of the day
SEVERAL_DAYS_PENALTY = 0.025
TERSE_WORDS = 3  # so few content words are mostly a caption: "Protesters, 25 January."
TERSE_PENALTY = 0.1
DEPTH_PENALTY = 0.002
ASIDE_PENALTY = 0.03  # in full, for a sentence of an article that is about something else
LATENESS_PENALTY = 0.004  # for each unit of the logarithm of the days until its article
PASTED_PENALTY = 0.02  # for each unit of the logarithm of its copies: a pasted sentence is background

# These fall on the first sentence of an entry alone.
NO_NAME_PENALTY = 0.035  # "the bank" and "the deal" need their article
UNDATED_PENALTY = 0.04  # such a sentence is often background, or the news of the day before
BRIEF_PENALTY = 0.02  # for each unit of the logarithm by which its article falls short of a full report
OPENING_DEPTH_PENALTY = 0.005  # on top of DEPTH_PENALTY: a lead is written to be read first
DEPENDENT_PENALTY = 0.05  # "They failed" and "But the bank"
REMARK_FULLNESS = 0.4  # an article this short that tells what someone said is only a remark on the news
SECOND_HAND_PENALTY = 0.025  # for each of `_second_hand_faults`
# On a big day many sentences are worth much, and a fixed penalty is lost. So each also costs this share of the worth.
SECOND_HAND_DISCOUNT = 0.25


def penalties(candidates: Candidates) -> np.ndarray:
    """What each sentence loses, wherever in an entry it stands."""
    links = candidates.links
    losses = SEVERAL_DAYS_PENALTY * (links.days_named > 1)
    losses += DEPTH_PENALTY * np.log1p(links.position)
    losses += TERSE_PENALTY * (candidates.content_lengths <= TERSE_WORDS)
    losses += ASIDE_PENALTY * (1 - links.aboutness)
    losses += LATENESS_PENALTY * np.log1p(links.lag.clip(0))
    losses += PASTED_PENALTY * np.log(candidates.copies)
    losses -= ACT_BONUS * (links.tells_day & links.has_cue(Cue.ACT))
    for cue, penalty in CUE_PENALTIES.items():
        losses += penalty * links.has_cue(cue)
    for flag, penalty in FLAG_PENALTIES.items():
        losses += penalty * ((links.flags & flag) != 0)
    return losses


def opening_worths(candidates: Candidates, worths: np.ndarray) -> np.ndarray:
    """What is left of `worths`, of shape (rows,), for an entry's first sentence, which has nothing before it."""
    links = candidates.links
    faults = _second_hand_faults(candidates)
    losses = SECOND_HAND_PENALTY * faults
    losses += UNDATED_PENALTY * ~links.tells_day
    losses += OPENING_DEPTH_PENALTY * np.log1p(links.position)
    losses -= BRIEF_PENALTY * np.log(links.fullness)
    losses += DEPENDENT_PENALTY * ((links.flags & Flag.OPENS_DEPENDENT) != 0)
    # The lead of an article about the story may call it by another name, such as the firm's full one.
    is_story_lead = (links.position == 0) * links.aboutness
    losses += NO_NAME_PENALTY * ~links.names_subject * (1 - is_story_lead)
    return worths * (1 - SECOND_HAND_DISCOUNT) ** faults - losses


def _second_hand_faults(candidates: Candidates) -> np.ndarray:
    """In how many ways each sentence takes the day's news as already told."""
    links = candidates.links
    is_late = links.lag > 1
    # A prompt lead tells the day's news however it names the day: "Parties won a majority in Sunday's election".
    alludes = (links.role == MentionRole.ATTRIBUTE) & (is_late | (links.position > 0))
    alludes |= links.in_aside | (is_late & links.has_cue(Cue.SINCE))
    is_talk = links.has_cue_without_act(Cue.SPEECH | Cue.STANCE)
    faults = [
        candidates.leans,  # "The official said", "BP also said"
        alludes,  # "after the June 17 election"
        links.has_cue(Cue.REACTION),  # "Shares fell after the verdict"
        (links.flags & Flag.QUESTION) != 0,  # "Was the fine too small?"
        is_talk & (links.fullness <= REMARK_FULLNESS),  # "Norvane said it had no exposure to the fraud"
    ]
    return np.sum(faults, axis=0)
