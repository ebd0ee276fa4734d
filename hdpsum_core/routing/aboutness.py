"""Whether an article is about its topic, or only mentions it (docs/quality.md, "Aboutness").

The verdict rests on the article and the keywords alone. So no other article can change it, whenever that arrives.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit

from hdpsum_core.routing.keyword_uses import KeywordUses, find_uses, letter_cases, patterns_of, short_forms
from hdpsum_core.summarize.tokens import Tokens, tokens_of
from hdpsum_core.text.schema import Text

KeywordGroups = Sequence[Sequence[str]]  # a group for each condition of a query, holding its alternatives

COLUMNS = "aboutness", "about"
ABOUT = 0.5  # the aboutness from which an article is about its topic
# A logistic regression on model-labelled articles.
BIAS = 2.85
WEIGHTS = {"depth_of_names": -0.54, "depth_of_last_condition": -0.7, "density": 5.9}
DEPTH_PADDING = 10  # words, so that the first few differ little
DENSITY_PADDING = 5  # sentences, so that one mention in a brief is not dense
LEAST_ABSENCE = 100  # words: how deep a keyword counts as lying in a brief that lacks it


class _Condition(NamedTuple):
    """How the articles meet one group of keywords. Every field has shape (articles,)."""

    depth: np.ndarray  # the logarithm of the words before the first use. A use in the title has none
    density: np.ndarray  # the root of the share of sentences that have a use
    is_name: np.ndarray  # whether no use is in lower case


def with_aboutness(text: Text, groups: KeywordGroups, *, curated: bool) -> Text:
    """Give the articles the columns `aboutness` and `about`. In a `curated` topic every article is about it."""
    chances = aboutness(text, groups)
    articles = text.articles.drop_columns([name for name in COLUMNS if name in text.articles.column_names])
    articles = articles.append_column("aboutness", pa.array(chances, pa.float32()))
    articles = articles.append_column("about", pa.array(curated | (chances >= ABOUT)))
    return text._replace(articles=articles)


def aboutness(text: Text, groups: KeywordGroups) -> np.ndarray:
    """Each article's chance, from 0 to 1, of being about what the keywords name. With no keyword, 1."""
    chances = np.ones(len(text.articles))
    if not any(groups):
        return chances
    languages = text.articles["language"].to_numpy()
    for language in set(languages):
        articles = text.articles.filter(languages == language)
        sentences = text.sentences.filter(pc.is_in(text.sentences["key"], articles["key"]))
        features = aboutness_features(Text(articles, sentences, text.words), groups)
        chances[languages == language] = expit(BIAS + sum(WEIGHTS[name] * features[name] for name in WEIGHTS))
    return chances


def aboutness_features(text: Text, groups: KeywordGroups) -> dict[str, np.ndarray]:
    """What WEIGHTS weighs, each of shape (articles,), for articles that are all in one language."""
    articles = _Articles(text)
    conditions = [articles.meet(group) for group in groups if group]
    depths, densities, are_names = map(np.array, zip(*conditions, strict=True))  # (groups, articles)
    # In `ireland AND bailout`, many bailouts are in the news, and "Ireland" tells more. With no name, all count.
    are_names |= ~are_names.any(axis=0)
    return {
        "depth_of_names": np.average(depths, axis=0, weights=are_names),
        "depth_of_last_condition": depths.max(axis=0),
        "density": densities.mean(axis=0),
    }


class _Articles:
    """The tokens of a text's sentences and titles, by article."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._count = len(text.articles)
        self._body = tokens_of(text.sentences)
        self._titles = tokens_of(pa.table({"terms": text.articles["title_terms"]}))
        self._article_of_sentence = pc.index_in(text.sentences["key"], text.articles["key"]).to_numpy()
        self._sentences = np.bincount(self._article_of_sentence, minlength=self._count)
        self._words = np.bincount(self._article_of_sentence[self._body.rows], minlength=self._count)

    def meet(self, keywords: Sequence[str]) -> _Condition:
        """How early and how often each article uses any of these keywords, in full or in short."""
        sentences = self._text.sentences["text"]
        patterns = patterns_of(keywords, self._text)
        in_full = find_uses(self._body, patterns)
        is_common = ~letter_cases(in_full, self._body, sentences).is_name
        common_uses = np.bincount(self._article_of_sentence[in_full.rows], is_common, self._count)

        in_short = self._short_uses(keywords, self._body, sentences)
        rows = np.append(in_full.rows, in_short.rows)
        starts = np.append(in_full.starts, in_short.starts)
        using = np.bincount(self._article_of_sentence[np.unique(rows)], minlength=self._count)

        articles = self._article_of_sentence[rows]
        article_starts = np.cumsum(self._words) - self._words
        words_before = np.maximum(self._words, LEAST_ABSENCE)
        np.minimum.at(words_before, articles, starts - article_starts[articles])
        words_before[find_uses(self._titles, patterns).rows] = 0
        words_before[self._short_uses(keywords, self._titles, self._text.articles["title"]).rows] = 0
        return _Condition(
            depth=np.log(DEPTH_PADDING + words_before),
            density=np.sqrt(using / (self._sentences + DENSITY_PADDING)),
            is_name=common_uses == 0,
        )

    def _short_uses(self, keywords: Sequence[str], tokens: Tokens, texts: pa.ChunkedArray) -> KeywordUses:
        """Short forms that stand as a name of their own: "the Whale trades", but not "Ford Motor"."""
        uses = find_uses(tokens, patterns_of(short_forms(keywords), self._text))
        cases = letter_cases(uses, tokens, texts)
        is_content = tokens.terms[uses.ends] > 0
        return KeywordUses(*(field[is_content & cases.is_name & ~cases.beside_name] for field in uses))
