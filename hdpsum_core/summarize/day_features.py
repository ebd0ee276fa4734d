"""What the day ranker knows about a day. No feature uses the day's place in the topic's range."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.concepts import day_numbers
from hdpsum_core.summarize.digest import DAY_COUNTS


class Calendar:
    """A topic's counts for each day that has evidence, in order of day."""

    def __init__(self, digest_days: pa.Table) -> None:
        self.days, rows = np.unique(day_numbers(digest_days["day"]), return_inverse=True)
        self._counts = {name: np.bincount(rows, digest_days[name].to_numpy(), len(self.days)) for name in DAY_COUNTS}

    def __getitem__(self, count: str) -> np.ndarray:
        return self._counts[count]

    def at(self, values: np.ndarray, days: np.ndarray) -> np.ndarray:
        """The values of these days, 0 for a day without evidence."""
        places = np.searchsorted(self.days, days).clip(max=len(self.days) - 1)
        return np.where(self.days[places] == days, values[places], 0)

    def shifted(self, values: np.ndarray, offset: int) -> np.ndarray:
        return self.at(values, self.days + offset)

    def mean_around(self, values: np.ndarray, reach: int) -> np.ndarray:
        running = np.concatenate([[0], np.cumsum(values)])
        starts, ends = np.searchsorted(self.days, [self.days - reach, self.days + reach + 1])
        return (running[ends] - running[starts]) / (2 * reach + 1)

    def peak_around(self, values: np.ndarray, reach: int) -> np.ndarray:
        return np.max([self.shifted(values, offset) for offset in range(-reach, reach + 1)], axis=0)

    @property
    def activity(self) -> np.ndarray:
        return self["named"] + self["published"]


DayFeature = Callable[[Calendar], np.ndarray]


def _count(name: str) -> DayFeature:
    return lambda calendar: np.log1p(calendar[name])


def _next_day(name: str) -> DayFeature:
    return lambda calendar: np.log1p(calendar.shifted(calendar[name], 1))


def _activity_within(reach: int) -> DayFeature:
    return lambda calendar: np.log1p(calendar.mean_around(calendar.activity, reach))


def _gap_to_peak_within(reach: int) -> DayFeature:
    return lambda calendar: np.log1p(calendar.peak_around(calendar.activity, reach)) - np.log1p(calendar.activity)


DAY_FEATURES: dict[str, DayFeature] = {
    **{name: _count(name) for name in DAY_COUNTS if name.startswith(("named", "published"))},
    "published_next_day": _next_day("published"),
    "published_next_day_focus": _next_day("published_focus"),
    "activity_within_3_days": _activity_within(3),
    "activity_within_15_days": _activity_within(15),
    "gap_to_peak_within_1_day": _gap_to_peak_within(1),
    "gap_to_peak_within_7_days": _gap_to_peak_within(7),
}
