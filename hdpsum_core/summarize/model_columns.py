"""Joins analyzed text to the models: sentences become a corpus, and the models' findings become columns."""

from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments, Corpus, starts_of
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

ModelName = Literal["tree", "flat"]

MODEL_COLUMNS = pa.schema(
    [
        ("words", pa.list_(pa.int32())),  # fixed when first sampled, since the saved counts hold them
        ("tree_tokens", pa.list_(pa.int32())),
        ("tree_sentence", pa.int32()),
        ("flat_tokens", pa.list_(pa.int32())),
        ("flat_sentence", pa.int32()),
        ("aspect_id", pa.int32()),
        ("novelty", pa.float32()),
    ]
)
NOT_NEWS = Flag.FURNITURE | Flag.BOILERPLATE
TOKENS_PER_REQUIRED_USE = 2_000_000


class Models(NamedTuple):
    """tHDT (`tree`) and h-uHDP (`flat`), either of which may be None, and the term behind each word id."""

    vocabulary: np.ndarray
    tree: Any
    flat: Any


def grow_vocabulary(vocabulary: np.ndarray, words: pa.Table) -> np.ndarray:
    """Append the new content words, commonest first. A word used once ties nothing together, so it waits."""
    words = words.filter(pc.and_(pc.greater(words["term"], 0), pc.match_substring_regex(words["word"], r"\pL")))
    terms, index = np.unique(words["term"].to_numpy(), return_inverse=True)
    uses = np.bincount(index, words["count"].to_numpy(), len(terms))
    new = (uses >= max(2, uses.sum() / TOKENS_PER_REQUIRED_USE)) & ~np.isin(terms, vocabulary)
    return np.concatenate([vocabulary, terms[new][np.argsort(-uses[new], kind="stable")]])


def with_columns(text: Text, columns: dict[str, pa.Array]) -> Text:
    sentences = text.sentences
    for name, column in columns.items():
        sentences = sentences.set_column(sentences.schema.get_field_index(name), name, column)
    return text._replace(sentences=sentences)


def unmodelled(text: Text) -> Text:
    """Add the models' columns, all null."""
    sentences = text.sentences
    for field in MODEL_COLUMNS:
        sentences = sentences.append_column(field, pa.nulls(len(sentences), field.type))
    return text._replace(sentences=sentences)


def encode(text: Text, vocabulary: np.ndarray) -> Text:
    """Give word ids to the sentences that have none yet."""
    terms = text.sentences["terms"].combine_chunks()
    rows = pc.list_parent_indices(terms).to_numpy()
    ids = pc.index_in(pc.list_flatten(terms), pa.array(vocabulary, pa.int64())).fill_null(-1).to_numpy()
    used = (ids >= 0) & (text.sentences["flags"].to_numpy() & NOT_NEWS == 0)[rows]
    words = _lists(starts_of(np.bincount(rows[used], minlength=len(terms))), ids[used])
    return with_columns(text, {"words": pc.coalesce(text.sentences["words"], words)})


def corpus_of(text: Text, vocabulary_size: int) -> Corpus:
    words, keys = text.sentences["words"].combine_chunks(), text.sentences["key"].to_numpy()
    firsts = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
    return Corpus(
        pc.list_flatten(words).to_numpy().copy(),
        starts_of(pc.list_value_length(words).to_numpy()),
        np.append(firsts, len(keys)),
        day_numbers(text.sentences["epoch"])[firsts],
        keys[firsts],
        vocabulary_size,
    )


def assignments_of(text: Text, kind: ModelName) -> Assignments:
    """-1 stands for what has not been sampled."""
    saved = text.sentences[f"{kind}_tokens"].combine_chunks()
    lengths = pc.list_value_length(text.sentences["words"]).to_numpy()
    tokens = np.full(lengths.sum(), -1, np.int32)
    tokens[np.repeat(saved.is_valid().to_numpy(zero_copy_only=False), lengths)] = pc.list_flatten(saved).to_numpy()
    return Assignments(tokens, text.sentences[f"{kind}_sentence"].fill_null(-1).to_numpy().copy())


def findings(models: Models, corpus: Corpus, assignments: dict[ModelName, Assignments]) -> dict[str, pa.Array]:
    """The model columns for every sentence of a corpus."""
    columns = {"words": _lists(corpus.sentence_starts, corpus.words)}
    for kind, assigned in assignments.items():
        columns[f"{kind}_tokens"] = _lists(corpus.sentence_starts, assigned.tokens)
        columns[f"{kind}_sentence"] = pa.array(assigned.sentences, pa.int32())
    if "tree" in assignments:
        columns["aspect_id"] = pa.array(api.sentence_aspects(models.tree, corpus, assignments["tree"]), pa.int32())
    if "flat" in assignments:
        columns["novelty"] = pa.array(api.novelty(models.flat, corpus, assignments["flat"]).astype(np.float32))
    return columns


def _lists(starts: np.ndarray, values: np.ndarray) -> pa.Array:
    return pa.ListArray.from_arrays(pa.array(starts, pa.int32()), pa.array(values, pa.int32()))
