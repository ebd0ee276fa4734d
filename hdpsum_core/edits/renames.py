"""Renamed sub-stories. A rename names an id, and ids change when a topic is built again."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pyarrow as pa

from hdpsum_core.edits.edit import Edit, of_kind

Tables = Mapping[str, pa.Table]  # a topic's published tables, less the empty ones
NO_ASPECT = 0


def rename_targets(
    edits: Sequence[Edit], followed: Mapping[int, int], former: Tables | None, tables: Tables
) -> dict[int, int]:
    """By the hash of each rename, the sub-story that it names now, or NO_ASPECT.

    `followed` is last night's result. `former` has the tables from before a rebuild, whose ids those are.
    """
    aspects = _aspects(tables)
    targets = {}
    for edit in of_kind(edits, "rename"):
        target = followed.get(edit.hash, edit.aspect_id) or NO_ASPECT
        if former is not None:
            target = _successor(target, former, tables)
        while target in aspects and aspects[target]["merged_into"]:
            target = aspects[target]["merged_into"]
        targets[edit.hash] = target if target in aspects else NO_ASPECT
    return targets


def with_renames(aspects: pa.Table, edits: Sequence[Edit], targets: Mapping[int, int]) -> pa.Table:
    """The `aspects` table with the editor's labels."""
    labels = {targets[edit.hash]: edit.text for edit in of_kind(edits, "rename")}
    pairs = zip(aspects["aspect_id"].to_pylist(), aspects["label"].to_pylist(), strict=True)
    renamed = pa.array([labels.get(aspect, label) for aspect, label in pairs], pa.string())
    return aspects.set_column(aspects.schema.get_field_index("label"), "label", renamed)


def _successor(aspect: int, former: Tables, tables: Tables) -> int:
    """The sub-story at the same depth that keeps most of this one's articles."""
    old_lineages = [lineage for lineage in _lineages(former).items() if aspect in lineage[1]]
    new_lineages = _lineages(tables)
    keepers: Counter[int] = Counter()
    for article_id, old in old_lineages:
        if new := new_lineages.get(article_id):
            keepers[new[min(old.index(aspect), len(new) - 1)]] += 1
    return min(keepers, key=lambda each: (-keepers[each], each), default=NO_ASPECT)


def _lineages(tables: Tables) -> dict[str, list[int]]:
    """By article, its sub-story and those above it, from the top level down."""
    aspects = _aspects(tables)
    rows = tables["articles"].select(["article_id", "aspect_id"]).to_pylist() if "articles" in tables else []
    lineages = {}
    for row in rows:
        lineage: list[int] = []
        aspect = row["aspect_id"]
        while aspect in aspects:
            lineage.insert(0, aspect)
            aspect = aspects[aspect]["parent_id"]
        lineages[row["article_id"]] = lineage
    return lineages


def _aspects(tables: Tables) -> dict[int, dict]:
    rows = (
        tables["aspects"].select(["aspect_id", "parent_id", "merged_into"]).to_pylist() if "aspects" in tables else []
    )
    return {row["aspect_id"]: row for row in rows}
