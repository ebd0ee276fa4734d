"""Scoring update methods at 100 words, through the pipeline that `hdpsum build` runs."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import pyarrow.compute as pc

from hdpsum_core.evaluate.score_table import format_table
from hdpsum_core.evaluate.update_benchmark import UpdateTask, read_update_tasks
from hdpsum_core.evaluate.update_metrics import score_update
from hdpsum_core.evaluate.update_training import fit_weights, prepare_lessons
from hdpsum_core.models.options import FLAT_VARIANTS
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.update.ranker import load_update_weights
from hdpsum_core.topic.in_memory import summarize_topic

log = logging.getLogger(__name__)


def evaluate_updates(
    folder: Path,
    methods: Sequence[str],
    settings: Settings,
    predictions: TextIO | None = None,
    *,
    shipped: bool = False,
) -> str:
    """A table of scores. Unless its weights are given or `shipped`, `hybrid` is fitted leave-one-topic-out."""
    runs = {
        method: settings.changed({"update.method": method, "aspects": method in FLAT_VARIANTS}) for method in methods
    }
    load_update_weights(settings.update.weights)
    tasks, scores = read_update_tasks(folder), {}
    with TemporaryDirectory() as scratch:
        fitting = "hybrid" in methods and not shipped and not settings.update.weights
        weights = leave_one_topic_out(tasks, Path(scratch)) if fitting else {}
        for method, run in runs.items():
            log.info("Scoring %s on %d updates", method, len(tasks))
            summaries = [predict(task, run, weights.get(task.topic)) for task in tasks]
            scores[method] = [
                score_update(summary, task.references, [article.text for article in task.history])
                for task, summary in zip(tasks, summaries, strict=True)
            ]
            if predictions:
                _write_predictions(predictions, method, tasks, summaries)
    notes = [f"{len(tasks)} updates of {len({task.topic for task in tasks})} topics; 95% bootstrap intervals."]
    if weights:
        notes.append("hybrid is leave-one-topic-out: each topic is scored with weights fitted on the other topics.")
    elif "hybrid" in methods:
        notes.append(f"hybrid has {settings.update.weights or 'the shipped weights'}: a fair test only of unseen data.")
    return "\n".join([format_table(scores), "", *notes])


def predict(task: UpdateTask, settings: Settings, weights: str | None = None) -> str:
    """The task's update, a sentence a line."""
    settings = settings.changed({"update.weights": weights or settings.update.weights})
    updates = summarize_topic(task.rows(), settings, tables=("updates",))["updates"]
    return "\n".join(updates.filter(pc.field("epoch") == task.epoch)["text"].to_pylist())


def leave_one_topic_out(tasks: list[UpdateTask], scratch: Path) -> dict[str, str]:
    """For each topic, a file of weights that never saw it. None at all if there is no other topic to learn from."""
    topics = sorted({task.topic for task in tasks})
    if len(topics) < 2:
        return {}
    log.info("Fitting hybrid once for each of %d topics", len(topics))
    lessons = prepare_lessons(tasks)
    files = {topic: scratch / f"{number}.json" for number, topic in enumerate(topics)}
    for topic, file in files.items():
        file.write_text(fit_weights([lesson for lesson in lessons if lesson.topic != topic]).model_dump_json())
    return {topic: str(file) for topic, file in files.items()}


def _write_predictions(file: TextIO, method: str, tasks: list[UpdateTask], summaries: list[str]) -> None:
    for task, summary in zip(tasks, summaries, strict=True):
        row = {"method": method, "topic": task.topic, "name": task.name, "summary": summary}
        file.write(json.dumps(row, ensure_ascii=False) + "\n")
