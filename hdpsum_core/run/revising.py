"""A run's second phase: decide what becomes of each row of the article store. Retractions come first."""

import logging
import math
from functools import partial
from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.articles.lookup import ROWS_PER_TASK, assign_ids, settle_versions
from hdpsum_core.articles.retractions import Tombstones, find_named, load_tombstones, sweep
from hdpsum_core.articles.revision import Revision, Verdict
from hdpsum_core.routing.discover.state import NEUTRAL_ID, words_of_id
from hdpsum_core.run import progress
from hdpsum_core.run.bundles import share_chunks
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.editing import note_quoting_edits, words_of_names
from hdpsum_core.store.change_log import Retracted, quoted_in, stories_in

log = logging.getLogger(__name__)


class Revised(NamedTuple):
    """The store with every verdict of this run."""

    revision: Revision
    tombstones: str | None  # their blob
    retracted: Retracted | None  # None unless this run retracts something


def revise(run: RunContext, revision: Revision, listed: pa.Table | None, found: list[Tombstones]) -> Revised:
    """`listed` has the rows of a removal file, and `found` the tombstones that reading has added."""
    saved = load_tombstones(run.blobs, run.start.tombstones)
    tombstones = saved.plus(found)
    if listed is not None:
        [named] = run.engine.map([partial(find_named, revision, listed)])
        if named.not_found:
            log.warning("%d of the %d articles to remove are not in the output.", named.not_found, len(listed))
        revision = revision.with_verdicts([named.verdict])
        tombstones = tombstones.plus([named.tombstones])

    blob, retracted = run.start.tombstones, None
    if tombstones.size > saved.size:
        blob = run.blobs.put(tombstones)
        revision, retracted = _sweep(run, revision, blob)
        # A migration only learns the fingerprints of what was retracted long ago, and keeps the older snapshots.
        if listed is None and run.start.format_1:
            retracted = None
    return Revised(_settle(run, revision), blob, retracted)


def _sweep(run: RunContext, revision: Revision, tombstones: str) -> tuple[Revision, Retracted]:
    """One pass over every stored text: for reprints, and to learn what the log of changes may still quote."""
    ids, words = quoted_in(run.blobs, run.base.changes)
    stories = stories_in(run.blobs, run.base.changes) - run.definitions.queries.keys()
    id_words = {topic: words_of_id(topic) for topic in stories}
    words = words.union(words_of_names(run), *id_words.values())
    bundles = share_chunks(run.engine, revision.chunks, range(len(revision.chunks)))
    with progress.stage("Looking for reprints of retracted articles", len(bundles)) as advance:
        tasks = [partial(sweep, revision, bundle, tombstones, ids, words) for bundle in bundles]
        swept = run.engine.map(tasks, lambda _: advance(1))
    # The log may also quote an article that --overwrite or a rollback has dropped, and which may be this one.
    gone_ids = ids.difference(*(each.ids_held for each in swept)).union(*(each.text.names for each in swept))
    words_held = set().union(*(each.words_held for each in swept))
    for each in swept:
        note_quoting_edits(run, each.text, words_held)
    renamed = {topic: NEUTRAL_ID for topic, own in id_words.items() if own - words_held}
    return revision.with_verdicts([each.verdict for each in swept]), Retracted(gone_ids, words - words_held, renamed)


def _settle(run: RunContext, revision: Revision) -> Revision:
    if not revision.changing_chunks:
        return revision
    new_rows = sum(chunk.rows for chunk in revision.chunks[revision.first_new :])
    shares = max(1, math.ceil(new_rows / ROWS_PER_TASK))
    if shares == 1:
        return revision.with_verdicts(run.engine.map([partial(_settle_at_once, revision)])[0])
    for decide in settle_versions, assign_ids:
        revision = revision.with_verdicts(
            run.engine.map([partial(decide, revision, share, shares) for share in range(shares)])
        )
    return revision


def _settle_at_once(revision: Revision) -> list[Verdict]:
    versions = settle_versions(revision, 0, 1)
    return [versions, assign_ids(revision.with_verdicts([versions]), 0, 1)]
