"""Scoring timeline methods by the news-tls protocol, through the pipeline that `hdpsum build` runs."""

import logging
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from hdpsum_core.evaluate.json_lines import write_row
from hdpsum_core.evaluate.score_table import format_table
from hdpsum_core.evaluate.timeline_benchmark import TimelineTask, read_timeline_tasks
from hdpsum_core.evaluate.timeline_metrics import SHORT_DAY_WORDS, Timeline, score_short_days, score_timeline
from hdpsum_core.evaluate.timeline_training import fit_weights, prepare_examples
from hdpsum_core.settings import TIMELINE_METHODS, Settings
from hdpsum_core.summarize.timeline.rankers import load_weights
from hdpsum_core.topic.in_memory import summarize_topic

log = logging.getLogger(__name__)
SHIPPED_TRAINING = ("timeline17", "entities", "wire")  # the sets that the shipped weights are fitted on


def evaluate_timelines(
    folder: Path,
    methods: Sequence[str],
    settings: Settings,
    predictions: TextIO | None = None,
    *,
    training: Sequence[Path] = (),
    shipped: bool = False,
    short_days: bool = False,
) -> str:
    """A table of scores, and a line that says what `hybrid` was fitted on.

    Unless the weights are given or `shipped`, each topic gets weights fitted on the other topics and on `training`.
    """
    runs = {method: _settings_for(method, settings) for method in methods}
    load_weights(settings.timeline.weights)  # a bad file should fail before the long work
    tasks = read_timeline_tasks(folder)
    scores = {}
    score = score_short_days if short_days else score_timeline
    with TemporaryDirectory() as scratch:
        weights: Mapping[str, str] = {}
        if "hybrid" in methods and not shipped and not settings.timeline.weights:
            training = _other_sets(folder, training)
            others: list[TimelineTask] = []
            for other_folder in training:
                others += read_timeline_tasks(other_folder)
            weights = _leave_one_family_out(tasks, others, Path(scratch))
        for method, run in runs.items():
            log.info("Scoring %s on %d timelines", method, len(tasks))
            timelines = [predict(task, run, weights.get(task.family), short_days) for task in tasks]
            label = f"{method} (stand-in)" if TIMELINE_METHODS[method].stand_in else method
            scores[label] = [score(task.reference, timeline) for task, timeline in zip(tasks, timelines, strict=True)]
            if predictions:
                _write_predictions(predictions, method, tasks, timelines)
    notes = [f"Reference timelines: {len(tasks)}. In brackets, 95% bootstrap intervals."]
    if "hybrid" in methods:
        notes.append(_fitting_note(settings, bool(weights), training))
    return "\n".join([format_table(scores), "", *notes])


def predict(task: TimelineTask, settings: Settings, weights: str | None = None, short_days: bool = False) -> Timeline:
    """The task's timeline, with the file of `weights` if one is given.

    A method is told the reference's range and number of dates, and its mean number of sentences a date.
    """
    size = {"words_per_date": SHORT_DAY_WORDS} if short_days else {"sentences_per_date": task.sentences_per_date}
    timeline = {"max_dates": len(task.reference), "weights": weights or settings.timeline.weights, **size}
    language = task.language if settings.language == "auto" else settings.language
    rows = summarize_topic(
        task.articles,
        settings.changed({"language": language, "timeline": timeline}),
        keywords=task.keywords,
        start=min(task.reference),
        end=max(task.reference),
        tables=("timelines",),
    )["timelines"]
    entries: dict[date, list[str]] = {}
    for day, text in zip(rows["date"].to_pylist(), rows["text"].to_pylist(), strict=True):
        entries.setdefault(day, []).append(text)
    return entries


def _settings_for(method: str, settings: Settings) -> Settings:
    """The settings that run a method, with no model fitted unless it needs one."""
    checked = settings.changed({"timeline.method": method, "aspects": True})
    return checked.changed({"aspects": TIMELINE_METHODS[method].needs_models})


def _other_sets(folder: Path, given: Sequence[Path]) -> list[Path]:
    """The sets given. By default, for a set that the shipped weights are fitted on, the others beside it."""
    here = folder.resolve()
    if not given and here.name in SHIPPED_TRAINING:
        beside = map(here.with_name, SHIPPED_TRAINING)
        given = [other for other in beside if other.is_dir()]
    return [other for other in given if other.resolve() != here]


def _leave_one_family_out(tasks: list[TimelineTask], others: list[TimelineTask], scratch: Path) -> dict[str, str]:
    """For each family of topics, a file of weights that never saw it. None at all if there is no other."""
    families = sorted({task.family for task in tasks})
    if len({task.family for task in (*tasks, *others)}) < 2:
        return {}
    log.info("Fitting hybrid once for each of %d folds", len(families))
    references = prepare_examples([*tasks, *others])
    files = {}
    for number, family in enumerate(families):
        weights = fit_weights([reference for reference in references if reference.family != family])
        file = scratch / f"{number}.json"
        file.write_text(weights.model_dump_json())
        files[family] = str(file)
    return files


def _fitting_note(settings: Settings, left_out: bool, training: Sequence[Path]) -> str:
    if left_out:
        extra = "".join(f" and those of {folder.resolve().name}" for folder in training)
        return (
            f"hybrid is leave-one-topic-out: each topic is scored with weights fitted on the other topics{extra}. "
            "Topics of one family are left out together."
        )
    if settings.timeline.weights:
        return f"hybrid has the weights in {settings.timeline.weights}: a fair test only of topics that they never saw."
    return "hybrid has the shipped weights, fitted on timeline17, entities and wire: a fair test only of other data."


def _write_predictions(file: TextIO, method: str, tasks: list[TimelineTask], timelines: list[Timeline]) -> None:
    for task, timeline in zip(tasks, timelines, strict=True):
        entries = {day.isoformat(): sentences for day, sentences in timeline.items()}
        write_row(file, {"method": method, "topic": task.topic, "name": task.name, "timeline": entries})
