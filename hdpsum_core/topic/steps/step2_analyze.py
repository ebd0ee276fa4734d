"""Step 2: analyze the new text of one segment, and join it to what the segment held."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import first_of_each
from hdpsum_core.articles.sort_keys import sort_keys_of
from hdpsum_core.articles.versions import Status, with_status
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.summarize.about import about_articles
from hdpsum_core.summarize.keywords import keyword_counts
from hdpsum_core.summarize.model_columns import unmodelled
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import first_seen
from hdpsum_core.text.analysis import analyze, concat, keep_articles
from hdpsum_core.text.flags.boilerplate import mark_boilerplate
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.batches import load_texts
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import NO_TERMS, Versions
from hdpsum_core.topic.steps.step1_plan import SegmentPlan
from hdpsum_core.topic.upgrade import with_mention_roles


class AnalyzedSegment(NamedTuple):
    """A segment before the models have seen it. The strings are blobs."""

    start: int
    words: int
    tokens: int  # the content words of the articles that are about the topic
    text: str | None  # None once every article has left
    word_use: str | None
    departed: str | None  # the `Text` of the articles that left, with their assignments


class WordUse(NamedTuple):
    """What the topic's vocabulary needs to know of one segment."""

    words: pa.Table  # as in `Text`
    about_words: pa.Table  # likewise, of the articles that are about the topic
    languages: np.ndarray
    boilerplate: np.ndarray  # the hashes of sentences
    first_seen: pa.Table  # of its concepts
    keyword_counts: pa.Table | None = None


def analyze_segment(job: TopicJob, versions: str, derive_keywords: bool, plan: SegmentPlan) -> AnalyzedSegment:
    """Keep the saved articles that stay, set apart those that leave, and analyze the new ones."""
    log = job.blobs.get(versions, Versions).log
    wanted = log["key"].to_numpy()[_is_inside(log, plan) & with_status(log, Status.KEPT)]
    parts = []
    departed = None
    if plan.source:
        saved = with_mention_roles(job.blobs.get(plan.source, Text))
        saved_keys = saved.articles["key"].to_numpy()
        stays = np.isin(saved_keys, wanted)
        leaves = _is_inside(saved.articles, plan) & ~stays
        if stays.any():
            parts.append(keep_articles(saved, stays))
        if leaves.any():
            departed = job.blobs.put(keep_articles(saved, leaves))
        wanted = np.setdiff1d(wanted, saved_keys)
    if len(wanted):
        parts.append(unmodelled(analyze(_new_articles(job, plan, wanted), job.settings.language)))
    if not parts:
        return AnalyzedSegment(plan.start, 0, 0, None, None, departed)

    text, boilerplate = mark_boilerplate(concat(parts), NO_TERMS)
    text = with_aboutness(text, job.keyword_groups, curated=job.origin != "query")
    about = about_articles(text)
    word_use = WordUse(
        words=text.words,
        about_words=about.words,
        languages=np.unique(text.articles["language"].to_numpy()),
        boilerplate=boilerplate,
        first_seen=first_seen(about),
        keyword_counts=keyword_counts(text) if derive_keywords else None,
    )
    tokens = len(tokens_of(about.sentences).content().terms)
    return AnalyzedSegment(plan.start, plan.words, tokens, job.blobs.put(text), job.blobs.put(word_use), departed)


def _is_inside(articles: pa.Table, plan: SegmentPlan) -> np.ndarray:
    sort_keys = sort_keys_of(articles)
    return (sort_keys >= plan.start) & (sort_keys < plan.end)


def _new_articles(job: TopicJob, plan: SegmentPlan, keys: np.ndarray) -> pa.Table:
    """The raw articles with these keys, from the batches that reach into the segment."""
    found = []
    for batch in job.pending.batches:
        if batch.first_sort_key < plan.end and batch.last_sort_key >= plan.start:
            texts = load_texts(job.blobs, batch)
            found.append(texts.filter(_is_inside(texts, plan) & np.isin(texts["key"].to_numpy(), keys)))
    articles = pa.concat_tables(found).sort_by("published")  # a repeat may carry a later date
    return articles.filter(first_of_each(articles["key"].to_numpy()))
