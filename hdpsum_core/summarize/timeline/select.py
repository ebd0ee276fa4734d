"""A topic's timeline: rank its days from the digest, then read and fill only the best of them."""

from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.day_links import Standing
from hdpsum_core.summarize.timeline.day_queue import TIMELINE, Filler, ReadDays
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.length import natural_length
from hdpsum_core.summarize.timeline.methods import Method, method_of
from hdpsum_core.summarize.timeline.stability import PreviousTimeline


def select_timeline(
    digest: DayStatistics,
    read_days: ReadDays,
    keywords: np.ndarray,
    settings: Settings,
    *,
    start: date | None = None,
    end: date | None = None,
    models: Models | None = None,
    previous: pa.Table | None = None,
    changed_days: Iterable[int] = (),
    aspect_ids: Sequence[int] | None = None,
) -> pa.Table:
    """The entries in order of date and position, with the columns of `TIMELINE`.

    `read_days` yields the segments that have evidence for some day numbers. `previous` is last night's result under
    the same settings, less the rows of removed articles, and `changed_days` are the days whose evidence has changed.
    """
    if not len(digest.days):
        return TIMELINE.empty_table()
    calendar, method = Calendar(digest.days), method_of(settings.timeline)
    last_day = pc.max(digest.totals["last_day"]).as_py()
    holding = PreviousTimeline(
        TIMELINE.empty_table() if previous is None else previous, calendar, changed_days, last_day
    )
    scores = method.score_days(calendar)
    possible, standing = _possible_days(calendar, method, np.isfinite(scores) & _within(calendar, start, end, last_day))
    if aspect_ids is not None:
        read_days = _only_aspects(read_days, aspect_ids)
    filler = Filler(digest, read_days, keywords, settings, models, calendar, method, holding, standing)
    preference = (scores + holding.day_margins(calendar.days))[possible]
    queue = calendar.days[possible][np.argsort(-preference, kind="stable")]
    entries = filler.fill(queue, settings.timeline.max_dates or natural_length(calendar.activity[possible]))
    return _ranked(entries, calendar, scores)


def _within(calendar: Calendar, start: date | None, end: date | None, last_day: int) -> np.ndarray:
    dates = calendar.days.astype("datetime64[D]")
    bounded = (dates >= np.datetime64(start or date.min)) & (dates <= np.datetime64(end or date.max))
    return bounded & (calendar.days <= last_day)


def _possible_days(calendar: Calendar, method: Method, allowed: np.ndarray) -> tuple[np.ndarray, Standing]:
    """Which of the allowed days have a sentence to choose, and the least standing that such a sentence needs."""
    if method.score_sentences is None:
        return allowed & (calendar["fit_published"] > 0), Standing.FIT
    if calendar["fit"][allowed].any():
        return allowed & (calendar["fit"] > 0), Standing.FIT
    return allowed & (calendar["last_resort"] > 0), Standing.LAST_RESORT


def _only_aspects(read_days: ReadDays, aspect_ids: Sequence[int]) -> ReadDays:
    inside = pc.field("aspect_id").isin(aspect_ids)
    return lambda days: (text._replace(sentences=text.sentences.filter(inside)) for text in read_days(days))


def _ranked(entries: pa.Table, calendar: Calendar, scores: np.ndarray) -> pa.Table:
    days, day_of_row = np.unique(day_numbers(entries["date"]), return_inverse=True)
    ranks = np.argsort(np.argsort(-calendar.at(scores, days), kind="stable")) + 1
    entries = entries.set_column(1, "date_rank", pa.array(ranks[day_of_row], pa.int32()))
    return entries.sort_by([("date", "ascending"), ("position", "ascending")])
