"""The `aspects` and `aspect_weights` tables, from the statistics of all of a topic's segments."""

from typing import Any

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import day_numbers
from hdpsum_core.summarize.aspects.chapters import rank_chapters
from hdpsum_core.summarize.aspects.events import AspectSizes, Lifespans, find_lifespans
from hdpsum_core.summarize.aspects.labels import name_aspects
from hdpsum_core.summarize.aspects.statistics import AspectStatistics, tree_in
from hdpsum_core.summarize.aspects.tree import ROOT, AspectTree
from hdpsum_core.summarize.model_columns import Models

# What stays of a published aspect once it is empty.
LASTING_COLUMNS = ["aspect_id", "parent_id", "label", "top_words", "first_date", "last_date"]

AspectRow = dict[str, Any]


def describe_aspects(
    statistics: AspectStatistics, models: Models, previous: pa.Table | None
) -> tuple[pa.Table, pa.Table]:
    """A topic's `aspects` and `aspect_weights`. `previous` is the `aspects` table that was last published.

    A share counts the words under an aspect, its children's included, among all words of the epoch or topic.
    """
    return describe_under(statistics, tree_in(models), previous)


def describe_under(
    statistics: AspectStatistics, tree: AspectTree, previous: pa.Table | None
) -> tuple[pa.Table, pa.Table]:
    """As `describe_aspects`, for any tree."""
    previous_rows = previous.select(LASTING_COLUMNS).to_pylist() if previous else []
    published = {row["aspect_id"]: row for row in previous_rows}
    # Older segments can still hold sentences of a node that the model has since let go.
    old_parents = {aspect: row["parent_id"] or ROOT for aspect, row in published.items()}
    tree = AspectTree(old_parents | tree.parents, tree.aliases)

    sizes = _sum_sizes(statistics.mass, tree)
    lifespans = find_lifespans(sizes, statistics.flows, tree)
    rows = _rows_with_words(sizes, lifespans, tree)

    ranks = rank_chapters(sizes, tree)
    for aspect, row in rows.items():
        row["rank"] = ranks.get(aspect)

    largest_first = sorted(rows, key=lambda aspect: -rows[aspect]["share"])
    old_labels = {aspect: row["label"] for aspect, row in published.items()}
    for aspect, name in name_aspects(largest_first, statistics, tree, old_labels).items():
        rows[aspect] |= name._asdict()

    for aspect in published.keys() - rows.keys():
        survivor = tree.survivor(aspect)
        merged_into = survivor if survivor in largest_first else None
        rows[aspect] = _emptied(published[aspect], merged_into)
    aspects = pa.Table.from_pylist([rows[aspect] for aspect in sorted(rows)])
    return aspects, _weights(sizes, lifespans)


def _sum_sizes(mass: pa.Table, tree: AspectTree) -> AspectSizes:
    """Add up the segments' MASS, and give each node the words of those below it."""
    days, epoch_of_row = np.unique(day_numbers(mass["epoch"]), return_inverse=True)
    rows, nodes = tree.lineages(tree.survivors(mass["aspect_id"].to_numpy()))
    cells, cell_of = np.unique(nodes * len(days) + epoch_of_row[rows], return_inverse=True)
    words = np.bincount(cell_of, mass["words"].to_numpy()[rows]).astype(np.int64)
    own_cells = cell_of[: len(mass)]  # articles are already summed upwards
    articles = np.bincount(own_cells, mass["articles"].to_numpy(), len(cells))
    headings = np.bincount(own_cells, mass["headings"].to_numpy(), len(cells))

    aspects, epochs = np.divmod(cells, max(len(days), 1))
    is_root = aspects == ROOT
    kept = ~is_root & (words > 0)
    return AspectSizes(
        aspects=aspects[kept],
        epochs=epochs[kept],
        words=words[kept],
        articles=articles[kept],
        headings=headings[kept],
        days=days,
        epoch_words=words[is_root],
        epoch_articles=articles[is_root],
    )


def _rows_with_words(sizes: AspectSizes, lifespans: Lifespans, tree: AspectTree) -> dict[int, AspectRow]:
    """The row, still without a name, of each aspect that has words."""
    aspects, aspect_of = np.unique(sizes.aspects, return_inverse=True)
    shares = np.bincount(aspect_of, sizes.words) / sizes.epoch_words.sum()
    first_dates = lifespans.first_days.astype("datetime64[D]").tolist()
    last_dates = lifespans.last_days.astype("datetime64[D]").tolist()
    rows = {}
    for index, aspect in enumerate(aspects.tolist()):
        rows[aspect] = {
            "aspect_id": aspect,
            "parent_id": tree.parent(aspect) or None,
            "first_date": first_dates[index],
            "last_date": last_dates[index],
            "share": float(shares[index]),
            "status": "ended" if lifespans.ended[index] else "active",
            "merged_into": None,
        }
    return rows


def _emptied(row: AspectRow, merged_into: int | None) -> AspectRow:
    """A published aspect with no sentence left. Its headline goes, since its article may have been retracted."""
    status = "merged" if merged_into else "ended"
    return row | {"headline": None, "rank": None, "share": 0.0, "status": status, "merged_into": merged_into}


def _weights(sizes: AspectSizes, lifespans: Lifespans) -> pa.Table:
    """A row for each cell with words or with an event."""
    with_words = sizes.cell(sizes.aspects, sizes.epochs)
    with_events = np.fromiter(lifespans.events, np.int64)
    cells = np.union1d(with_words, with_events)
    words = np.zeros(len(cells), np.int64)
    words[np.searchsorted(cells, with_words)] = sizes.words
    events = np.full(len(cells), None)
    events[np.searchsorted(cells, with_events)] = list(lifespans.events.values())
    aspects, epochs = np.divmod(cells, max(len(sizes.days), 1))
    return pa.table(
        {
            "aspect_id": aspects,
            "epoch": pa.array(sizes.days[epochs], pa.date32()),
            "share": words / sizes.epoch_words[epochs],
            "words": words,
            "event": pa.array(events, pa.string()),
        }
    )
