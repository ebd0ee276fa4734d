"""What workers do for topics. A task is sent names, and finds the saved state in its page's catalog."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.edits.edit import Edit, load_edits
from hdpsum_core.errors import StoreError
from hdpsum_core.routing.discover.state import Story, load_stories
from hdpsum_core.routing.query import parse_query
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import FolderBlobs, MemoryBlobs
from hdpsum_core.store.definitions import load_definitions
from hdpsum_core.store.manifest import Page
from hdpsum_core.store.pages import Catalog, load_catalog, page_blobs, page_of, save_page
from hdpsum_core.store.saved_topic import PendingWork, SavedTopic
from hdpsum_core.store.tables import TOPIC_TABLES, all_schemas
from hdpsum_core.topic.attempts import Failure, attempt_alone, attempt_whole
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.steps.step7_assemble import Outcome

Result = Outcome | Failure


class Order(NamedTuple):
    """What the driver asks of one topic."""

    name: str
    pending: PendingWork
    rows: int  # how many moves it is to get
    must_purge: bool  # it may hold a retracted article, so if it fails it must not stay as it was
    only_upgrades: bool = False  # its format changes, and it has no news and no other work
    saved: SavedTopic | None = None  # only for a topic of format 1, which no catalog lists


class PageResult(NamedTuple):
    """A page as it is to be committed, and what came of its topics. Their saved state is in the page."""

    page: Page | None
    results: dict[str, Result]
    changed: list[str]
    missing: list[str]  # of the topics worked on, those that the page does not hold


@dataclass(frozen=True)
class Jobs:
    """All that the topics' tasks of one run share."""

    settings: Settings
    blobs: FolderBlobs
    pages: dict[int, Page]
    definitions: str | None
    edits: str | None
    article_store: str | None
    stories: str | None = None  # those that were discovered

    def job(self, order: Order, catalog: Catalog | None = None) -> TopicJob:
        """The job of one topic."""
        number = page_of(order.name)
        page = self.pages.get(number)
        if catalog is None:
            catalog = load_catalog(self.blobs, page)
        query = _queries(self.blobs, self.definitions).get(order.name)
        story = None if query else _stories(self.blobs, self.stories).get(order.name)
        return TopicJob(
            name=order.name,
            settings=self.settings,
            blobs=page_blobs(self.blobs, number, page),
            saved=order.saved or catalog.get(order.name, SavedTopic()),
            pending=order.pending,
            only_upgrades=order.only_upgrades,
            keyword_groups=parse_query(query).keyword_groups if query else (),
            origin="query" if query else "discovered" if story else "column",
            title=story.title if story else None,
            merged_into=story.merged_into if story else None,
            edits=_edits(self.blobs, self.edits).get(order.name, ()),
            article_store=self.article_store,
        )

    def run_alone(self, order: Order, moves: pa.Table) -> Result:
        """The whole work on a topic that has blobs of its own."""
        require_all_rows(order, len(moves))
        return attempt_alone(self.job(order), moves if len(moves) else None)

    def run_page(
        self,
        number: int,
        tiny: Sequence[Order],
        middling: Sequence[Order],
        finished: Sequence[tuple[Order, Result]],
        dropped: Sequence[str],
        rows: pa.Table,
    ) -> PageResult:
        """Work on some of a page's topics, and save the page with them and with those that are already `finished`.

        The state of a `tiny` topic goes into the page's pack, and a `middling` one has blobs of its own.
        """
        page = self.pages.get(number)
        blobs = page_blobs(self.blobs, number, page)
        before = load_catalog(blobs, page)
        memory = MemoryBlobs(blobs)
        moves = _by_topic(rows)
        packed: dict[str, bytes] = {}
        done = list(finished)
        for order in tiny:
            require_all_rows(order, len(moves.get(order.name, ())))
            result = attempt_whole(replace(self.job(order, before), blobs=memory), moves.get(order.name))
            if isinstance(result, Outcome):
                result = result._replace(saved=memory.flush_to_pack(result.saved, packed))
            done.append((order, result))
        done += [(order, self.run_alone(order, moves.get(order.name, rows[:0]))) for order in middling]

        catalog = {name: topic for name, topic in before.items() if name not in dropped}
        for order, result in done:
            catalog[order.name] = _after(order, order.saved or before.get(order.name, SavedTopic()), result)
        catalog = {name: topic for name, topic in catalog.items() if topic != SavedTopic()}
        schemas = all_schemas(self.settings.columns.keep)
        saved = save_page(blobs, page, catalog, {table: schemas[table] for table in TOPIC_TABLES}, memory, packed)
        outcomes = [order.name for order, result in done if isinstance(result, Outcome)]
        return PageResult(
            page=saved,
            results={order.name: _without_state(result) for order, result in done},
            changed=[name for name in outcomes if catalog.get(name) != before.get(name)],
            missing=[order.name for order, _ in done if order.name not in catalog],
        )


def require_all_rows(order: Order, rows: int) -> None:
    """No run commits unless every topic got just the rows that routing counted for it."""
    if rows != order.rows:
        raise StoreError(f"topic {order.name!r} got {rows:,} of its {order.rows:,} articles, so nothing was committed")


def _by_topic(rows: pa.Table) -> dict[str, pa.Table]:
    rows = rows.sort_by("topic")
    tables = {}
    first = 0
    for topic in rows["topic"].value_counts().to_pylist():
        tables[topic["values"]] = rows.slice(first, topic["counts"])
        first += topic["counts"]
    return tables


def _after(order: Order, saved: SavedTopic, result: Result) -> SavedTopic:
    """A topic that failed stays as it was, and is sent all its articles again by the next run."""
    if isinstance(result, Outcome):
        return result.saved
    if order.must_purge:
        return SavedTopic(pending=PendingWork(rebuild=True))
    pending = order.pending | PendingWork(resend=True)
    return SavedTopic(
        state=saved.state, segments=saved.segments, tables=saved.tables, renames=saved.renames, pending=pending
    )


def _without_state(result: Result) -> Result:
    return result._replace(saved=SavedTopic()) if isinstance(result, Outcome) else result


@lru_cache(1)
def _edits(blobs: FolderBlobs, edits: str | None) -> dict[str, tuple[Edit, ...]]:
    return load_edits(blobs, edits).by_topic()


@lru_cache(1)
def _queries(blobs: FolderBlobs, definitions: str | None) -> dict[str, str]:
    return load_definitions(blobs, definitions).queries


@lru_cache(1)
def _stories(blobs: FolderBlobs, stories: str | None) -> dict[str | None, Story]:
    return {story.topic: story for story in load_stories(blobs, stories)}
