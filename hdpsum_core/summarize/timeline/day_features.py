"""What the day ranker knows about a day. No feature uses the day's place in the topic's range."""

from collections.abc import Callable

import numpy as np

from hdpsum_core.arrays import day_numbers, is_weekend
from hdpsum_core.summarize.timeline.day_statistics import DAY_COUNTS, WEEK, DayStatistics
from hdpsum_core.summarize.timeline.recalled_days import days_recalling_vaguely

FOCUS_SCALE = 5  # an article about the topic has a keyword in one sentence of five
OTHER_YEAR_RATIO = 2  # how many times more mentions in another year put a day's year in doubt
MONTH = 30
LONGEST_MONTH = 31


class Calendar:
    """A topic's DAY_COUNTS, summed over the segments of `DayStatistics.days`.

    Long after 2010, "the April 20 blast" still means 2010, but is tagged with the nearest April. So where a month and
    day are named far more often in another year, or only from over half a year later, the day is `doubted`, and
    mentions without a year do not count.
    """

    statistics: DayStatistics
    days: np.ndarray  # (days,) the ascending day numbers that have evidence
    doubted: np.ndarray  # some of those day numbers

    def __init__(self, statistics: DayStatistics) -> None:
        self.statistics = statistics
        day_counts = statistics.days
        self.days, day_of_row = np.unique(day_numbers(day_counts["day"]), return_inverse=True)

        def sum_by_day(count: str, rows: np.ndarray | bool = True) -> np.ndarray:
            return np.bincount(day_of_row, rows * day_counts[count].to_numpy())

        year_guessed = day_counts["year_guessed"].to_numpy()
        only_named_long_after = sum_by_day("named_nearer_next_year") == sum_by_day("named")
        named_more_elsewhere = _named_more_in_another_year(self.days, sum_by_day("named", year_guessed))
        is_doubted = named_more_elsewhere | only_named_long_after
        self.doubted = self.days[is_doubted]

        trusted = ~(year_guessed & is_doubted[day_of_row])
        self._counts = {name: sum_by_day(name, trusted) for name in DAY_COUNTS}

    def __getitem__(self, count: str) -> np.ndarray:
        """One of DAY_COUNTS, of shape (days,)."""
        return self._counts[count]

    def at(self, values: np.ndarray, days: np.ndarray) -> np.ndarray:
        """Look up day numbers, in an array of any shape, in `values` of shape (days,). An unknown day gives 0."""
        places = np.searchsorted(self.days, days).clip(max=len(self.days) - 1)
        return np.where(self.days[places] == days, values[places], 0)

    def mean_around(self, values: np.ndarray, reach: int) -> np.ndarray:
        """The mean of `values`, of shape (days,), over the `reach` days on each side of each day and the day itself."""
        running_sum = np.concatenate([[0], np.cumsum(values)])
        starts = np.searchsorted(self.days, self.days - reach)
        ends = np.searchsorted(self.days, self.days + reach + 1)
        return (running_sum[ends] - running_sum[starts]) / (2 * reach + 1)

    @property
    def activity(self) -> np.ndarray:
        """For each day, the articles that name it plus those published on it."""
        return self["named"] + self["published"]


def _named_more_in_another_year(days: np.ndarray, mentions: np.ndarray) -> np.ndarray:
    """Whether the same month and day has far more `mentions` in another year. Both arrays have shape (days,)."""
    dates = days.astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    month_of_year = months.astype(int) % 12
    day_of_month = (dates - months).astype(int)
    day_of_year = month_of_year * LONGEST_MONTH + day_of_month
    most_mentions = np.zeros(12 * LONGEST_MONTH)
    np.maximum.at(most_mentions, day_of_year, mentions)
    return most_mentions[day_of_year] > OTHER_YEAR_RATIO * mentions + 1


DayFeature = Callable[[Calendar], np.ndarray]  # gives an array of shape (days,)


def _log_count(name: str, scale: float = 1) -> DayFeature:
    return lambda calendar: np.log1p(scale * calendar[name])


def _published_focus(*lags: int) -> DayFeature:
    """How much the articles published so many days later dwell on the keywords."""

    def feature(calendar: Calendar) -> np.ndarray:
        focus = sum(calendar.at(calendar["published_focus"], calendar.days + lag) for lag in lags)
        return np.log1p(FOCUS_SCALE * focus)

    return feature


def _gap_to_peak(calendar: Calendar) -> np.ndarray:
    """How far the day falls short of the busiest within a week of it."""
    nearby_days = calendar.days[:, None] + np.arange(-WEEK, WEEK + 1)
    peak = calendar.at(calendar.activity, nearby_days).max(axis=1)
    return np.log1p(peak) - np.log1p(calendar.activity)


def _recalled_vaguely(calendar: Calendar) -> np.ndarray:
    return np.log1p(days_recalling_vaguely(calendar.statistics, calendar.days, calendar.doubted))


def _neighbours_named(calendar: Calendar) -> np.ndarray:
    neighbours = calendar.days[:, None] + [-1, 1]
    return np.log1p(calendar.at(calendar["named"], neighbours).mean(axis=1))


DAY_FEATURES: dict[str, DayFeature] = {
    "named": _log_count("named"),
    "named_with_keyword": _log_count("named_with_keyword"),
    "named_in_lead_on_subject": _log_count("named_in_lead_on_subject"),
    "named_by_focused_articles": _log_count("named_focus", FOCUS_SCALE),
    "named_a_week_later": _log_count("named_a_week_later"),
    "later_days_that_recall_it": _log_count("days_recalling"),
    "later_days_that_recall_it_vaguely": _recalled_vaguely,
    "focused_articles_within_a_day": _published_focus(0, 1),
    "focused_articles_next_day": _published_focus(1),
    "neighbours_named": _neighbours_named,
    "gap_to_weekly_peak": _gap_to_peak,
    "activity_within_a_month": lambda calendar: np.log1p(calendar.mean_around(calendar.activity, MONTH)),
    "share_of_reports_about_it": lambda calendar: calendar["events_about"] / (calendar["events"] + 1),
    "deeds": _log_count("deeds"),
    "decisive_acts_in_articles_about_it": _log_count("decisive_about"),
    "acts_in_main_clauses": _log_count("acts"),
    "superlatives": _log_count("superlatives"),
    "full_reports": _log_count("full_reports"),
    "briefs": _log_count("briefs"),
    "amounts": _log_count("amounts"),
    "stances": _log_count("stances"),
    "hearsay": _log_count("hearsay"),
    "follow_ups": _log_count("published_follow_ups"),
    "weekend": lambda calendar: is_weekend(calendar.days),
}
