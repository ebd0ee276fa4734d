"""What the `hybrid` update knows about an epoch's concepts and sentences."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.model_columns import NOT_NEWS
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import seen_before, word_pairs
from hdpsum_core.text.flags.flag import Flag

OWN_VOICE = 0.2  # what an article's own opening counts for, beside another's, in judging its sentences
OPENING_SENTENCES = 3
SHORT_SENTENCE, LONG_SENTENCE = 8, 60
WEAKNESSES = Flag.OPENS_DEPENDENT | Flag.OPENS_QUOTE, Flag.FIRST_PERSON | Flag.QUESTION, Flag.FORECAST


class News:
    """Whole epochs as sparse matrices of sentences by concepts and by words. Each epoch has its own columns."""

    def __init__(self, sentences: pa.Table, first_seen: pa.Table, keywords: np.ndarray) -> None:
        self.sentences = sentences
        self.length, self.position = sentences["length"].to_numpy(), sentences["position"].to_numpy()
        self.flags = sentences["flags"].to_numpy()
        self.epoch, self.article = (_runs(sentences[name].to_numpy()) for name in ("epoch", "key"))
        self.earliness = (self.flags & NOT_NEWS == 0) / (1.0 + self.position)

        tokens = tokens_of(sentences)
        content = tokens.content()
        self.words, _, word_columns = self._matrix(content.rows, content.terms & 0xFFFFFFFF)
        starts, concepts = word_pairs(tokens)
        self.concepts, examples, _ = self._matrix(tokens.rows[starts], concepts)
        self.concept_ids, starts = concepts[examples], starts[examples]
        self.concept_epochs = self.epoch[tokens.rows[starts]]
        # A concept's content words: its two, or twice its only one.
        content_before = np.cumsum(np.append(0, tokens.terms > 0))
        self.concept_words = word_columns[content_before[starts]], word_columns[content_before[starts + 2] - 1]
        self.has_keyword = self._count(content.rows[np.isin(content.terms, keywords)]) > 0

        starts, pairs = word_pairs(content)
        rows = content.rows[starts]
        old = seen_before(first_seen, pairs, day_numbers(sentences["epoch"])[rows])
        self.new_pairs = self._count(rows[~old])
        self.staleness = self._count(rows[old]) / self._count(rows).clip(1)

    @cached_property
    def centrality(self) -> np.ndarray:
        """Each sentence's tf-idf cosine to the openings of its epoch's articles."""
        rows, words = self.words.tocoo().coords
        epoch_of_word = np.zeros(self.words.shape[1], np.int64)
        epoch_of_word[words] = self.epoch[rows]
        values = np.log((np.bincount(self.epoch)[epoch_of_word] + 1) / (self.words.sum(axis=0) + 0.5))[words]
        values /= np.sqrt(self._count(rows, values**2))[rows]
        voiced = values * self.earliness[rows]
        centroid = np.bincount(words, voiced, len(epoch_of_word))
        _, cells = np.unique(self.article[rows] * len(centroid) + words, return_inverse=True)
        heard = centroid[words] - (1 - OWN_VOICE) * np.bincount(cells, voiced)[cells]
        norms = np.sqrt(np.bincount(epoch_of_word, centroid**2, self.epoch[-1] + 1)).clip(1e-9)
        return self._count(rows, values * heard) / norms[self.epoch]

    @cached_property
    def prominence(self) -> np.ndarray:
        """How central each sentence is, and how near the top of its article."""
        return self.centrality * np.sqrt(self.earliness)

    @cached_property
    def uses(self) -> np.ndarray:
        return self.concepts.sum(axis=0)

    def total(self, sentence_values: np.ndarray) -> np.ndarray:
        """For each concept, the sum over the sentences that hold it."""
        return sentence_values @ self.concepts

    def of_articles(self, sentence_values: np.ndarray) -> np.ndarray:
        """Average a value over each article, its opening counting most; then, for each concept, over its uses."""
        sums, weights = (np.bincount(self.article, self.earliness * values) for values in (sentence_values, 1))
        return self.total((sums / weights.clip(1e-9))[self.article]) / self.uses

    def _count(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(rows, weights, len(self.sentences))

    def _matrix(self, rows: np.ndarray, ids: np.ndarray) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        """Which sentence holds which 32-bit id of its epoch; an occurrence of each column; each one's column."""
        distinct, columns = np.unique((self.epoch[rows] << 32) + ids, return_inverse=True)
        examples = np.empty(len(distinct), np.int64)
        examples[columns] = np.arange(len(columns))
        shape = len(self.sentences), len(distinct)
        return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape).astype(float), examples, columns


def _runs(values: np.ndarray) -> np.ndarray:
    """Number the runs of equal values, from 0."""
    return np.cumsum(np.append(0, values[1:] != values[:-1]))


def _word_prominence(news: News) -> np.ndarray:
    by_word = np.log(news.prominence @ news.words + 0.01)
    first, second = news.concept_words
    return (by_word[first] + by_word[second]) / 2


def _dated_uses(news: News) -> np.ndarray:
    """Uses in sentences that name a day of their own epoch, or its eve, as past."""
    mentions = news.sentences["mentions"].combine_chunks()
    rows, named = pc.list_parent_indices(mentions).to_numpy(), day_numbers(mentions.flatten().field("day"))
    published = day_numbers(news.sentences["published"])
    opening_day = published[np.searchsorted(news.epoch, news.epoch[rows])]
    dated = np.zeros(len(published))
    dated[rows[(named >= opening_day - 1) & (named <= published[rows])]] = 1
    return np.log1p(news.total(dated))


def _weaknesses(news: News) -> np.ndarray:
    """In how many ways a sentence falls short of a report on the topic that stands alone."""
    opens_on_topic = np.bincount(news.article, news.has_keyword & (news.position < OPENING_SENTENCES)) > 0
    off_topic = ~(news.has_keyword | opens_on_topic[news.article])
    flagged = (news.flags & flags != 0 for flags in WEAKNESSES)
    return np.sum([off_topic, news.length > LONG_SENTENCE, *flagged], axis=0)


# Their weighted sum is the log-odds, up to a constant, that an editor's update has the concept.
CONCEPT_FEATURES: dict[str, Callable[[News], np.ndarray]] = {
    "uses": lambda news: np.log(news.uses),
    "prominence": lambda news: np.log(news.total(news.prominence) + 0.003),
    "word_prominence": _word_prominence,
    "dated_uses": _dated_uses,
    "article_centrality": lambda news: np.log(news.of_articles(news.centrality) + 0.01),
    "article_familiarity": lambda news: news.of_articles(news.staleness),
    "article_keywords": lambda news: news.of_articles(news.has_keyword),
}
# Their weighted sum is the logarithm of a factor on the worth of a sentence's concepts.
SENTENCE_FEATURES: dict[str, Callable[[News], np.ndarray]] = {
    "length": lambda news: np.log(news.length.clip(SHORT_SENTENCE)),
    "depth": lambda news: np.log1p(news.position),
    "weaknesses": _weaknesses,
    "staleness": lambda news: news.staleness,
}
