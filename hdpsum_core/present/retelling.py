"""Whether one story of a digest would tell an event that another has told."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from datetime import date
from itertools import chain
from typing import NamedTuple

from hdpsum_core.present.topic_view import Row

# Two sentences tell one event if Dice's coefficient over their words reaches PARAPHRASE and the second has no new name
# or figure; or if it reaches RELATED, and each one's article is about both topics.
PARAPHRASE = 0.5
RELATED = 0.25
DAYS_APART = 1  # or less

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_SHORTEST_WORD = 4  # a shorter one counts only if it is a name or a figure, which spares us a list of stop words
_STEM_LETTERS = 5
# A word leads to this many sentences at most, and the closest few are compared, so the time stays linear.
_SENTENCES_PER_WORD = 50
_COMPARED = 5


class _Told(NamedTuple):
    sentence: Row
    words: set[str]


class ToldEvents:
    """The sentences that a digest has told so far. `about` holds each topic's ids of the articles about it."""

    def __init__(self, about: Mapping[str, Set[str]]) -> None:
        self._about = about
        self._told: list[_Told] = []
        self._told_with_word: defaultdict[str, list[int]] = defaultdict(list)
        self._words_of_topic: defaultdict[str, set[str]] = defaultdict(set)
        self._teller_of_article: dict[tuple[str, date, str | None], str] = {}
        self._teller_of_text: dict[str, str] = {}

    def add(self, sentence: Row) -> None:
        """Remember a row of `updates` as told."""
        topic = sentence["topic"]
        words = _words(sentence["text"])
        for word in words:
            if len(self._told_with_word[word]) < _SENTENCES_PER_WORD:
                self._told_with_word[word].append(len(self._told))
        self._told.append(_Told(sentence, words))
        self._words_of_topic[topic] |= words | _words(sentence["title"] or "")
        self._teller_of_article.setdefault(article_of(sentence), topic)
        self._teller_of_text.setdefault(sentence["text"], topic)

    def teller(self, sentence: Row) -> str | None:
        """The topic that has quoted this sentence or its article, or has told its event in other words."""
        if teller := self._teller_of_text.get(sentence["text"]) or self._teller_of_article.get(article_of(sentence)):
            return teller
        words = _words(sentence["text"])
        shared_words = Counter(chain.from_iterable(self._told_with_word.get(word, ()) for word in sorted(words)))
        for index, _ in shared_words.most_common(_COMPARED):
            if self._is_same_event(sentence, words, self._told[index]):
                return self._told[index].sentence["topic"]
        return None

    def _is_same_event(self, sentence: Row, words: set[str], told: _Told) -> bool:
        other = told.sentence
        if abs((sentence["published"] - other["published"]).days) > DAYS_APART:
            return False
        likeness = _dice(words, told.words)
        if (
            likeness >= RELATED
            and self._is_about(sentence, other["topic"])
            and self._is_about(other, sentence["topic"])
        ):
            return True
        return likeness >= PARAPHRASE and _names(sentence["text"]) <= self._words_of_topic[other["topic"]]

    def _is_about(self, sentence: Row, topic: str) -> bool:
        return sentence["article_id"] in self._about.get(topic, ())


def article_of(sentence: Row) -> tuple[str, date, str | None]:
    """What tells a sentence's article from others. An id alone does not, as two files may use the same ids."""
    return sentence["article_id"], sentence["published"], sentence["title"]


def likeness_of(sentence: Row, other: Row) -> float:
    """How much of their wording two sentences share, from 0 to 1."""
    return _dice(_words(sentence["text"]), _words(other["text"]))


def _dice(words: set[str], other_words: set[str]) -> float:
    size = len(words) + len(other_words)
    return 2 * len(words & other_words) / size if size else 1.0


def _words(text: str) -> set[str]:
    return _names(text) | {_stem(word) for word in _WORD.findall(text) if len(word) >= _SHORTEST_WORD}


def _names(text: str) -> set[str]:
    """The figures and capitalized words, but for a short opening word such as "The"."""
    words = _WORD.findall(text)
    if words and words[0].istitle() and len(words[0]) < _SHORTEST_WORD:
        words = words[1:]
    return {_stem(word) for word in words if not word.islower()}


def _stem(word: str) -> str:
    """Only a plain word is cut: names and figures that start alike are still different."""
    return word[:_STEM_LETTERS] if word.islower() else word.casefold()
