"""The `hybrid` update: greedily cover the concepts that an editor would likely use, with fresh sentences."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from hdpsum_core.summarize.greedy import GreedySummary
from hdpsum_core.summarize.update.features import (
    CENTRALITY_FLOOR,
    CONCEPT_FEATURES,
    SENTENCE_FEATURES,
    SHORT_SENTENCE,
    EpochSentences,
)
from hdpsum_core.summarize.update.freshness import MOSTLY_OLD
from hdpsum_core.summarize.weights import read_weights, weigh
from hdpsum_core.text.flags.flag import Flag

SHIPPED_WEIGHTS = files(__package__) / "weights.json"
CONCEPTS_USED = 30  # about as many as a 100-word reference shares with its articles
RETOLD = 0.4  # Dice's coefficient from which a sentence only retells one that its update has
LAST_RESORT = -1000  # for old news with a word or two changed

# An update's first sentence has nothing to lean on. It should be a lead, and may name the story in familiar words.
OPENING_DEPTH = -0.4  # added to the weight of depth
OPENING_STALENESS = 0.4  # a factor on the weight of staleness
# These are added to the logarithm of a sentence's worth, so that an update opens on the epoch's main news.
OPENING_CENTRALITY = 0.7  # times the logarithm of its centrality
OPENING_REPORT_SIZE = 0.6  # times that of its article's sentences: a brief is a first alert, or one side's remark
FULL_REPORT = 15  # sentences. A longer article is no likelier to have the main news
OPENING_REACTION = -1.0  # "Stocks fell after the bank failed" should come after "The bank failed"
OPENING_ACT = 0.3  # for telling of a decisive act, and not of a comment on it
OPENING_KEYWORD = 0.3  # for naming the story
OPENING_LEANS = -0.5  # for pointing back, on top of MISSING_CONTEXT
MISSING_CONTEXT = -0.5  # for leaning on its article, while the update has no earlier sentence of it

Weight = Annotated[float, Field(ge=-10, le=10)]  # keeps the exponentials finite


class UpdateWeights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    concepts: dict[str, Weight]
    sentences: dict[str, Weight]

    @model_validator(mode="after")
    def _known_features(self) -> "UpdateWeights":
        unknown = self.concepts.keys() - CONCEPT_FEATURES.keys()
        unknown |= self.sentences.keys() - SENTENCE_FEATURES.keys()
        if unknown:
            raise ValueError(f"unknown feature {min(unknown)!r}")
        return self


def load_update_weights(location: str | None) -> UpdateWeights:
    """The weights that `hdpsum train` wrote to a file, or the shipped ones."""
    if not location:
        return _shipped_weights()
    return read_weights(UpdateWeights, location, "update.weights")


@cache
def _shipped_weights() -> UpdateWeights:
    return UpdateWeights.model_validate_json(SHIPPED_WEIGHTS.read_bytes())


def concept_worths(sentences: EpochSentences, weights: Mapping[str, float]) -> np.ndarray:
    """The chance that an editor's update has each concept."""
    odds = np.exp(weigh(CONCEPT_FEATURES, weights, sentences, len(sentences.concept_ids)))
    # An update is as long on a busy day as on a quiet one, so every epoch's odds get the same total.
    epoch_totals = np.bincount(sentences.concept_epochs, odds)
    odds = odds * CONCEPTS_USED / epoch_totals[sentences.concept_epochs]
    return odds / (1 + odds)


class ConceptSelector:
    """Chooses each epoch's update greedily, by the worth of a sentence's uncovered concepts times a factor.

    `worths` has shape (concepts,), and is changed in place: a concept that is covered is worth 0 from then on.
    """

    def __init__(self, sentences: EpochSentences, worths: np.ndarray, weights: Mapping[str, float]) -> None:
        self._sentences = sentences
        self._worths = worths
        self._opening = _opening_log_factors(sentences, weights)
        self._following = _following_log_factors(sentences, weights)

    def choose(self, summary: GreedySummary, rows: slice) -> None:
        """Add sentences to the summary of the epoch that has these rows."""
        concepts = self._sentences.concepts.of_rows(rows)
        words = self._sentences.words.of_rows(rows)
        context = _Context(self._sentences, rows)
        is_retold = np.zeros(words.height, bool)
        log_factors = self._opening[rows]

        def has_no_stranger(row: int) -> bool:
            earlier_rows = [rows.start + earlier for earlier in summary.read_before(row)]
            return self._sentences.strangers.are_introduced(rows.start + row, earlier_rows)

        while True:
            log_worths = np.log(concepts.sum_by_row(self._worths) + 1e-12)
            scores = log_factors + context.log_factors() + log_worths
            row = summary.take_best(np.where(is_retold, -np.inf, scores), has_no_stranger)
            if row is None:
                return
            self._worths[concepts.columns[concepts.rows == row]] = 0
            is_retold |= words.dice_with(row) >= RETOLD
            context.add(row)
            log_factors = self._following[rows]


class _Context:
    """Which of an epoch's sentences lean on something that its update does not yet have."""

    def __init__(self, sentences: EpochSentences, rows: slice) -> None:
        self._articles = sentences.article[rows]
        self._positions = sentences.position[rows]
        self._lacks_article = sentences.leans[rows].copy()
        # After any sentence but its own, "he said" would put the words in the wrong mouth.
        self._lacks_sentence = self._lacks_article & ((sentences.flags[rows] & Flag.OPENS_DEPENDENT) != 0)

    def add(self, row: int) -> None:
        """Note that the update now has this row."""
        steps_on = (self._articles == self._articles[row]) * (self._positions - self._positions[row])
        self._lacks_article[steps_on > 0] = False
        self._lacks_sentence[steps_on == 1] = False

    def log_factors(self) -> np.ndarray:
        """What each sentence loses for what it lacks."""
        return np.where(self._lacks_sentence, -np.inf, MISSING_CONTEXT * self._lacks_article)


def _opening_log_factors(sentences: EpochSentences, weights: Mapping[str, float]) -> np.ndarray:
    """How good each sentence is as the first of an update."""
    opening_weights = {
        **weights,
        "depth": weights.get("depth", 0) + OPENING_DEPTH,
        "staleness": weights.get("staleness", 0) * OPENING_STALENESS,
    }
    log_factors = weigh(SENTENCE_FEATURES, opening_weights, sentences, len(sentences.table))
    report_sizes = np.bincount(sentences.article)[sentences.article]
    log_factors += OPENING_CENTRALITY * np.log(sentences.centrality + CENTRALITY_FLOOR)
    log_factors += OPENING_REPORT_SIZE * np.log(report_sizes.clip(max=FULL_REPORT))
    log_factors += OPENING_REACTION * sentences.is_reaction
    log_factors += OPENING_ACT * sentences.is_act
    log_factors += OPENING_KEYWORD * sentences.has_keyword
    log_factors += OPENING_LEANS * sentences.leans
    log_factors += LAST_RESORT * sentences.freshness.is_reworded
    return np.where(sentences.freshness.is_old_news, -np.inf, log_factors)


def _following_log_factors(sentences: EpochSentences, weights: Mapping[str, float]) -> np.ndarray:
    """How good each sentence is as a later one. A short sentence is padding, unless its whole epoch is terse."""
    log_factors = weigh(SENTENCE_FEATURES, weights, sentences, len(sentences.table))
    mean_lengths = np.bincount(sentences.epoch, sentences.length) / np.bincount(sentences.epoch)
    is_substantial = sentences.length >= np.minimum(SHORT_SENTENCE, mean_lengths[sentences.epoch] / 2)
    is_fresh = sentences.freshness.staleness <= MOSTLY_OLD
    return np.where(is_fresh & is_substantial, log_factors, -np.inf)
