"""Fitting the `hybrid` timeline's rankers on reference timelines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import concat_records
from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.fitting import Examples, fit_logistic, stack
from hdpsum_core.evaluate.timeline_benchmark import TimelineTask, read_timeline_tasks
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.timeline.candidates import Candidates, gather_candidates
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.timeline.rankers import Weights
from hdpsum_core.summarize.timeline.word_features import WORD_FEATURES
from hdpsum_core.text.terms import keyword_terms, terms_of
from hdpsum_core.topic.in_memory import prepare_topic

DAY_PENALTY = 0.8
WORD_PENALTY = 0.01
DECIMALS = 3


class Lesson(NamedTuple):
    """What one reference timeline teaches: which days it lists, and which words of their pools it uses."""

    topic: str
    days: Examples
    words: Examples


def prepare_lessons(tasks: Iterable[TimelineTask]) -> list[Lesson]:
    return [lesson for task in tasks if (lesson := _lesson(task))]


def _lesson(task: TimelineTask) -> Lesson | None:
    texts = prepare_topic(task.articles, Settings(language=task.language, aspects=False))
    if not texts:
        return None
    languages = Counter(language for text in texts for language in text.articles["language"].to_pylist())
    spelled = task.keywords or derive_keywords(pa.concat_tables(map(keyword_counts, texts)))
    keywords = keyword_terms(spelled, languages, pa.concat_tables(text.words for text in texts))
    merged = concat_records([day_statistics(text, keywords) for text in texts])
    calendar, listed = Calendar(merged.days), np.array(list(task.reference), "datetime64[D]").astype(np.int32)
    candidate = (calendar.days >= listed.min()) & (calendar.days <= listed.max()) & (calendar["fit"] > 0)
    is_listed = np.isin(calendar.days[candidate], listed)
    if not is_listed.any():
        return None
    pools = Candidates(gather_candidates(texts, listed, calendar.doubted, keywords), merged, keywords)
    is_used = _used_words(pools, listed, task.reference.values(), languages.most_common(1)[0][0])
    days = _examples([feature(calendar)[candidate] for feature in DAY_FEATURES.values()], is_listed, 1 / len(listed))
    words = _examples([feature(pools) for feature in WORD_FEATURES.values()], is_used, 1 / len(pools.days))
    return Lesson(task.topic, days, words)


def _used_words(pools: Candidates, days: np.ndarray, entries: Iterable[list[str]], language: str) -> np.ndarray:
    """Whether the reference's entry for its day has each word of the pools."""
    terms = terms_of(pa.array([" ".join(sentences) for sentences in entries]), language).to_pylist()
    used = dict(zip(days.tolist(), map(set, terms), strict=True))
    words = zip(pools.days[pools.day_of_word].tolist(), pools.terms.tolist(), strict=True)
    return np.array([term in used[day] for day, term in words], bool)


def _examples(features: list[np.ndarray], targets: np.ndarray, weight: float) -> Examples:
    count = len(targets)
    return Examples(
        np.column_stack(features).astype(float), 1.0 * targets, np.full(count, weight), np.zeros(count, int)
    )


def fit_weights(lessons: Sequence[Lesson]) -> Weights:
    if not lessons:
        raise HdpsumError("nothing to learn from: no article is from, or names, a day of a reference timeline")
    references = Counter(lesson.topic for lesson in lessons)

    def balanced(parts: Iterable[Examples]) -> Examples:
        # References of one topic share their articles, so five of them count for about two.
        pairs = zip(parts, lessons, strict=True)
        return stack([part._replace(weights=part.weights / references[lesson.topic] ** 0.5) for part, lesson in pairs])

    days = _named(DAY_FEATURES, fit_logistic(balanced(lesson.days for lesson in lessons), DAY_PENALTY).coefficients)
    word_fit = fit_logistic(balanced(lesson.words for lesson in lessons), WORD_PENALTY)
    words = _named(WORD_FEATURES, word_fit.coefficients) | {"bias": round(word_fit.intercepts.mean(), DECIMALS)}
    return Weights(days=days, words=words)


def _named(names: Iterable[str], coefficients: np.ndarray) -> dict[str, float]:
    return dict(zip(names, (coefficients.round(DECIMALS) + 0.0).tolist(), strict=True))


def train_timelines(folders: Sequence[Path], to: Path) -> None:
    tasks = [task for folder in folders for task in read_timeline_tasks(folder)]
    to.write_text(fit_weights(prepare_lessons(tasks)).model_dump_json(indent=2) + "\n")
