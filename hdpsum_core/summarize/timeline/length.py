"""How many days a timeline has, and how much it may say about each."""

import numpy as np

from hdpsum_core.settings import TimelineSettings
from hdpsum_core.summarize.budget import Budget

LENGTH_SCALE = 1.6
SHORT_TIMELINE = 10  # days
BIG_DAY = 12  # articles published on a day, plus articles that name it
PAPER_WORDS = 30


def natural_length(activity: np.ndarray) -> int:
    """The number of days that a story deserves. `activity`, of shape (days,), counts the articles about each day."""
    news = np.log2(1 + activity).sum()  # more articles about one day count for ever less
    return max(SHORT_TIMELINE, round(LENGTH_SCALE * np.sqrt(news)))


def budget_of(settings: TimelineSettings, activity: float) -> Budget:
    """The limits that are set, or else one sentence, and two for a big day."""
    return set_budget(settings) or Budget(2 if activity >= BIG_DAY else 1, None)


def paper_budget(settings: TimelineSettings) -> Budget:
    """The limits that are set, or else those of the tHDT paper."""
    return set_budget(settings) or Budget(None, PAPER_WORDS)


def set_budget(settings: TimelineSettings) -> Budget | None:
    """The limits that the settings give, if any."""
    limits = Budget(settings.sentences_per_date, settings.words_per_date)
    return limits if any(limits) else None
