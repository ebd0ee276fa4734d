"""Fitting the `hybrid` update to reference summaries."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, mode
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.fitting import Examples, fit_logistic, stack
from hdpsum_core.evaluate.update_benchmark import SUMMARY_WORDS, UpdateTask, read_update_tasks
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.greedy import GreedySummary
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import first_seen, word_pairs
from hdpsum_core.summarize.update.features import CONCEPT_FEATURES, EpochSentences
from hdpsum_core.summarize.update.ranker import ConceptSelector, UpdateWeights, concept_worths
from hdpsum_core.text.analysis import concat
from hdpsum_core.text.terms import keyword_terms, terms_of
from hdpsum_core.topic.in_memory import prepare_topic

PENALTY = 3.0
DECIMALS = 3
# Most concepts are rare and in no reference. Only one in RARE_SAMPLE of those is fitted on, with that much more weight.
RARE_USES = 2
RARE_SAMPLE = 8

# The sentence weights are tried in every combination, each at two weights of staleness.
SENTENCE_WEIGHT_GRID = {"length": (-0.7, -0.9), "depth": (0.0, -0.15), "weaknesses": (-0.3, -0.6)}
TRIAL_STALENESS_WEIGHTS = -1.0, -2.0
STALENESS_COST = 0.1  # in recall
# Then the weight of staleness is bisected, to the mildest that keeps the updates within the limit.
STALENESS_WEIGHT_RANGE = -4.0, 0.0
STALENESS_LIMIT = 0.15
BISECTIONS = 5


class UpdateExample(NamedTuple):
    """The training data of one task."""

    topic: str
    sentences: EpochSentences  # of its update articles
    targets: np.ndarray  # (concepts,) the share of its references that has each
    reference_size: float  # the mean number of concepts in a reference


class _Trial(NamedTuple):
    """Means over the updates that some sentence weights give."""

    recall: float  # of the references' concepts
    staleness: float


def train_updates(folders: Sequence[Path], to: Path) -> None:
    """Fit weights on all the tasks in the folders, and write them to a file."""
    examples: list[UpdateExample] = []
    for folder in folders:
        examples += prepare_examples(read_update_tasks(folder))
    to.write_text(fit_weights(examples).model_dump_json(indent=2) + "\n")


def prepare_examples(tasks: Iterable[UpdateTask]) -> list[UpdateExample]:
    """The training data of each task whose update has a sentence."""
    return [example for example in map(_example_of, tasks) if example]


def fit_weights(examples: Sequence[UpdateExample]) -> UpdateWeights:
    """Concepts by logistic regression. Sentences by trying weights: the best recall, within the limit of staleness."""
    if not any(example.targets.any() for example in examples):
        raise HdpsumError("nothing to learn from: no reference shares a pair of words with its update articles")
    fit = fit_logistic(stack([_concept_rows(example) for example in examples]), PENALTY)
    concepts = dict(zip(CONCEPT_FEATURES, fit.coefficients.round(DECIMALS).tolist(), strict=True))
    worths = [concept_worths(example.sentences, concepts) for example in examples]
    return UpdateWeights(concepts=concepts, sentences=_search_sentence_weights(examples, worths))


def _search_sentence_weights(examples: Sequence[UpdateExample], worths: Sequence[np.ndarray]) -> dict[str, float]:
    """`worths` holds each example's `concept_worths`."""

    def merit(weights: Mapping[str, float]) -> float:
        trials = [_try_out(examples, worths, {**weights, "staleness": weight}) for weight in TRIAL_STALENESS_WEIGHTS]
        return sum(trial.recall - STALENESS_COST * trial.staleness for trial in trials)

    combinations = product(*SENTENCE_WEIGHT_GRID.values())
    grid = [dict(zip(SENTENCE_WEIGHT_GRID, values, strict=True)) for values in combinations]
    best = max(grid, key=merit)

    fresh_enough, too_stale = STALENESS_WEIGHT_RANGE
    for _ in range(BISECTIONS):
        middle = (fresh_enough + too_stale) / 2
        if _try_out(examples, worths, {**best, "staleness": middle}).staleness <= STALENESS_LIMIT:
            fresh_enough = middle
        else:
            too_stale = middle
    return {**best, "staleness": fresh_enough}


def _example_of(task: UpdateTask) -> UpdateExample | None:
    text = concat(prepare_topic(task.rows(), Settings(aspects=False)))
    table = text.sentences.filter(np.equal(text.sentences["epoch"], np.datetime64(task.epoch)))
    if not len(table):
        return None
    languages = text.articles["language"].to_pylist()
    keywords = keyword_terms(derive_keywords(keyword_counts(text)), sorted(set(languages)), text.words)
    sentences = EpochSentences(text._replace(sentences=table), first_seen(text), keywords)

    references = _concepts_of(task.references, mode(languages))
    targets = np.mean([np.isin(sentences.concept_ids, reference) for reference in references], axis=0)
    reference_size = max(fmean(map(len, references)), 1)
    return UpdateExample(task.topic, sentences, targets, reference_size)


def _concepts_of(references: list[str], language: str) -> list[np.ndarray]:
    """The distinct concepts of each reference."""
    tokens = tokens_of(pa.table({"terms": terms_of(pa.array(references), language)}))
    starts, concepts = word_pairs(tokens)
    rows = tokens.rows[starts]
    return [np.unique(concepts[rows == row]) for row in range(len(references))]


def _concept_rows(example: UpdateExample) -> Examples:
    sentences = example.sentences
    always_kept = (example.targets > 0) | (sentences.uses > RARE_USES)
    kept = always_kept | (sentences.concept_ids % RARE_SAMPLE == 0)
    return Examples(
        features=np.column_stack([feature(sentences)[kept] for feature in CONCEPT_FEATURES.values()]),
        targets=example.targets[kept],
        weights=np.where(always_kept, 1.0, RARE_SAMPLE)[kept],
        groups=np.zeros(kept.sum(), int),
    )


def _try_out(examples: Sequence[UpdateExample], worths: Sequence[np.ndarray], weights: Mapping[str, float]) -> _Trial:
    results = []
    for example, example_worths in zip(examples, worths, strict=True):
        sentences = example.sentences
        summary = GreedySummary(sentences.table, Budget(sentences=None, words=SUMMARY_WORDS))
        worths_left = example_worths.copy()
        ConceptSelector(sentences, worths_left, weights).choose(summary, slice(0, len(sentences.table)))

        recall = example.targets[worths_left == 0].sum() / example.reference_size
        lengths = sentences.length[summary.rows]
        staleness = sentences.freshness.staleness[summary.rows] @ lengths / max(lengths.sum(), 1)
        results.append((recall, staleness))
    return _Trial(*np.mean(results, axis=0))
