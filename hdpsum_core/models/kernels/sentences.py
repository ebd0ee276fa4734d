"""h-uHDP's sweep: draw each sentence's aspect and each token's switch (docs/models.md, "h-uHDP")."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.models.kernels.births import give_birth
from hdpsum_core.models.kernels.draws import Stream, pick, uniform
from hdpsum_core.models.kernels.jit import kernel, routine, step
from hdpsum_core.models.kernels.lanes import LANES, filled, load, prefetch, store, total
from hdpsum_core.models.kernels.state import (
    ROOT_SLOT,
    UNPLACED,
    Documents,
    Nodes,
    Rules,
    Weights,
    Words,
    has_room,
    is_spare,
    set_document_prior,
)

REACH = 16  # sentences further apart do not influence each other, so a long document costs linear time
CHUNK = 16  # so many factors fit in a float64 between rescalings


class Seating(NamedTuple):
    """The current document's state, by slot."""

    sentences: np.ndarray  # n
    prior: np.ndarray  # alpha * pi
    weight: np.ndarray
    cumulative: np.ndarray
    closeness: np.ndarray  # exp(sigma / distance) - 1, by distance


class Bag(NamedTuple):
    """The aspect words of the sentences that are being moved."""

    words: np.ndarray
    offsets: np.ndarray  # float32: the smoothing, plus the word's earlier copies in the bag
    copies: np.ndarray  # by word; zero between moves


@kernel
def sweep_sentences(
    rules: Rules,
    documents: Documents,
    nodes: Nodes,
    words: Words,
    weights: Weights,
    seating: Seating,
    bag: Bag,
    resume: int,
    rng: Stream,
) -> int:
    """Resample from sentence `resume` on. Returns where it stopped: short of the end when the slots run out."""
    all_tokens = 0.0
    for slot in range(nodes.extent[0]):
        all_tokens += words.totals[slot]
    for document, epoch in enumerate(documents.epochs):
        first, end = documents.item_starts[document], documents.item_starts[document + 1]
        seat_document(rules, documents, nodes, weights, seating, document)
        for sentence in range(max(first, resume), end):
            if not has_room(nodes, rules.depth):
                return sentence
            size = lift_sentence(rules, documents, nodes, words, seating, bag, sentence, np.int64(0))
            weigh_neighbours(rules, documents.items[first:end], seating, sentence - first, nodes.extent[0])
            slot = draw_aspect(rules, words, seating, bag, size, nodes.extent[0], rng)
            if is_spare(nodes, slot):
                slot = give_birth(rules, nodes, weights, np.int64(slot), epoch, rng)
                set_document_prior(rules, nodes, weights, epoch, seating.prior)
            all_tokens += size * (documents.items[sentence] == UNPLACED)
            drop_bag(words, bag, size, slot)
            place_sentence(documents, nodes, seating, sentence, slot)
            if rules.background:
                draw_switches(rules, documents, words, sentence, all_tokens, rng)
        if end > resume:
            move_blocks(rules, documents, nodes, words, seating, bag, first, end, rng)
    return len(documents.items)


@routine
def seat_document(
    rules: Rules, documents: Documents, nodes: Nodes, weights: Weights, seating: Seating, document: int
) -> None:
    set_document_prior(rules, nodes, weights, documents.epochs[document], seating.prior)
    for slot in range(nodes.extent[0]):
        seating.sentences[slot] = 0
    for sentence in range(documents.item_starts[document], documents.item_starts[document + 1]):
        seating.sentences[documents.items[sentence]] += documents.items[sentence] != UNPLACED


@step
def lift_sentence(
    rules: Rules, documents: Documents, nodes: Nodes, words: Words, seating: Seating, bag: Bag, sentence: int, size: int
) -> int:
    """Take a sentence out of the counts, and add its aspect words to a bag of `size`. Returns the new size."""
    slot, before = documents.items[sentence], size
    placed = slot != UNPLACED
    for token in range(documents.sentence_starts[sentence], documents.sentence_starts[sentence + 1]):
        bag.words[np.uint64(size)] = documents.words[np.uint64(token)]
        size += documents.tokens[np.uint64(token)] != ROOT_SLOT  # a branch here would be a coin toss
    for place in range(before, size):
        word = bag.words[np.uint64(place)]
        bag.offsets[np.uint64(place)] = rules.smoothing + bag.copies[word]
        bag.copies[word] += 1
        words.counts[word, slot] -= np.float32(placed)
        for start in range(0, nodes.extent[0], LANES):
            prefetch(words.counts[word], start)
    words.totals[slot] -= placed * (size - before)
    seating.sentences[slot] -= placed
    nodes.customers[slot] -= placed
    return size


@step
def drop_bag(words: Words, bag: Bag, size: int, slot: int) -> None:
    for place in range(size):
        words.counts[bag.words[place], slot] += np.float32(1)
        bag.copies[bag.words[place]] = 0
    words.totals[slot] += size


@step
def place_sentence(documents: Documents, nodes: Nodes, seating: Seating, sentence: int, slot: int) -> None:
    documents.items[sentence] = slot
    seating.sentences[slot] += 1
    nodes.customers[slot] += 1
    for token in range(documents.sentence_starts[sentence], documents.sentence_starts[sentence + 1]):
        documents.tokens[np.uint64(token)] = slot * (documents.tokens[np.uint64(token)] != ROOT_SLOT)


@step
def weigh_neighbours(rules: Rules, aspects: np.ndarray, seating: Seating, position: int, slots: int) -> None:
    """Start each aspect's weight at (n + alpha pi) g."""
    for start in range(0, slots, LANES):
        store(seating.weight, start, load(seating.sentences, start) + load(seating.prior, start))
    share = 1 / max(len(aspects) - 1, 1)
    for other in range(max(position - REACH, 0), min(position + REACH + 1, len(aspects))):
        slot = aspects[np.uint64(other)]
        pull = share * seating.closeness[np.uint64(abs(other - position))] * (slot != UNPLACED)
        if rules.printed_influence:
            seating.weight[slot] += pull * (seating.sentences[slot] + seating.prior[slot])
        else:
            seating.weight[slot] *= 1 + pull


@step
def draw_aspect(rules: Rules, words: Words, seating: Seating, bag: Bag, size: int, slots: int, rng: Stream) -> int:
    """Multiply each aspect's weight by f, the likelihood of the bag, and draw one."""
    first, scale = 0, 1.0
    while True:
        lane_totals = filled(0.0)
        for start in range(0, slots, LANES):
            numerator, denominator = load(seating.weight, start) * scale, filled(1.0)
            emitted = load(words.totals, start) + (rules.total_smoothing + first)
            for place in range(first, min(first + CHUNK, size)):
                word = bag.words[np.uint64(place)]
                numerator = numerator * (load(words.counts[word], start) + bag.offsets[np.uint64(place)])
                denominator, emitted = denominator * emitted, emitted + 1.0
            weight = numerator / denominator
            lane_totals = lane_totals + weight
            store(seating.weight, start, weight)
            store(seating.cumulative, start, lane_totals)
        first += CHUNK
        if first >= size:
            return pick(seating.cumulative, lane_totals, slots, rng)
        scale = 1 / total(lane_totals)


@step
def draw_switches(
    rules: Rules, documents: Documents, words: Words, sentence: int, all_tokens: float, rng: Stream
) -> None:
    """Give each of a sentence's tokens to its aspect or to the background."""
    slot = documents.items[sentence]
    in_aspect, in_background = words.totals[slot], words.totals[ROOT_SLOT]
    for token in range(documents.sentence_starts[sentence], documents.sentence_starts[sentence + 1]):
        counts = words.counts[documents.words[np.uint64(token)]]
        was_on = np.float64(documents.tokens[np.uint64(token)] != ROOT_SLOT)
        aspect_count, background_count = counts[slot] - was_on, counts[ROOT_SLOT] - (1 - was_on)
        in_aspect, in_background = in_aspect - was_on, in_background - (1 - was_on)
        # Both sides are multiplied by both denominators.
        off = (in_background + rules.switch_prior) * (background_count + rules.smoothing)
        on = (all_tokens - 1 - in_background + rules.switch_prior) * (aspect_count + rules.smoothing)
        off, on = off * (in_aspect + rules.total_smoothing), on * (in_background + rules.total_smoothing)
        is_on = uniform(rng) * (on + off) <= on
        documents.tokens[np.uint64(token)] = slot * is_on
        counts[slot], counts[ROOT_SLOT] = aspect_count + is_on, background_count + (1 - is_on)
        in_aspect, in_background = in_aspect + is_on, in_background + (1 - is_on)
    words.totals[slot], words.totals[ROOT_SLOT] = in_aspect, in_background


@routine
def move_blocks(
    rules: Rules,
    documents: Documents,
    nodes: Nodes,
    words: Words,
    seating: Seating,
    bag: Bag,
    first: int,
    end: int,
    rng: Stream,
) -> None:
    """Move together the sentences of a document that share an aspect, each block at its first sentence."""
    for leader in range(first, end):
        old = documents.items[leader]
        count = int(seating.sentences[old])
        if count < 2 or count == nodes.customers[old] or not leads_block(documents.items, first, leader):
            continue
        size = np.int64(0)
        for sentence in range(leader, end):
            if documents.items[sentence] == old:
                size = lift_sentence(rules, documents, nodes, words, seating, bag, sentence, size)
        weigh_block(nodes, seating, count)
        slot = draw_aspect(rules, words, seating, bag, size, nodes.extent[0], rng)
        drop_bag(words, bag, size, slot)
        for sentence in range(leader, end):
            if documents.items[sentence] == old:
                place_sentence(documents, nodes, seating, sentence, slot)


@step
def leads_block(aspects: np.ndarray, first: int, sentence: int) -> bool:
    earlier = sentence - 1
    while earlier >= first and aspects[earlier] != aspects[sentence]:
        earlier -= 1
    return earlier < first


@step
def weigh_block(nodes: Nodes, seating: Seating, count: int) -> None:
    """Start at the rising factorial (alpha pi)_n / (n - 1)! for live aspects that the document lacks."""
    for slot in range(nodes.extent[0]):
        seating.weight[slot] = seating.prior[slot] * ((nodes.customers[slot] > 0) & (seating.sentences[slot] == 0))
    for seated in range(1, count):
        share = 1 / seated
        for start in range(0, nodes.extent[0], LANES):
            store(seating.weight, start, load(seating.weight, start) * (load(seating.prior, start) * share + 1.0))
