"""What the `hybrid` update knows about an epoch's concepts and sentences."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers, dense_ids, run_numbers
from hdpsum_core.summarize.cells import Cells
from hdpsum_core.summarize.context import leans_on_context
from hdpsum_core.summarize.cues import Cue, cues_of
from hdpsum_core.summarize.model_columns import NOT_NEWS
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import word_pairs
from hdpsum_core.summarize.update.freshness import Freshness, freshness_of
from hdpsum_core.summarize.update.mentions import mentions_of
from hdpsum_core.summarize.update.strangers import Strangers
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

OWN_ARTICLE_WEIGHT = 0.2  # what an article's own opening counts for, beside another's, in judging its sentences
OPENING_SENTENCES = 3
SHORT_SENTENCE = 8  # words
LONG_SENTENCE = 60
WEAKNESSES = Flag.OPENS_DEPENDENT | Flag.OPENS_QUOTE, Flag.FIRST_PERSON | Flag.QUESTION, Flag.FORECAST
# Added before a logarithm is taken, so that a zero is not infinitely bad.
PROMINENCE_FLOOR = 0.003
WORD_PROMINENCE_FLOOR = 0.01
CENTRALITY_FLOOR = 0.01


class EpochSentences:
    """The sentences of whole epochs, as sparse matrices by concepts and by words. Each epoch has its own columns."""

    table: pa.Table
    length: np.ndarray  # (sentences,) in words
    position: np.ndarray  # (sentences,) the place in its article, from 0
    flags: np.ndarray  # (sentences,)
    epoch: np.ndarray  # (sentences,) numbered from 0
    article: np.ndarray  # (sentences,) numbered from 0
    earliness: np.ndarray  # (sentences,) 1 at the top of an article and less below; 0 for what is not news
    has_keyword: np.ndarray  # (sentences,)
    is_reaction: np.ndarray  # (sentences,) whether it tells how prices moved
    is_act: np.ndarray  # (sentences,) whether its main clause tells of a decisive act
    leans: np.ndarray  # (sentences,) whether it needs the sentence before it in its article
    strangers: Strangers
    freshness: Freshness
    words: Cells  # (sentences, words) where a sentence holds a content word
    concepts: Cells  # (sentences, concepts) likewise
    concept_ids: np.ndarray  # (concepts,) as `word_pairs` gives them
    concept_epochs: np.ndarray  # (concepts,) numbered as in `epoch`
    concept_words: tuple[np.ndarray, np.ndarray]  # (concepts,) its two content words, or twice its only one

    def __init__(self, text: Text, first_seen: pa.Table, keywords: np.ndarray) -> None:
        self.table = table = text.sentences
        self.length = table["length"].to_numpy()
        self.position = table["position"].to_numpy()
        self.flags = table["flags"].to_numpy()
        self.epoch = run_numbers(table["epoch"].to_numpy())
        self.article = run_numbers(table["key"].to_numpy())
        is_news = (self.flags & NOT_NEWS) == 0
        self.earliness = is_news / (1.0 + self.position)
        cues = cues_of(text)
        self.is_reaction = (cues & Cue.REACTION.value) != 0
        self.is_act = (cues & Cue.ACT.value) != 0
        self.leans = leans_on_context(table, keywords)
        self.strangers = Strangers(text, self.article, keywords)

        tokens = tokens_of(table)
        content = tokens.content()
        self.freshness = freshness_of(table, content, first_seen)
        self.has_keyword = self._sum_by_sentence(content.rows[np.isin(content.terms, keywords)]) > 0
        short_terms = content.terms & 0xFFFFFFFF
        self.words, _, word_of_content = self._matrix(content.rows, short_terms)

        starts, concepts = word_pairs(tokens)
        self.concepts, examples, _ = self._matrix(tokens.rows[starts], concepts)
        self.concept_ids = concepts[examples]
        example_starts = starts[examples]
        self.concept_epochs = self.epoch[tokens.rows[example_starts]]
        content_before = np.cumsum(np.append(0, tokens.terms > 0))
        first_content = content_before[example_starts]
        last_content = content_before[example_starts + 2] - 1
        self.concept_words = word_of_content[first_content], word_of_content[last_content]

    @cached_property
    def centrality(self) -> np.ndarray:
        """Each sentence's tf-idf cosine to the openings of its epoch's articles."""
        rows, words, _, word_count = self.words
        epoch_of_word = np.zeros(word_count, np.int64)
        epoch_of_word[words] = self.epoch[rows]
        epoch_sizes = np.bincount(self.epoch)
        idf = np.log((epoch_sizes[epoch_of_word] + 1) / (self.words.column_counts() + 0.5))
        cells = idf[words]
        cells /= np.sqrt(self._sum_by_sentence(rows, cells**2))[rows]

        contributions = cells * self.earliness[rows]
        centroids = np.bincount(words, contributions, word_count)
        centroid_norms = np.sqrt(np.bincount(epoch_of_word, centroids**2, len(epoch_sizes))).clip(1e-9)

        article_word = dense_ids(self.article[rows] * word_count + words)
        from_own_article = np.bincount(article_word, contributions)[article_word]
        discounted = centroids[words] - (1 - OWN_ARTICLE_WEIGHT) * from_own_article
        return self._sum_by_sentence(rows, cells * discounted) / centroid_norms[self.epoch]

    @cached_property
    def prominence(self) -> np.ndarray:
        """How central each sentence is, and how near the top of its article."""
        return self.centrality * np.sqrt(self.earliness)

    @cached_property
    def uses(self) -> np.ndarray:
        """How many sentences hold each concept."""
        return self.concepts.column_counts()

    def sum_by_concept(self, values: np.ndarray) -> np.ndarray:
        """For each concept, the sum of `values`, of shape (sentences,), over the sentences that hold it."""
        return self.concepts.sum_by_column(values)

    def article_mean_by_concept(self, values: np.ndarray) -> np.ndarray:
        """Average `values`, of shape (sentences,), over each article, and then over each concept's uses.

        An article's opening counts most.
        """
        sums = np.bincount(self.article, self.earliness * values)
        weights = np.bincount(self.article, self.earliness)
        article_means = sums / weights.clip(1e-9)
        return self.sum_by_concept(article_means[self.article]) / self.uses

    def _sum_by_sentence(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(rows, weights, len(self.table))

    def _matrix(self, rows: np.ndarray, ids: np.ndarray) -> tuple[Cells, np.ndarray, np.ndarray]:
        """A matrix with a column for each id of each epoch, given that sentence `rows[i]` holds the 32-bit `ids[i]`.

        Also returns an example `i` for each column, and the column of each `i`.
        """
        distinct, columns = np.unique((self.epoch[rows] << 32) + ids, return_inverse=True)
        examples = np.empty(len(distinct), np.int64)
        examples[columns] = np.arange(len(columns))
        return Cells.distinct(rows, columns, len(self.table), len(distinct)), examples, columns


def _prominence(sentences: EpochSentences) -> np.ndarray:
    return np.log(sentences.sum_by_concept(sentences.prominence) + PROMINENCE_FLOOR)


def _word_prominence(sentences: EpochSentences) -> np.ndarray:
    by_word = np.log(sentences.words.sum_by_column(sentences.prominence) + WORD_PROMINENCE_FLOOR)
    first, second = sentences.concept_words
    return (by_word[first] + by_word[second]) / 2


def _dated_uses(sentences: EpochSentences) -> np.ndarray:
    """Uses in sentences that name a day of their own epoch, or its eve, as past."""
    rows, named_days, lags, _ = mentions_of(sentences.table)
    published = day_numbers(sentences.table["published"])
    first_row_of_epoch = np.searchsorted(sentences.epoch, sentences.epoch[rows])
    eve = published[first_row_of_epoch] - 1
    is_recent = (named_days >= eve) & (lags >= 0)
    is_dated = np.zeros(len(published))
    is_dated[rows[is_recent]] = 1
    return np.log1p(sentences.sum_by_concept(is_dated))


def _article_centrality(sentences: EpochSentences) -> np.ndarray:
    return np.log(sentences.article_mean_by_concept(sentences.centrality) + CENTRALITY_FLOOR)


def _weaknesses(sentences: EpochSentences) -> np.ndarray:
    """In how many ways a sentence falls short of a report on the topic that stands alone."""
    keyword_in_opening = sentences.has_keyword & (sentences.position < OPENING_SENTENCES)
    opens_on_topic = np.bincount(sentences.article, keyword_in_opening) > 0
    off_topic = ~(sentences.has_keyword | opens_on_topic[sentences.article])
    too_long = sentences.length > LONG_SENTENCE
    flagged = [(sentences.flags & flags) != 0 for flags in WEAKNESSES]
    return np.sum([off_topic, too_long, *flagged], axis=0)


# Each has shape (concepts,). Their weighted sum is the log-odds, up to a constant, that an editor's update has it.
CONCEPT_FEATURES: dict[str, Callable[[EpochSentences], np.ndarray]] = {
    "uses": lambda sentences: np.log(sentences.uses),
    "prominence": _prominence,
    "word_prominence": _word_prominence,
    "dated_uses": _dated_uses,
    "article_centrality": _article_centrality,
    "article_familiarity": lambda sentences: sentences.article_mean_by_concept(sentences.freshness.staleness),
    "article_keywords": lambda sentences: sentences.article_mean_by_concept(sentences.has_keyword),
}
# Each has shape (sentences,). Their weighted sum is the logarithm of a factor on the worth of a sentence's concepts.
SENTENCE_FEATURES: dict[str, Callable[[EpochSentences], np.ndarray]] = {
    "length": lambda sentences: np.log(sentences.length.clip(SHORT_SENTENCE)),
    "depth": lambda sentences: np.log1p(sentences.position),
    "weaknesses": _weaknesses,
    "staleness": lambda sentences: sentences.freshness.staleness,
}
