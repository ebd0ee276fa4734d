"""Finding entries for a topic's best days, by reading only the segments that those days need."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import concat_or_empty, day_numbers
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline.candidates import Candidates, ReadDays, gather_candidates
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.day_links import Eligibility
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.entries import choose_entries
from hdpsum_core.summarize.timeline.length import budget_of, set_budget
from hdpsum_core.summarize.timeline.methods import TimelineMethod
from hdpsum_core.summarize.timeline.paper_selectors import PaperSelector, choose_for_days
from hdpsum_core.summarize.timeline.stability import PreviousTimeline

TIMELINE = pa.schema(
    [
        ("date", pa.date32()),
        ("date_rank", pa.int32()),
        ("position", pa.int32()),
        ("text", pa.string()),
        ("aspect_id", pa.int32()),
        ("article_id", pa.string()),
        ("published", pa.date32()),
        ("title", pa.string()),
        ("url", pa.string()),
        ("key", pa.int64()),
        # What the next run needs to know: the sentence's terms, and its day's activity and sentences when chosen.
        ("terms", pa.list_(pa.int64())),
        ("evidence", pa.float64()),
        ("entries", pa.int32()),
    ]
)


@dataclass
class EntryFinder:
    """Finds entries for a queue of days, reading as few of them as it can."""

    statistics: DayStatistics
    read_days: ReadDays
    keywords: np.ndarray  # the topic's keyword terms
    settings: Settings
    models: Models | None
    calendar: Calendar
    method: TimelineMethod
    previous: PreviousTimeline
    least_eligibility: Eligibility
    redundancy: Redundancy = field(default_factory=Redundancy)

    def find(self, queue: np.ndarray, wanted: int) -> pa.Table:
        """Rows of TIMELINE for `wanted` days. `queue` holds day numbers, best first.

        A day that gets no entry gives way to the next. Ever more are tried at once, to bound the passes over the text.
        """
        self._reserve_previous_sentences(queue)
        parts = []
        tries_per_day = 1
        while wanted and len(queue):
            batch, queue = np.split(queue, [wanted * tries_per_day])
            tries_per_day *= 2

            is_settled = np.isin(batch, self.previous.settled)
            kept = batch[is_settled][:wanted]
            if len(kept):
                parts.append(self.previous.entries_on(kept).select(TIMELINE.names).cast(TIMELINE))
                wanted -= len(kept)

            if wanted and not is_settled.all():
                entries = self._choose(batch[~is_settled], wanted)
                parts.append(self._as_timeline_rows(entries))
                wanted -= pc.count_distinct(entries["date"]).as_py()
        return concat_or_empty(parts, TIMELINE)

    def _reserve_previous_sentences(self, days: np.ndarray) -> None:
        """Keep other days from repeating what these days said in the run before."""
        if not self.previous.day_count:
            return
        entries = self.previous.entries_on(days)
        for day, terms in zip(day_numbers(entries["date"]).tolist(), entries["terms"].to_pylist(), strict=True):
            self.redundancy.add(terms or [], reserved_for=day)

    def _choose(self, days: np.ndarray, wanted: int) -> pa.Table:
        """Read these days, and choose entries for at most `wanted` of them."""
        if isinstance(self.method.sentences, PaperSelector):
            return self._choose_as_in_paper(self.method.sentences, days[:wanted])
        texts = self.read_days(np.sort(days))
        table = gather_candidates(texts, days, self.calendar.doubted, self.keywords)
        candidates = Candidates(table, self.statistics, self.keywords)

        score = self.method.sentences(candidates)
        is_eligible = candidates.links.eligibility >= self.least_eligibility
        margins = np.where(is_eligible, self.previous.sentence_margins(candidates), -np.inf)

        activity = self.calendar.at(self.calendar.activity, days)
        budgets = {}
        for day, articles in zip(days.tolist(), activity, strict=True):
            budgets[day] = budget_of(self.settings.timeline, articles)
        return choose_entries(
            candidates,
            lambda covered: score(covered) + margins,
            budgets,
            wanted,
            self.redundancy,
            is_asked_for=set_budget(self.settings.timeline) is not None,
        )

    def _choose_as_in_paper(self, selector: PaperSelector, days: np.ndarray) -> pa.Table:
        published_days = self.calendar.days[self.calendar["published"] > 0]
        entries = choose_for_days(
            selector, days, self.read_days, self.keywords, self.settings, self.models, published_days=published_days
        )
        return entries.append_column("terms", pa.nulls(len(entries), TIMELINE.field("terms").type))

    def _as_timeline_rows(self, entries: pa.Table) -> pa.Table:
        days = day_numbers(entries["date"])
        _, day_of_row, sizes = np.unique(days, return_inverse=True, return_counts=True)
        added = {
            "date_rank": np.zeros(len(days), np.int32),  # set once all days are chosen
            "evidence": self.calendar.at(self.calendar.activity, days),
            "entries": sizes[day_of_row],
        }
        columns = {name: added[name] if name in added else entries[name] for name in TIMELINE.names}
        return pa.table(columns, schema=TIMELINE)
