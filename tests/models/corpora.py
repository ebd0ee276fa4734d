"""Small corpora with a known structure, and checks that hold for every model."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments, Corpus, owners_of, starts_of

BACKGROUND_WORDS = 20
WORDS_PER_ASPECT = 30


def corpus_from(documents, days, vocabulary_size):
    """A document is a list of sentences, and a sentence a list of words."""
    sentences = [sentence for document in documents for sentence in document]
    return Corpus(
        np.array([word for sentence in sentences for word in sentence], np.int32),
        starts_of(np.array([len(sentence) for sentence in sentences], int)),
        starts_of(np.array([len(document) for document in documents], int)),
        np.array(days, np.int32),
        np.arange(len(documents)),
        vocabulary_size,
    )


class Planted(NamedTuple):
    corpus: Corpus
    aspects: np.ndarray  # by sentence


def plant(choices_by_day, seed, *, documents_a_day=4, second_share=0.25, family_size=None):
    """Each document has a main aspect from its day's choices and a second one; a third of all words are background.

    With `family_size`, runs of so many aspects share a block of words, and a document keeps to one family.
    """
    rng = np.random.default_rng(seed)
    aspect_count = max(map(max, choices_by_day)) + 1
    documents, days, aspects = [], [], []

    def words_of(block, count):
        return (BACKGROUND_WORDS + block * WORDS_PER_ASPECT + rng.integers(WORDS_PER_ASPECT, size=count)).tolist()

    for day, choices in enumerate(choices_by_day):
        for main in rng.choice(choices, documents_a_day):
            second = rng.choice(
                [one for one in choices if not family_size or one // family_size == main // family_size]
            )
            own = np.where(rng.random(8) < second_share, second, main)
            shared = [words_of(aspect_count + one // family_size, 3) if family_size else [] for one in own]
            background = rng.integers(BACKGROUND_WORDS, size=(len(own), 4)).tolist()
            documents.append([words_of(one, 8) + a + b for one, a, b in zip(own, shared, background, strict=True)])
            days.append(day)
            aspects.extend(own)
    blocks = aspect_count + (aspect_count // family_size if family_size else 0)
    return Planted(corpus_from(documents, days, BACKGROUND_WORDS + blocks * WORDS_PER_ASPECT), np.array(aspects))


def sentence_days(corpus):
    return corpus.document_days[owners_of(corpus.document_starts)]


def part_of(corpus, assignments, documents):
    part, tokens, sentences = corpus.take(documents)
    return part, Assignments(assignments.tokens[tokens], assignments.sentences[sentences])


def rand_index(first, second):
    """Adjusted for chance."""

    def pairs(*labels):
        sizes = np.unique(np.column_stack(labels), axis=0, return_counts=True)[1]
        return (sizes * (sizes - 1) / 2).sum()

    expected = pairs(first) * pairs(second) / pairs(np.zeros(len(first)))
    return (pairs(first, second) - expected) / ((pairs(first) + pairs(second)) / 2 - expected)


def _as_dict(rows, aspects, values):
    return dict(zip(zip(rows.tolist(), aspects.tolist(), strict=True), values.tolist(), strict=True))


def assert_model_counts(model, corpus, assignments):
    """The model holds exactly these documents, on a whole tree with nothing unused."""
    by_sentence = model.options.by_sentence
    items = assignments.sentences if by_sentence else assignments.tokens
    days = sentence_days(corpus) if by_sentence else sentence_days(corpus)[owners_of(corpus.sentence_starts)]
    assert _as_dict(*model.words) == Counter(zip(corpus.words.tolist(), assignments.tokens.tolist(), strict=True))
    assert _as_dict(*api.epoch_counts(model)) == Counter(zip(days.tolist(), items.tolist(), strict=True))

    parent_of = dict(zip(*(array.tolist() for array in api.tree_of(model)), strict=True))
    customers = Counter()
    for (day, node), count in _as_dict(*model.items).items():
        for _ in range(model.options.depth):
            if node != 0:
                customers[day, node] += count
                node = parent_of[node]
        assert node == 0
    assert set(parent_of) == {0} | {node for _, node in customers}
    tables = _as_dict(*model.tables)
    assert tables.keys() == customers.keys()
    assert all(1 <= tables[key] <= customers[key] for key in tables)
    if by_sentence:
        own_aspects = assignments.sentences[owners_of(corpus.sentence_starts)]
        assert ((assignments.tokens == 0) | (assignments.tokens == own_aspects)).all()
    assert model.options.background or (assignments.tokens > 0).all()
