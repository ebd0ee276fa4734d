"""Discovery's steps, in their order. A build is a night that starts from nothing.

The driver holds the ledger, which has four numbers for each article. Texts and vectors stay with the tasks.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.discover.arrivals import Arrivals, Rows, joined, read_chunk, weigh
from hdpsum_core.routing.discover.blocks import LEAD_UP_DAYS, Blocks, Magnets, Spread, rewrite_block
from hdpsum_core.routing.discover.candidates import find_candidates
from hdpsum_core.routing.discover.joining import Standing, join
from hdpsum_core.routing.discover.state import NONE, WITH_HISTORY, WITHOUT_HISTORY, Ledger, periods_of, spans_of
from hdpsum_core.routing.discover.threads import find_events, link_events
from hdpsum_core.routing.discover.vectors import SUM_TERMS, Vectors, load_vectors, stacked, summed
from hdpsum_core.settings import Settings
from hdpsum_core.store.manifest import SavedDiscovery


class Threaded(NamedTuple):
    """The archive with tonight's articles in their threads."""

    saved: SavedDiscovery  # with the new blocks, term counts and live threads
    ledger: Ledger
    is_new: np.ndarray  # bool[rows of the ledger]
    bereft: np.ndarray  # the stories that have lost an article


class Found(NamedTuple):
    """The stories after tonight."""

    of_articles: np.ndarray  # for each row of the ledger, its story, or NONE
    sums: Vectors  # one for each story
    survivors: np.ndarray  # for each of last night's stories, the one that it has merged into, or else itself


@dataclass(frozen=True)
class Finder:
    """Finds the stories of an article store."""

    revision: Revision
    settings: Settings
    spread: Spread

    def thread(self, saved: SavedDiscovery) -> Threaded | None:
        """Put the new articles in threads, or all articles if `saved` has no blocks. None if none comes or goes."""
        blobs = self.revision.blobs
        is_first_look = not saved.blocks
        pieces, departed = self._read(is_first_look)
        if not pieces and not len(departed.keys):
            return None
        before = blobs.get(saved.ledger, Ledger) if saved.ledger else Ledger()
        stays = ~np.isin(before.keys, departed.keys) & (not is_first_look)
        ledger = before.take(stays)
        arrivals: dict[int, Arrivals] = {}
        if pieces:
            [(counts, arrivals)] = self.spread([partial(weigh, blobs, saved.counts, pieces)], [1])
            rows = joined([each.rows for each in arrivals.values()])
            live, old_threads, new_threads = self._link(saved.threads, arrivals, ledger.threads)
            saved = saved.model_copy(update={"counts": counts, "threads": live})
            new = Ledger(rows.keys, rows.days, new_threads, _inherited_stories(before, departed, rows))
            ledger = Ledger(*map(np.concatenate, zip(ledger._replace(threads=old_threads), new, strict=True)))

        order = np.argsort(periods_of(ledger.days), kind="stable")
        bereft = np.unique(before.stories[np.isin(before.keys, departed.keys)])
        saved = saved.model_copy(update={"blocks": self._next_blocks(saved.blocks, before, stays, arrivals)})
        return Threaded(saved, ledger.take(order), order >= stays.sum(), bereft[bereft != NONE])

    def find(self, threaded: Threaded, is_published: np.ndarray) -> Found:
        """Judge the threads that have grown. `is_published` has a value for each of last night's stories."""
        saved, ledger, is_new, _ = threaded
        assert saved.counts
        blocks = Blocks(self.revision.blobs, saved.blocks, ledger, self.spread)
        old = len(is_published)
        old_sums = load_vectors(blocks.blobs, saved.sums, SUM_TERMS)
        standing = Standing(ledger.stories, spans_of(ledger.stories, ledger.days, old), old_sums, is_published)
        candidates = find_candidates(blocks, saved.counts, is_new, self.settings.discover.min_articles)
        closeness = WITH_HISTORY if ledger.has_history() else WITHOUT_HISTORY
        of_candidates, survivors, count = join(standing, candidates, closeness)

        # An article keeps its story. Indexing by NONE takes the last value, which is why that is NONE too.
        kept = np.append(survivors, NONE)[ledger.stories]
        gained = np.where(kept == NONE, np.append(of_candidates, NONE)[candidates.of_articles], NONE)
        stories = np.maximum(kept, gained)
        sums = summed(stacked([old_sums, blocks.sums(gained, count)]), np.append(survivors, np.arange(count)), count)

        # Strays add nothing to a story's sum, or it would drift from one to the next.
        spans = spans_of(stories, ledger.days, count)
        alive = np.flatnonzero(spans.sizes)
        if len(alive):
            earliest_birth = spans.firsts[alive[alive >= old]].min(initial=np.iinfo(np.int32).max)
            strays = (stories == NONE) & (is_new | (ledger.days >= earliest_birth - LEAD_UP_DAYS))
            periods = np.unique(periods_of(ledger.days[strays])).tolist()
            magnets = Magnets(alive, spans.firsts[alive], sums.take(alive), closeness.sweep_cosine)
            stories = np.maximum(stories, blocks.closest(periods, strays, magnets))
        return Found(stories.astype(np.int32), sums, survivors)

    def _read(self, is_first_look: bool) -> tuple[dict[int, list[str]], Rows]:
        """The blobs of each period's new bags, and the rows that have left."""
        chunks = self.revision.chunks
        numbers = range(len(chunks)) if is_first_look else self.revision.changing_chunks
        tasks = [partial(read_chunk, self.revision, at, self.settings.language, is_first_look) for at in numbers]
        traffic = self.spread(tasks, [chunks[at].rows for at in numbers])
        pieces = defaultdict(list)
        for of_chunk in traffic:
            for period, piece in of_chunk.pieces.items():
                pieces[period].append(piece)
        return dict(pieces), joined([of_chunk.departed for of_chunk in traffic])

    def _link(
        self, live: str | None, arrivals: dict[int, Arrivals], old_threads: np.ndarray
    ) -> tuple[str, np.ndarray, np.ndarray]:
        """The blob of the live threads, and the thread that each old article and each new one is now in."""
        blobs = self.revision.blobs
        tasks = [partial(find_events, blobs, each) for each in arrivals.values()]
        events = self.spread(tasks, [len(each.rows.keys) for each in arrivals.values()])
        clusters = [each.clusters for each in events]
        [linked] = self.spread([partial(link_events, blobs, live, clusters, self.settings.discover.breadth)], [1])
        first_numbers = linked.first_number + np.cumsum([0, *(each.total for each in events[:-1])])
        numbers = np.concatenate([first + each.of_articles for first, each in zip(first_numbers, events, strict=True)])
        return linked.live, linked.current(old_threads), linked.current(numbers)

    def _next_blocks(
        self, blocks: dict[int, str], before: Ledger, stays: np.ndarray, arrivals: dict[int, Arrivals]
    ) -> dict[int, str]:
        """Only a block that gains or loses an article is written again."""
        new = {period: each.vectors for period, each in arrivals.items()}
        staying = {period: stays[rows] for period, rows in before.block_rows().items() if stays[rows].any()}
        changed = [period for period, own in staying.items() if period in new or not own.all()]
        tasks = [partial(rewrite_block, self.revision.blobs, blocks[at], staying[at], new.get(at)) for at in changed]
        rewritten = dict(zip(changed, self.spread(tasks, [len(staying[at]) for at in changed]), strict=True))
        return dict(sorted(({period: blocks[period] for period in staying} | new | rewritten).items()))


def _inherited_stories(before: Ledger, departed: Rows, arriving: Rows) -> np.ndarray:
    """The story of each arriving row that was there before, or that corrects an article which was."""
    known = before.take(np.isin(before.keys, np.append(departed.keys, arriving.keys)) & (before.stories != NONE))
    by_key = dict(zip(known.keys.tolist(), known.stories.tolist(), strict=True))
    versions = zip(departed.keys.tolist(), departed.articles.tolist(), strict=True)
    by_article = {article: by_key[key] for key, article in versions if key in by_key}
    rows = zip(arriving.keys.tolist(), arriving.articles.tolist(), strict=True)
    return np.array([by_key.get(key, by_article.get(article, NONE)) for key, article in rows], np.int32)
