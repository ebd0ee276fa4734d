"""What the sentence ranker knows about each word of a day's pool."""

from collections.abc import Callable

import numpy as np

from hdpsum_core.arrays import pack
from hdpsum_core.summarize.timeline.candidates import Candidates
from hdpsum_core.summarize.timeline.day_links import Columns

WordFeature = Callable[[Candidates], np.ndarray]
Voice = Callable[[Columns], np.ndarray]  # a weight for every sentence


def everyone(links: Columns) -> np.ndarray:
    return np.ones(len(links.day))


def mentions(links: Columns) -> np.ndarray:
    return 1.0 * links.named


def later_mentions(links: Columns) -> np.ndarray:
    return 1.0 * (links.named & (links.lag >= 2))


def focused_leads(links: Columns) -> np.ndarray:
    return ((links.lag == 0) | (links.lag == 1)) * links.focus / (1 + links.position)


def _share(voice: Voice) -> WordFeature:
    """The root of the weighted share of its day's sentences that hold a word, shrunk where they are few."""

    def feature(pools: Candidates) -> np.ndarray:
        weights = voice(pools.links)
        return np.sqrt(pools.by_word(weights) / (np.bincount(pools.day_of_row, weights)[pools.day_of_word] + 1))

    return feature


def _rare_share(voice: Voice) -> WordFeature:
    return lambda pools: _share(voice)(pools) * pools.idf


def _articles(pools: Candidates, groups: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How many different articles each group of rows comes from."""
    articles = np.unique(pools.links.key, return_inverse=True)[1]
    pairs = np.sort(pack(groups, articles[rows]))
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)


def _pool_size(pools: Candidates) -> np.ndarray:
    return np.log(_articles(pools, pools.day_of_row, np.arange(len(pools.table))))[pools.day_of_word]


def _date_word(pools: Candidates) -> np.ndarray:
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
