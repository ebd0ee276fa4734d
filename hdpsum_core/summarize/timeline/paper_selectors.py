"""Timeline entries by the tHDT paper's selector and by its baselines, from the sentences published on each day."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.arrays import day_numbers, ranks_within, rescale
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.greedy import GreedySummary, entries_of, is_fit, with_sources
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline import thdt_selector
from hdpsum_core.summarize.timeline.baselines import BASELINES, NEARBY_DAYS, Day
from hdpsum_core.summarize.vectors import tf_idf, unit_rows
from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.text.schema import Text

DAY_POOL, NEARBY_POOL = 1500, 200
RELEVANCE = 0.7  # against redundancy, in maximal marginal relevance
_POOL_COLUMNS = (
    "key",
    "published",
    "position",
    "text",
    "length",
    "terms",
    "flags",
    "aspect_id",
    "posterior",
    "context",
)

# A day's pool to its scores, and to the unit vectors by which its sentences are redundant.
Ranker = Callable[[int, pa.Table], tuple[np.ndarray, sparse.csr_array]]


def choose_for_days(
    method: str,
    days: np.ndarray,
    read_days: Callable[[np.ndarray], Iterable[Text]],
    keywords: np.ndarray,
    settings: Settings,
    models: Models | None,
    budget: Budget,
    *,
    published_days: np.ndarray,
) -> pa.Table:
    """Entries for the days, the earlier in the list choosing first. Needs at least one day with a fit sentence."""
    rank: Ranker
    if method in BASELINES:
        reach = NEARBY_DAYS if method in ("chieu", "etts") else 0
        needed = np.intersect1d(published_days, days[:, None] + np.arange(-reach, reach + 1))
        pools = _gather(_published_on(read_days(needed), needed))
        rank = partial(_rank_by_baseline, BASELINES[method], _nearby_pools(pools), reach, settings.seed)
    else:
        assert models is not None
        texts = _published_on(read_days(np.sort(days)), days)
        pools = _gather(thdt_selector.with_posteriors(text, models, settings.seed) for text in texts)
        rank = partial(_rank_by_thdt, thdt_selector.expand_query(pools, keywords))

    said, published = Redundancy(), day_numbers(pools["published"])
    summaries = []
    for day in days[np.isin(days, published)].tolist():
        start, stop = np.searchsorted(published, [day, day + 1])
        draft = GreedySummary(pools[start:stop], budget, said)
        scores, vectors = rank(day, pools[start:stop])
        _fill_by_marginal_relevance(draft, scores, vectors, relevance=1 if method == "random" else RELEVANCE)
        summaries.append([start + row for row in draft.in_reading_order()])
    chosen = entries_of(pools, summaries)
    return chosen.drop_columns("terms").append_column("date", chosen["published"])


def _published_on(texts: Iterable[Text], days: np.ndarray) -> Iterator[Text]:
    for text in texts:
        kept = keep_articles(text, np.isin(day_numbers(text.articles["published"]), days))
        if len(kept.sentences):
            yield kept


def _gather(texts: Iterable[Text]) -> pa.Table:
    """The fit sentences with their sources, by day."""
    pools = []
    for text in texts:
        fit = text.sentences.filter(is_fit(text.sentences))
        fit = fit.select([name for name in _POOL_COLUMNS if name in fit.column_names])
        pools.append(with_sources(_tops(fit, DAY_POOL), text.articles))
    return _tops(pa.concat_tables(pools), DAY_POOL).sort_by(
        [(name, "ascending") for name in ("published", "key", "position")]
    )


def _tops(sentences: pa.Table, limit: int) -> pa.Table:
    """On each day, the sentences nearest the top of their articles."""
    ordered = sentences.sort_by([(name, "ascending") for name in ("published", "position", "key")])
    return ordered.filter(ranks_within(day_numbers(ordered["published"])) < limit)


def _nearby_pools(pools: pa.Table) -> pa.Table:
    return _tops(pools.select(["published", "position", "key", "terms"]), NEARBY_POOL)


def _rank_by_baseline(
    score: Callable[[Day], np.ndarray], others: pa.Table, reach: int, seed: int, day: int, pool: pa.Table
) -> tuple[np.ndarray, sparse.csr_array]:
    gaps = np.abs(day_numbers(others["published"]) - day)
    near = (gaps > 0) & (gaps <= reach)
    vectors = tf_idf(pa.concat_tables([pool.select(["terms"]), pc.filter(others.select(["terms"]), near)]))
    own, nearby = vectors[: len(pool)], vectors[len(pool) :]
    rng = np.random.default_rng([seed, day % 2**32])
    return score(Day(own, pool["key"].to_numpy(), pool["position"].to_numpy(), nearby, gaps[near], rng)), own


def _rank_by_thdt(query: np.ndarray, day: int, pool: pa.Table) -> tuple[np.ndarray, sparse.csr_array]:
    return thdt_selector.score_sentences(pool, query), unit_rows(thdt_selector.posteriors_of(pool))


def _fill_by_marginal_relevance(
    draft: GreedySummary, scores: np.ndarray, vectors: sparse.csr_array, relevance: float
) -> None:
    worth, redundancy = relevance * rescale(scores), np.zeros(len(scores))
    while (row := draft.take_best(worth - (1 - relevance) * redundancy)) is not None:
        redundancy = np.maximum(redundancy, vectors @ vectors[[row]].toarray()[0])
