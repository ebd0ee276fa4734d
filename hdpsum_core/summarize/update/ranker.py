"""The `hybrid` update: greedily cover the concepts that an editor would likely use, with fresh sentences."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from hdpsum_core.summarize.greedy import GreedySummary
from hdpsum_core.summarize.update.features import CONCEPT_FEATURES, SENTENCE_FEATURES, SHORT_SENTENCE, News
from hdpsum_core.summarize.weights import read_weights, weigh

SHIPPED_WEIGHTS = files(__package__) / "weights.json"
# Shares of a sentence's word pairs that earlier epochs hold. Between the two it may only open an update,
# and only as a last resort if it is an old sentence with a word or two changed.
MOSTLY_OLD, OLD_NEWS = 0.6, 0.9
REWORDED_PAIRS, LAST_RESORT = 4, -1000
CONCEPTS_USED = 30  # about as many as a 100-word reference shares with its articles
# An update's first sentence has nothing to lean on. It should be a lead, and may name the story in familiar words.
OPENING_DEPTH, OPENING_STALENESS = -0.4, 0.4
Weight = Annotated[float, Field(ge=-10, le=10)]  # keeps the exponentials finite


class UpdateWeights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    concepts: dict[str, Weight]
    sentences: dict[str, Weight]

    @model_validator(mode="after")
    def _known_features(self) -> "UpdateWeights":
        unknown = self.concepts.keys() - CONCEPT_FEATURES.keys() | self.sentences.keys() - SENTENCE_FEATURES.keys()
        if unknown:
            raise ValueError(f"unknown feature {min(unknown)!r}")
        return self


def load_update_weights(location: str | None) -> UpdateWeights:
    return read_weights(UpdateWeights, location, "update.weights") if location else _shipped_weights()


@cache
def _shipped_weights() -> UpdateWeights:
    return UpdateWeights.model_validate_json(SHIPPED_WEIGHTS.read_bytes())


def concept_worths(news: News, weights: Mapping[str, float]) -> np.ndarray:
    """The chance that an editor's update has each concept. An update is as long on a busy day as on a quiet one."""
    odds = np.exp(weigh(CONCEPT_FEATURES, weights, news, len(news.concept_ids)))
    odds = odds * CONCEPTS_USED / np.bincount(news.concept_epochs, odds)[news.concept_epochs]
    return odds / (1 + odds)


class Coverage:
    """Fills the drafts of the epochs of `news`, using up `worths` as their concepts are covered."""

    def __init__(self, news: News, worths: np.ndarray, weights: Mapping[str, float]) -> None:
        self._concepts, self._worths = news.concepts, worths
        opening_weights = {
            **weights,
            "depth": weights.get("depth", 0) + OPENING_DEPTH,
            "staleness": weights.get("staleness", 0) * OPENING_STALENESS,
        }
        opening, following = (weigh(SENTENCE_FEATURES, w, news, len(news.length)) for w in (opening_weights, weights))
        usual_length = (np.bincount(news.epoch, news.length) / np.bincount(news.epoch))[news.epoch]
        substantial = news.length >= np.minimum(SHORT_SENTENCE, usual_length / 2)
        fresh = news.staleness <= MOSTLY_OLD
        reworded = ~fresh & (news.new_pairs <= REWORDED_PAIRS)
        self._opening = np.where(news.staleness < OLD_NEWS, opening + LAST_RESORT * reworded, -np.inf)
        self._following = np.where(fresh & substantial, following, -np.inf)

    def fill(self, draft: GreedySummary, rows: slice) -> None:
        holds = self._concepts[rows]
        factors = self._opening[rows]
        while (row := draft.take_best(factors + np.log(holds @ self._worths + 1e-12))) is not None:
            self._worths[holds.indices[holds.indptr[row] : holds.indptr[row + 1]]] = 0
            factors = self._following[rows]
