"""A topic's timeline: rank its days from the day statistics, then read only the best and choose their entries."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending, best_first, day_numbers
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.timeline.candidates import ReadDays
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.day_links import Eligibility
from hdpsum_core.summarize.timeline.day_queue import TIMELINE, EntryFinder
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.length import natural_length
from hdpsum_core.summarize.timeline.methods import TimelineMethod, method_of
from hdpsum_core.summarize.timeline.paper_selectors import PaperSelector
from hdpsum_core.summarize.timeline.stability import PreviousTimeline
from hdpsum_core.text.schema import Text


def select_timeline(
    statistics: DayStatistics,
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
    """The entries in order of date and position, with the columns of `TIMELINE` and `support`.

    `read_days` yields the segments that have evidence for some day numbers, and `keywords` holds the topic's keyword
    terms. `previous` is the last run's result under the same settings, less the rows of removed articles, and
    `changed_days` are the days whose evidence has changed since. With `aspect_ids`, only their sentences are chosen.
    """
    if not len(statistics.days):
        return TIMELINE.empty_table()
    if aspect_ids is not None:
        read_days = _only_aspects(read_days, aspect_ids)
    calendar = Calendar(statistics)
    method = method_of(settings.timeline)
    last_day = pc.max(statistics.totals["last_day"]).as_py()
    previous_timeline = PreviousTimeline(previous, calendar, changed_days, last_day)

    scores = method.score_days(calendar)
    allowed = np.isfinite(scores) & _within(calendar, start, end, last_day)
    possible, least_eligibility = _possible_days(calendar, method, allowed)
    preference = scores + previous_timeline.day_margins(calendar.days)
    queue = calendar.days[possible][best_first(preference[possible])]
    # News does not shorten a timeline, not even one that an earlier release made longer than this one would.
    length = max(natural_length(calendar.activity[possible]), previous_timeline.day_count)
    wanted = settings.timeline.max_dates or length

    finder = EntryFinder(
        statistics, read_days, keywords, settings, models, calendar, method, previous_timeline, least_eligibility
    )
    entries = _with_date_ranks(finder.find(queue, wanted), calendar, scores)
    return with_support(ascending(entries, "date", "position"), calendar)


def with_support(entries: pa.Table, calendar: Calendar) -> pa.Table:
    """Add `support`: the articles that have a sentence fit for the entry's day. Its own always counts."""
    articles = calendar.at(calendar["fit"], day_numbers(entries["date"]))
    return entries.append_column("support", pa.array(articles.clip(1).astype(np.int32)))


def _within(calendar: Calendar, start: date | None, end: date | None, last_day: int) -> np.ndarray:
    """Which of the calendar's days lie in the range that was asked for, and not after the last article."""
    dates = calendar.days.astype("datetime64[D]")
    in_range = (dates >= np.datetime64(start or date.min)) & (dates <= np.datetime64(end or date.max))
    return in_range & (calendar.days <= last_day)


def _possible_days(calendar: Calendar, method: TimelineMethod, allowed: np.ndarray) -> tuple[np.ndarray, Eligibility]:
    """Narrow the mask `allowed` to the days with a sentence to choose, and say how eligible a sentence must be."""
    if isinstance(method.sentences, PaperSelector):
        return allowed & (calendar["fit_published"] > 0), Eligibility.FIT
    if calendar["fit"][allowed].any():
        return allowed & (calendar["fit"] > 0), Eligibility.FIT
    return allowed & (calendar["last_resort"] > 0), Eligibility.LAST_RESORT


def _only_aspects(read_days: ReadDays, aspect_ids: Sequence[int]) -> ReadDays:
    inside = pc.field("aspect_id").isin(aspect_ids)

    def read_inside(days: np.ndarray) -> Iterator[Text]:
        for text in read_days(days):
            yield text._replace(sentences=text.sentences.filter(inside))

    return read_inside


def _with_date_ranks(entries: pa.Table, calendar: Calendar, scores: np.ndarray) -> pa.Table:
    """Number the chosen days from 1 by `scores`, which has a value for each of the calendar's days."""
    days, day_of_row = np.unique(day_numbers(entries["date"]), return_inverse=True)
    order = best_first(calendar.at(scores, days))
    ranks = np.argsort(order) + 1
    column = pa.array(ranks[day_of_row], pa.int32())
    return entries.set_column(TIMELINE.get_field_index("date_rank"), "date_rank", column)
