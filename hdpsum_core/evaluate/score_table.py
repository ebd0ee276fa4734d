"""Scores averaged over tasks, with bootstrap intervals, as a Markdown table."""

from collections.abc import Mapping, Sequence

import numpy as np

from hdpsum_core.evaluate.rouge import Overlap

TaskScores = Mapping[str, float | Overlap]
RESAMPLES = 1000
INTERVAL_PERCENTILES = 2.5, 97.5


def average(tasks: Sequence[TaskScores]) -> dict[str, float]:
    """Each measure's mean. For an overlap, the F-score of the mean precision and the mean recall."""
    return {measure: _mean(_values_of(measure, tasks)) for measure in tasks[0]}


def intervals(tasks: Sequence[TaskScores]) -> dict[str, tuple[float, float]]:
    """Each measure's 95% interval, from resampling the tasks."""
    resamples = np.random.default_rng(0).integers(len(tasks), size=(RESAMPLES, len(tasks)))
    bounds = {}
    for measure in tasks[0]:
        values = _values_of(measure, tasks)
        means = [_mean(values[resample]) for resample in resamples]
        low, high = np.percentile(means, INTERVAL_PERCENTILES)
        bounds[measure] = float(low), float(high)
    return bounds


def format_table(methods: Mapping[str, Sequence[TaskScores]]) -> str:
    """A row for each method, given its scores on every task."""
    first_tasks = next(iter(methods.values()))
    measures = list(first_tasks[0])
    rows = [["Method", *measures]]
    for method, tasks in methods.items():
        means = average(tasks)
        row = [method]
        for measure, (low, high) in intervals(tasks).items():
            row.append(f"{means[measure]:.4f} ({low:.3f}-{high:.3f})")
        rows.append(row)

    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = []
    for row in rows:
        cells = map(str.ljust, row, widths)
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _values_of(measure: str, tasks: Sequence[TaskScores]) -> np.ndarray:
    """Of shape (tasks,), or (tasks, 2) for the precision and recall of an overlap."""
    return np.array([task[measure] for task in tasks])


def _mean(values: np.ndarray) -> float:
    if values.ndim == 1:
        return float(values.mean())
    precision, recall = values.mean(axis=0)
    return float(Overlap(precision, recall).f_score)
