"""A topic's page in the report: its main events, its chapters, and all its days in one list."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from hdpsum_core.present.chart import PEAK, POINTS, make_chart
from hdpsum_core.present.pages import render
from hdpsum_core.present.ranges import epoch_of
from hdpsum_core.present.topic_view import DaySentences, Row, SubStory, TopicView, best_days

TABLES = ("topics", "timelines", "updates", "aspects", "aspect_weights", "articles")
MAIN_EVENTS = 5
CHAPTERS = 8
HEADLINE_DAYS = 12  # of each sub-story


@dataclass
class Day:
    """All that the page has for one day."""

    date: date
    entry: list[Row] = field(default_factory=list)
    update: list[Row] = field(default_factory=list)  # of the epoch that starts on this day
    headlines: list[Row] = field(default_factory=list)  # rows of `articles`, for sub-stories with no sentence here
    importance: float = 0.0  # of the update
    place: int = 0  # among the page's days, from 1 for the most important

    @property
    def rows(self) -> list[Row]:
        """Its sentences and its headlines."""
        return [*self.entry, *self.update, *self.headlines]


@dataclass(frozen=True)
class StoryPage:
    """One topic, arranged for its page. `changes` are its rows of the last run's changes."""

    view: TopicView
    changes: Sequence[Row]

    def html(self) -> str:
        """The whole page."""
        view = self.view
        epoch = view.output.manifest.settings.epoch
        return render(
            "topic.html",
            view=view,
            page=self,
            snapshot=view.output.snapshot,
            chart=make_chart(view.read("aspect_weights")),
            chart_box=f"0 0 {POINTS - 1} {PEAK}",
            epoch=epoch,
            last_day=lambda day: epoch_of(day, epoch).last,
            added={change["text"] for change in self.changes if change["kind"] in ("entry_added", "entry_replaced")},
        )

    def texts(self) -> Iterator[str]:
        """All that a search is to find on the page."""
        view = self.view
        yield from (view.name, view.title, *(view.facts["keywords"] or ()))
        yield from (view.aspects[aspect_id]["label"] or "" for aspect_id in self.day_counts)
        for day in self.days:
            yield from (sentence["text"] for sentence in (*day.entry, *day.update))
            yield from {row["title"] for row in day.rows if row["title"]}

    @cached_property
    def main_events(self) -> list[DaySentences]:
        """The timeline's most important day, and then the next few in order of date."""
        days = best_days(self.view.timeline, MAIN_EVENTS)
        lead = best_days(days, 1)
        return lead + [day for day in days if day not in lead]

    @cached_property
    def days(self) -> list[Day]:
        """Every day with an entry, an update or a headline, earliest first."""
        days = {entry.date: Day(entry.date, entry.sentences) for entry in self.view.timeline}
        for update in self.view.updates:
            day = days.setdefault(update.date, Day(update.date))
            on_timeline = {sentence["text"] for sentence in day.entry}
            day.update = [sentence for sentence in update.sentences if sentence["text"] not in on_timeline]
            day.importance = update.importance
        told = {(day.date, aspect_id) for day in days.values() for aspect_id in self._aspects_of(day)}
        for article in self._headlines(told):
            published = article["published"]
            days.setdefault(published, Day(published)).headlines.append(article)
        for place, day in enumerate(sorted(days.values(), key=_by_importance), 1):
            day.place = place
        return sorted(days.values(), key=lambda day: day.date)

    @cached_property
    def months(self) -> list[date]:
        """The first day of each month that has an entry or an update."""
        return sorted({day.date.replace(day=1) for day in self.days if day.entry or day.update})

    @cached_property
    def day_counts(self) -> Counter[int]:
        """The days of each sub-story's own timeline. Only a sub-story that has some is offered."""
        return Counter(aspect_id for day in self.days for aspect_id in self._aspects_of(day))

    @cached_property
    def chapters(self) -> list[SubStory]:
        """The sub-stories that the page opens with."""
        return self._offered(self.view.chapters)[:CHAPTERS]

    @cached_property
    def tree(self) -> list[SubStory]:
        """All the sub-stories that are offered."""
        return self._offered(self.view.tree)

    @cached_property
    def colours(self) -> dict[int, str]:
        """The style sheet's class for each chapter."""
        return {node.id: f"colour-{index}" for index, node in enumerate(self.chapters)}

    def chapter_of(self, sentence: Row) -> int | None:
        """The narrowest of the page's chapters that holds a sentence."""
        lineage = self.view.lineage(sentence["aspect_id"])
        return next((aspect_id for aspect_id in reversed(lineage) if aspect_id in self.colours), None)

    def _offered(self, nodes: Sequence[SubStory]) -> list[SubStory]:
        return [SubStory(node.row, self._offered(node.parts)) for node in nodes if self.day_counts[node.id]]

    def _aspects_of(self, day: Day) -> set[int]:
        return {aspect_id for row in day.rows for aspect_id in self.view.lineage(row["aspect_id"])}

    def _headlines(self, told: Set[tuple[date, int]]) -> Iterator[Row]:
        """One article for each of a sub-story's busiest days, unless that day and sub-story are `told`."""
        articles = self.view.read("articles")
        articles = articles.filter(articles["aspect_id"].is_valid())
        by_aspect: defaultdict[int, defaultdict[date, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for article in articles.sort_by("article_id").to_pylist():
            lineage = self.view.lineage(article["aspect_id"])
            if lineage and article["title"] and not article["reprint_of"]:
                by_aspect[lineage[-1]][article["published"]].append(article)
        for aspect_id, by_day in by_aspect.items():
            busiest = sorted((-len(members), day) for day, members in by_day.items())[:HEADLINE_DAYS]
            yield from (by_day[day][0] for _, day in busiest if (day, aspect_id) not in told)


def _by_importance(day: Day) -> tuple[float, float, date]:
    """The timeline's days by rank, and then the others by their updates' importance."""
    rank = day.entry[0]["date_rank"] if day.entry else float("inf")
    return rank, -day.importance, day.date
