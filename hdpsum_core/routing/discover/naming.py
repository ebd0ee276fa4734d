"""Names for stories, from a sample of their headlines, and whether another topic already covers them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending
from hdpsum_core.articles.chunks import Fate, has_fate
from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.discover.bags import NO_TERM, languages_by_stop_words, openings_of, word_term
from hdpsum_core.routing.discover.state import NEUTRAL_ID
from hdpsum_core.routing.discover.titles import title_of
from hdpsum_core.routing.discover.vectors import Vectors
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.text.clean.markup import plain_lines
from hdpsum_core.text.languages import SUPPORTED
from hdpsum_core.text.words import fold, split_words, words_in

ID_WORDS = 4
HEADLINE_CHARACTERS = 200
HEADLINES = pa.schema(
    [("story", pa.int32()), ("key", pa.int64()), ("headline", pa.string()), ("topics", pa.list_(pa.string()))]
)


class Sought(NamedTuple):
    """The articles to look for in the store."""

    moved: np.ndarray  # the keys of those whose story has changed
    sampled: np.ndarray  # and of those from which a story is to be named
    stories: np.ndarray  # the story of each sampled one


class Sighting(NamedTuple):
    """What one chunk has of them."""

    has_moved: bool
    headlines: str | None  # a blob of HEADLINES
    column_topics: set[str]  # which no story may be named after


class Name(NamedTuple):
    """What a story's headlines say of it."""

    title: str | None
    id_words: list[str]
    is_covered: bool  # one other topic has most of its articles


@dataclass(frozen=True)
class Searcher:
    """Looks through the article store for what is `sought`, which is a blob."""

    revision: Revision
    sought: str
    queries: Mapping[str, str]
    has_column_topics: bool
    language: str

    def search(self, chunk: int) -> Sighting:
        """A chunk's texts are opened only if it has a sampled article."""
        blobs = self.revision.blobs
        sought = blobs.get(self.sought, Sought)
        heads = self.revision.heads(chunk)
        has_moved = bool(np.isin(heads["key"].to_numpy(), sought.moved).any())
        places = pc.index_in(heads["key"], pa.array(sought.sampled))
        is_sampled = places.is_valid().to_numpy() & has_fate(heads, Fate.CURRENT)
        column_topics = set(pc.list_flatten(heads["named_topics"]).unique().to_pylist())
        if not is_sampled.any():
            return Sighting(has_moved, None, column_topics)

        heads, texts = heads.filter(is_sampled), self.revision.texts(chunk).filter(is_sampled)
        topics: list[list[str]] = [
            named if self.has_column_topics else [] for named in heads["named_topics"].to_pylist()
        ]
        if self.queries:
            for match in TopicMatcher(parse_topics(self.queries), self.language).match(texts).to_pylist():
                topics[match["row"]].append(match["topic"])
        stories = sought.stories[places.filter(is_sampled).to_numpy()]
        rows = pa.table([stories, heads["key"], _headlines_of(texts), topics], schema=HEADLINES)
        return Sighting(has_moved, blobs.put_rows(rows), column_topics)


def name_stories(
    blobs: BlobStore, headlines: Sequence[str], stories: np.ndarray, sums: Vectors, language: str
) -> list[Name]:
    """A name for each of some stories, in ascending order, from the blobs of HEADLINES."""
    own = (rows.filter(np.isin(rows["story"], stories)) for rows in map(blobs.get_rows, headlines))
    rows = ascending(pa.concat_tables([HEADLINES.empty_table(), *own]), "story", "key")
    starts = np.searchsorted(rows["story"].to_numpy(), [*stories, stories[-1] + 1]).tolist()
    names = []
    for number, (terms, weights) in enumerate(zip(sums.terms.tolist(), sums.weights.tolist(), strict=True)):
        sample = rows[starts[number] : starts[number + 1]]
        names.append(_name(sample, dict(zip(terms, weights, strict=True)), language))
    return names


def free_id(words: Sequence[str], year: int, is_taken: Callable[[str], bool]) -> str:
    """An id of these words. If that is taken, it gets the story's year, and then a number."""
    stem = "-".join(words) or NEUTRAL_ID
    if words and not is_taken(stem):
        return stem
    numbered = (f"{stem}-{year}" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(name for name in numbered if not is_taken(name))


def _headlines_of(texts: pa.Table) -> list[str]:
    """An article with no title is headed by its first sentence."""
    titles = [" ".join(plain_lines(title or "")).strip() for title in texts["title"].to_pylist()]
    untitled = [row for row, title in enumerate(titles) if not title]
    for row, opening in zip(
        untitled, openings_of(texts["text"].take(np.array(untitled, int))).to_pylist(), strict=True
    ):
        titles[row] = " ".join(plain_lines(opening)).strip().partition(". ")[0]
    return [title if len(title) <= HEADLINE_CHARACTERS else _whole_words(title) for title in titles]


def _whole_words(title: str) -> str:
    return title[:HEADLINE_CHARACTERS].rsplit(" ", 1)[0]


def _name(sample: pa.Table, weights: dict[int, float], language: str) -> Name:
    headlines = sample["headline"].to_pylist()
    if language == "auto":
        words = split_words(sample["headline"])
        language = SUPPORTED[languages_by_stop_words(words, np.zeros(len(words.ids), np.int64))[0]]
    title = title_of(headlines, weights, language)
    in_topics = Counter(topic for topics in sample["topics"].to_pylist() for topic in set(topics))
    is_covered = 2 * max(in_topics.values(), default=0) > len(sample)
    return Name(title or None, _id_words(title, headlines, weights, language), is_covered)


def _id_words(title: str, headlines: list[str], weights: dict[int, float], language: str) -> list[str]:
    """As many of the title's phrases as fit. An id lasts, so it takes no word that only one article has."""
    uses = Counter(word for headline in headlines for word in set(map(fold, words_in(headline))))
    chosen: dict[str, int] = {}  # each word, with its term
    for phrase in re.split("[,:] ", title):
        terms = {fold(word): word_term(word, language) for word in words_in(phrase)}
        shared = {word: term for word, term in terms.items() if term != NO_TERM and uses[word] > 1 and word.isalnum()}
        if len(chosen) > 1 and len(chosen | shared) > ID_WORDS:
            break
        chosen |= shared
    strongest = sorted(chosen, key=lambda word: -weights.get(chosen[word], 0))[:ID_WORDS]
    return [word for word in chosen if word in strongest]
