"""A topic's timeline: rank its days from the digest, then read and fill only the best of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import budget_of, natural_length, paper_budget
from hdpsum_core.summarize.concepts import day_numbers
from hdpsum_core.summarize.day_features import Calendar
from hdpsum_core.summarize.entries import Said, choose_entries
from hdpsum_core.summarize.holding import Holding
from hdpsum_core.summarize.links import Standing
from hdpsum_core.summarize.methods import Method, method_of
from hdpsum_core.summarize.pools import Pools, gather_pools
from hdpsum_core.text.schema import Text

if TYPE_CHECKING:
    from hdpsum_core.summarize.modelled import Models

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


def select_timeline(
    digest: Mapping[str, pa.Table],
    read_days: ReadDays,
    keywords: np.ndarray,
    settings: Settings,
    *,
    start: date | None = None,
    end: date | None = None,
    models: "Models | None" = None,
    previous: pa.Table | None = None,
    changed_days: Iterable[int] = (),
    aspect_ids: Sequence[int] | None = None,
) -> pa.Table:
    """The entries in order of date and position, with the columns of `TIMELINE`.

    `read_days` yields the segments that have evidence for some day numbers. `previous` is last night's result under
    the same settings, less the rows of removed articles, and `changed_days` are the days whose evidence has changed.
    """
    if not len(digest["days"]):
        return TIMELINE.empty_table()
    calendar, method = Calendar(digest["days"]), method_of(settings.timeline)
    last_day = pc.max(digest["totals"]["last_day"]).as_py()
    holding = Holding(TIMELINE.empty_table() if previous is None else previous, calendar, changed_days, last_day)
    scores = method.score_days(calendar)
    dates = calendar.days.astype("datetime64[D]")
    in_range = (dates >= np.datetime64(start or date.min)) & (dates <= np.datetime64(end or date.max))
    possible = in_range & (calendar.days <= last_day) & np.isfinite(scores)
    standing = Standing.FIT if calendar["fit"][possible].any() else Standing.LAST_RESORT
    if method.score_sentences is None:
        possible &= calendar["fit_published"] > 0
    else:
        possible &= calendar["fit" if standing == Standing.FIT else "last_resort"] > 0

    if aspect_ids is not None:
        read_days = _only_aspects(read_days, aspect_ids)
    filler = _Filler(digest, read_days, keywords, settings, models, calendar, method, holding, standing)
    preference = (scores + holding.day_margins(calendar.days))[possible]
    queue = calendar.days[possible][np.argsort(-preference, kind="stable")]
    entries = filler.fill(queue, settings.timeline.max_dates or natural_length(calendar.activity[possible]))
    return _ranked(entries, calendar, scores)


@dataclass
class _Filler:
    """Finds entries for a queue of days, reading as few of them as it can."""

    digest: Mapping[str, pa.Table]
    read_days: ReadDays
    keywords: np.ndarray
    settings: Settings
    models: "Models | None"
    calendar: Calendar
    method: Method
    holding: Holding
    standing: Standing
    said: Said = field(default_factory=Said)

    def fill(self, queue: np.ndarray, wanted: int) -> pa.Table:
        """A day that gets no entry gives way to the next. Ever more are tried at once, to bound the passes."""
        standing = self.holding.entries_on(queue)
        for day, terms in zip(day_numbers(standing["date"]).tolist(), standing["terms"].to_pylist(), strict=True):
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
        table = gather_pools(self.read_days(np.sort(days)), days, self.calendar.doubted, self.keywords)
        pools = Pools(table, self.digest, self.keywords)
        score = self.method.score_sentences(pools)
        margins = np.where(pools.links.standing >= self.standing, self.holding.sentence_margins(pools), -np.inf)
        activity = self.calendar.at(self.calendar.activity, days)
        budgets = {
            day: budget_of(self.settings.timeline, articles)
            for day, articles in zip(days.tolist(), activity, strict=True)
        }
        return choose_entries(pools, lambda covered: score(covered) + margins, budgets, wanted, self.said)

    def _by_selector(self, days: np.ndarray) -> pa.Table:
        from hdpsum_core.summarize.selectors import choose_for_days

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
        return pa.table({name: added[name] if name in added else entries[name] for name in TIMELINE.names}).cast(
            TIMELINE
        )


def _only_aspects(read_days: ReadDays, aspect_ids: Sequence[int]) -> ReadDays:
    inside = pc.field("aspect_id").isin(aspect_ids)
    return lambda days: (text._replace(sentences=text.sentences.filter(inside)) for text in read_days(days))


def _ranked(entries: pa.Table, calendar: Calendar, scores: np.ndarray) -> pa.Table:
    days, day_of_row = np.unique(day_numbers(entries["date"]), return_inverse=True)
    ranks = np.argsort(np.argsort(-calendar.at(scores, days), kind="stable")) + 1
    entries = entries.set_column(1, "date_rank", pa.array(ranks[day_of_row], pa.int32()))
    return entries.sort_by([("date", "ascending"), ("position", "ascending")])
