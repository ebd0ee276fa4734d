"""The shape of a topic's tree of sub-stories, and which sentences and articles fall under each node."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

ROOT = 0


class AspectTree(NamedTuple):
    """An id that `parents` does not list hangs from the root."""

    parents: dict[int, int]
    aliases: dict[int, int]

    def survivor(self, aspect: int) -> int:
        while aspect in self.aliases:
            aspect = self.aliases[aspect]
        return aspect

    def survivors(self, aspects: np.ndarray) -> np.ndarray:
        distinct, places = np.unique(aspects, return_inverse=True)
        return np.array([self.survivor(aspect) for aspect in distinct.tolist()], np.int64)[places]

    def parent(self, aspect: int) -> int:
        return self.survivor(self.parents.get(aspect, ROOT))

    def lineages(self, aspects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs (index into `aspects`, node): each aspect itself, and every node above it."""
        distinct, places = np.unique(aspects, return_inverse=True)
        rows, nodes = [np.arange(len(aspects))], [distinct.astype(np.int64)[places]]
        while (distinct != ROOT).any():
            rows.append(np.flatnonzero(distinct[places] != ROOT))
            distinct = np.array([aspect and self.parent(aspect) for aspect in distinct.tolist()], np.int64)
            nodes.append(distinct[places[rows[-1]]])
        return np.concatenate(rows), np.concatenate(nodes)


class Coverage(NamedTuple):
    """A segment's readable sentences, grouped into passages: what one article says under one node of the tree."""

    sentences: pa.Table
    sentence_articles: np.ndarray  # rows of the segment's articles
    sentence_aspects: np.ndarray
    passages: sparse.csr_array  # passages x sentences
    articles: np.ndarray  # of each passage
    nodes: np.ndarray  # of each passage, ascending, so the root's passages come first
    focus: np.ndarray  # each passage's share of its article's words


def cover(text: Text, tree: AspectTree) -> Coverage:
    readable = (text.sentences["flags"].to_numpy() & Flag.UNFIT) == 0
    assigned = text.sentences["aspect_id"].fill_null(ROOT).to_numpy()
    kept = readable & (assigned > ROOT)
    sentences = text.sentences.select(["key", "epoch", "text", "length", "terms", "flags"]).filter(kept)
    aspects = tree.survivors(assigned[kept])
    owners = pc.index_in(sentences["key"], text.articles["key"].combine_chunks()).to_numpy()

    rows, nodes = tree.lineages(aspects)
    pairs, passage_of = np.unique(nodes * len(text.articles) + owners[rows], return_inverse=True)
    passages = tally(passage_of, rows, (len(pairs), len(sentences)))
    passage_nodes, articles = np.divmod(pairs, max(len(text.articles), 1))
    lengths = sentences["length"].to_numpy()
    focus = passages @ lengths / np.bincount(owners, lengths)[articles]
    return Coverage(sentences, owners, aspects, passages, articles, passage_nodes, focus)


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each (row, column) pair occurs."""
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


def flatten_terms(lists: pa.Array | pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """Every term of a column of lists, and the row that holds it."""
    return pc.list_flatten(lists).to_numpy(), pc.list_parent_indices(lists).to_numpy()
