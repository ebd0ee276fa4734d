"""Fitting the `hybrid` timeline's rankers on reference timelines."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.fitting import Examples, fit_logistic, fit_ridge, stack
from hdpsum_core.evaluate.timeline_benchmark import TimelineTask, read_timeline_tasks
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.concepts import tokens_of
from hdpsum_core.summarize.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.digest import digest
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.links import Standing
from hdpsum_core.summarize.pools import gather_pools
from hdpsum_core.summarize.rankers import Weights, word_chances
from hdpsum_core.summarize.sentence_features import SENTENCE_FEATURES, WORD_FEATURES, Choice, Pools
from hdpsum_core.text.terms import keyword_terms, terms_of
from hdpsum_core.topic.memory import prepare_topic

DAY_PENALTY = 0.6
WORD_PENALTY = 0.01
SENTENCE_PENALTY = 0.03
DECIMALS = 3


class Lesson(NamedTuple):
    """What one reference timeline teaches."""

    topic: str
    days: Examples
    pools: Pools
    words: Examples
    overlaps: np.ndarray


def prepare_lessons(tasks: Iterable[TimelineTask]) -> list[Lesson]:
    return [lesson for task in tasks if (lesson := _lesson(task))]


def _lesson(task: TimelineTask) -> Lesson | None:
    texts = prepare_topic(task.articles, Settings(language=task.language, aspects=False))
    if not texts:
        return None
    languages = pc.value_counts(pa.concat_tables(text.articles for text in texts)["language"]).to_pylist()
    languages = [entry["values"] for entry in sorted(languages, key=lambda entry: -entry["counts"])]
    spelled = task.keywords or derive_keywords(pa.concat_tables(map(keyword_counts, texts)))
    keywords = keyword_terms(spelled, languages, pa.concat_tables(text.words for text in texts))
    parts = [digest(text, keywords) for text in texts]
    statistics = {name: pa.concat_tables(part[name] for part in parts) for name in parts[0]}
    calendar, wanted = Calendar(statistics["days"]), np.array(list(task.reference), "datetime64[D]").astype(np.int32)
    candidate = (calendar.days >= wanted.min()) & (calendar.days <= wanted.max()) & (calendar["fit"] > 0)
    chosen = np.isin(calendar.days[candidate], wanted)
    if not chosen.any():
        return None
    days = _examples([feature(calendar)[candidate] for feature in DAY_FEATURES.values()], chosen, 1 / len(wanted))
    pools = Pools(gather_pools(texts, wanted, calendar.doubted, keywords), statistics, keywords)
    entries = pa.array([" ".join(sentences) for sentences in task.reference.values()])
    reference = tokens_of(pa.table({"terms": terms_of(entries, languages[0])})).content()
    used = set(zip(wanted[reference.rows].tolist(), reference.terms.tolist(), strict=True))
    hits = np.array(
        [word in used for word in zip(pools.days[pools.day_of_word].tolist(), pools.terms.tolist(), strict=True)]
    )
    words = _examples([feature(pools) for feature in WORD_FEATURES.values()], hits, 1 / len(pools.days))
    lengths = np.bincount(reference.rows, minlength=len(wanted))[np.searchsorted(wanted, pools.links.day)]
    overlaps = (
        2
        * pools.by_row(hits[pools.words])
        / np.maximum(pools.content_length + lengths / task.sentences_per_date**0.5, 1)
    )
    return Lesson(task.topic, days, pools, words, overlaps)


def _examples(features: list[np.ndarray], targets: np.ndarray, weight: float) -> Examples:
    count = len(targets)
    return Examples(
        np.column_stack(features).astype(float), 1.0 * targets, np.full(count, weight), np.zeros(count, int)
    )


def _sentence_examples(lesson: Lesson, word_weights: Mapping[str, float]) -> Examples:
    pools = lesson.pools
    chances, fit = word_chances(pools, word_weights), pools.links.standing == Standing.FIT
    first_choice = Choice(pools, chances, np.zeros(len(chances), bool))
    features = [feature(first_choice) for feature in SENTENCE_FEATURES.values()]
    groups = pools.day_of_row[fit]
    weights = 1 / np.bincount(groups)[groups] / len(pools.days)
    return Examples(np.column_stack(features)[fit].astype(float), lesson.overlaps[fit], weights, groups)


def fit_weights(lessons: Sequence[Lesson]) -> Weights:
    if not lessons:
        raise HdpsumError("nothing to learn from: no article is from, or names, a day of a reference timeline")
    references = Counter(lesson.topic for lesson in lessons)

    def balanced(parts: Iterable[Examples]) -> Examples:
        pairs = zip(parts, lessons, strict=True)
        return stack([part._replace(weights=part.weights / references[lesson.topic] ** 0.5) for part, lesson in pairs])

    days = _named(DAY_FEATURES, fit_logistic(balanced(lesson.days for lesson in lessons), DAY_PENALTY).coefficients)
    word_fit = fit_logistic(balanced(lesson.words for lesson in lessons), WORD_PENALTY)
    words = _named(WORD_FEATURES, word_fit.coefficients) | {"bias": round(word_fit.intercepts.mean(), DECIMALS)}
    sentence_fit = fit_ridge(balanced(_sentence_examples(lesson, words) for lesson in lessons), SENTENCE_PENALTY)
    return Weights(days=days, words=words, sentences=_named(SENTENCE_FEATURES, sentence_fit.coefficients))


def _named(names: Iterable[str], coefficients: np.ndarray) -> dict[str, float]:
    return dict(zip(names, (coefficients.round(DECIMALS) + 0.0).tolist(), strict=True))


def train_timelines(folders: Sequence[Path], to: Path) -> None:
    tasks = [task for folder in folders for task in read_timeline_tasks(folder)]
    to.write_text(fit_weights(prepare_lessons(tasks)).model_dump_json(indent=2) + "\n")
