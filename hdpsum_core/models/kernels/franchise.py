"""The steps that both models take between sweeps: tables, concentrations, weights (docs/models.md)."""

import math

import numpy as np

from hdpsum_core.models.kernels.births import free_empty_nodes
from hdpsum_core.models.kernels.draws import Stream, gamma, log_gamma, table_count, uniform
from hdpsum_core.models.kernels.jit import kernel, routine
from hdpsum_core.models.kernels.lanes import LANES
from hdpsum_core.models.kernels.state import (
    CORPUS,
    DOCUMENT,
    EPOCH,
    FREE,
    LEAST_WEIGHT,
    ROOT_SLOT,
    UNPLACED,
    Documents,
    Held,
    Nodes,
    Rules,
    Tables,
    Weights,
    epoch_mean,
    is_spare,
)

# `work` is zeroed scratch space, [3, slots], and is left zeroed. Two rows gather each restaurant's totals.
CUSTOMERS, TABLES, OTHER = range(3)


@kernel
def seat_documents(
    documents: Documents, nodes: Nodes, weights: Weights, tables: Tables, work: np.ndarray, rng: Stream
) -> None:
    """Draw the documents' tables, and add their customers to the nodes'."""
    stopping, passing = work[OTHER], work[CUSTOMERS]
    for document, epoch in enumerate(documents.epochs):
        for item in range(documents.item_starts[document], documents.item_starts[document + 1]):
            stopping[documents.items[np.uint64(item)]] += 1
        stopping[ROOT_SLOT] = stopping[UNPLACED] = 0
        for slot in range(nodes.extent[0]):
            node = np.uint32(slot)
            while stopping[slot] and node != ROOT_SLOT:
                node = nodes.parent[node]
                passing[node] += stopping[slot]
        for slot in range(1, nodes.extent[0]):
            customers = stopping[slot] + passing[slot]
            if customers:
                concentration = weights.concentrations[DOCUMENT, nodes.level[slot] - 1, epoch]
                opened = table_count(customers, concentration * weights.epoch[epoch, slot], rng)
                tables.documents[epoch, slot] += opened
                work[TABLES, nodes.parent[slot]] += opened
                nodes.customers[slot] += customers
                stopping[slot] = 0
        close_restaurants(nodes, weights.concentrations[DOCUMENT], tables.posterior[DOCUMENT], epoch, work, rng)


@routine
def close_restaurants(
    nodes: Nodes, concentrations: np.ndarray, posterior: np.ndarray, epoch: int, work: np.ndarray, rng: Stream
) -> None:
    """Add each restaurant in `work` to its concentration's posterior, by Escobar and West's auxiliary variables."""
    for slot in range(0, nodes.extent[0], LANES):
        customers, level = work[CUSTOMERS, slot], nodes.level[slot]
        if customers:
            concentration = concentrations[level, epoch]
            posterior[level, epoch, 0] += work[TABLES, slot] - (uniform(rng) * (customers + concentration) <= customers)
            posterior[level, epoch, 1] += math.log1p(gamma(float(customers), rng) / gamma(concentration + 1, rng))
            work[CUSTOMERS, slot] = work[TABLES, slot] = 0


@kernel
def seat_epochs(
    rules: Rules, nodes: Nodes, weights: Weights, tables: Tables, held: Held, work: np.ndarray, rng: Stream
) -> None:
    """Drop empty nodes. Then, last epoch first, send each epoch's tables to the epoch before or to the corpus."""
    if not rules.finite:
        free_empty_nodes(nodes)
    sent_back = work[OTHER]
    for epoch in range(len(weights.carry) - 1, -1, -1):
        for slot in range(1, nodes.extent[0]):
            customers = tables.documents[epoch, slot] + held.tables[epoch, slot] + sent_back[slot]
            opened, back = customers, 0
            if customers and rules.epoch_level:
                mean = epoch_mean(weights, epoch, slot)
                opened = table_count(customers, weights.concentrations[EPOCH, nodes.level[slot] - 1, epoch] * mean, rng)
                for _ in range(opened):
                    back += uniform(rng) * mean <= weights.carry[epoch] * weights.epoch[epoch - 1, slot]
                work[CUSTOMERS, nodes.parent[slot]] += customers
                work[TABLES, nodes.parent[slot]] += opened
            tables.seated[epoch, slot], tables.top[epoch, slot], sent_back[slot] = customers, opened - back, back
            tables.dishes[slot] += opened - back
        close_restaurants(nodes, weights.concentrations[EPOCH], tables.posterior[EPOCH], epoch, work, rng)
    for slot in range(1, nodes.extent[0]):
        if nodes.customers[slot]:
            # Held counts lose a node's only dish when the document that brought it is taken out.
            tables.dishes[slot] = max(tables.dishes[slot], 1)
            work[CUSTOMERS, nodes.parent[slot]] += tables.dishes[slot]
            work[TABLES, nodes.parent[slot]] += 1
    close_restaurants(nodes, weights.concentrations[CORPUS], tables.posterior[CORPUS], np.int64(0), work, rng)


@kernel
def draw_concentrations(rules: Rules, weights: Weights, tables: Tables, priors: np.ndarray, rng: Stream) -> None:
    """h-uHDP gives each epoch concentrations of its own; tHDT has one of each kind a level."""
    epochs = len(weights.carry)
    for kind in range(3):
        pooled = 1 if rules.by_sentence and rules.epoch_level and kind != CORPUS else epochs
        for level in range(rules.depth):
            for first in range(0, epochs, pooled):
                shape, rate = priors[kind, 0], priors[kind, 1]
                for epoch in range(first, first + pooled):
                    shape += tables.posterior[kind, level, epoch, 0]
                    rate += tables.posterior[kind, level, epoch, 1]
                concentration = max(math.exp(log_gamma(shape, rng)) / rate, LEAST_WEIGHT)
                for epoch in range(first, first + pooled):
                    weights.concentrations[kind, level, epoch] = concentration


@kernel
def draw_weights(rules: Rules, nodes: Nodes, weights: Weights, tables: Tables, sums: np.ndarray, rng: Stream) -> None:
    """The corpus's weights, then each epoch's in turn."""
    if not rules.finite:
        for slot in range(1, nodes.extent[0]):
            spare = is_spare(nodes, slot)
            unseen = weights.concentrations[CORPUS, nodes.level[slot] - 1, 0] if spare else 0.0
            weights.corpus[slot] = tables.dishes[slot] + unseen
        draw_dirichlets(rules.exact, nodes, weights.corpus, sums, rng)
    for epoch in range(len(weights.carry)):
        row = weights.epoch[epoch]
        for slot in range(1, nodes.extent[0]):
            row[slot] = weights.corpus[slot]
            if rules.epoch_level and nodes.level[slot] != FREE:
                concentration = weights.concentrations[EPOCH, nodes.level[slot] - 1, epoch]
                row[slot] = concentration * epoch_mean(weights, epoch, slot) + tables.seated[epoch, slot]
        if rules.epoch_level:
            draw_dirichlets(rules.exact, nodes, row, sums, rng)


@routine
def draw_dirichlets(exact: bool, nodes: Nodes, row: np.ndarray, sums: np.ndarray, rng: Stream) -> None:
    """Replace the shapes in `row` with one Dirichlet draw, or mean, for each set of siblings."""
    for slot in range(0, nodes.extent[0], LANES):
        sums[slot] = 0.0
    for slot in range(1, nodes.extent[0]):
        if nodes.level[slot] != FREE:
            if exact:
                row[slot] = math.exp(max(log_gamma(row[slot], rng), -600.0))
            sums[nodes.parent[slot]] += row[slot]
    for slot in range(1, nodes.extent[0]):
        row[slot] = 0.0 if nodes.level[slot] == FREE else max(row[slot] / sums[nodes.parent[slot]], LEAST_WEIGHT)
