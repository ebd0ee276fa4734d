"""Traces each vague recall to the day of its period whose reports it is most like."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from hdpsum_core.arrays import best_of_each, day_numbers, pack
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.vague_recalls import first_of_each_day
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.vectors import count_matrix, unit_rows

LEAST_LAG = 2  # days. The next day's reports still tell an event as news
# Cosines: a recall less like a day than the first is of something else, and from the second on it surely means the day.
FAINT_LIKENESS = 0.12
SURE_LIKENESS = 0.3


def days_recalling_vaguely(statistics: DayStatistics, days: np.ndarray, doubted: np.ndarray) -> np.ndarray:
    """For each of a `Calendar`'s days, the later days with a vague recall of it, by how surely that means the day."""
    if not _may_recall(statistics):  # as in many small topics, for which the matrices below are a large cost
        return np.zeros(len(days))
    recalls = first_of_each_day(statistics.recalls)
    tokens = tokens_of(recalls)
    terms = np.union1d(tokens.terms, statistics.day_words["term"].to_numpy())
    idf = sparse.diags_array(statistics.idf(terms, "sentences"))
    recall_words = count_matrix(tokens.rows, np.searchsorted(terms, tokens.terms), (len(recalls), len(terms)))
    day_words = _word_uses(statistics.day_words, days, doubted, terms)

    meant, likeness = _likest_days(recalls, unit_rows(recall_words @ idf), days, unit_rows(day_words @ idf))
    sureness = np.minimum(likeness / SURE_LIKENESS, 1) * (likeness > FAINT_LIKENESS)
    # One recall speaks for each later day, since an agency pastes its background into all of a day's reports.
    counted = best_of_each(pack(meant, day_numbers(recalls["published"])), sureness, likeness, 1)
    return np.bincount(meant[counted], sureness[counted], len(days))


def _may_recall(statistics: DayStatistics) -> bool:
    """Whether any recall is late enough for a day that has reports."""
    recalled_on = day_numbers(statistics.recalls["published"])
    reported = day_numbers(statistics.day_words["day"])
    return bool(len(recalled_on) and len(reported) and recalled_on.max() - reported.min() >= LEAST_LAG)


def _word_uses(day_words: pa.Table, days: np.ndarray, doubted: np.ndarray, terms: np.ndarray) -> sparse.csr_array:
    """DAY_WORDS as a matrix of (days, terms)."""
    word_days = day_numbers(day_words["day"])
    is_wrong_year = day_words["year_guessed"].to_numpy() & np.isin(word_days, doubted)
    uses = day_words["uses"].to_numpy().astype(float) * ~is_wrong_year
    places = np.searchsorted(days, word_days), np.searchsorted(terms, day_words["term"].to_numpy())
    return sparse.csr_array((uses, places), shape=(len(days), len(terms)))


def _likest_days(
    recalls: pa.Table, recall_vectors: sparse.csr_array, days: np.ndarray, day_vectors: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """For each recall: the place in `days` of the likest day in its period, and their cosine, which is 0 with none."""
    starts = np.searchsorted(days, day_numbers(recalls["first"]))
    stops = np.searchsorted(days, day_numbers(recalls["last"]), "right")
    latest = day_numbers(recalls["published"]) - LEAST_LAG
    periods = pack(starts, stops)
    order = np.argsort(periods, kind="stable")
    order = order[(starts < stops)[order]]
    _, period_starts = np.unique(periods[order], return_index=True)

    meant = np.zeros(len(recalls), int)
    likeness = np.zeros(len(recalls))
    for rows in np.split(order, period_starts)[1:]:
        period = slice(starts[rows[0]], stops[rows[0]])
        cosines = (recall_vectors[rows] @ day_vectors[period].T).toarray()
        cosines *= days[period] <= latest[rows, None]
        meant[rows] = period.start + cosines.argmax(axis=1)
        likeness[rows] = cosines.max(axis=1)
    return meant, likeness
