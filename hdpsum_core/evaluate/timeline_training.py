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
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.keywords import derive_keywords, keyword_counts
from hdpsum_core.summarize.timeline.candidates import Candidates, gather_candidates
from hdpsum_core.summarize.timeline.day_features import DAY_FEATURES, Calendar
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.timeline.rankers import TimelineWeights
from hdpsum_core.summarize.timeline.word_features import WORD_FEATURES
from hdpsum_core.text.terms import keyword_terms, terms_of
from hdpsum_core.topic.in_memory import prepare_topic

DAY_PENALTY = 2.0
WORD_PENALTY = 0.01
DECIMALS = 3


class TimelineExamples(NamedTuple):
    """The training data of one reference: which days it lists, and which words of their candidates it uses."""

    topic: str
    family: str
    days: Examples
    words: Examples


def train_timelines(folders: Sequence[Path], to: Path) -> None:
    """Fit weights on all the references in the folders, and write them to a file."""
    tasks: list[TimelineTask] = []
    for folder in folders:
        tasks += read_timeline_tasks(folder)
    weights = fit_weights(prepare_examples(tasks))
    to.write_text(weights.model_dump_json(indent=2) + "\n")


def prepare_examples(tasks: Iterable[TimelineTask]) -> list[TimelineExamples]:
    """The training data of each task whose articles have a sentence for some day of its reference."""
    return [examples for examples in map(_examples_of, tasks) if examples]


def fit_weights(references: Sequence[TimelineExamples]) -> TimelineWeights:
    """Fit both rankers. Each reference has its own intercepts, and the words' `bias` is their mean."""
    if not references:
        raise HdpsumError("nothing to learn from: no article is from, or names, a day of a reference timeline")
    references_of_topic = Counter(reference.topic for reference in references)
    days = []
    words = []
    for reference in references:
        # References of one topic share their articles, so five of them count for about two.
        discount = references_of_topic[reference.topic] ** 0.5
        days.append(reference.days._replace(weights=reference.days.weights / discount))
        words.append(reference.words._replace(weights=reference.words.weights / discount))

    day_fit = fit_logistic(stack(days), DAY_PENALTY)
    word_fit = fit_logistic(stack(words), WORD_PENALTY)
    bias = round(word_fit.intercepts.mean(), DECIMALS)
    return TimelineWeights(
        days=_named(DAY_FEATURES, day_fit.coefficients),
        words=_named(WORD_FEATURES, word_fit.coefficients) | {"bias": bias},
    )


def _examples_of(task: TimelineTask) -> TimelineExamples | None:
    texts = prepare_topic(task.articles, Settings(language=task.language, aspects=False))
    if not texts:
        return None
    languages: Counter[str] = Counter()
    for text in texts:
        languages.update(text.articles["language"].to_pylist())
    spelled_keywords = task.keywords or derive_keywords(pa.concat_tables(map(keyword_counts, texts)))
    keywords = keyword_terms(spelled_keywords, languages, pa.concat_tables(text.words for text in texts))
    texts = [with_aboutness(text, [spelled_keywords], curated=True) for text in texts]
    statistics = concat_records([day_statistics(text, keywords) for text in texts])
    calendar = Calendar(statistics)

    listed = np.array(list(task.reference), "datetime64[D]").astype(np.int32)
    in_range = (calendar.days >= listed.min()) & (calendar.days <= listed.max())
    possible = in_range & (calendar["fit"] > 0)
    is_listed = np.isin(calendar.days[possible], listed)
    if not is_listed.any():
        return None
    day_features = [feature(calendar)[possible] for feature in DAY_FEATURES.values()]
    days = _one_group(day_features, is_listed, weight=1 / len(listed))

    candidates = Candidates(gather_candidates(texts, listed, calendar.doubted, keywords), statistics, keywords)
    main_language, _ = languages.most_common(1)[0]
    is_used = _used_words(candidates, listed, task.reference.values(), main_language)
    word_features = [feature(candidates) for feature in WORD_FEATURES.values()]
    words = _one_group(word_features, is_used, weight=1 / len(candidates.days))
    return TimelineExamples(task.topic, task.family, days, words)


def _used_words(candidates: Candidates, days: np.ndarray, entries: Iterable[list[str]], language: str) -> np.ndarray:
    """Whether the reference's entry for its day has each word. `days` holds the day number of each entry."""
    texts = pa.array([" ".join(sentences) for sentences in entries])
    term_sets = map(set, terms_of(texts, language).to_pylist())
    terms_of_day = dict(zip(days.tolist(), term_sets, strict=True))
    word_days = candidates.days[candidates.day_of_word]
    words = zip(word_days.tolist(), candidates.terms.tolist(), strict=True)
    return np.array([term in terms_of_day[day] for day, term in words], bool)


def _one_group(features: list[np.ndarray], targets: np.ndarray, weight: float) -> Examples:
    """Examples of equal weight. Each feature, and `targets`, has shape (rows,)."""
    return Examples(
        features=np.column_stack(features).astype(float),
        targets=1.0 * targets,
        weights=np.full(len(targets), weight),
        groups=np.zeros(len(targets), int),
    )


def _named(names: Iterable[str], coefficients: np.ndarray) -> dict[str, float]:
    rounded = coefficients.round(DECIMALS) + 0.0  # turns -0.0 into 0.0
    return dict(zip(names, rounded.tolist(), strict=True))
