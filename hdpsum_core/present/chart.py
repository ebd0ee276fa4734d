"""The curves and event marks of the report's chart, which Plotly draws in the browser."""

import numpy as np
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.present import safe
from hdpsum_core.present.topic_view import Row, SubStory, TopicView

LANES = 10
POINTS = 160
PRELUDE_SHARE = 0.03
PRELUDE_DAYS = 30
DAY_MILLISECONDS = 86_400_000


def chart_data(story: TopicView) -> Row | None:
    """A lane for each of the largest sub-stories, and for the largest parts of each. None if there is no span."""
    weights = story.read("aspect_weights")
    days, day_of = np.unique(day_numbers(weights["epoch"]), return_inverse=True)
    if len(days) < 2:
        return None
    aspects, words = weights["aspect_id"].to_numpy(), weights["words"].to_numpy()
    start = _start(days, np.bincount(day_of, words))
    points = np.linspace(start, days[-1], POINTS)
    # Wide enough to bridge two neighbouring epochs, and two neighbouring points.
    bandwidth = max(0.7 * np.diff(days).min(), points[1] - points[0])
    kernel = np.exp(-0.5 * ((days[:, None] - points) / bandwidth) ** 2)
    events = weights.filter(pc.and_(pc.is_valid(weights["event"]), days[day_of] >= start)).to_pylist()

    def lane(node: SubStory) -> Row:
        own = aspects == node.id
        curve = words[own] @ kernel[day_of[own]]
        return {
            "id": node.id,
            "label": safe.plain(node.row["label"]),
            "curve": np.rint(100 * curve / max(curve.max(), 1e-9)).astype(int).tolist(),
            "events": [[str(row["epoch"]), row["event"]] for row in events if row["aspect_id"] == node.id],
        }

    return {
        "shortened": bool(start > days[0]),
        "times": np.rint(points * DAY_MILLISECONDS).astype(np.int64).tolist(),
        "lanes": [lane(node) | {"parts": [lane(part) for part in node.parts[:LANES]]} for node in story.tree[:LANES]],
    }


def _start(days: np.ndarray, words: np.ndarray) -> float:
    """A few stray articles long before the story broke must not squeeze it into a corner."""
    breaking = days[np.searchsorted(np.cumsum(words), PRELUDE_SHARE * words.sum())]
    start = breaking - 0.1 * (days[-1] - breaking)
    worth_cutting = start - days[0] > max(PRELUDE_DAYS, 0.2 * (days[-1] - days[0]))
    return start if worth_cutting and start < days[-1] else days[0]
