"""What one segment says about its sub-stories, in small tables that merge by concatenation."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.models import api
from hdpsum_core.summarize.aspects.flows import find_flows
from hdpsum_core.summarize.aspects.phrases import label_candidates
from hdpsum_core.summarize.aspects.tree import AspectTree, Coverage, cover
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.text.schema import Text

# `words` are the node's own. `articles` report on the node or on those below it, so the root counts them all.
MASS = pa.schema([("epoch", pa.date32()), ("aspect_id", pa.int64()), ("words", pa.int64()), ("articles", pa.int64())])

# An article reports on a sub-story when it gives it this share of its words: one stray sentence is not enough.
REPORTING_FOCUS = 0.2


class AspectStatistics(NamedTuple):
    """What a segment says about its sub-stories. A topic's are its segments', concatenated table by table."""

    mass: pa.Table  # MASS: each sub-story's size in each epoch
    flows: pa.Table  # FLOWS: the evidence for splits and merges
    phrases: pa.Table  # PHRASES: candidates for labels
    headlines: pa.Table  # HEADLINES: candidates for headlines


def aspect_statistics(text: Text, models: Models) -> AspectStatistics:
    return activity_under(text, tree_in(models))


def tree_in(models: Models) -> AspectTree:
    assert models.tree is not None
    nodes, parents = api.tree_of(models.tree)
    return AspectTree(
        {node: parent for node, parent in zip(nodes.tolist(), parents.tolist(), strict=True) if parent >= 0},
        api.aliases(models.tree),
    )


def activity_under(text: Text, tree: AspectTree) -> AspectStatistics:
    coverage = cover(text, tree)
    phrases, headlines = label_candidates(text, coverage)
    return AspectStatistics(_mass(text, coverage), find_flows(coverage), phrases, headlines)


def _mass(text: Text, coverage: Coverage) -> pa.Table:
    members = coverage.passages.tocoo()
    own = coverage.sentence_aspects[members.col] == coverage.nodes[members.row]
    words = np.bincount(members.row, coverage.sentences["length"].to_numpy()[members.col] * own).astype(np.int64)
    reports = (coverage.focus >= REPORTING_FOCUS).astype(np.int64)
    passages = pa.table([text.articles["epoch"].take(coverage.articles), coverage.nodes, words, reports], schema=MASS)
    summed = passages.group_by(MASS.names[:2], use_threads=False).aggregate([("words", "sum"), ("articles", "sum")])
    return summed.rename_columns(MASS.names)
