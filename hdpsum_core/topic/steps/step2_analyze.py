"""The second step: analyze the new text of one segment, and join it to what the segment held."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import first_of_each
from hdpsum_core.articles.versions import Status
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.summarize.keywords import keyword_counts
from hdpsum_core.summarize.model_columns import unmodelled
from hdpsum_core.summarize.update.concepts import first_seen
from hdpsum_core.text.analysis import analyze, concat, keep_articles
from hdpsum_core.text.flags.boilerplate import mark_boilerplate
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.sort_keys import places_of
from hdpsum_core.topic.steps.step1_plan import Piece


class Draft(NamedTuple):
    """A segment before the models have seen it."""

    start: int
    words: int
    tokens: int
    text: str | None  # None once every article has left
    notes: str | None  # what the topic's lexicon needs to know of it
    gone: str | None  # the articles that left, with their assignments


def load_text(blobs: BlobStore, file: str) -> Text:
    return Text(**blobs.get(file))


def draft_segment(job: TopicJob, ledger_file: str, derive_keywords: bool, piece: Piece) -> Draft:
    ledger = job.blobs.get(ledger_file)["articles"]
    wanted = ledger["key"].to_numpy()[_inside(ledger, piece) & (ledger["status"].to_numpy() == Status.KEPT)]
    parts, gone = [], None
    if piece.source:
        saved = load_text(job.blobs, piece.source)
        keys = saved.articles["key"].to_numpy()
        stays = np.isin(keys, wanted)
        leaves = _inside(saved.articles, piece) & ~stays
        parts += [keep_articles(saved, stays)] if stays.any() else []
        gone = job.blobs.put(keep_articles(saved, leaves)._asdict()) if leaves.any() else None
        wanted = np.setdiff1d(wanted, keys)
    if len(wanted):
        parts.append(unmodelled(analyze(_bodies(job, piece, wanted), job.settings.language)))
    if not parts:
        return Draft(piece.start, 0, 0, None, None, gone)

    text, boilerplate = mark_boilerplate(concat(parts), np.empty(0, np.int64))
    notes = {
        "words": text.words,
        "languages": pa.table({"language": pc.unique(text.articles["language"])}),
        "boilerplate": pa.table({"sentence": pa.array(boilerplate, pa.int64())}),
        "first_seen": first_seen(text),
    } | ({"keyword_counts": keyword_counts(text)} if derive_keywords else {})
    tokens = int((pc.list_flatten(text.sentences["terms"]).to_numpy() > 0).sum())
    return Draft(piece.start, piece.words, tokens, job.blobs.put(text._asdict()), job.blobs.put(notes), gone)


def _inside(articles: pa.Table, piece: Piece) -> np.ndarray:
    places = places_of(articles)
    return (places >= piece.start) & (places < piece.end)


def _bodies(job: TopicJob, piece: Piece, wanted: np.ndarray) -> pa.Table:
    found = []
    for arrivals in job.backlog.arrivals:
        if arrivals.first_place < piece.end and arrivals.last_place >= piece.start:
            bodies = job.blobs.get(arrivals.bodies)["articles"]
            found.append(bodies.filter(_inside(bodies, piece) & np.isin(bodies["key"].to_numpy(), wanted)))
    bodies = pa.concat_tables(found).sort_by("published")  # a repeat may carry a later date
    return bodies.filter(first_of_each(bodies["key"].to_numpy()))
