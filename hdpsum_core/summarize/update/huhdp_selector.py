"""The h-uHDP paper's selector: an update whose aspects are far from the history's and near its epoch's."""

import numpy as np
from scipy.special import rel_entr

from hdpsum_core.arrays import day_numbers, normalize, rescale
from hdpsum_core.settings import UpdateSettings
from hdpsum_core.summarize.greedy import GreedySummary
from hdpsum_core.summarize.posteriors import Mixes
from hdpsum_core.summarize.update.features import News

SMOOTHING = 0.1  # without it, leaving out an aspect of the history would be worth infinitely much
REDUNDANT = 0.5  # the cosine between two posteriors
TIE_BREAK = 1e-9


class Divergence:
    """Fills the drafts of the epochs of `news`, greedily by KL(history, summary) - kappa KL(epoch, summary).

    As printed, this favours vague sentences, whose flat posteriors cover many aspects at once. Repaired, it sees only
    each sentence's likeliest aspect, and that aspect's most prominent sentence speaks for it.
    """

    def __init__(self, news: News, mixes: Mixes, settings: UpdateSettings) -> None:
        self._news, self._mixes, self._settings = news, mixes, settings
        self._days = day_numbers(news.sentences["epoch"])

    def fill(self, draft: GreedySummary, rows: slice) -> None:
        epochs, counts, day = self._mixes.epochs, self._mixes.epoch_counts, self._days[rows.start]
        history, update = normalize(np.array([epochs < day, epochs == day], float) @ counts)
        sentences, preference = self._mixes.sentences[rows].astype(float), 0.0
        if self._settings.repaired:
            sentences = 1.0 * (np.arange(len(update)) == sentences.argmax(axis=1)[:, None])
            preference = TIE_BREAK * rescale(self._news.prominence[rows])
        directions = sentences / np.linalg.norm(sentences, axis=1, keepdims=True)
        redundant = np.zeros(len(sentences), bool)
        while True:
            summaries = normalize(sentences[draft.rows].sum(axis=0) + sentences)
            scores = objective(summaries, history, update, self._settings.kappa) + preference
            row = draft.take_best(np.where(redundant, -np.inf, scores))
            if row is None and (row := draft.take_best(scores)) is None:
                return
            redundant |= directions @ directions[row] > REDUNDANT


def objective(summaries: np.ndarray, history: np.ndarray, update: np.ndarray, kappa: float) -> np.ndarray:
    smoothed = (1 - SMOOTHING) * summaries + SMOOTHING * (history + update) / 2
    return (rel_entr(history, smoothed) - kappa * rel_entr(update, smoothed)).sum(axis=-1)
