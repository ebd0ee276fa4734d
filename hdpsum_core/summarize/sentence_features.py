"""What the rankers know about the words of a day's pool, and about its sentences."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.summarize.concepts import tokens_of
from hdpsum_core.summarize.links import Columns, pack
from hdpsum_core.text.flags import Flag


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
        self.topic_share = _shares(digest, terms, "sentences")[ids]
        self.keyword_share = _shares(digest, terms, "keyword_sentences")[ids]

    @cached_property
    def idf(self) -> np.ndarray:
        return -np.log(self.topic_share)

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

    def cosine(self, row_weights: np.ndarray) -> np.ndarray:
        """Each sentence's tf-idf cosine to the weighted sum of the other sentences of its day."""
        unit = self.idf[self.words]
        unit = unit / np.sqrt(self.by_row(unit**2))[self.rows]
        centroid = np.bincount(self.words, unit * row_weights[self.rows], len(self.terms))
        product = self.by_row(unit * centroid[self.words])
        whole = np.bincount(self.day_of_word, centroid**2, len(self.days))[self.day_of_row]
        others = np.maximum(whole - 2 * row_weights * product + row_weights**2, 1e-6)
        return np.maximum(product - row_weights, 0) / np.sqrt(others)


def _shares(digest: Mapping[str, pa.Table], terms: np.ndarray, count: str) -> np.ndarray:
    """The smoothed share of the topic's sentences, or of its keyword sentences, that hold each term."""
    places = pc.index_in(digest["terms"]["term"], pa.array(terms)).fill_null(len(terms)).to_numpy()
    holding = np.bincount(places, digest["terms"][count].to_numpy(), len(terms) + 1)[:-1]
    return (holding + 1) / (digest["totals"][count].to_numpy().sum() + 2)


PoolFeature = Callable[[Pools], np.ndarray]
# The voices in a day's pool, each a weight for every sentence.
VOICES: dict[str, Callable[[Columns], np.ndarray]] = {
    "pool": lambda links: np.ones(len(links.day)),
    "mentions": lambda links: 1.0 * links.named,
    "later_mentions": lambda links: 1.0 * (links.named & (links.lag >= 2)),
    "focused_leads": lambda links: (links.lag <= 1) * (links.lag >= 0) * links.focus / (1 + links.position),
}


def _word_share(voice: str) -> PoolFeature:
    return lambda pools: np.sqrt(pools.share(VOICES[voice](pools.links)))


def _cosine(voice: str) -> PoolFeature:
    return lambda pools: pools.cosine(VOICES[voice](pools.links))


def _flag(flag: Flag) -> PoolFeature:
    return lambda pools: pools.links.flags & flag != 0


WORD_FEATURES: dict[str, PoolFeature] = {
    **{f"share_of_{voice}": _word_share(voice) for voice in VOICES},
    "bias": lambda pools: np.ones(len(pools.terms)),
    "rarity": lambda pools: pools.idf,
    "keyword": lambda pools: pools.is_keyword,
}
SENTENCE_FEATURES: dict[str, PoolFeature] = {
    **{f"cosine_to_{voice}": _cosine(voice) for voice in VOICES},
    "depth": lambda pools: np.log1p(pools.links.position),
    "keyword": lambda pools: pools.links.keywords > 0,
    "names_day": lambda pools: pools.links.named,
    "opens_dependent": _flag(Flag.OPENS_DEPENDENT),
}


def _expected_overlap(pools: Pools, chances: np.ndarray, covered: np.ndarray) -> np.ndarray:
    return pools.by_row((chances * ~covered)[pools.words]) / (pools.content_length + 15)


def _repetition(pools: Pools, chances: np.ndarray, covered: np.ndarray) -> np.ndarray:
    return pools.by_row((chances * covered)[pools.words]) / (pools.content_length + 15)


# Features that also read each word's chance of being in an editor's entry, and whether the entry has it already.
GAIN_FEATURES: dict[str, Callable[[Pools, np.ndarray, np.ndarray], np.ndarray]] = {
    "expected_overlap": _expected_overlap,
    "repetition": _repetition,
}
