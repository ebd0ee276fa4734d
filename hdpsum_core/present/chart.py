"""The curves and event marks of the report's chart, which Plotly draws in the browser."""

import numpy as np
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.present import safe
from hdpsum_core.present.topic_view import Row, SubStory, TopicView

LANES = 10  # rows of the chart
POINTS = 160  # along each curve
PEAK = 100  # the height of each curve
DAY_MILLISECONDS = 86_400_000
_SMOOTHING = 0.7  # of the least gap between epochs

# The prelude is the time before this share of a topic's words. It is cut off if it is both long and much of the span.
PRELUDE_SHARE = 0.03
PRELUDE_DAYS = 30
_PRELUDE_SPAN = 0.2
_MARGIN = 0.1  # of the span that is left, shown before it


def chart_data(view: TopicView) -> Row | None:
    """A lane for each of the largest sub-stories, and for the largest parts of each. None if there is no span."""
    weights = view.read("aspect_weights")
    days, day_of_row = np.unique(day_numbers(weights["epoch"]), return_inverse=True)
    if len(days) < 2:
        return None
    aspects = weights["aspect_id"].to_numpy()
    words = weights["words"].to_numpy()
    start = _start(days, np.bincount(day_of_row, words))
    points = np.linspace(start, days[-1], POINTS)
    # Wide enough to bridge two neighbouring epochs, and two neighbouring points.
    bandwidth = max(_SMOOTHING * np.diff(days).min(), points[1] - points[0])
    distances = (days[:, None] - points) / bandwidth
    kernel = np.exp(-0.5 * distances**2)  # float64[days, POINTS]
    is_shown = days[day_of_row] >= start
    events = weights.filter(pc.and_(pc.is_valid(weights["event"]), is_shown)).to_pylist()

    def lane(node: SubStory) -> Row:
        own = aspects == node.id
        curve = words[own] @ kernel[day_of_row[own]]
        heights = PEAK * curve / max(curve.max(), 1e-9)
        return {
            "id": node.id,
            "label": safe.plain(node.row["label"]),
            "curve": np.rint(heights).astype(int).tolist(),
            "events": [[str(row["epoch"]), row["event"]] for row in events if row["aspect_id"] == node.id],
        }

    lanes = []
    for node in view.tree[:LANES]:
        parts = [lane(part) for part in node.parts[:LANES]]
        lanes.append(lane(node) | {"parts": parts})
    return {
        "shortened": bool(start > days[0]),
        "times": np.rint(points * DAY_MILLISECONDS).astype(np.int64).tolist(),
        "lanes": lanes,
    }


def _start(days: np.ndarray, words: np.ndarray) -> float:
    """The chart's first day, from the epochs' ascending day numbers and the words of each.

    A few stray articles long before the story broke must not squeeze it into a corner.
    """
    breaking = days[np.searchsorted(np.cumsum(words), PRELUDE_SHARE * words.sum())]
    start = breaking - _MARGIN * (days[-1] - breaking)
    worth_cutting = start - days[0] > max(PRELUDE_DAYS, _PRELUDE_SPAN * (days[-1] - days[0]))
    return start if worth_cutting and start < days[-1] else days[0]
