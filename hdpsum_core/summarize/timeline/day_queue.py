"""Finding entries for a topic's best days, by reading only the segments that those days need."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline.candidates import Candidates, gather_candidates
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.day_links import Standing
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.entries import choose_entries
from hdpsum_core.summarize.timeline.length import budget_of, paper_budget
from hdpsum_core.summarize.timeline.methods import Method
from hdpsum_core.summarize.timeline.paper_selectors import choose_for_days
from hdpsum_core.summarize.timeline.stability import PreviousTimeline
from hdpsum_core.text.schema import Text

ReadDays = Callable[[np.ndarray], Iterable[Text]]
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
        # What the next night needs to know: the sentence's terms, and its day's evidence and size when chosen.
        ("terms", pa.list_(pa.int64())),
        ("evidence", pa.float64()),
        ("entries", pa.int32()),
    ]
)


@dataclass
class Filler:
    """Finds entries for a queue of days, reading as few of them as it can."""

    digest: DayStatistics
    read_days: ReadDays
    keywords: np.ndarray
    settings: Settings
    models: Models | None
    calendar: Calendar
    method: Method
    holding: PreviousTimeline
    standing: Standing
    said: Redundancy = field(default_factory=Redundancy)

    def fill(self, queue: np.ndarray, wanted: int) -> pa.Table:
        """A day that gets no entry gives way to the next. Ever more are tried at once, to bound the passes."""
        earlier = self.holding.entries_on(queue)
        for day, terms in zip(day_numbers(earlier["date"]).tolist(), earlier["terms"].to_pylist(), strict=True):
            self.said.add(terms or [], reserved_for=day)
        parts, tries = [TIMELINE.empty_table()], 1
        while wanted and len(queue):
            batch, queue = np.split(queue, [wanted * tries])
            is_settled = np.isin(batch, self.holding.settled)
            kept = batch[is_settled][:wanted]
            parts.append(self.holding.entries_on(kept).select(TIMELINE.names).cast(TIMELINE))
            wanted, tries = wanted - len(kept), 2 * tries
            if wanted and not is_settled.all():
                parts.append(self._with_history(self._entries(batch[~is_settled], wanted)))
                wanted -= pc.count_distinct(parts[-1]["date"]).as_py()
        return pa.concat_tables(parts)

    def _entries(self, days: np.ndarray, wanted: int) -> pa.Table:
        if self.method.score_sentences is None:
            return self._by_selector(days[:wanted])
        table = gather_candidates(self.read_days(np.sort(days)), days, self.calendar.doubted, self.keywords)
        pools = Candidates(table, self.digest, self.keywords)
        score = self.method.score_sentences(pools)
        margins = np.where(pools.links.standing >= self.standing, self.holding.sentence_margins(pools), -np.inf)
        activity = self.calendar.at(self.calendar.activity, days)
        budgets = {
            day: budget_of(self.settings.timeline, articles)
            for day, articles in zip(days.tolist(), activity, strict=True)
        }
        return choose_entries(pools, lambda covered: score(covered) + margins, budgets, wanted, self.said)

    def _by_selector(self, days: np.ndarray) -> pa.Table:
        timeline = self.settings.timeline
        entries = choose_for_days(
            timeline.method,
            days,
            self.read_days,
            self.keywords,
            self.settings,
            self.models,
            paper_budget(timeline),
            published_days=self.calendar.days[self.calendar["published"] > 0],
        )
        return entries.append_column("terms", pa.nulls(len(entries), TIMELINE.field("terms").type))

    def _with_history(self, entries: pa.Table) -> pa.Table:
        days = day_numbers(entries["date"])
        _, day_of_row, sizes = np.unique(days, return_inverse=True, return_counts=True)
        evidence = self.calendar.at(self.calendar.activity, days)
        added = {"date_rank": np.zeros(len(days), np.int32), "evidence": evidence, "entries": sizes[day_of_row]}
        columns = {name: added[name] if name in added else entries[name] for name in TIMELINE.names}
        return pa.table(columns).cast(TIMELINE)
