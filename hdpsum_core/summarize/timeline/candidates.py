"""The candidates: a bounded number of sentences for each day, from which its entry is chosen."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import dense_ids, first_rows, pack, ranks_within
from hdpsum_core.summarize.context import leans_on_context
from hdpsum_core.summarize.timeline.day_links import DayLinks, link_days
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.schema import Text

CANDIDATES_PER_DAY = 400
# A day with more keeps the sentences nearest the top of their articles. One that names the day counts as this far down.
NAMING_DEPTH = 1.5
STORY_WORD_SHARE = 0.03  # a word that is in this share of the topic's keyword sentences counts as half news
SENTENCE_COLUMNS = ("key", "text", "length", "terms", "aspect_id")
SOURCE_COLUMNS = ("article_id", "published", "title", "url", "title_terms")

# Yields the segments that have evidence for any of some ascending day numbers.
ReadDays = Callable[[np.ndarray], Iterable[Text]]
# From a mask of the words that entries already cover, of shape (words,), to scores of shape (rows,).
# Minus infinity rules a row out.
SentenceScorer = Callable[[np.ndarray], np.ndarray]


class Candidates:
    """The candidates of several days, as a sparse matrix of rows by words.

    A row is a sentence that is offered to one day. A word is a content term on one day, so that days share no column.
    A cell says that a row holds a word.
    """

    table: pa.Table  # from `gather_candidates`
    links: DayLinks  # a link for each row
    keys: np.ndarray  # (rows,) the article's key
    lengths: np.ndarray  # (rows,) in words
    content_lengths: np.ndarray  # (rows,) in content words
    leans: np.ndarray  # (rows,) whether it needs the sentence before it
    days: np.ndarray  # (days,) ascending day numbers
    day_of_row: np.ndarray  # (rows,) an index into `days`
    cell_rows: np.ndarray  # (cells,) ascending
    cell_words: np.ndarray  # (cells,)
    article_words: np.ndarray  # (cells,) the same number for the cells of one word in one article
    day_of_word: np.ndarray  # (words,) an index into `days`
    terms: np.ndarray  # (words,)
    is_keyword: np.ndarray  # (words,)
    idf: np.ndarray  # (words,) among all of the topic's sentences
    keyword_idf: np.ndarray  # (words,) among those with a keyword
    dated_shares: np.ndarray  # (words,) of the sentences that hold the term, those that name a day

    def __init__(self, table: pa.Table, statistics: DayStatistics, keywords: np.ndarray) -> None:
        self.table = table
        self.links = DayLinks.from_table(table)
        self.keys = table["key"].to_numpy()
        self.lengths = table["length"].to_numpy()
        self.leans = leans_on_context(table, keywords)
        self.days, self.day_of_row = np.unique(self.links.day, return_inverse=True)

        tokens = tokens_of(table).content()
        self.content_lengths = np.bincount(tokens.rows, minlength=len(table))
        terms, term_of_token = np.unique(tokens.terms, return_inverse=True)

        token_of_cell = first_rows(pack(tokens.rows, term_of_token))
        self.cell_rows = tokens.rows[token_of_cell]
        term_of_cell = term_of_token[token_of_cell]
        day_of_cell = self.day_of_row[self.cell_rows]

        word_keys = pack(day_of_cell, term_of_cell)
        _, cell_of_word, self.cell_words = np.unique(word_keys, return_index=True, return_inverse=True)
        self.article_words = dense_ids(pack(dense_ids(self.keys)[self.cell_rows], self.cell_words))
        self.day_of_word = day_of_cell[cell_of_word]
        term_of_word = term_of_cell[cell_of_word]
        self.terms = terms[term_of_word]
        self.is_keyword = np.isin(terms, keywords)[term_of_word]

        self.idf = statistics.idf(terms, "sentences")[term_of_word]
        self.keyword_idf = statistics.idf(terms, "keyword_sentences")[term_of_word]
        uses = statistics.frequencies(terms, "sentences")
        dated_shares = statistics.frequencies(terms, "dated_sentences") / (uses + 1)
        self.dated_shares = dated_shares[term_of_word]

    def words_of(self, row: int) -> np.ndarray:
        """The words that one row holds."""
        start, stop = np.searchsorted(self.cell_rows, [row, row + 1])
        return self.cell_words[start:stop]

    def words_shared_with(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the same day that share any word with this one, and how many each shares."""
        return np.unique(self.cell_rows[self._cells_like(row)], return_counts=True)

    def articles_telling(self, row: int, share: float) -> np.ndarray:
        """The keys of the articles whose candidates for the same day hold at least this share of a row's words."""
        cells = self._cells_like(row)
        once_an_article = cells[first_rows(self.article_words[cells])]
        keys, held = np.unique(self.keys[self.cell_rows[once_an_article]], return_counts=True)
        return keys[held >= share * len(self.words_of(row))]

    def _cells_like(self, row: int) -> np.ndarray:
        """The cells that hold any of a row's words."""
        day = self.day_of_row[row]
        start, stop = np.searchsorted(self.cell_rows, np.searchsorted(self.day_of_row, [day, day + 1]))
        return start + np.flatnonzero(np.isin(self.cell_words[start:stop], self.words_of(row)))

    def sum_by_word(self, row_values: np.ndarray) -> np.ndarray:
        """For each word, the sum of `row_values`, of shape (rows,), over the rows that hold it."""
        return np.bincount(self.cell_words, row_values[self.cell_rows], len(self.terms))

    def sum_by_row(self, cell_values: np.ndarray) -> np.ndarray:
        """For each row, the sum of `cell_values`, of shape (cells,), over its cells."""
        return np.bincount(self.cell_rows, cell_values, len(self.table))

    def sum_by_title_word(self, row_values: np.ndarray) -> np.ndarray:
        """For each word, the sum of `row_values`, of shape (rows,), over its day's rows whose title holds it."""
        counted = np.flatnonzero(row_values)
        titles = tokens_of(pa.table({"terms": self.table["title_terms"].take(counted)}))
        rows = counted[titles.rows]
        terms = dense_ids(np.append(self.terms, titles.terms))
        words = dense_ids(pack(np.append(self.day_of_word, self.day_of_row[rows]), terms))
        own_words, title_words = np.split(words, [len(self.terms)])
        return np.bincount(title_words, row_values[rows], len(words))[own_words]

    def cosines(self, row_weights: np.ndarray) -> np.ndarray:
        """Each row's tf-idf cosine to its day's centroid, in which rows count by `row_weights`, of shape (rows,)."""
        return self._cosines(row_weights, self.idf, others_only=False)

    def agreement(self, row_weights: np.ndarray) -> np.ndarray:
        """As `cosines`, but for telling the news that other articles tell.

        Any day's entry could say "the oil spill in the Gulf of Mexico", so such words count for little. A sentence
        that an agency pastes into many articles counts once.
        """
        story_shares = np.exp(-self.keyword_idf)
        word_weights = self.idf / (1 + story_shares / STORY_WORD_SHARE)
        return self._cosines(row_weights / self.copies, word_weights, others_only=True)

    @cached_property
    def copies(self) -> np.ndarray:
        """For each row, how many of its day's rows have the same text."""
        texts = self.table["text"].combine_chunks().dictionary_encode().indices.to_numpy()
        groups = dense_ids(pack(texts, self.day_of_row))
        return np.bincount(groups)[groups]

    def _cosines(self, row_weights: np.ndarray, word_weights: np.ndarray, *, others_only: bool) -> np.ndarray:
        cells = word_weights[self.cell_words]
        row_norms = np.sqrt(self.sum_by_row(cells**2))
        cells /= row_norms[self.cell_rows]
        contributions = cells * row_weights[self.cell_rows]
        centroids = np.bincount(self.cell_words, contributions, len(self.terms))
        centroid_norms = np.sqrt(np.bincount(self.day_of_word, centroids**2, len(self.days)))

        support = centroids[self.cell_words]
        if others_only:
            support -= np.bincount(self.article_words, contributions)[self.article_words]
        return self.sum_by_row(cells * support) / np.maximum(centroid_norms[self.day_of_row], 1e-9)


def gather_candidates(texts: Iterable[Text], days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    """The links to `days`, with their sentences and sources, sorted by day. Needs at least one segment.

    `days` and `doubted` (see `Calendar`) hold day numbers, and `keywords` the topic's keyword terms.
    """
    parts: list[pa.Table] = []
    for text in texts:
        parts.append(_segment_candidates(text, days, doubted, keywords))
        if sum(map(len, parts)) > 2 * CANDIDATES_PER_DAY * len(days):  # keeps memory bounded
            parts = [_trim(pa.concat_tables(parts))]
    return _trim(pa.concat_tables(parts))


def _segment_candidates(text: Text, days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    links = link_days(text, keywords)
    wrong_year = links.year_guessed & np.isin(links.day, doubted)
    kept = np.flatnonzero(np.isin(links.day, days) & ~wrong_year)
    columns = {name: values[kept] for name, values in links._asdict().items()}
    columns |= {name: text.sentences[name].take(columns["sentence"]) for name in SENTENCE_COLUMNS}
    columns |= {name: text.articles[name].take(columns["article"]) for name in SOURCE_COLUMNS}
    return pa.table(columns)


def _trim(candidates: pa.Table) -> pa.Table:
    """Sort by day, and keep each day's CANDIDATES_PER_DAY shallowest rows."""
    day = candidates["day"].to_numpy()
    position = candidates["position"].to_numpy()
    depth = np.where(candidates["named"].to_numpy(), np.minimum(position, NAMING_DEPTH), position)
    order = np.lexsort((position, candidates["key"].to_numpy(), depth, day))
    kept = order[ranks_within(day[order]) < CANDIDATES_PER_DAY]
    return candidates.take(kept).combine_chunks()
