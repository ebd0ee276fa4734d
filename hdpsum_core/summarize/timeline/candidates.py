"""The bounded pools of sentences from which each day's entry is chosen."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import pack, ranks_within
from hdpsum_core.summarize.timeline.day_links import Columns, link_days
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.schema import Text

POOL_SIZE = 400
# A full pool keeps the sentences nearest the top of their articles. One that names the day counts as this far down.
NAMING_DEPTH = 1.5
SENTENCE_COLUMNS = ("key", "text", "length", "terms", "aspect_id")
SOURCE_COLUMNS = ("article_id", "published", "title", "url")
COUNTS = ("sentences", "keyword_sentences", "dated_sentences")


class Candidates:
    """The pools of several days as a sparse matrix of sentences by words. A word is a term on one day."""

    def __init__(self, table: pa.Table, digest: DayStatistics, keywords: np.ndarray) -> None:
        self.table, self.links = table, Columns.of(table)
        self.days, self.day_of_row = np.unique(self.links.day, return_inverse=True)
        tokens = tokens_of(table).content()
        terms, ids = np.unique(tokens.terms, return_inverse=True)
        self.content_length = np.bincount(tokens.rows, minlength=len(table))
        firsts = np.unique(pack(tokens.rows, ids), return_index=True)[1]
        self.rows, ids = tokens.rows[firsts], ids[firsts]
        _, firsts, self.words = np.unique(pack(self.day_of_row[self.rows], ids), return_index=True, return_inverse=True)
        self.day_of_word, ids = self.day_of_row[self.rows[firsts]], ids[firsts]
        self.terms = terms[ids]
        self.is_keyword = np.isin(terms, keywords)[ids]
        self.holding = {name: counts[ids] for name, counts in _holding(digest.terms, terms).items()}
        self.totals = {name: digest.totals[name].to_numpy().sum() for name in COUNTS}
        self.idf = self.rarity("sentences")

    def rarity(self, kind: str) -> np.ndarray:
        """Each word's inverse frequency among the topic's sentences of one kind."""
        return np.log((self.totals[kind] + 2) / (self.holding[kind] + 1))

    def words_of(self, row: int) -> np.ndarray:
        return self.words[slice(*np.searchsorted(self.rows, [row, row + 1]))]

    def by_word(self, row_values: np.ndarray) -> np.ndarray:
        """For each word, the sum over the sentences that hold it."""
        return np.bincount(self.words, row_values[self.rows], len(self.terms))

    def by_row(self, entry_values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum over its entries of the matrix."""
        return np.bincount(self.rows, entry_values, len(self.table))

    def cosines(self, members: np.ndarray) -> np.ndarray:
        """Each sentence's tf-idf cosine to the centroid of its day's members."""
        entries = self.idf[self.words]
        entries /= np.sqrt(self.by_row(entries**2))[self.rows]
        centroid = np.bincount(self.words, entries * members[self.rows], len(self.terms))
        norms = np.sqrt(np.bincount(self.day_of_word, centroid**2, len(self.days)))
        return self.by_row(entries * centroid[self.words]) / np.maximum(norms[self.day_of_row], 1e-9)


def _holding(counts: pa.Table, terms: np.ndarray) -> dict[str, np.ndarray]:
    """How many of the topic's sentences of each kind hold each term."""
    places = pc.index_in(counts["term"], pa.array(terms)).fill_null(len(terms)).to_numpy()
    return {name: np.bincount(places, counts[name].to_numpy(), len(terms) + 1)[:-1] for name in COUNTS}


def gather_candidates(texts: Iterable[Text], days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    """The links to these days, with their sentences and sources, sorted by day. Needs at least one segment."""
    kept: list[pa.Table] = []
    for text in texts:
        kept.append(_segment_pools(text, days, doubted, keywords))
        if sum(map(len, kept)) > 2 * POOL_SIZE * len(days):
            kept = [_trim(pa.concat_tables(kept))]
    return _trim(pa.concat_tables(kept))


def _segment_pools(text: Text, days: np.ndarray, doubted: np.ndarray, keywords: np.ndarray) -> pa.Table:
    links = link_days(text, keywords)
    day, guessed = links["day"].to_numpy(), links["year_guessed"].to_numpy()
    links = links.filter(np.isin(day, days) & ~(guessed & np.isin(day, doubted)))
    sentences, sources = text.sentences.take(links["sentence"]), text.articles.take(links["article"])
    columns = {name: links[name] for name in links.column_names if name not in ("sentence", "article")}
    columns |= {name: sentences[name] for name in SENTENCE_COLUMNS}
    columns |= {name: sources[name] for name in SOURCE_COLUMNS}
    return pa.table(columns)


def _trim(pools: pa.Table) -> pa.Table:
    position, day = pools["position"].to_numpy(), pools["day"].to_numpy()
    depth = np.where(pools["named"].to_numpy(), np.minimum(position, NAMING_DEPTH), position)
    order = np.lexsort((position, pools["key"].to_numpy(), depth, day))
    return pc.take(pools, order[ranks_within(day[order]) < POOL_SIZE]).combine_chunks()
