"""Boilerplate: a sentence that many articles repeat and that is not about them.

A wire's background sentence repeats too, but it shares its words with the stories that carry it.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xxhash import xxh3_64_intdigest

from hdpsum_core.arrays import matching
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.languages import lexicon
from hdpsum_core.text.schema import Text

FEWEST_ARTICLES = 4
# The share of a repeated sentence's content words that the rest of its articles must hold, on average.
_LEAST_SHARED = 0.12
_LEAST_SHARED_IN_BLOCK = 0.25
_LEAST_SHARED_BY_PUBLISHER = 0.35


def mark_boilerplate(text: Text, known: np.ndarray) -> tuple[Text, np.ndarray]:
    """Flags what `known` lists or this text shows to be boilerplate. Returns the sorted hashes of both."""
    sentences = text.sentences
    spelled = sentences["text"].to_pylist()
    hashes = np.array([xxh3_64_intdigest(sentence.encode()) for sentence in spelled], np.uint64).view(np.int64)
    known = np.union1d(np.asarray(known, np.int64), _find_boilerplate(text, hashes))
    flags = sentences["flags"].to_numpy() | np.where(np.isin(hashes, known), Flag.BOILERPLATE.value, 0)
    column = sentences.schema.get_field_index("flags")
    return text._replace(sentences=sentences.set_column(column, "flags", pa.array(flags, pa.int32()))), known


def _find_boilerplate(text: Text, hashes: np.ndarray) -> np.ndarray:
    sentences = text.sentences
    distinct, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    owners = np.cumsum(sentences["position"].to_numpy() == 0)
    carriers = np.bincount(np.unique(owners * len(distinct) + kinds) % max(1, len(distinct)), minlength=len(distinct))
    repeated = carriers[kinds] >= FEWEST_ARTICLES
    if not repeated.any():
        return np.empty(0, np.int64)

    has_story = np.isin(owners, owners[~repeated])  # an article of nothing but repeats is no evidence
    shared, total = _shared_words(sentences, owners, repeated)
    witnesses = repeated & has_story
    share = np.bincount(kinds, shared * witnesses) / np.maximum(1, np.bincount(kinds, total * witnesses))
    suspects = np.flatnonzero(np.bincount(kinds, witnesses) >= FEWEST_ARTICLES)
    examples = sentences.take(firsts[suspects])
    share, undated = share[suspects], pc.list_value_length(examples["mentions"]).to_numpy() == 0

    def mostly(where: np.ndarray) -> np.ndarray:
        return (2 * np.bincount(kinds, witnesses & where) > carriers)[suspects]

    promotional = (share < _LEAST_SHARED_BY_PUBLISHER) & _in_publishers_voice(examples, text)
    off_topic = (share < _LEAST_SHARED) & mostly(_at_an_edge(owners, repeated))
    blocks = owners + np.cumsum(~repeated)  # equal along a run of repeated sentences
    beside_promotion = mostly(np.isin(blocks, blocks[np.isin(kinds, suspects[promotional])]))
    return distinct[suspects[promotional | undated & (off_topic | beside_promotion & (share < _LEAST_SHARED_IN_BLOCK))]]


def _shared_words(sentences: pa.Table, owners: np.ndarray, repeated: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence, how many of its content words its article's own sentences hold, and how many it has."""
    terms = pc.list_flatten(sentences["terms"]).to_numpy()
    rows = np.repeat(np.arange(len(owners)), pc.list_value_length(sentences["terms"]).to_numpy())
    wanted = (terms > 0) & np.isin(owners, owners[repeated])[rows]
    terms, rows = terms[wanted], rows[wanted]
    in_article = terms ^ owners[rows]
    asked = repeated[rows]
    held = np.isin(in_article[asked], in_article[~asked])
    return np.bincount(rows[asked], held, len(owners)), np.bincount(rows[asked], minlength=len(owners))


def _at_an_edge(owners: np.ndarray, repeated: np.ndarray) -> np.ndarray:
    """Sentences with at most one of the article's own sentences before them, or after them."""
    own_so_far = np.concatenate([[0], np.cumsum(~repeated)])
    before = own_so_far[:-1] - own_so_far[np.searchsorted(owners, owners)]
    after = own_so_far[np.searchsorted(owners, owners, "right")] - own_so_far[1:]
    return np.minimum(before, after) <= (before + after >= 6)


def _in_publishers_voice(examples: pa.Table, text: Text) -> np.ndarray:
    words = "|".join(lexicon(code).pattern("publisher") for code in sorted(set(text.articles["language"].to_pylist())))
    quoted = matching(examples["text"].combine_chunks(), """["“”«»]|``|''""")
    return matching(examples["text"].combine_chunks(), rf"(?i)\b(?:{words})\b") & ~quoted
