"""Scoring update methods at 100 words, through the pipeline that `hdpsum build` runs."""

import logging
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import pyarrow.compute as pc

from hdpsum_core.evaluate.json_lines import write_row
from hdpsum_core.evaluate.score_table import format_table
from hdpsum_core.evaluate.update_benchmark import UpdateTask, read_update_tasks
from hdpsum_core.evaluate.update_metrics import score_update
from hdpsum_core.evaluate.update_training import fit_weights, prepare_examples
from hdpsum_core.settings import UPDATE_METHODS, Settings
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
    runs = {method: _settings_for(method, settings) for method in methods}
    load_update_weights(settings.update.weights)  # a bad file should fail before the long work
    tasks = read_update_tasks(folder)
    scores = {}
    with TemporaryDirectory() as scratch:
        fitting = "hybrid" in methods and not shipped and not settings.update.weights
        weights = leave_one_topic_out(tasks, Path(scratch)) if fitting else {}
        for method, run in runs.items():
            log.info("Scoring %s on %d updates", method, len(tasks))
            summaries = [predict(task, run, weights.get(task.topic)) for task in tasks]
            scores[method] = [_score(task, summary) for task, summary in zip(tasks, summaries, strict=True)]
            if predictions:
                _write_predictions(predictions, method, tasks, summaries)
    topics = {task.topic for task in tasks}
    notes = [f"{len(tasks)} updates of {len(topics)} topics; 95% bootstrap intervals."]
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
    examples = prepare_examples(tasks)
    files = {}
    for number, topic in enumerate(topics):
        weights = fit_weights([example for example in examples if example.topic != topic])
        file = scratch / f"{number}.json"
        file.write_text(weights.model_dump_json())
        files[topic] = str(file)
    return files


def _settings_for(method: str, settings: Settings) -> Settings:
    """The settings that run a method, with no model fitted unless it needs one."""
    checked = settings.changed({"update.method": method, "aspects": True})
    return checked.changed({"aspects": UPDATE_METHODS[method].needs_models})


def _score(task: UpdateTask, summary: str) -> dict[str, float]:
    return score_update(summary, task.references, [article.text for article in task.history])


def _write_predictions(file: TextIO, method: str, tasks: list[UpdateTask], summaries: list[str]) -> None:
    for task, summary in zip(tasks, summaries, strict=True):
        write_row(file, {"method": method, "topic": task.topic, "name": task.name, "summary": summary})
