"""The functions that `settings.UPDATE_METHODS` names. Each prepares a method's choice for some epochs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hdpsum_core.arrays import day_numbers
from hdpsum_core.settings import UPDATE_METHODS, Settings
from hdpsum_core.summarize.greedy import GreedySummary
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.posteriors import posteriors_of
from hdpsum_core.summarize.update.features import EpochSentences
from hdpsum_core.summarize.update.huhdp_selector import DivergenceSelector
from hdpsum_core.summarize.update.ranker import ConceptSelector, concept_worths, load_update_weights
from hdpsum_core.text.schema import Text

# Adds sentences to one epoch's empty summary, given that epoch's rows.
ChooseUpdate = Callable[[GreedySummary, slice], None]


class UpdateInputs(NamedTuple):
    """What a method may use. `text` and `sentences` have the same rows."""

    text: Text
    sentences: EpochSentences
    settings: Settings
    models: Models | None


def prepare_method(inputs: UpdateInputs) -> ChooseUpdate:
    """The method that the settings ask for, ready for each epoch of the inputs."""
    function = globals()[UPDATE_METHODS[inputs.settings.update.method].function]
    return function(inputs)


def hybrid(inputs: UpdateInputs) -> ChooseUpdate:
    """The default: cover the concepts that a fitted ranker expects in an editor's update."""
    weights = load_update_weights(inputs.settings.update.weights)
    worths = concept_worths(inputs.sentences, weights.concepts)
    return ConceptSelector(inputs.sentences, worths, weights.sentences).choose


def lead(inputs: UpdateInputs) -> ChooseUpdate:
    """The first sentences of the epoch's articles."""

    def choose(summary: GreedySummary, rows: slice) -> None:
        summary.take_in_order(-1.0 * inputs.sentences.position[rows])

    return choose


def random(inputs: UpdateInputs) -> ChooseUpdate:
    """Random sentences, which depend only on the seed and the epoch."""
    epochs = day_numbers(inputs.text.sentences["epoch"])

    def choose(summary: GreedySummary, rows: slice) -> None:
        epoch = int(epochs[rows.start]) % 2**32  # a seed cannot be negative, as days before 1970 are
        rng = np.random.default_rng([inputs.settings.seed, epoch])
        summary.take_in_order(rng.random(rows.stop - rows.start))

    return choose


def huhdp(inputs: UpdateInputs) -> ChooseUpdate:
    """The h-uHDP paper's selector, with whichever variant of the model was fitted."""
    assert inputs.models is not None
    posteriors = posteriors_of(inputs.text, inputs.models, "flat", inputs.settings.seed)
    return DivergenceSelector(inputs.sentences, posteriors, inputs.settings.update).choose
