"""Raw articles to analyzed text, and the two ways to regroup it."""

from collections.abc import Iterable
from datetime import date
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import matching
from hdpsum_core.text import schema
from hdpsum_core.text.clean.article import CleanArticle, clean_article
from hdpsum_core.text.dates.article import YEAR_HEADING, date_article
from hdpsum_core.text.dates.forms import date_forms
from hdpsum_core.text.dates.mentions import Mention
from hdpsum_core.text.flags.fallbacks import selectable_sentences
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import commonest_spellings, terms_and_spellings
from hdpsum_core.text.words import split_words

_LONGEST_DATED = 300  # words; beyond that it is a table or a list
_ARTICLE_ORDER = [("epoch", "ascending"), ("published", "ascending"), ("key", "ascending")]
_SENTENCE_ORDER = [*_ARTICLE_ORDER, ("position", "ascending")]


def analyze(articles: pa.Table, language: str) -> Text:
    """Sentences, terms, date mentions and flags. With language "auto", each article's own is detected.

    An article's result does not depend on the others in the batch.
    """
    articles = articles.sort_by(_ARTICLE_ORDER)
    raw = zip(articles["text"].to_pylist(), articles["title"].to_pylist(), strict=True)
    stories = [clean_article(text or "", title or "", language) for text, title in raw]
    rows: dict[str, list[int]] = {}
    for row, story in enumerate(stories):
        rows.setdefault(story.language, []).append(row)
    return concat(_analyze(articles.take(own), [stories[row] for row in own], code) for code, own in rows.items())


def concat(texts: Iterable[Text]) -> Text:
    """One text of them all, in order again. Extra columns are carried along, null where a part lacks them."""
    parts = list(texts)
    if not parts:
        return Text(schema.ARTICLES.empty_table(), schema.SENTENCES.empty_table(), schema.WORDS.empty_table())
    if len(parts) == 1:
        return parts[0]
    articles, sentences, words = (
        pa.concat_tables(tables, promote_options="default") for tables in zip(*parts, strict=True)
    )
    return Text(articles.sort_by(_ARTICLE_ORDER), sentences.sort_by(_SENTENCE_ORDER), commonest_spellings(words))


def keep_articles(text: Text, mask: np.ndarray | pa.Array | pa.ChunkedArray) -> Text:
    """The articles that the mask selects, with their sentences and words."""
    articles = text.articles.filter(mask)
    sentences = text.sentences.filter(pc.is_in(text.sentences["key"], articles["key"].combine_chunks()))
    used = [pc.list_flatten(column).to_numpy() for column in (sentences["terms"], articles["title_terms"])]
    terms, counts = np.unique(np.concatenate(used), return_counts=True)
    words = text.words.filter(pc.is_in(text.words["term"], pa.array(terms)))
    counts = counts[np.searchsorted(terms, words["term"].to_numpy())]
    return Text(articles, sentences, words.set_column(words.schema.get_field_index("count"), "count", pa.array(counts)))


def _analyze(articles: pa.Table, stories: list[CleanArticle], language: str) -> Text:
    texts, lengths, flags, owners = selectable_sentences(stories, language)
    titles = pa.array([story.title or None for story in stories], pa.string())
    terms, spellings = terms_and_spellings(split_words(pa.concat_arrays([texts, titles])), language)
    sources = articles.select(["key", "published", "epoch"]).take(owners)
    positions = np.arange(len(owners)) - np.searchsorted(owners, owners)
    readable = (flags & Flag.FURNITURE.value == 0) & (lengths <= _LONGEST_DATED)
    mentions = _mentions(stories, articles["published"].to_pylist(), texts, readable, owners)
    sentence_columns = [*sources.columns, positions, texts, lengths, terms[: len(texts)], mentions, flags]
    article_columns = [
        *articles.select(["key", "article_id", "published", "epoch"]).columns,
        titles,
        articles["url"],
        [language] * len(stories),
        terms[len(texts) :],
    ]
    return Text(
        pa.table(article_columns, schema=schema.ARTICLES),
        pa.table(sentence_columns, schema=schema.SENTENCES),
        commonest_spellings(spellings),
    )


def _mentions(
    stories: list[CleanArticle], days: list[date], texts: pa.Array, readable: np.ndarray, owners: np.ndarray
) -> pa.Array:
    counts = np.zeros(len(texts) + 1, np.int32)
    found: list[Mention] = []
    if stories[0].language in SUPPORTED:
        wanted = date_forms(stories[0].language).worth_reading(texts) | matching(texts, YEAR_HEADING)
        rows = np.flatnonzero(wanted & readable)
        starts = np.searchsorted(owners, np.arange(len(stories) + 1))
        bounds, sentences = np.searchsorted(rows, starts), texts.take(rows).to_pylist()
        for story, day, start, first, last in zip(stories, days, starts, bounds, bounds[1:], strict=False):
            positions = (rows[first:last] - start).tolist()
            mentions = date_article(story, dict(zip(positions, sentences[first:last], strict=True)), day)
            counts[rows[first:last] + 1] = list(map(len, mentions))
            found += chain.from_iterable(mentions)
    return pa.ListArray.from_arrays(np.cumsum(counts, dtype=np.int32), pa.array(found, schema.MENTION))
