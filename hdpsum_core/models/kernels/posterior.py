"""Adding up each sentence's distribution over the slots, given everything else. Nothing moves."""

import numpy as np

from hdpsum_core.models.kernels.draws import Stream
from hdpsum_core.models.kernels.jit import kernel, routine
from hdpsum_core.models.kernels.lanes import LANES, load, total
from hdpsum_core.models.kernels.sentences import (
    Bag,
    Seating,
    draw_aspect,
    drop_bag,
    lift_sentence,
    place_sentence,
    seat_document,
    weigh_neighbours,
)
from hdpsum_core.models.kernels.state import Documents, Nodes, Rules, Weights, Words
from hdpsum_core.models.kernels.tokens import Descent, count_token, open_document, weigh_nodes


@kernel
def record_tokens(
    rules: Rules,
    documents: Documents,
    nodes: Nodes,
    words: Words,
    weights: Weights,
    descent: Descent,
    posterior: np.ndarray,
    rng: Stream,
) -> None:
    sentence = 0
    for document in range(len(documents.epochs)):
        open_document(rules, documents, nodes, words, weights, descent, document)
        for token in range(documents.item_starts[document], documents.item_starts[document + 1]):
            while documents.sentence_starts[sentence + 1] <= token:
                sentence += 1
            word, slot = documents.words[token], documents.tokens[token]
            count_token(rules, nodes, words, descent, word, slot, -1.0)
            weigh_nodes(rules, nodes, descent, words.counts[word])
            add_chances(posterior[sentence], descent.cumulative, nodes.extent[0])
            count_token(rules, nodes, words, descent, word, slot, 1.0)


@kernel
def record_sentences(
    rules: Rules,
    documents: Documents,
    nodes: Nodes,
    words: Words,
    weights: Weights,
    seating: Seating,
    bag: Bag,
    posterior: np.ndarray,
    rng: Stream,
) -> None:
    for document in range(len(documents.epochs)):
        first, end = documents.item_starts[document], documents.item_starts[document + 1]
        seat_document(rules, documents, nodes, weights, seating, document)
        for sentence in range(first, end):
            slot = documents.items[sentence]
            size = lift_sentence(rules, documents, nodes, words, seating, bag, sentence, np.int64(0))
            weigh_neighbours(rules, documents.items[first:end], seating, sentence - first, nodes.extent[0])
            draw_aspect(rules, words, seating, bag, size, nodes.extent[0], rng)
            add_chances(posterior[sentence], seating.cumulative, nodes.extent[0])
            drop_bag(words, bag, size, slot)
            place_sentence(documents, nodes, seating, sentence, slot)


@routine
def add_chances(posterior: np.ndarray, cumulative: np.ndarray, slots: int) -> None:
    """`cumulative` holds running sums down each lane, as for `pick`."""
    scale = 1 / total(load(cumulative, slots - LANES))
    for slot in range(slots):
        posterior[slot] += scale * (cumulative[slot] - (cumulative[slot - LANES] if slot >= LANES else 0))
