"""The fifth step: save some of a shard's segments, and reduce each to its updates and per-day statistics."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments
from hdpsum_core.store.blobs import Bundle
from hdpsum_core.store.manifest import Segment
from hdpsum_core.store.tables import UPDATES, conform
from hdpsum_core.summarize.aspects.statistics import aspect_statistics
from hdpsum_core.summarize.model_columns import ModelName, Models, findings, with_columns
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.update.select import select_updates
from hdpsum_core.text.flags.boilerplate import mark_boilerplate
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.sort_keys import epochs_of
from hdpsum_core.topic.steps.step2_analyze import Draft, load_text
from hdpsum_core.topic.steps.step3_vocabulary import Lexicon, load_lexicon
from hdpsum_core.topic.steps.step4_encode import load_assignments, load_corpus
from hdpsum_core.topic.steps.step5_sample import load_models


class TopicFiles(NamedTuple):
    """The topic-wide state, once sampling is over."""

    ledger: str
    lexicon: str
    concepts: str
    models: dict[ModelName, str]


class Finished(NamedTuple):
    segments: list[Segment]
    statistics: str
    updates: str


def finish_segments(
    job: TopicJob, files: TopicFiles, drafts: list[Draft], corpus: str | None, assignments: dict[ModelName, str]
) -> Finished:
    lexicon = load_lexicon(job.blobs, files.lexicon)
    models = load_models(job, lexicon.vocabulary, files.models)
    texts = [load_text(job.blobs, draft.text) for draft in drafts if draft.text]
    found = _findings(job, models, corpus, assignments, texts) if models and corpus else {}
    history = job.blobs.get(files.concepts)["first_seen"]
    due_keys = job.blobs.get(files.ledger)["updates_due"]["key"].to_numpy()
    segments, statistics, updates, offset = [], [], [UPDATES.empty_table()], 0
    for draft, unmarked in zip(drafts, texts, strict=True):
        text, _ = mark_boilerplate(unmarked, lexicon.boilerplate)
        text = with_columns(text, {name: column.slice(offset, len(text.sentences)) for name, column in found.items()})
        offset += len(text.sentences)
        segments.append(Segment(start=draft.start, words=draft.words, file=job.blobs.put(text._asdict())))
        statistics.append(_statistics(job, draft, text, lexicon, models))
        due = epochs_of(text.articles)[np.isin(text.articles["key"].to_numpy(), due_keys)]
        if "updates" in job.tables and len(due):
            updates.append(
                conform(
                    select_updates(text, history, due, job.settings, models, lexicon.keyword_terms),
                    UPDATES,
                    topic=job.name,
                )
            )
    return Finished(segments, job.blobs.put(join_bundles(statistics)), job.blobs.put_rows(pa.concat_tables(updates)))


def join_bundles(bundles: Iterable[Bundle]) -> Bundle:
    parts: dict[str, list[pa.Table]] = {}
    for bundle in bundles:
        for name, table in bundle.items():
            parts.setdefault(name, []).append(table)
    return {name: pa.concat_tables(tables) for name, tables in parts.items()}


def tagged(tables: Bundle, start: int) -> Bundle:
    """Say which segment each row speaks of, so that its rows can be replaced."""
    tag = pa.scalar(start, pa.int64())
    return {name: table.append_column("segment", pa.repeat(tag, len(table))) for name, table in tables.items()}


def section(statistics: Bundle, prefix: str) -> Bundle:
    """The `digest` or `activity` tables of a topic's statistics."""
    return {name.partition("/")[2]: table for name, table in statistics.items() if name.startswith(f"{prefix}/")}


def _findings(
    job: TopicJob, models: Models, corpus_file: str, files: dict[ModelName, str], texts: list[Text]
) -> dict[str, pa.Array]:
    shard, keys = load_corpus(job.blobs, corpus_file), np.concatenate([text.articles["key"] for text in texts])
    corpus, tokens, sentences = shard.take(np.isin(shard.document_keys, keys))
    settled = {}
    for kind, file in files.items():
        assigned = load_assignments(job.blobs, file)
        own = Assignments(assigned.tokens[tokens], assigned.sentences[sentences])
        settled[kind] = api.settle(getattr(models, kind), corpus, own)
    return findings(models, corpus, settled)


def _statistics(job: TopicJob, draft: Draft, text: Text, lexicon: Lexicon, models: Models | None) -> Bundle:
    languages = pc.value_counts(text.articles["language"])
    tables = {
        "languages": pa.table({"language": languages.field("values"), "articles": languages.field("counts")}),
        "sizes": pa.table({"tokens": [draft.tokens]}),
    }
    if "timelines" in job.tables:
        tables |= {
            f"digest/{name}": table for name, table in day_statistics(text, lexicon.keyword_terms)._asdict().items()
        }
    if "aspects" in job.tables and models:
        tables |= {f"activity/{name}": table for name, table in aspect_statistics(text, models)._asdict().items()}
    return tagged(tables, draft.start)
