"""The curves, event marks and time axis that the report draws beside a topic's sub-stories."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers

POINTS = 121  # along each curve
PEAK = 40  # the height of each curve
MOST_TICKS = 6
_SMOOTHING = 0.7  # of the least gap between epochs
_DAY_ZERO = date(1970, 1, 1)
# The axis takes the first of these that gives few enough ticks: a unit of numpy's, a step, and a label's pattern.
_TICK_STEPS = [
    *(("D", step, "d MMM") for step in (1, 2, 7, 14)),
    *(("M", step, "MMM y") for step in (1, 2, 3, 6)),
    *(("Y", step, "y") for step in (1, 2, 5, 10, 50, 2000)),
]

# The prelude is the time before this share of a topic's words. It is cut off if it is both long and much of the span.
PRELUDE_SHARE = 0.03
PRELUDE_DAYS = 30
_PRELUDE_SPAN = 0.2
_MARGIN = 0.1  # of the span that is left, shown before it


class Mark(NamedTuple):
    """A day on the time axis."""

    place: float  # in percent of the width
    day: date
    kind: str  # an `event`, or for a tick the pattern of its label


class Chart(NamedTuple):
    """All that is drawn for one topic."""

    curves: dict[int, list[int]]  # by aspect id: POINTS heights, from 0 to PEAK
    events: dict[int, list[Mark]]  # by aspect id
    ticks: list[Mark]
    shortened: bool  # whether a prelude was cut off

    def outline(self, aspect_id: int) -> str:
        """An SVG path around a curve, in a box that is POINTS - 1 wide and PEAK high."""
        heights = self.curves.get(aspect_id, [0] * POINTS)
        corners = [
            f"{x} {PEAK - height}"
            for x, height in enumerate(heights)
            if x in (0, POINTS - 1) or not heights[x - 1] == height == heights[x + 1]
        ]
        return f"M0 {PEAK}L{' '.join(corners)}V{PEAK}"


def make_chart(weights: pa.Table) -> Chart | None:
    """The chart of one topic's `aspect_weights`. None if they have no span."""
    days, day_of_row = np.unique(day_numbers(weights["epoch"]), return_inverse=True)
    if len(days) < 2:
        return None
    aspects, aspect_of_row = np.unique(weights["aspect_id"].to_numpy(), return_inverse=True)
    words = np.zeros((len(aspects), len(days)))
    words[aspect_of_row, day_of_row] = weights["words"].to_numpy()
    start, end = _start(days, words.sum(axis=0)), int(days[-1])

    points = np.linspace(start, end, POINTS)
    # Wide enough to bridge two neighbouring epochs, and two neighbouring points.
    bandwidth = max(_SMOOTHING * np.diff(days).min(), points[1] - points[0])
    distances = (days[:, None] - points) / bandwidth  # float64[days, POINTS]
    curves = words @ np.exp(-0.5 * distances**2)  # float64[aspects, POINTS]
    peaks = np.maximum(curves.max(axis=1, keepdims=True), 1e-9)
    heights = np.rint(PEAK * curves / peaks).astype(int)

    def mark(day: date, kind: str) -> Mark:
        share = ((day - _DAY_ZERO).days - start) / (end - start)
        return Mark(round(100 * share, 1), day, kind)

    events = defaultdict(list)
    is_shown = pc.and_(pc.is_valid(weights["event"]), days[day_of_row] >= start)
    for row in weights.filter(is_shown).to_pylist():
        events[row["aspect_id"]].append(mark(row["epoch"], row["event"]))
    tick_days, pattern = _ticks(_DAY_ZERO + timedelta(start), _DAY_ZERO + timedelta(end))
    return Chart(
        curves=dict(zip(aspects.tolist(), heights.tolist(), strict=True)),
        events=dict(events),
        ticks=[mark(day, pattern) for day in tick_days],
        shortened=bool(start > days[0]),
    )


def _start(days: np.ndarray, words: np.ndarray) -> int:
    """The chart's first day, from the epochs' ascending day numbers and the words of each.

    A few stray articles long before the story broke must not squeeze it into a corner.
    """
    breaking = days[np.searchsorted(np.cumsum(words), PRELUDE_SHARE * words.sum())]
    start = breaking - _MARGIN * (days[-1] - breaking)
    worth_cutting = start - days[0] > max(PRELUDE_DAYS, _PRELUDE_SPAN * (days[-1] - days[0]))
    return int(start if worth_cutting and start < days[-1] else days[0])


def _ticks(first: date, last: date) -> tuple[list[date], str]:
    """A few round dates between two days, and the pattern for their labels."""
    for unit, step, pattern in _TICK_STEPS:
        low, high = np.array([first, last], f"datetime64[{unit}]").astype(int).tolist()  # in units since 1970
        numbers = range(low + -low % step, high + 1, step)
        if len(numbers) <= MOST_TICKS:
            days = np.array(numbers, int).astype(f"datetime64[{unit}]").astype("datetime64[D]").tolist()
            return [day for day in days if day >= first], pattern
    return [], ""
