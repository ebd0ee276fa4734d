"""What the rankers know about the words of a day's pool, and about its sentences."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.concepts import tokens_of
from hdpsum_core.summarize.links import Columns, pack

COUNTS = ("sentences", "keyword_sentences", "dated_sentences")
ENTRY_WORDS = 12  # content words in a short entry by an editor


class Pools:
    """The pools of several days as a sparse matrix of sentences by words. A word is a term on one day."""

    def __init__(self, table: pa.Table, digest: Mapping[str, pa.Table], keywords: np.ndarray) -> None:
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
        self.holding = {name: counts[ids] for name, counts in _holding(digest["terms"], terms).items()}
        self.totals = {name: digest["totals"][name].to_numpy().sum() for name in COUNTS}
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

    def share(self, row_weights: np.ndarray) -> np.ndarray:
        """The weighted share of its day's sentences that hold each word, shrunk where they are few."""
        totals = np.bincount(self.day_of_row, row_weights, len(self.days))
        return self.by_word(row_weights) / (totals[self.day_of_word] + 1)

    def cosine(self, row_weights: np.ndarray, covered: np.ndarray) -> np.ndarray:
        """Each sentence's tf-idf cosine to the weighted sum of the other sentences of its day, less covered words."""
        unit = self.idf[self.words]
        unit = unit / np.sqrt(self.by_row(unit**2))[self.rows]
        centroid = np.bincount(self.words, unit * row_weights[self.rows], len(self.terms))
        product = self.by_row(unit * centroid[self.words])
        whole = np.bincount(self.day_of_word, centroid**2, len(self.days))[self.day_of_row]
        others = np.maximum(whole - 2 * row_weights * product + row_weights**2, 1e-6)
        shared = unit * (centroid[self.words] - unit * row_weights[self.rows])
        return self.by_row(shared * ~covered[self.words]) / np.sqrt(others)


def _holding(counts: pa.Table, terms: np.ndarray) -> dict[str, np.ndarray]:
    """How many of the topic's sentences of each kind hold each term."""
    places = pc.index_in(counts["term"], pa.array(terms)).fill_null(len(terms)).to_numpy()
    return {name: np.bincount(places, counts[name].to_numpy(), len(terms) + 1)[:-1] for name in COUNTS}


# The voices in a day's pool, each a weight for every sentence.
Voice = Callable[[Columns], np.ndarray]


def everyone(links: Columns) -> np.ndarray:
    return np.ones(len(links.day))


def mentions(links: Columns) -> np.ndarray:
    return 1.0 * links.named


def later_mentions(links: Columns) -> np.ndarray:
    return 1.0 * (links.named & (links.lag >= 2))


def focused_leads(links: Columns) -> np.ndarray:
    return ((links.lag == 0) | (links.lag == 1)) * links.focus / (1 + links.position)


WordFeature = Callable[[Pools], np.ndarray]


def _share(voice: Voice) -> WordFeature:
    return lambda pools: np.sqrt(pools.share(voice(pools.links)))


def _rare_share(voice: Voice) -> WordFeature:
    return lambda pools: _share(voice)(pools) * pools.idf


def _articles(pools: Pools, groups: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How many different articles each group of rows comes from."""
    articles = np.unique(pools.links.key, return_inverse=True)[1]
    pairs = np.sort(pack(groups, articles[rows]))
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)


def _pool_size(pools: Pools) -> np.ndarray:
    return np.log(_articles(pools, pools.day_of_row, np.arange(len(pools.table))))[pools.day_of_word]


def _date_word(pools: Pools) -> np.ndarray:
    """Near 1 for "Tuesday" and "April", in any language."""
    return (pools.holding["dated_sentences"] / (pools.holding["sentences"] + 1)) ** 2


WORD_FEATURES: dict[str, WordFeature] = {
    "share_of_pool": _share(everyone),
    "share_of_leads": _share(focused_leads),
    "rare_share_of_leads": _rare_share(focused_leads),
    "rare_share_of_mentions": _rare_share(mentions),
    "rare_share_of_later_mentions": _rare_share(later_mentions),
    "articles": lambda pools: np.log(_articles(pools, pools.words, pools.rows)),
    "articles_in_pool": _pool_size,
    "rarity": lambda pools: pools.idf,
    "keyword": lambda pools: pools.is_keyword,
    "goes_with_keywords": lambda pools: pools.idf - pools.rarity("keyword_sentences"),
    "date_word": _date_word,
}


class Choice(NamedTuple):
    """The choice of one more sentence for each day."""

    pools: Pools
    chances: np.ndarray  # that an editor's entry has each word
    covered: np.ndarray  # whether our entry has it already


SentenceFeature = Callable[[Choice], np.ndarray]


def _expected_overlap(choice: Choice) -> np.ndarray:
    """The ROUGE-1 that a sentence is expected to add. Words said already count against it."""
    pools, worth = choice.pools, np.where(choice.covered, -choice.chances, choice.chances)
    return 2 * pools.by_row(worth[pools.words]) / (pools.content_length + ENTRY_WORDS)


def _cosine(voice: Voice) -> SentenceFeature:
    return lambda choice: choice.pools.cosine(voice(choice.pools.links), choice.covered)


SENTENCE_FEATURES: dict[str, SentenceFeature] = {
    "expected_overlap": _expected_overlap,
    "cosine_to_leads": _cosine(focused_leads),
    "cosine_to_mentions": _cosine(mentions),
    "cosine_to_later_mentions": _cosine(later_mentions),
    "depth_in_article": lambda choice: np.log1p(choice.pools.links.position),
    "length": lambda choice: choice.pools.content_length / ENTRY_WORDS,
    "focus_of_article": lambda choice: choice.pools.links.focus,
    "names_several_days": lambda choice: choice.pools.links.days_named > 1,
}
