"""What last night's timeline means for tonight's: old days and entries give way only to clearly better evidence."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_features import Calendar

FRESH_DAYS = 7
DAY_MARGIN = 0.4  # in log-odds
SENTENCE_MARGIN = 0.02  # in expected ROUGE-1
NEW_EVIDENCE = 0.2  # the change in a day's evidence that makes it worth reading again


class PreviousTimeline:
    """Last night's entries. A day is held once it is no longer fresh, and settled if it need not be read again."""

    def __init__(self, previous: pa.Table, calendar: Calendar, changed_days: Iterable[int], last_day: int) -> None:
        self._entries, self._dates = previous, day_numbers(previous["date"])
        days, firsts, sizes = np.unique(self._dates, return_index=True, return_counts=True)
        self._held = days[days <= last_day - FRESH_DAYS]
        then, now = previous["evidence"].to_numpy()[firsts], calendar.at(calendar.activity, days)
        moved = (np.abs(now - then) > NEW_EVIDENCE * then) | ~np.isin(days, self._held)
        whole = sizes == previous["entries"].to_numpy()[firsts]
        self.settled = days[whole & ~(moved & np.isin(days, np.array(list(changed_days), np.int32)))]

    def entries_on(self, days: np.ndarray) -> pa.Table:
        return self._entries.filter(np.isin(self._dates, days))

    def day_margins(self, days: np.ndarray) -> np.ndarray:
        return DAY_MARGIN * np.isin(days, self._held)

    def sentence_margins(self, pools: Candidates) -> np.ndarray:
        held = self.entries_on(np.intersect1d(self._held, pools.days))
        margins = np.zeros(len(pools.table))
        for day, key, text in zip(day_numbers(held["date"]), held["key"].to_numpy(), held["text"], strict=True):
            for row in np.flatnonzero((pools.links.day == day) & (pools.links.key == key)):
                margins[row] = SENTENCE_MARGIN * (pools.table["text"][row] == text)
        return margins
