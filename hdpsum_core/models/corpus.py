"""What the models read, and what they say about it."""

from typing import NamedTuple

import numpy as np

ROOT = 0  # the id of the node that emits background words
UNSAMPLED = -1


class Corpus(NamedTuple):
    """Documents in epoch order, as flat arrays."""

    words: np.ndarray  # int32[tokens]
    sentence_starts: np.ndarray  # int64[sentences + 1], in tokens
    document_starts: np.ndarray  # int64[documents + 1], in sentences
    document_days: np.ndarray  # int32[documents]: the first day of the epoch, ascending
    document_keys: np.ndarray  # int64[documents]
    vocabulary_size: int

    def token_starts(self) -> np.ndarray:
        """Where each document starts, in tokens."""
        return self.sentence_starts[self.document_starts]

    def take(self, documents: np.ndarray) -> tuple["Corpus", np.ndarray, np.ndarray]:
        """The documents that a mask marks, with masks of their tokens and of their sentences."""
        document_sizes, sentence_sizes = np.diff(self.document_starts), np.diff(self.sentence_starts)
        sentences = np.repeat(documents, document_sizes)
        tokens = np.repeat(sentences, sentence_sizes)
        part = Corpus(
            self.words[tokens],
            starts_of(sentence_sizes[sentences]),
            starts_of(document_sizes[documents]),
            self.document_days[documents],
            self.document_keys[documents],
            self.vocabulary_size,
        )
        return part, tokens, sentences


class Assignments(NamedTuple):
    """The id of the node that emits each token, and of each sentence's aspect (the root in a tree)."""

    tokens: np.ndarray  # int32[tokens]
    sentences: np.ndarray  # int32[sentences]


def unsampled(corpus: Corpus) -> Assignments:
    """Assignments that leave every token and sentence of the corpus to be sampled."""
    sizes = len(corpus.words), len(corpus.sentence_starts) - 1
    return Assignments(*(np.full(size, UNSAMPLED, np.int32) for size in sizes))


def starts_of(sizes: np.ndarray) -> np.ndarray:
    """The offsets of consecutive runs of these sizes, and their end."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def owners_of(starts: np.ndarray) -> np.ndarray:
    """For each element, the number of the run that it lies in."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
