"""The phase between revising and routing, for an output that discovers its stories. Only then is it imported."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hdpsum_core.arrays import best_of_each
from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.discover.naming import Name, Searcher, Sighting, Sought, free_id, name_stories
from hdpsum_core.routing.discover.pipeline import Finder, Found, Threaded
from hdpsum_core.routing.discover.state import NONE, Discovered, Story, load_stories, save_stories, spans_of
from hdpsum_core.routing.discover.vectors import save_vectors
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import share_out
from hdpsum_core.run.context import RunContext
from hdpsum_core.store.change_log import Retracted
from hdpsum_core.store.manifest import Naming, SavedDiscovery

ARTICLES_WORTH_A_TASK = 5_000
MOST_ARTICLES_PER_TASK = 200_000
SAMPLED_HEADLINES = 300  # of each story
STORIES_PER_TASK = 200


def discover(run: RunContext, revision: Revision, naming: Naming, retracted: Retracted | None) -> Discovered:
    """Continue discovery with the articles that this run brings and takes away."""
    saved = _starting_point(run)
    before = load_stories(run.blobs, saved.stories)
    renamed = _forget_ids(run, before, retracted) if retracted else {}
    stories = [story.renamed(renamed) for story in before]
    chunks: frozenset[int] = frozenset()

    finder = Finder(revision, run.settings, partial(_spread, run))
    with progress.stage("Finding stories", 3) as advance:
        threaded = finder.thread(saved)
        advance(2)
        if threaded:
            found = finder.find(threaded, np.array([_is_published(run, story) for story in stories], bool))
            stories, chunks = _Namer(run, revision, naming, threaded, found).next_stories(stories)
            ledger = threaded.ledger._replace(stories=found.of_articles)
            blobs = {"ledger": run.blobs.put(ledger), "sums": save_vectors(run.blobs, found.sums)}
            saved = threaded.saved.model_copy(update=blobs)
        advance(1)
    if stories != before:
        saved = saved.model_copy(update={"stories": save_stories(run.blobs, stories)})

    changed = (now for now, was in zip(stories, before, strict=False) if now != was)
    merged = frozenset(story.topic for story in changed if story.topic and story.merged_into)
    return Discovered(saved, chunks, merged, renamed)


def _starting_point(run: RunContext) -> SavedDiscovery:
    """After a change of settings the threads are made again. The stories stay, with their articles."""
    saved = run.start.discovery or SavedDiscovery()
    before, after = run.start.settings, run.settings
    if (before.discover, before.language) == (after.discover, after.language):
        return saved
    return SavedDiscovery(ledger=saved.ledger, stories=saved.stories, sums=saved.sums)


def _forget_ids(run: RunContext, stories: list[Story], retracted: Retracted) -> dict[str, str]:
    """A neutral id for each that has a word which only retracted articles had. Its edits go with the old one."""
    renamed: dict[str, str] = {}
    taken = {story.topic for story in stories}
    for story in stories:
        if story.topic and story.topic not in run.definitions.queries and story.id_words & retracted.words:
            renamed[story.topic] = free_id([], story.year, lambda name: name in taken or run.has_name(name))
            taken.add(renamed[story.topic])
    retired = {renamed.get(name, name): query for name, query in run.definitions.retired.items()}
    run.definitions = run.definitions._replace(retired=retired)
    run.edits = run.edits.without({edit for edit in run.edits.edits if edit.topic in renamed})
    return renamed


def _is_published(run: RunContext, story: Story) -> bool:
    queries, retired = run.definitions
    return bool(story.topic) and not story.merged_into and story.topic not in queries and story.topic not in retired


class _Namer:
    """Brings the list of stories into line with what has been found."""

    def __init__(self, run: RunContext, revision: Revision, naming: Naming, threaded: Threaded, found: Found) -> None:
        self._run, self._revision, self._naming, self._threaded, self._found = run, revision, naming, threaded, found
        self._spans = spans_of(found.of_articles, threaded.ledger.days, len(found.sums.terms))

    def next_stories(self, before: list[Story]) -> tuple[list[Story], frozenset[int]]:
        """All the stories, and the chunks with an article whose story has changed."""
        sizes = self._spans.sizes
        years = self._spans.firsts.astype("datetime64[D]").astype("datetime64[Y]").astype(str).astype(int)
        stories = [*before, *(Story(year=year) for year in years[len(before) :].tolist())]
        for number, survivor in enumerate(self._found.survivors.tolist()):
            if survivor != number:
                stories[number] = replace(stories[number], title=None, merged_into=stories[survivor].topic)

        # A title from a story's first articles goes stale, and it must not quote an article that has left.
        is_due = (sizes > 0) & (sizes >= 2 * np.array([story.named_at for story in stories], int))
        is_due[self._found.survivors[self._threaded.bereft]] = True
        due = np.flatnonzero(is_due)
        sightings = self._search(due, [number for number in due.tolist() if not stories[number].topic])

        taken = {story.topic for story in stories}.union(*(each.column_topics for each in sightings))
        for number, name in zip(due.tolist(), self._names(due, sightings), strict=True):
            story = replace(stories[number], named_at=int(sizes[number]))
            if not story.topic and story.named_at and not name.is_covered:
                topic = free_id(name.id_words, story.year, lambda name: name in taken or self._run.has_name(name))
                story = replace(story, topic=topic)
                taken.add(topic)
            stories[number] = replace(story, title=name.title if story.topic else None)
        return stories, frozenset(chunk for chunk, each in enumerate(sightings) if each.has_moved)

    def _search(self, due: np.ndarray, unpublished: list[int]) -> list[Sighting]:
        """For each chunk, what it has of the stories that are due for a name, and of the articles that move."""
        run, ledger, stories = self._run, self._threaded.ledger, self._found.of_articles
        moves = (stories != ledger.stories) | np.isin(stories, unpublished)
        if not len(due) and not moves.any():
            return []
        members = np.flatnonzero(np.isin(stories, due) & (stories != NONE))
        # Keys are hashes, so the lowest are an even sample.
        sample = members[
            best_of_each(stories[members], np.zeros(len(members)), ledger.keys[members], SAMPLED_HEADLINES)
        ]
        sought = run.blobs.put(Sought(ledger.keys[moves], ledger.keys[sample], stories[sample]))
        # A story must not come back in place of a query that was dropped.
        queries = {name: query for name, query in (run.definitions.retired | run.definitions.queries).items() if query}
        searcher = Searcher(
            self._revision, sought, queries if unpublished else {}, self._naming == "column", run.settings.language
        )
        chunks = self._revision.chunks
        return _spread(run, [partial(searcher.search, at) for at in range(len(chunks))], [each.rows for each in chunks])

    def _names(self, due: np.ndarray, sightings: list[Sighting]) -> list[Name]:
        run = self._run
        headlines = [each.headlines for each in sightings if each.headlines]
        shares = [due[first : first + STORIES_PER_TASK] for first in range(0, len(due), STORIES_PER_TASK)]
        tasks = [
            partial(name_stories, run.blobs, headlines, share, self._found.sums.take(share), run.settings.language)
            for share in shares
        ]
        sizes = [int(self._spans.sizes[share].sum()) for share in shares]
        return [name for names in _spread(run, tasks, sizes) for name in names]


def _spread(run: RunContext, tasks: Sequence[Callable[[], Any]], sizes: Sequence[int]) -> list[Any]:
    """Run tasks in bundles that are worth a worker's while. `sizes` has the articles that each concerns."""
    if not tasks:
        return []
    worth_having = run.engine.task_count(sum(sizes) // ARTICLES_WORTH_A_TASK + 1)
    bundles = share_out(sizes, max(worth_having, sum(sizes) // MOST_ARTICLES_PER_TASK))
    of_bundles = run.engine.map([partial(_in_turn, [tasks[at] for at in bundle]) for bundle in bundles])
    results: dict[int, Any] = {}
    for bundle, of_bundle in zip(bundles, of_bundles, strict=True):
        results.update(zip(bundle, of_bundle, strict=True))
    return [results[at] for at in range(len(tasks))]


def _in_turn(tasks: list[Callable[[], Any]]) -> list[Any]:
    return [task() for task in tasks]
