"""Scores averaged over tasks, with bootstrap intervals, as a Markdown table."""

from collections.abc import Mapping, Sequence

import numpy as np

from hdpsum_core.evaluate.rouge import Overlap

TaskScores = Mapping[str, float | Overlap]
RESAMPLES = 1000


def average(tasks: Sequence[TaskScores]) -> dict[str, float]:
    """Each measure's mean. For an overlap, the F-score of the mean precision and the mean recall."""
    return {measure: _pool(np.array([task[measure] for task in tasks])) for measure in tasks[0]}


def intervals(tasks: Sequence[TaskScores]) -> dict[str, tuple[float, float]]:
    """Each measure's 95% interval, from resampling the tasks."""
    resamples = np.random.default_rng(0).integers(len(tasks), size=(RESAMPLES, len(tasks)))
    bounds = {}
    for measure in tasks[0]:
        values = np.array([task[measure] for task in tasks])
        low, high = np.percentile([_pool(values[resample]) for resample in resamples], [2.5, 97.5])
        bounds[measure] = float(low), float(high)
    return bounds


def format_table(methods: Mapping[str, Sequence[TaskScores]]) -> str:
    """A row for each method, given its scores on every task."""
    rows = [["Method", *next(iter(methods.values()))[0]]]
    for method, tasks in methods.items():
        cells = zip(average(tasks).values(), intervals(tasks).values(), strict=True)
        rows.append([method, *(f"{mean:.4f} ({low:.3f}-{high:.3f})" for mean, (low, high) in cells)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _pool(values: np.ndarray) -> float:
    return float(values.mean() if values.ndim == 1 else Overlap(*values.mean(axis=0)).f_score)
