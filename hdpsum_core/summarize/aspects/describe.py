"""The `aspects` and `aspect_weights` tables, from the activity of all of a topic's segments."""

from typing import Any

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.aspects.events import Lives, Presence, trace_lives
from hdpsum_core.summarize.aspects.labels import name_aspects
from hdpsum_core.summarize.aspects.statistics import AspectStatistics, tree_in
from hdpsum_core.summarize.aspects.tree import ROOT, AspectTree
from hdpsum_core.summarize.model_columns import Models

# What stays of a published aspect once it is empty.
LASTING = ["aspect_id", "parent_id", "label", "top_words", "first_date", "last_date"]

Row = dict[str, Any]


def describe_aspects(
    activity: AspectStatistics, models: Models, previous: pa.Table | None
) -> tuple[pa.Table, pa.Table]:
    return describe_under(activity, tree_in(models), previous)


def describe_under(
    activity: AspectStatistics, tree: AspectTree, previous: pa.Table | None
) -> tuple[pa.Table, pa.Table]:
    """A share counts the words under an aspect, its children's included, among all words of the epoch or topic."""
    published = {row["aspect_id"]: row for row in previous.select(LASTING).to_pylist()} if previous else {}
    # Older segments can still hold sentences of a node that the model has since let go.
    old_parents = {aspect: row["parent_id"] or ROOT for aspect, row in published.items()}
    tree = AspectTree(old_parents | tree.parents, tree.aliases)

    presence = _presence(activity.mass, tree)
    lives = trace_lives(presence, activity.flows, tree)
    rows = _living(presence, lives, tree)
    largest_first = sorted(rows, key=lambda aspect: -rows[aspect]["share"])
    labels = {aspect: row["label"] for aspect, row in published.items()}
    for aspect, name in name_aspects(largest_first, activity, tree, labels).items():
        rows[aspect] |= name._asdict()
    for aspect in published.keys() - rows.keys():
        survivor = tree.survivor(aspect)
        rows[aspect] = _emptied(published[aspect], survivor if survivor in largest_first else None)
    return pa.Table.from_pylist([rows[aspect] for aspect in sorted(rows)]), _weights(presence, lives)


def _presence(mass: pa.Table, tree: AspectTree) -> Presence:
    days, epochs = np.unique(day_numbers(mass["epoch"]), return_inverse=True)
    rows, nodes = tree.lineages(tree.survivors(mass["aspect_id"].to_numpy()))
    cells, cell_of = np.unique(nodes * len(days) + epochs[rows], return_inverse=True)
    words = np.bincount(cell_of, mass["words"].to_numpy()[rows]).astype(np.int64)
    articles = np.bincount(cell_of[: len(mass)], mass["articles"].to_numpy(), len(cells))  # already summed upwards
    aspects, epochs = np.divmod(cells, max(len(days), 1))
    root, below = aspects == ROOT, (aspects != ROOT) & (words > 0)
    return Presence(aspects[below], epochs[below], words[below], articles[below], days, words[root], articles[root])


def _living(presence: Presence, lives: Lives, tree: AspectTree) -> dict[int, Row]:
    aspects, aspect_of = np.unique(presence.aspects, return_inverse=True)
    shares = np.bincount(aspect_of, presence.words) / presence.epoch_words.sum()
    dates = (days.astype("datetime64[D]") for days in (lives.first_days, lives.last_days))
    columns = (column.tolist() for column in (aspects, *dates, shares, lives.ended))
    return {
        aspect: {
            "aspect_id": aspect,
            "parent_id": tree.parent(aspect) or None,
            "first_date": first,
            "last_date": last,
            "share": share,
            "status": "ended" if ended else "active",
            "merged_into": None,
        }
        for aspect, first, last, share, ended in zip(*columns, strict=True)
    }


def _emptied(row: Row, merged_into: int | None) -> Row:
    """A published aspect with no sentence left. Its headline goes, since its article may have been retracted."""
    status = "merged" if merged_into else "ended"
    return row | {"headline": None, "share": 0.0, "status": status, "merged_into": merged_into}


def _weights(presence: Presence, lives: Lives) -> pa.Table:
    """A row for each cell with words or with an event."""
    present = presence.cell(presence.aspects, presence.epochs)
    eventful = np.fromiter(lives.events, np.int64)
    cells = np.union1d(present, eventful)
    words = np.zeros(len(cells), np.int64)
    words[np.searchsorted(cells, present)] = presence.words
    events = np.full(len(cells), None)
    events[np.searchsorted(cells, eventful)] = list(lives.events.values())
    aspects, epochs = np.divmod(cells, max(len(presence.days), 1))
    return pa.table(
        {
            "aspect_id": aspects,
            "epoch": pa.array(presence.days[epochs], pa.date32()),
            "share": words / presence.epoch_words[epochs],
            "words": words,
            "event": pa.array(events, pa.string()),
        }
    )
