"""Timeline entries by the tHDT paper's selector and by its baselines, from the sentences published on each day."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.arrays import ascending, day_numbers, ranks_within, rescale
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.greedy import GreedySummary, entries_of, is_fit, with_sources
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.redundancy import Redundancy
from hdpsum_core.summarize.timeline import thdt_selector
from hdpsum_core.summarize.timeline.baselines import DayVectors
from hdpsum_core.summarize.timeline.candidates import ReadDays
from hdpsum_core.summarize.timeline.length import paper_budget
from hdpsum_core.summarize.vectors import tf_idf, unit_rows
from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.text.schema import Text

SENTENCES_PER_DAY = 1500
SENTENCES_PER_NEARBY_DAY = 200
_COLUMNS = ("key", "published", "position", "text", "length", "terms", "flags", "aspect_id", "posterior", "context")

Baseline = Callable[[DayVectors], np.ndarray]
# From a day number and that day's candidates to their scores, and to unit rows whose cosines measure redundancy.
DayScorer = Callable[[int, pa.Table], tuple[np.ndarray, sparse.csr_array]]


class PaperSelector(NamedTuple):
    """A sentence score of the paper's. Entries are then chosen by maximal marginal relevance."""

    baseline: Baseline | None  # None stands for tHDT's own score, which needs the model
    reach: int = 0  # how many days on each side the baseline looks at
    relevance: float = 0.7  # the weight of the score; redundancy has the rest


def choose_for_days(
    selector: PaperSelector,
    days: np.ndarray,
    read_days: ReadDays,
    keywords: np.ndarray,
    settings: Settings,
    models: Models | None,
    *,
    published_days: np.ndarray,
) -> pa.Table:
    """Entries for `days`, the earlier in the list choosing first. Needs at least one day with a fit sentence.

    `days` holds day numbers, `published_days` all those that have an article, and `keywords` the keyword terms.
    """
    score_day: DayScorer
    if selector.baseline:
        within_reach = days[:, None] + np.arange(-selector.reach, selector.reach + 1)
        needed = np.intersect1d(published_days, within_reach)
        candidates = _gather(_published_on(read_days(needed), needed))
        nearby = _shallowest(candidates.select(["published", "position", "key", "terms"]), SENTENCES_PER_NEARBY_DAY)
        score_day = partial(_score_by_baseline, selector.baseline, nearby, selector.reach, settings.seed)
    else:
        assert models is not None
        texts = _published_on(read_days(np.sort(days)), days)
        candidates = _gather(thdt_selector.with_posteriors(text, models, settings.seed) for text in texts)
        score_day = partial(_score_by_thdt, thdt_selector.expand_query(candidates, keywords))

    budget = paper_budget(settings.timeline)
    redundancy = Redundancy()
    published = day_numbers(candidates["published"])
    summaries = []
    for day in days[np.isin(days, published)].tolist():
        start, stop = np.searchsorted(published, [day, day + 1])
        of_day = candidates[start:stop]
        summary = GreedySummary(of_day, budget, redundancy)
        scores, vectors = score_day(day, of_day)
        _choose_by_marginal_relevance(summary, scores, vectors, selector.relevance)
        summaries.append([start + row for row in summary.in_reading_order()])
    entries = entries_of(candidates, summaries)
    return entries.drop_columns("terms").append_column("date", entries["published"])


def _published_on(texts: Iterable[Text], days: np.ndarray) -> Iterator[Text]:
    for text in texts:
        is_wanted = np.isin(day_numbers(text.articles["published"]), days) & text.articles["about"].to_numpy()
        kept = keep_articles(text, is_wanted)
        if len(kept.sentences):
            yield kept


def _gather(texts: Iterable[Text]) -> pa.Table:
    """The fit sentences with their sources, by day."""
    parts = []
    for text in texts:
        fit = text.sentences.filter(is_fit(text.sentences))
        fit = fit.select([name for name in _COLUMNS if name in fit.column_names])
        parts.append(with_sources(_shallowest(fit, SENTENCES_PER_DAY), text.articles))
    candidates = _shallowest(pa.concat_tables(parts), SENTENCES_PER_DAY)
    return ascending(candidates, "published", "key", "position")


def _shallowest(sentences: pa.Table, limit: int) -> pa.Table:
    """On each day, the `limit` sentences nearest the top of their articles."""
    ordered = ascending(sentences, "published", "position", "key")
    return ordered.filter(ranks_within(day_numbers(ordered["published"])) < limit)


def _score_by_baseline(
    baseline: Baseline, others: pa.Table, reach: int, seed: int, day: int, candidates: pa.Table
) -> tuple[np.ndarray, sparse.csr_array]:
    gaps = np.abs(day_numbers(others["published"]) - day)
    is_nearby = (gaps > 0) & (gaps <= reach)
    nearby = pc.filter(others.select(["terms"]), is_nearby)
    vectors = tf_idf(pa.concat_tables([candidates.select(["terms"]), nearby]))
    day_vectors = DayVectors(
        vectors=vectors[: len(candidates)],
        articles=candidates["key"].to_numpy(),
        positions=candidates["position"].to_numpy(),
        nearby=vectors[len(candidates) :],
        gaps=gaps[is_nearby],
        rng=np.random.default_rng([seed, day % 2**32]),  # a seed cannot be negative, as days before 1970 are
    )
    return baseline(day_vectors), day_vectors.vectors


def _score_by_thdt(query: np.ndarray, day: int, candidates: pa.Table) -> tuple[np.ndarray, sparse.csr_array]:
    scores = thdt_selector.score_sentences(candidates, query)
    return scores, unit_rows(thdt_selector.posterior_matrix(candidates))


def _choose_by_marginal_relevance(
    summary: GreedySummary, scores: np.ndarray, vectors: sparse.csr_array, relevance: float
) -> None:
    worths = relevance * rescale(scores)
    similarity = np.zeros(len(scores))  # each sentence's cosine to the nearest that is chosen
    while True:
        row = summary.take_best(worths - (1 - relevance) * similarity)
        if row is None:
            return
        chosen = vectors[[row]].toarray()[0]
        similarity = np.maximum(similarity, vectors @ chosen)
