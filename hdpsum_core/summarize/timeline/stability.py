"""Stability from one run to the next: old days and entries give way only to clearly better evidence."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers, rows_where
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_features import Calendar

FRESH_DAYS = 7  # the latest days, which may still change freely
DAY_MARGIN = 0.4  # in log-odds
SENTENCE_MARGIN = 0.025  # in the units of a sentence's worth
NEW_EVIDENCE = 0.2  # the relative change in an old day's evidence that makes it worth reading again


class PreviousTimeline:
    """The entries of the run before. Once a day is no longer fresh, it and its sentences get a margin over rivals."""

    day_count: int
    settled: np.ndarray  # the day numbers whose entries can be kept without reading their sentences again

    def __init__(
        self, previous: pa.Table | None, calendar: Calendar, changed_days: Iterable[int], last_day: int
    ) -> None:
        self.day_count = 0
        self.settled = self._old_days = np.empty(0, np.int32)
        if previous is None:
            return
        self._entries = previous
        self._dates = day_numbers(previous["date"])
        days, firsts, sizes = np.unique(self._dates, return_index=True, return_counts=True)
        self.day_count = len(days)
        is_fresh = days > last_day - FRESH_DAYS
        self._old_days = days[~is_fresh]

        evidence_then = previous["evidence"].to_numpy()[firsts]
        evidence_now = calendar.at(calendar.activity, days)
        moved_much = np.abs(evidence_now - evidence_then) > NEW_EVIDENCE * evidence_then
        changed = np.isin(days, np.array(list(changed_days), np.int32))
        worth_reading = changed & (moved_much | is_fresh)
        is_whole = sizes == previous["entries"].to_numpy()[firsts]  # no sentence has left with its article
        self.settled = days[is_whole & ~worth_reading]

    def entries_on(self, days: np.ndarray) -> pa.Table:
        """The previous rows of these day numbers. There must have been a run before."""
        return rows_where(self._entries, np.isin(self._dates, days))

    def day_margins(self, days: np.ndarray) -> np.ndarray:
        """What to add to the score of each of these day numbers."""
        return DAY_MARGIN * np.isin(days, self._old_days)

    def sentence_margins(self, candidates: Candidates) -> np.ndarray:
        """What to add to the score of each candidate."""
        margins = np.zeros(len(candidates.table))
        if not len(self._old_days):
            return margins
        old = self.entries_on(np.intersect1d(self._old_days, candidates.days))
        for day, key, text in zip(day_numbers(old["date"]), old["key"].to_numpy(), old["text"], strict=True):
            from_same_article = (candidates.links.day == day) & (candidates.keys == key)
            for row in np.flatnonzero(from_same_article):
                margins[row] = SENTENCE_MARGIN * (candidates.table["text"][row] == text)
        return margins
