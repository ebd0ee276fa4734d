"""Which articles belong to which topics."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from itertools import pairwise
from operator import and_, or_

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.routing.query import And, Node, Not, Or, Phrase, Query, phrases
from hdpsum_core.routing.word_index import WordIndex
from hdpsum_core.text.clean.markup import visible_text
from hdpsum_core.text.languages import detect_language

MATCHES = pa.schema([("row", pa.int64()), ("topic", pa.string())])
_BATCH_BYTES = 24 << 20
_BATCH_ARTICLES = 50_000


class TopicMatcher:
    """Matches titles and visible text, by the stems of `language`, or with "auto" of each article's own."""

    def __init__(self, queries: Mapping[str, Query], language: str) -> None:
        self._names = sorted(queries)
        self._trees = [queries[name].tree for name in self._names]
        self._words = {word for tree in self._trees for phrase, _ in phrases(tree) for word in phrase.words}
        self._language = language

    def match(self, articles: pa.Table) -> pa.Table:
        """A row for each article (by its index) and topic that match, sorted by both."""
        rows, topics = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for language, indices, passages in self._batches(articles):
            for topic, matched in enumerate(self._match_batch(passages, language)):
                rows.append(indices[matched])
                topics.append(np.full(len(rows[-1]), topic))
        row, topic_of = np.concatenate(rows), np.concatenate(topics)
        order = np.lexsort((topic_of, row))
        return pa.table([row[order], pa.array(self._names, pa.string()).take(topic_of[order])], schema=MATCHES)

    def _batches(self, articles: pa.Table) -> Iterator[tuple[str, np.ndarray, pa.Array]]:
        """Articles of one language, each as two passages, so that no phrase runs from a title into a body."""
        for start, stop in _ranges(articles["text"]):
            indices: dict[str, list[int]] = defaultdict(list)
            passages: dict[str, list[str]] = defaultdict(list)
            titles, texts = (articles[name][start:stop].to_pylist() for name in ("title", "text"))
            for index, raw_title, raw_text in zip(range(start, stop), titles, texts, strict=True):
                title, text = visible_text(raw_title or ""), visible_text(raw_text or "")
                language = detect_language(text or title) if self._language == "auto" else self._language
                indices[language].append(index)
                passages[language] += (title, text)
            for language in indices:
                yield language, np.array(indices[language]), pa.array(passages[language], pa.large_string())

    def _match_batch(self, passages: pa.Array, language: str) -> Iterator[np.ndarray]:
        index = WordIndex(passages, language, self._words)

        @cache
        def holding(phrase: Phrase) -> np.ndarray:
            mask = np.zeros(len(passages) // 2, bool)
            mask[index.passages_with(phrase) // 2] = True
            return mask

        return (_evaluate(tree, holding) for tree in self._trees)


def _ranges(texts: pa.ChunkedArray) -> Iterator[tuple[int, int]]:
    sizes = pc.binary_length(texts).fill_null(0).to_numpy().astype(np.int64) + _BATCH_BYTES // _BATCH_ARTICLES
    starts = np.flatnonzero(np.diff((np.cumsum(sizes) - sizes) // _BATCH_BYTES, prepend=-1))
    return pairwise([*starts.tolist(), len(texts)])


def _evaluate(node: Node, holding: Callable[[Phrase], np.ndarray]) -> np.ndarray:
    match node:
        case Phrase():
            return holding(node)
        case Not(operand):
            return ~_evaluate(operand, holding)
        case And(operands) | Or(operands):
            return reduce(and_ if isinstance(node, And) else or_, (_evaluate(part, holding) for part in operands))
