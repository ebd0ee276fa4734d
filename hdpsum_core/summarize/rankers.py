"""The three linear rankers of the `hybrid` timeline, and the JSON file that holds their weights."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, ValidationError, model_validator
from scipy.special import expit

from hdpsum_core import locations
from hdpsum_core.errors import HdpsumError
from hdpsum_core.summarize.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.sentence_features import GAIN_FEATURES, SENTENCE_FEATURES, WORD_FEATURES, Pools

SHIPPED_WEIGHTS = files("hdpsum_core.summarize") / "timeline_weights.json"
Subject = TypeVar("Subject")


class Weights(BaseModel):
    """A weight for each feature, by name. A feature that is left out weighs nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    days: dict[str, FiniteFloat]
    words: dict[str, FiniteFloat]
    sentences: dict[str, FiniteFloat]

    @model_validator(mode="after")
    def _known_features(self) -> "Weights":
        unknown = self.days.keys() - DAY_FEATURES.keys() | self.words.keys() - WORD_FEATURES.keys()
        unknown |= self.sentences.keys() - SENTENCE_FEATURES.keys() - GAIN_FEATURES.keys()
        if unknown:
            raise ValueError(f"unknown feature {min(unknown)!r}")
        return self


def load_weights(location: str | None) -> Weights:
    """The weights that `hdpsum train` wrote to a file on disk or S3, or the shipped ones."""
    if location is None:
        return _shipped_weights()
    filesystem, path = locations.resolve(locations.canonical(location))
    try:
        with filesystem.open_input_stream(path) as stream:
            return Weights.model_validate_json(stream.read().decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError) as problem:
        raise HdpsumError(f"cannot read timeline.weights {location}: {problem}") from None
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"]])
        raise HdpsumError(f"timeline.weights {location} is not a file from `hdpsum train`: {cause}") from None


@cache
def _shipped_weights() -> Weights:
    return Weights.model_validate_json(SHIPPED_WEIGHTS.read_bytes())


def _weigh(
    features: Mapping[str, Callable[[Subject], np.ndarray]], weights: Mapping[str, float], subject: Subject, size: int
) -> np.ndarray:
    return sum(
        (weights[name] * feature(subject) for name, feature in features.items() if name in weights), np.zeros(size)
    )


def score_days(calendar: Calendar, weights: Weights) -> np.ndarray:
    """The log-odds, up to a constant, that an editor's timeline has each day."""
    return _weigh(DAY_FEATURES, weights.days, calendar, len(calendar.days))


def word_chances(pools: Pools, word_weights: Mapping[str, float]) -> np.ndarray:
    """The probability that an editor's entry for the day uses each word."""
    return expit(_weigh(WORD_FEATURES, word_weights, pools, len(pools.terms)))


def sentence_scorer(pools: Pools, weights: Weights) -> Callable[[np.ndarray], np.ndarray]:
    """A function from the words that entries already cover to the worth of adding each sentence."""
    chances = word_chances(pools, weights.words)
    alone = _weigh(SENTENCE_FEATURES, weights.sentences, pools, len(pools.table))

    def score(covered: np.ndarray) -> np.ndarray:
        gains = (weights.sentences.get(name, 0) * gain(pools, chances, covered) for name, gain in GAIN_FEATURES.items())
        return sum(gains, alone)

    return score
