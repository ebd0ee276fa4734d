"""The arrays that the kernels work on.

Nodes lie in slots, and slots in blocks of LANES. A block belongs to one internal node, its owner, and holds
that node's leaves, so one factor scales the whole block. An owner sits in the first slot of its first
block. The slot after it is its spare, which stands for all the children that it does not have yet.
"""

from typing import NamedTuple

import numpy as np

from hdpsum_core.models.kernels.jit import step
from hdpsum_core.models.kernels.lanes import LANES

ROOT_SLOT = np.uint32(0)
UNPLACED = np.uint32(1)  # the root's spare, which no placed item is ever in
FREE = -1  # the level of a slot that holds no node
NEWBORN = -1  # the id of a node that has none yet
DOCUMENT, EPOCH, CORPUS = range(3)  # the kinds of restaurant
LEAST_WEIGHT = 1e-12  # keeps products of weights clear of slow subnormal floats


class Rules(NamedTuple):
    depth: int
    smoothing: float
    total_smoothing: float  # times the size of the vocabulary
    switch_prior: float
    background: bool
    epoch_level: bool
    finite: bool
    by_sentence: bool
    printed_influence: bool
    births: bool = True
    exact: bool = True  # False takes the weights' means, which mix faster than draws but are no Gibbs step


class Nodes(NamedTuple):
    ids: np.ndarray
    parent: np.ndarray  # the root is its own
    level: np.ndarray
    customers: np.ndarray  # items in the subtree
    owner: np.ndarray  # by block
    extent: np.ndarray  # one number: the slots up to the end of the last block in use


class Words(NamedTuple):
    counts: np.ndarray  # float32[word, slot]
    totals: np.ndarray


class Weights(NamedTuple):
    corpus: np.ndarray  # b, or v
    epoch: np.ndarray  # pi[epoch, slot]
    carry: np.ndarray  # nu[epoch]
    concentrations: np.ndarray  # [kind, level of the restaurant's node, epoch]


class Tables(NamedTuple):
    documents: np.ndarray  # m[epoch, slot], of the documents being sampled
    seated: np.ndarray  # M[epoch, slot]: an epoch's customers, those sent back by the next included
    top: np.ndarray  # [epoch, slot]: the epoch's tables that the corpus level serves
    dishes: np.ndarray  # their sum over all epochs
    posterior: np.ndarray  # [kind, level, epoch, shape or rate]: what the restaurants add to a concentration's prior


class Held(NamedTuple):
    """The counts of documents that are in the model but are not being sampled."""

    customers: np.ndarray
    tables: np.ndarray  # [epoch, slot]
    dishes: np.ndarray


class Documents(NamedTuple):
    words: np.ndarray
    sentence_starts: np.ndarray
    item_starts: np.ndarray
    epochs: np.ndarray
    tokens: np.ndarray  # slots
    items: np.ndarray  # slots: of the sentences, or `tokens` itself


@step
def is_spare(nodes: Nodes, slot: int) -> bool:
    return nodes.parent[slot] + 1 == slot


@step
def has_room(nodes: Nodes, depth: int) -> bool:
    """Whether a whole new path would fit."""
    return nodes.extent[0] + depth * LANES <= len(nodes.level)


@step
def epoch_mean(weights: Weights, epoch: int, slot: int) -> float:
    """h: what an epoch expects of a node, between the last epoch's weight and the corpus's."""
    carry = weights.carry[epoch]  # 0 in the first epoch
    return carry * weights.epoch[epoch - 1, slot] + (1 - carry) * weights.corpus[slot]


@step
def set_document_prior(rules: Rules, nodes: Nodes, weights: Weights, epoch: int, prior: np.ndarray) -> None:
    """The pseudo-counts that a document of this epoch starts with."""
    for slot in range(1, nodes.extent[0]):
        level = nodes.level[slot]
        if level == FREE or (is_spare(nodes, slot) and not rules.births):
            prior[slot] = 0
        else:
            prior[slot] = weights.concentrations[DOCUMENT, level - 1, epoch] * weights.epoch[epoch, slot]
