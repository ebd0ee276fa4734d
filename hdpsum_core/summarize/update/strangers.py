"""Keeps "Rosengren said" out of an update that has not told the reader who Rosengren is."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import pyarrow.compute as pc
import regex

from hdpsum_core.text.schema import Text
from hdpsum_core.text.terms import term

_NAME = r"\p{Lu}[\p{L}-]*\p{Ll}"
_NAMES_IN_A_ROW = regex.compile(rf"\b{_NAME}(?: (?:\p{{Lu}}\. )?{_NAME})*")
_ENDS_ON_FIRST_NAME = regex.compile(rf"(?r)\b(?P<first>{_NAME}) (?:\p{{Lu}}\. |(?:van|von|de|bin) |[ae]l-)?$")


class Strangers:
    """Finds the people whom a sentence calls by surname alone, because its article gave their full name earlier.

    Few sentences come close to being chosen, so each is read only when it is asked about.
    """

    def __init__(self, text: Text, articles: np.ndarray, keywords: np.ndarray) -> None:
        """`articles` has each sentence's article, numbered in order. `keywords` holds terms."""
        self._texts = text.sentences["text"]
        self._articles = articles
        article_rows = pc.index_in(text.sentences["key"], text.articles["key"])
        self._languages = text.articles["language"].take(article_rows)
        self._keywords = set(keywords.tolist())
        self._surnames: dict[int, list[str]] = {}  # by row
        self._article_texts: dict[int, tuple[str, list[int]]] = {}  # by first row, with where each sentence starts

    def are_introduced(self, row: int, earlier_rows: Sequence[int]) -> bool:
        """Whether a reader of the earlier rows has met everyone whom this row calls by surname alone."""
        if row not in self._surnames:
            self._surnames[row] = self._find_surnames(row)
        already_read = " ".join(self._texts[earlier].as_py() for earlier in earlier_rows)
        return all(surname in already_read for surname in self._surnames[row])

    def _find_surnames(self, row: int) -> list[str]:
        language = self._languages[row].as_py()
        article, start = self._place_in_article(row)
        names = _lone_names(self._texts[row].as_py(), language)
        # The reader knows whom the story is named after.
        others = [name for name in names if term(name, language) not in self._keywords]
        return [name for name in others if _was_given_in_full(name, article, start, language)]

    def _place_in_article(self, row: int) -> tuple[str, int]:
        """The text of a row's article, and where in it the row starts."""
        first_row, stop = np.searchsorted(self._articles, [self._articles[row], self._articles[row] + 1]).tolist()
        if first_row not in self._article_texts:
            sentences = [f"{sentence} " for sentence in self._texts[first_row:stop].to_pylist()]
            self._article_texts[first_row] = "".join(sentences), list(accumulate(map(len, sentences), initial=0))
        article, starts = self._article_texts[first_row]
        return article, starts[row - first_row]


def _lone_names(sentence: str, language: str) -> list[str]:
    """The words with a capital that have no other such word beside them. "But" and "The" do not count."""
    names = []
    for in_a_row in _NAMES_IN_A_ROW.findall(sentence):
        words = [word for word in in_a_row.split() if term(word, language) > 0]
        if len(words) == 1:
            names += words
    return names


def _was_given_in_full(name: str, article: str, before: int, language: str) -> bool:
    """Whether the article has this name before a place in its text, and first has it after a first name."""
    first_use = article.find(name, 0, before)
    if first_use < 0:
        return False
    first_name = _ENDS_ON_FIRST_NAME.match(article, 0, first_use)
    return first_name is not None and term(first_name["first"], language) > 0
