"""Which of a segment's sentences and articles fall under each node of the tree."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from hdpsum_core.summarize.aspects.tree import ROOT, AspectTree
from hdpsum_core.summarize.greedy import is_fit
from hdpsum_core.summarize.vectors import count_matrix
from hdpsum_core.text.schema import Text


class Passages(NamedTuple):
    """A segment's fit sentences, grouped into passages: what one article says at or below one node of the tree."""

    sentences: pa.Table
    sentence_aspects: np.ndarray  # (sentences,) the sentence's own aspect
    members: sparse.csr_array  # (passages, sentences) 1 where the sentence is in the passage
    articles: np.ndarray  # (passages,) the row in the segment's articles
    nodes: np.ndarray  # (passages,) ascending, so the root's passages come first
    focus: np.ndarray  # (passages,) its share of its article's words


def find_passages(text: Text, tree: AspectTree) -> Passages:
    """Group the fit sentences that have an aspect. Each is in a passage of its aspect and of every node above."""
    assigned = text.sentences["aspect_id"].fill_null(ROOT).to_numpy()
    kept = is_fit(text.sentences) & (assigned > ROOT)
    sentences = text.sentences.select(["key", "epoch", "text", "length", "terms", "flags"]).filter(kept)
    aspects = tree.survivors(assigned[kept])
    article_of_sentence = pc.index_in(sentences["key"], text.articles["key"].combine_chunks()).to_numpy()

    rows, nodes = tree.lineages(aspects)
    article_count = max(len(text.articles), 1)
    keys, passage_of = np.unique(nodes * article_count + article_of_sentence[rows], return_inverse=True)
    members = count_matrix(passage_of, rows, (len(keys), len(sentences)))
    passage_nodes, articles = np.divmod(keys, article_count)

    lengths = sentences["length"].to_numpy()
    article_lengths = np.bincount(article_of_sentence, lengths)
    focus = (members @ lengths) / article_lengths[articles]
    return Passages(sentences, aspects, members, articles, passage_nodes, focus)
