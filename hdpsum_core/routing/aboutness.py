"""Whether an article is about its topic, or only mentions it (docs/quality.md, "Aboutness").

The verdict rests on the article and the keywords alone. So no other article can change it, whenever that arrives.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import logistic
from hdpsum_core.routing.keyword_uses import KeywordUses, find_uses, letter_cases, patterns_of, short_forms
from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.text.schema import Text

KeywordGroups = Sequence[Sequence[str]]  # a group for each condition of a query, holding its alternatives

# A logistic regression on model-labelled articles.
BIAS = 3.42
NAME_DEPTH_WEIGHT = -0.72
CONDITIONS_DEPTH_WEIGHT = -0.64
DENSITY_WEIGHT = 3.94
ABOUT = 0.35  # the aboutness from which an article is about its topic. Lost news costs more than an aside

CONDITIONS_COUNTED = 2  # a third only narrows the query: few articles open with all of `greece AND bailout AND athens`
DEPTH_PADDING = 10  # words, so that the first few differ little
DENSITY_PADDING = 5  # sentences, so that one mention in a brief is not dense
LEAST_ABSENCE = 100  # words: how deep a keyword counts as lying in a brief that lacks it


class Aboutness(NamedTuple):
    """How close a text is to what some keywords name. The subject is the first condition that is a name."""

    articles: np.ndarray  # (articles,) the chance that it is about that
    sentences: np.ndarray  # (sentences,) the share that it meets of CONDITIONS_COUNTED conditions
    subject_in_title: np.ndarray  # (articles,) whether its title names the subject, in full or in short
    names_subject: np.ndarray  # (sentences,) whether it does


class _Condition(NamedTuple):
    """How a text meets one group of keywords."""

    depth: np.ndarray  # (articles,) the logarithm of the words before the first use. A use in the title has none
    density: np.ndarray  # (articles,) the root of the share of sentences that have a use
    is_name: np.ndarray  # (articles,) whether no use is in lower case
    is_in_title: np.ndarray  # (articles,)
    is_met: np.ndarray  # (sentences,)


def with_aboutness(text: Text, groups: KeywordGroups, *, curated: bool) -> Text:
    """Add the fields of `Aboutness` as columns, and the verdict `about`.

    In a `curated` topic every article is about it, and the other columns are only evidence for the timeline.
    """
    found = aboutness(text, groups)
    articles = _with_columns(
        text.articles,
        aboutness=found.articles.astype(np.float32),
        about=curated | (found.articles >= ABOUT),
        subject_in_title=found.subject_in_title,
    )
    sentences = _with_columns(
        text.sentences, conditions_met=found.sentences.astype(np.float32), names_subject=found.names_subject
    )
    return Text(articles, sentences, text.words)


def _with_columns(table: pa.Table, **columns: np.ndarray) -> pa.Table:
    table = table.select([name for name in table.column_names if name not in columns])
    for name, values in columns.items():
        table = table.append_column(name, pa.array(values))
    return table


def aboutness(text: Text, groups: KeywordGroups) -> Aboutness:
    """Judge each article and sentence in its own language. With no keyword, all are about it."""
    sizes = len(text.articles), len(text.sentences)
    found = Aboutness(*(np.ones(size) for size in sizes), *(np.zeros(size, bool) for size in sizes))
    if not any(groups):
        return found
    languages = text.articles["language"].to_numpy()
    for language in set(languages):
        articles = languages == language
        sentences = np.isin(text.sentences["key"].to_numpy(), text.articles["key"].to_numpy()[articles])
        reader = _Reader(Text(text.articles.filter(articles), text.sentences.filter(sentences), text.words))
        conditions = [reader.meet(group) for group in groups if group]
        own = _weigh(conditions, reader.article_of_sentence)
        found.articles[articles] = own.articles
        found.sentences[sentences] = own.sentences
        found.subject_in_title[articles] = own.subject_in_title
        found.names_subject[sentences] = own.names_subject
    return found


def _weigh(conditions: list[_Condition], article_of_sentence: np.ndarray) -> Aboutness:
    # These have a row for each condition.
    depths, densities, are_names, are_in_title, are_met = map(np.array, zip(*conditions, strict=True))
    counted = min(len(conditions), CONDITIONS_COUNTED)
    # In `ireland AND bailout`, many bailouts are in the news, and "Ireland" tells more. Of several names, the query's
    # first is its subject. With none, any condition will do.
    is_first_name = are_names & (np.cumsum(are_names, axis=0) == 1)
    is_subject = is_first_name | ~are_names.any(axis=0)
    log_odds = BIAS + NAME_DEPTH_WEIGHT * np.where(is_subject, depths, np.inf).min(axis=0)
    log_odds += CONDITIONS_DEPTH_WEIGHT * np.sort(depths, axis=0)[counted - 1]
    log_odds += DENSITY_WEIGHT * np.sort(densities, axis=0)[-counted:].mean(axis=0)
    return Aboutness(
        articles=logistic(log_odds),
        sentences=np.minimum(are_met.sum(axis=0) / counted, 1),
        subject_in_title=(is_subject & are_in_title).any(axis=0),
        names_subject=(is_subject[:, article_of_sentence] & are_met).any(axis=0),
    )


class _Reader:
    """Finds keywords in the sentences and titles of articles that are all in one language."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._count = len(text.articles)
        self._body = tokens_of(text.sentences)
        self._titles = tokens_of(pa.table({"terms": text.articles["title_terms"]}))
        self.article_of_sentence = pc.index_in(text.sentences["key"], text.articles["key"]).to_numpy()
        self._sentences = np.bincount(self.article_of_sentence, minlength=self._count)
        self._words = np.bincount(self.article_of_sentence[self._body.rows], minlength=self._count)

    def meet(self, keywords: Sequence[str]) -> _Condition:
        """How early and how often each article uses any of these keywords, in full or in short."""
        sentences = self._text.sentences["text"]
        in_full = find_uses(self._body, patterns_of(keywords, self._text))
        is_common = ~letter_cases(in_full, self._body, sentences).is_name
        is_name = np.bincount(self.article_of_sentence[in_full.rows], is_common, self._count) == 0

        sure, possible = self._uses(keywords, self._body, sentences)
        sure_in_title, possible_in_title = self._uses(keywords, self._titles, self._text.articles["title"])
        strictly = self._depth_and_density(sure, sure_in_title)
        loosely = self._depth_and_density(possible, possible_in_title)
        # One word of a common phrase counts half, as "the crisis" for "financial crisis".
        depth, density = np.where(is_name, strictly, (strictly + loosely) / 2)
        is_in_title = np.bincount(sure_in_title.rows, minlength=self._count) > 0
        is_met = np.bincount(sure.rows, minlength=len(sentences)) > 0
        return _Condition(depth, density, is_name, is_in_title, is_met)

    def _uses(self, keywords: Sequence[str], tokens: Tokens, texts: pa.ChunkedArray) -> tuple[KeywordUses, KeywordUses]:
        """The sure uses, and all possible ones. A short form is sure as a name of its own: not in "Ford Motor"."""
        in_full = find_uses(tokens, patterns_of(keywords, self._text))
        in_short = find_uses(tokens, patterns_of(short_forms(keywords), self._text))
        in_short = in_short.where(tokens.terms[in_short.ends] > 0)
        cases = letter_cases(in_short, tokens, texts)
        return in_full.joined(in_short.where(cases.is_name & ~cases.beside_name)), in_full.joined(in_short)

    def _depth_and_density(self, in_body: KeywordUses, in_title: KeywordUses) -> np.ndarray:
        """Those two fields of `_Condition`, in an array of (2, articles)."""
        articles = self.article_of_sentence[in_body.rows]
        article_starts = np.cumsum(self._words) - self._words
        words_before = np.maximum(self._words, LEAST_ABSENCE)
        np.minimum.at(words_before, articles, in_body.starts - article_starts[articles])
        words_before[in_title.rows] = 0
        using = np.bincount(self.article_of_sentence[np.unique(in_body.rows)], minlength=self._count)
        return np.array([np.log(DEPTH_PADDING + words_before), np.sqrt(using / (self._sentences + DENSITY_PADDING))])
