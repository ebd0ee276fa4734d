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
from hdpsum_core.evaluate.update_benchmark import UpdateTask, read_update_tasks
from hdpsum_core.evaluate.update_metrics import SUMMARY_WORDS
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.budget import Budget
from hdpsum_core.summarize.greedy import Draft
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.update.concepts import first_seen, word_pairs
from hdpsum_core.summarize.update.features import CONCEPT_FEATURES, News
from hdpsum_core.summarize.update.ranker import Coverage, UpdateWeights, concept_worths
from hdpsum_core.text.analysis import concat
from hdpsum_core.text.terms import keyword_terms, terms_of
from hdpsum_core.topic.in_memory import prepare_topic

PENALTY = 3.0
UNUSED_SAMPLE = 8  # one in so many of the concepts that no reference has is fitted on
STALENESS_LIMIT = 0.15
STALENESS_COST = 0.1  # in recall, while the other sentence weights are compared
PREFERENCES = {"length": (-0.7, -0.9), "depth": (0.0, -0.15), "weaknesses": (-0.3, -0.6)}
TRIAL_STALENESS_WEIGHTS = -1.0, -2.0
STALENESS_WEIGHTS = -4.0, 0.0
BISECTIONS = 5


class Lesson(NamedTuple):
    """A task's update articles, and the share of its references that has each of their concepts."""

    topic: str
    news: News
    targets: np.ndarray
    reference_size: float  # in concepts


def train_updates(folders: Sequence[Path], to: Path) -> None:
    lessons = prepare_lessons(task for folder in folders for task in read_update_tasks(folder))
    to.write_text(fit_weights(lessons).model_dump_json(indent=2) + "\n")


def prepare_lessons(tasks: Iterable[UpdateTask]) -> list[Lesson]:
    return [lesson for task in tasks if (lesson := _lesson(task))]


def fit_weights(lessons: Sequence[Lesson]) -> UpdateWeights:
    """Concepts by logistic regression. Sentences by trying weights: the best recall, within the limit of staleness."""
    if not any(lesson.targets.any() for lesson in lessons):
        raise HdpsumError("nothing to learn from: no reference shares a pair of words with its update articles")
    coefficients = fit_logistic(stack([_examples(lesson) for lesson in lessons]), PENALTY).coefficients
    concepts = dict(zip(CONCEPT_FEATURES, coefficients.round(3).tolist(), strict=True))
    worths = [concept_worths(lesson.news, concepts) for lesson in lessons]

    def merit(weights: Mapping[str, float]) -> float:
        trials = (_try_out(lessons, worths, {**weights, "staleness": weight}) for weight in TRIAL_STALENESS_WEIGHTS)
        return sum(recall - STALENESS_COST * staleness for recall, staleness in trials)

    best = max((dict(zip(PREFERENCES, values, strict=True)) for values in product(*PREFERENCES.values())), key=merit)
    fresh, stale = STALENESS_WEIGHTS
    for _ in range(BISECTIONS):
        middle = (fresh + stale) / 2
        within = _try_out(lessons, worths, {**best, "staleness": middle})[1] <= STALENESS_LIMIT
        fresh, stale = (middle, stale) if within else (fresh, middle)
    return UpdateWeights(concepts=concepts, sentences={**best, "staleness": fresh})


def _lesson(task: UpdateTask) -> Lesson | None:
    text = concat(prepare_topic(task.rows(), Settings(aspects=False)))
    sentences = text.sentences.filter(np.equal(text.sentences["epoch"], np.datetime64(task.epoch)))
    if not len(sentences):
        return None
    languages = text.articles["language"].to_pylist()
    keywords = keyword_terms(derive_keywords(keyword_counts(text)), sorted(set(languages)), text.words)
    news = News(sentences, first_seen(text), keywords)
    tokens = tokens_of(pa.table({"terms": terms_of(pa.array(task.references), mode(languages))}))
    starts, concepts = word_pairs(tokens)
    references = [np.unique(concepts[tokens.rows[starts] == row]) for row in range(len(task.references))]
    targets = np.mean([np.isin(news.concept_ids, reference) for reference in references], axis=0)
    return Lesson(task.topic, news, targets, max(fmean(map(len, references)), 1))


def _examples(lesson: Lesson) -> Examples:
    sure = (lesson.targets > 0) | (lesson.news.uses > 2)
    kept = sure | (lesson.news.concept_ids % UNUSED_SAMPLE == 0)
    features = np.column_stack([feature(lesson.news)[kept] for feature in CONCEPT_FEATURES.values()])
    return Examples(features, lesson.targets[kept], np.where(sure, 1.0, UNUSED_SAMPLE)[kept], np.zeros(kept.sum(), int))


def _try_out(lessons: Sequence[Lesson], worths: Sequence[np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """The mean recall of the references' concepts, and the mean staleness, of the updates under sentence weights."""
    results = []
    for (_, news, targets, reference_size), worth in zip(lessons, worths, strict=True):
        draft = Draft(news.sentences, Budget(None, SUMMARY_WORDS))
        uncovered = worth.copy()
        Coverage(news, uncovered, weights).fill(draft, slice(None))
        lengths = news.length[draft.rows]
        staleness = news.staleness[draft.rows] @ lengths / max(lengths.sum(), 1)
        results.append((targets[uncovered == 0].sum() / reference_size, staleness))
    return np.mean(results, axis=0)
