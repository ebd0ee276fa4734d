"""Which pairs of articles are worth comparing, found without trying them all.

Articles are numbered in order of day. Each search gives the numbers as two arrays, with a pair at each index.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from hdpsum_core.arrays import ranks_within

Pairs = tuple[np.ndarray, np.ndarray]

_NEIGHBOURS = 2  # how many of the articles before it in its bucket an article is compared with
_MOST_SCREENED = 512  # holders of an article's rarest fact, on either side of it
_MOST_COMPARED = 16  # of those that pass the screen
_BATCH_ARTICLES = 1000


def bucket_neighbours(bands: Iterable[np.ndarray], days: np.ndarray, reach: int) -> Iterator[Pairs]:
    """Articles within `reach` days that share a bucket. A band has each article's bucket, or 0 for none."""
    for band in bands:
        # Each bucket's articles become neighbours, still in order of day.
        order = np.argsort(band, kind="stable")
        buckets = band[order]
        for step in range(1, _NEIGHBOURS + 1):
            first = order[:-step]
            second = order[step:]
            same_bucket = (buckets[:-step] == buckets[step:]) & (buckets[step:] != 0)
            is_pair = same_bucket & (days[second] - days[first] <= reach)
            yield first[is_pair], second[is_pair]


def fact_holders(facts: np.ndarray, owners: np.ndarray, days: np.ndarray, reach: int) -> Iterator[Pairs]:
    """Each article with others within `reach` days that may hold all of its facts.

    Articles from one template crowd the same buckets, and only their facts tell them apart. Whichever holds all of an
    article's facts holds its rarest, so only that one's holders are looked at. `facts` is uint32[facts], and `owners`
    has each one's article, in ascending order.
    """
    # One bit of 64 for each fact: a cheap screen for "holds all of them".
    masks = np.zeros(len(days), np.uint64)
    np.bitwise_or.at(masks, owners, np.uint64(1) << (facts >> 26).astype(np.uint64))

    # An index of who holds each fact, sorted by fact and then by article.
    index = np.sort(facts.astype(np.int64) * len(days) + owners)
    holders = index % len(days)
    fact_keys = index - holders

    # For each place in the index, the range of the same fact's holders that are near in time.
    first_near = np.searchsorted(days, days - reach)
    after_near = np.searchsorted(days, days + reach, side="right")
    starts = np.searchsorted(index, fact_keys + first_near[holders])
    stops = np.searchsorted(index, fact_keys + after_near[holders])
    # One number holds a count and a place, so that the least has the place of the article's rarest fact.
    least = np.full(len(days), np.iinfo(np.int64).max)
    np.minimum.at(least, holders, (stops - starts) * len(index) + np.arange(len(index)))
    rarest = least[np.bincount(owners, minlength=len(days)) > 0] % max(len(index), 1)

    for batch in range(0, len(rarest), _BATCH_ARTICLES):
        places = rarest[batch : batch + _BATCH_ARTICLES]
        firsts = np.maximum(starts[places], places - _MOST_SCREENED)
        sizes = np.minimum(stops[places], places + _MOST_SCREENED) - firsts
        articles = np.repeat(holders[places], sizes)
        others = holders[np.repeat(firsts - np.cumsum(sizes) + sizes, sizes) + np.arange(len(articles))]
        passes = (masks[articles] & ~masks[others] == 0) & (articles != others)
        articles = articles[passes]
        is_compared = ranks_within(articles) < _MOST_COMPARED
        yield articles[is_compared], others[passes][is_compared]
