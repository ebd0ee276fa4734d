"""Step 6: save some of a shard's segments, choose their epochs' updates, and reduce each to its statistics."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import concat_or_empty
from hdpsum_core.edits.sentences import with_bans
from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments, Corpus
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.store.saved_topic import Segment, StateBlobs
from hdpsum_core.store.tables import UPDATES, conform
from hdpsum_core.summarize.aspects.statistics import aspect_statistics
from hdpsum_core.summarize.cues import with_cues
from hdpsum_core.summarize.model_columns import ModelName, Models, findings, with_columns
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.importance import coverage_of
from hdpsum_core.summarize.update.select import select_updates
from hdpsum_core.summarize.update.story_sentences import story_sentences
from hdpsum_core.text.flags.boilerplate import mark_boilerplate
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.articles_table import article_findings
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import ConceptHistory, Statistics, Vocabulary, concat_statistics, of_segment
from hdpsum_core.topic.steps.step2_analyze import AnalyzedSegment
from hdpsum_core.topic.steps.step5_sample import load_models


class SampledShard(NamedTuple):
    """The blobs of a shard's `Corpus`, and of each model's last `Assignments` to it."""

    corpus: str
    assignments: dict[ModelName, str]


class SummarizedSegments(NamedTuple):
    """Saved segments, with the blobs of their `Statistics` and of their rows of `updates`."""

    segments: list[Segment]
    statistics: str
    updates: str


def summarize_segments(
    job: TopicJob, state: StateBlobs, analyzed: list[AnalyzedSegment], shard: SampledShard | None
) -> SummarizedSegments:
    """`state` is the topic's once sampling is over, and `shard` the one that holds these segments."""
    assert state.vocabulary and state.concepts
    vocabulary = job.blobs.get(state.vocabulary, Vocabulary)
    history = job.blobs.get(state.concepts, ConceptHistory).first_seen
    models = load_models(job, vocabulary.terms, state)
    texts = [job.blobs.get(segment.text, Text) for segment in analyzed if segment.text]
    if models and shard:
        texts = _with_findings(job, models, shard, texts)
    elif job.settings.aspects and job.has_one_article:  # nothing came before it
        texts = [with_columns(text, {"novelty": pa.array(np.ones(len(text.sentences), np.float32))}) for text in texts]

    segments = []
    statistics = []
    updates = []
    for segment, text in zip(analyzed, texts, strict=True):
        # Other segments may have shown more of its sentences to be boilerplate.
        if len(vocabulary.boilerplate):
            text, _ = mark_boilerplate(text, vocabulary.boilerplate)
        # Derived keywords were not yet known in step 2. Those of a lone article say nothing of it.
        if not job.keyword_groups and not job.has_one_article:
            text = with_aboutness(text, [vocabulary.subject.tolist()], curated=True)
        text, named = with_bans(text, job.edits)
        segments.append(Segment(start=segment.start, words=segment.words, blob=job.blobs.put(text)))
        text = with_cues(text)
        statistics.append(of_segment(_statistics(job, text, vocabulary, models, named), segment.start))
        epochs_due = np.array(segment.epochs_due, np.int32)
        if "updates" in job.tables and len(epochs_due):
            news = text if job.is_curated else story_sentences(text, vocabulary.keyword_terms)
            chosen = select_updates(news, history, epochs_due, job.settings, models, vocabulary.keyword_terms)
            updates.append(conform(chosen, UPDATES, topic=job.name))
    return SummarizedSegments(
        segments, job.blobs.put(concat_statistics(statistics)), job.blobs.put_rows(concat_or_empty(updates, UPDATES))
    )


def _with_findings(job: TopicJob, models: Models, shard: SampledShard, texts: list[Text]) -> list[Text]:
    """Give each sentence its assignments, its sub-story and its novelty."""
    whole = job.blobs.get(shard.corpus, Corpus)
    keys = np.concatenate([text.articles["key"] for text in texts])
    corpus, own_tokens, own_sentences = whole.take(np.isin(whole.document_keys, keys))
    settled = {}
    for name, blob in shard.assignments.items():
        assigned = job.blobs.get(blob, Assignments)
        own = Assignments(assigned.tokens[own_tokens], assigned.sentences[own_sentences])
        settled[name] = api.settle(getattr(models, name), corpus, own)
    columns = findings(models, corpus, settled)

    modelled = []
    offset = 0
    for text in texts:
        in_corpus = np.isin(text.sentences["key"].to_numpy(), corpus.document_keys)
        rows = pa.array(offset + np.cumsum(in_corpus) - 1, mask=~in_corpus)
        modelled.append(with_columns(text, {name: column.take(rows) for name, column in columns.items()}))
        offset += in_corpus.sum()
    return modelled


def _statistics(
    job: TopicJob, text: Text, vocabulary: Vocabulary, models: Models | None, named: pa.Table | None
) -> Statistics:
    languages = pc.value_counts(text.articles["language"])
    return Statistics(
        languages=pa.table({"language": languages.field("values"), "articles": languages.field("counts")}),
        sizes=pa.table({"tokens": [len(tokens_of(text.sentences).content().terms)]}),
        days=day_statistics(text, vocabulary.keyword_terms) if "timelines" in job.tables else None,
        aspects=aspect_statistics(text, models) if "aspects" in job.tables and models else None,
        coverage=coverage_of(text, curated=job.is_curated) if "updates" in job.tables else None,
        articles=article_findings(text),
        named=named,
    )
