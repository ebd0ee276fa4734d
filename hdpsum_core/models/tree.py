"""A tree of aspects is one array: the parent's id at each id. Ids are never reused, so it has holes."""

import numpy as np

from hdpsum_core.models.corpus import ROOT
from hdpsum_core.models.counts import Counts, summed

NO_PARENT = -1
GONE = -2


def flat_tree(aspects: int) -> np.ndarray:
    """int32[aspects + 1]: the parents of a root with so many children."""
    return np.array([NO_PARENT] + [ROOT] * aspects, np.int32)


def levels_of(parents: np.ndarray) -> np.ndarray:
    """Each node's depth, and -1 for a hole."""
    levels = np.where(parents == GONE, -1, 0)
    ancestors = parents
    while (climbing := ancestors >= 0).any():
        levels += climbing
        ancestors = np.where(climbing, parents[np.maximum(ancestors, 0)], NO_PARENT)
    return levels


def subtree_totals(parents: np.ndarray, own: np.ndarray) -> np.ndarray:
    """float64[nodes]: each node's value in `own` plus those of all the nodes below it."""
    totals = own.astype(np.float64)
    nodes = np.flatnonzero(parents >= 0)
    ancestors = parents[nodes]
    while len(nodes):
        totals += np.bincount(ancestors, own[nodes], len(parents))
        nodes, ancestors = nodes[ancestors != ROOT], parents[ancestors[ancestors != ROOT]]
    return totals


def subtree_counts(parents: np.ndarray, own: Counts) -> Counts:
    """Each count at its node and at every ancestor, the root aside."""
    parts = []
    while len((own := own.where(own.aspects != ROOT)).rows):
        parts.append(own)
        own = own._replace(aspects=parents[own.aspects])
    return summed(parts)


def pruned(parents: np.ndarray, own: np.ndarray) -> np.ndarray:
    """The tree without its empty subtrees."""
    alive = subtree_totals(parents, own) > 0
    alive[ROOT] = True
    return np.where(alive, parents, GONE).astype(np.int32)


def renamed_tree(parents: np.ndarray, names: np.ndarray, size: int) -> np.ndarray:
    """Node `a` becomes `names[a]`. Of nodes that become one, the lowest id keeps its parent."""
    nodes = np.flatnonzero(parents >= 0)
    new_nodes, firsts = np.unique(names[nodes], return_index=True)
    result = np.full(size, GONE, np.int32)
    result[ROOT] = NO_PARENT
    result[new_nodes] = names[parents[nodes[firsts]]]
    return result


def rename(ids: np.ndarray, names: np.ndarray) -> np.ndarray:
    """Assignments under new names; what is not sampled stays so."""
    return np.append(names, -1).astype(np.int32)[ids]
