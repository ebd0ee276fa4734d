"""How much an update matters: what is marked, and the stand-in for updates that were stored without an importance."""

from typing import Any

import pyarrow as pa

from hdpsum_core.present.ranges import epoch_of
from hdpsum_core.settings import Epoch

MAJOR_FROM = 0.25  # an update of this importance or more is marked

# Stand-ins for an update that is not on the timeline, by whether its first source's title holds a keyword.
_HEADLINED = MAJOR_FROM / 2
_IN_PASSING = MAJOR_FROM / 6


def is_major(sentence: dict[str, Any]) -> bool:
    """Whether a sentence is of an update that is marked as important. A timeline's never is."""
    return (sentence.get("importance") or 0) >= MAJOR_FROM


def estimate_importance(updates: pa.Table, timelines: pa.Table, topics: pa.Table, epoch: Epoch) -> pa.Table:
    """The updates, with an estimate in place of each null `importance`.

    An epoch with a day on the timeline is major, and the more so the better that day ranks.
    """
    ranked_days = timelines.select(["topic", "date", "date_rank"]).sort_by([("date_rank", "descending")])
    estimates = {}
    for day in ranked_days.to_pylist():  # an epoch's best day comes last, and stands
        key = day["topic"], epoch_of(day["date"], epoch).first
        estimates[key] = MAJOR_FROM + (1 - MAJOR_FROM) / (1 + day["date_rank"]) ** 0.5

    keywords = dict(zip(topics["topic"].to_pylist(), topics["keywords"].to_pylist(), strict=True))
    values = []
    for row in updates.select(["topic", "epoch", "title", "importance"]).to_pylist():
        key = row["topic"], row["epoch"]
        if key not in estimates:
            title = (row["title"] or "").casefold()
            is_headlined = any(keyword.casefold() in title for keyword in keywords[row["topic"]] or ())
            estimates[key] = _HEADLINED if is_headlined else _IN_PASSING
        values.append(estimates[key] if row["importance"] is None else row["importance"])
    column = pa.array(values, pa.float64())
    return updates.set_column(updates.schema.get_field_index("importance"), "importance", column)
