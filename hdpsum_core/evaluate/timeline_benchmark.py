"""Reference timelines with their articles, in hdpsum's layout or that of news-tls (docs/quality.md)."""

from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, RootModel

from hdpsum_core.archive.schema import ARTICLES
from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.json_lines import read_rows

# The published protocol lets the Entities set, and no other, see articles this far outside a reference's range.
ENTITIES_MARGIN = timedelta(days=7)


def _without_time(stamp: object) -> object:
    return stamp[: len("YYYY-MM-DD")] if isinstance(stamp, str) else stamp


Day = Annotated[date, BeforeValidator(_without_time)]


class TimelineTask(NamedTuple):
    """One reference timeline, and what a system is given to reproduce it."""

    name: str
    topic: str
    keywords: list[str] | None
    language: str
    articles: pa.Table
    reference: dict[date, list[str]]
    family: str  # topics of one family share articles, so none is fitted on when another is scored

    @property
    def sentences_per_date(self) -> int:
        """The reference's mean, rounded, and at least 1."""
        sentences = sum(map(len, self.reference.values()))
        return max(1, round(sentences / len(self.reference)))


class _TopicRow(BaseModel, coerce_numbers_to_str=True):
    topic: str
    keywords: list[str] | None = None
    language: str = "auto"
    family: str | None = None


class _ArticleRow(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    topic: str | None = None
    date: Day = Field(validation_alias=AliasChoices("date", "time"))
    title: str | None = None
    text: str | None


class _ReferenceRow(BaseModel, coerce_numbers_to_str=True):
    topic: str
    name: str | None = None
    timeline: dict[Day, list[str]]


def read_timeline_tasks(folder: Path) -> list[TimelineTask]:
    """A task for each reference timeline in a folder of either layout."""
    if (folder / "references.jsonl").is_file():
        tasks = _read_own_layout(folder)
    else:
        tasks = []
        for path in sorted(folder.glob("*/timelines.jsonl")):
            tasks += _read_news_tls(path.parent)
    if not tasks:
        raise HdpsumError(f"no reference timelines in {folder}: expected references.jsonl or TOPIC/timelines.jsonl")
    if len({task.name for task in tasks}) < len(tasks):
        raise HdpsumError(f"two reference timelines in {folder} have the same name")
    return tasks


def _read_own_layout(folder: Path) -> list[TimelineTask]:
    listed = read_rows(folder / "topics.jsonl", _TopicRow) if (folder / "topics.jsonl").is_file() else []
    topics = {topic.topic: topic for topic in listed}
    rows: defaultdict[str | None, list[_ArticleRow]] = defaultdict(list)
    for article in read_rows(_plain_or_gzipped(folder / "articles.jsonl"), _ArticleRow):
        rows[article.topic].append(article)
    articles = {topic: _article_table(members) for topic, members in rows.items()}
    tasks = []
    for number, reference in enumerate(read_rows(folder / "references.jsonl", _ReferenceRow), 1):
        if reference.topic not in articles:
            raise HdpsumError(f"no article in {folder} has the topic {reference.topic!r}")
        topic = topics.get(reference.topic, _TopicRow(topic=reference.topic))
        name = reference.name or f"{topic.topic}-{number}"
        tasks.append(_task(name, topic, articles[topic.topic], reference.timeline, folder))
    return tasks


def _read_news_tls(folder: Path) -> list[TimelineTask]:
    """The tasks of one topic's folder."""
    keywords = []
    for line in read_rows(folder / "keywords.json", RootModel[list[str]]):
        keywords += line.root
    topic = _TopicRow(topic=folder.name, keywords=keywords, language="en")
    articles = _article_table(read_rows(_plain_or_gzipped(folder / "articles.preprocessed.jsonl"), _ArticleRow))
    timelines = read_rows(folder / "timelines.jsonl", RootModel[list[tuple[Day, list[str]]]])
    return [
        _task(f"{folder.name}-{number}", topic, articles, dict(timeline.root), folder.parent)
        for number, timeline in enumerate(timelines, 1)
    ]


def _plain_or_gzipped(path: Path) -> Path:
    return path if path.is_file() else path.with_name(path.name + ".gz")


def _article_table(articles: list[_ArticleRow]) -> pa.Table:
    """The articles that have text, as an archive's rows."""
    rows = [
        {
            "article_id": article.id or str(row),
            "has_id": bool(article.id),
            "published": article.date,
            "written": article.date,
            "title": article.title,
            "text": article.text,
            "file": "articles",
            "row": row,
        }
        for row, article in enumerate(articles, 1)
        if article.text and article.text.strip()
    ]
    return pa.Table.from_pylist(rows, ARTICLES)


def _task(name: str, topic: _TopicRow, articles: pa.Table, timeline: dict[date, list[str]], data: Path) -> TimelineTask:
    """A task that sees only the articles within its reference's range. `data` is the benchmark's folder."""
    reference = dict(sorted(timeline.items()))
    if not any(reference.values()):
        raise HdpsumError(f"the reference timeline {name!r} is empty")
    margin = ENTITIES_MARGIN if data.resolve().name == "entities" else timedelta()
    published = pc.field("published")
    within = articles.filter((published >= min(reference) - margin) & (published <= max(reference) + margin))
    return TimelineTask(
        name, topic.topic, topic.keywords, topic.language, within, reference, topic.family or topic.topic
    )
