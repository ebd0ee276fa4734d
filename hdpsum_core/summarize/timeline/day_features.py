"""What the day ranker knows about a day. No feature uses the day's place in the topic's range."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.timeline.day_statistics import DAY_COUNTS

FOCUS_SCALE = 5  # an article about the topic has a keyword in one sentence of five
OTHER_YEAR_RATIO = 2


class Calendar:
    """A topic's counts for each day that has evidence, in order of day.

    Long after 2010, "the April 20 blast" still means 2010, but is tagged with the nearest April. So where a month and
    day are named far more often in another year, or only from over half a year later, the day is `doubted`, and
    mentions without a year do not count.
    """

    def __init__(self, digest_days: pa.Table) -> None:
        self.days, rows = np.unique(day_numbers(digest_days["day"]), return_inverse=True)
        guessed = digest_days["year_guessed"].to_numpy()
        named, far = (np.bincount(rows, digest_days[name].to_numpy()) for name in ("named", "named_nearer_next_year"))
        doubted = _outnamed(self.days, np.bincount(rows, guessed * digest_days["named"].to_numpy())) | (far == named)
        self.doubted, trusted = self.days[doubted], ~(guessed & doubted[rows])
        self._counts = {name: np.bincount(rows, trusted * digest_days[name].to_numpy()) for name in DAY_COUNTS}

    def __getitem__(self, count: str) -> np.ndarray:
        return self._counts[count]

    def at(self, values: np.ndarray, days: np.ndarray) -> np.ndarray:
        """The values of these days, 0 for a day without evidence."""
        places = np.searchsorted(self.days, days).clip(max=len(self.days) - 1)
        return np.where(self.days[places] == days, values[places], 0)

    def mean_around(self, values: np.ndarray, reach: int) -> np.ndarray:
        running = np.concatenate([[0], np.cumsum(values)])
        starts, ends = np.searchsorted(self.days, [self.days - reach, self.days + reach + 1])
        return (running[ends] - running[starts]) / (2 * reach + 1)

    @property
    def activity(self) -> np.ndarray:
        return self["named"] + self["published"]


def _outnamed(days: np.ndarray, mentions: np.ndarray) -> np.ndarray:
    dates = days.astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    day_of_year = months.astype(int) % 12 * 31 + (dates - months).astype(int)
    most = np.zeros(12 * 31)
    np.maximum.at(most, day_of_year, mentions)
    return most[day_of_year] > OTHER_YEAR_RATIO * mentions + 1


DayFeature = Callable[[Calendar], np.ndarray]


def _count(name: str, scale: float = 1) -> DayFeature:
    return lambda calendar: np.log1p(scale * calendar[name])


def _published_focus(*lags: int) -> DayFeature:
    def feature(calendar: Calendar) -> np.ndarray:
        focus = sum(calendar.at(calendar["published_focus"], calendar.days + lag) for lag in lags)
        return np.log1p(FOCUS_SCALE * focus)

    return feature


def _gap_to_peak(calendar: Calendar) -> np.ndarray:
    """How far the day falls short of the busiest within a week of it."""
    nearby = calendar.at(calendar.activity, calendar.days[:, None] + np.arange(-7, 8))
    return np.log1p(nearby.max(axis=1)) - np.log1p(calendar.activity)


def _neighbours_named(calendar: Calendar) -> np.ndarray:
    return np.log1p(calendar.at(calendar["named"], calendar.days[:, None] + [-1, 1]).mean(axis=1))


DAY_FEATURES: dict[str, DayFeature] = {
    "named": _count("named"),
    "named_with_keyword": _count("named_with_keyword"),
    "named_in_lead_on_subject": _count("named_in_lead_on_subject"),
    "named_by_focused_articles": _count("named_focus", FOCUS_SCALE),
    "named_a_week_later": _count("named_a_week_later"),
    "later_days_that_recall_it": _count("days_recalling"),
    "focused_articles_within_a_day": _published_focus(0, 1),
    "focused_articles_next_day": _published_focus(1),
    "neighbours_named": _neighbours_named,
    "gap_to_weekly_peak": _gap_to_peak,
    "activity_within_a_month": lambda calendar: np.log1p(calendar.mean_around(calendar.activity, 30)),
}
