"""Step 2: analyze the new text of one segment, and join it to what the segment held."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import rows_where
from hdpsum_core.articles.sort_keys import sort_keys_of
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.about import about_articles
from hdpsum_core.summarize.keywords import keyword_counts
from hdpsum_core.summarize.model_columns import unmodelled
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import first_seen
from hdpsum_core.text.analysis import analyze, concat, keep_articles
from hdpsum_core.text.flags.boilerplate import mark_boilerplate
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import commonest_spellings, terms_and_spellings
from hdpsum_core.text.words import split_words
from hdpsum_core.topic.batches import load_texts
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import NO_TERMS
from hdpsum_core.topic.steps.step1_plan import SegmentContents, SegmentPlan
from hdpsum_core.topic.upgrade import with_mention_roles


class AnalyzedSegment(NamedTuple):
    """A segment before the models have seen it. The strings are blobs."""

    start: int
    words: int
    tokens: int  # the content words of the articles that are about the topic
    text: str | None  # None once every article has left
    word_use: str | None
    departed: str | None  # the `Text` of the articles that left, with their assignments
    epochs_due: list[int]  # day numbers: the epochs whose update is to be chosen from it


class WordUse(NamedTuple):
    """What the topic's vocabulary needs to know of one segment."""

    words: pa.Table  # as in `Text`
    about_words: pa.Table  # likewise, of the articles that are about the topic
    languages: np.ndarray
    boilerplate: np.ndarray  # the hashes of sentences
    first_seen: pa.Table  # of its concepts
    keyword_counts: pa.Table | None = None


def analyze_segment(job: TopicJob, derive_keywords: bool, plan: SegmentPlan) -> AnalyzedSegment:
    """Keep the saved articles that stay, set apart those that leave, and analyze the new ones."""
    contents = job.blobs.get(plan.contents, SegmentContents)
    parts = []
    departed = None
    if plan.source:
        saved = job.blobs.get(plan.source, Text)
        if job.pending.upgrade or not job.keyword_groups:
            saved = _judged(job, with_mention_roles(saved))
        stays = np.isin(saved.articles["key"].to_numpy(), contents.staying) & _is_inside(saved.articles, plan)
        leaves = _is_inside(saved.articles, plan) & ~stays
        if stays.any():
            staying = keep_articles(saved, stays)
            parts.append(_respelled(staying) if leaves.any() else staying)
        if leaves.any():
            departed = job.blobs.put(keep_articles(saved, leaves))
    if len(contents.added):
        added = analyze(_new_articles(job, contents), job.settings.language)
        parts.append(_judged(job, unmodelled(added)))
    if not parts:
        return AnalyzedSegment(plan.start, 0, 0, None, None, departed, [])

    text, boilerplate = mark_boilerplate(concat(parts), NO_TERMS)
    about = about_articles(text)
    word_use = WordUse(
        words=text.words,
        about_words=about.words,
        languages=np.unique(text.articles["language"].to_numpy()),
        boilerplate=boilerplate,
        first_seen=first_seen(about),
        keyword_counts=keyword_counts(text) if derive_keywords else None,
    )
    return AnalyzedSegment(
        plan.start,
        plan.words,
        len(tokens_of(about.sentences).content().terms),
        job.blobs.put(text),
        job.blobs.put(word_use),
        departed,
        contents.epochs_due.tolist(),
    )


def _judged(job: TopicJob, text: Text) -> Text:
    """With aboutness, which rests on each article alone. Derived keywords are not yet known, and step 6 adds them."""
    return with_aboutness(text, job.keyword_groups, curated=job.is_curated)


def _is_inside(articles: pa.Table, plan: SegmentPlan) -> np.ndarray:
    sort_keys = sort_keys_of(articles)
    return (sort_keys >= plan.start) & (sort_keys < plan.end)


def _new_articles(job: TopicJob, contents: SegmentContents) -> pa.Table:
    """The raw articles that the segment gains."""
    batches = (load_texts(job.blobs, blob) for blob in contents.batches)
    return pa.concat_tables(rows_where(texts, np.isin(texts["key"].to_numpy(), contents.added)) for texts in batches)


def _respelled(text: Text) -> Text:
    """Take each term's spelling from the articles that stay: the commonest may have been a retracted article's."""
    spellings = []
    for language in text.articles["language"].unique().to_pylist():
        own = keep_articles(text, pc.equal(text.articles["language"], language).to_numpy())
        strings = pa.chunked_array([*own.sentences["text"].chunks, *own.articles["title"].chunks], pa.string())
        spellings.append(terms_and_spellings(split_words(strings), language)[1])
    return text._replace(words=commonest_spellings(pa.concat_tables(spellings)))
