"""Joins analyzed text to the models: sentences become a corpus, and the models' findings become columns."""

from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import best_first, day_numbers, int_lists
from hdpsum_core.models import api
from hdpsum_core.models.corpus import Assignments, Corpus, starts_of
from hdpsum_core.summarize.about import by_sentence
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.text.flags.flag import Flag
from hdpsum_core.text.schema import Text

ModelName = Literal["tree", "flat"]

MODEL_COLUMNS = pa.schema(
    [
        ("words", pa.list_(pa.int32())),  # word ids, fixed when first sampled, since the saved counts hold them
        ("tree_tokens", pa.list_(pa.int32())),  # each model's assignments of the words, and of the sentence
        ("tree_sentence", pa.int32()),
        ("flat_tokens", pa.list_(pa.int32())),
        ("flat_sentence", pa.int32()),
        ("aspect_id", pa.int32()),
        ("novelty", pa.float32()),
    ]
)
NOT_NEWS = Flag.FURNITURE | Flag.BOILERPLATE
MIN_USES = 2  # a word used once ties nothing together
TOKENS_PER_REQUIRED_USE = 2_000_000  # in a very large topic, a word needs more uses
UNSAMPLED = -1


class Models(NamedTuple):
    """tHDT (`tree`) and h-uHDP (`flat`), either of which may be None, and the term behind each word id."""

    vocabulary: np.ndarray  # (word ids,)
    tree: Any
    flat: Any


def grow_vocabulary(vocabulary: np.ndarray, words: pa.Table) -> np.ndarray:
    """Append the new content words that are used often enough, commonest first.

    `vocabulary` holds the term of each word id, and `words` has the columns of `Text.words`.
    """
    is_content = pc.greater(words["term"], 0)
    has_letter = pc.match_substring_regex(words["word"], r"\pL")
    words = words.filter(pc.and_(is_content, has_letter))
    terms, term_of_row = np.unique(words["term"].to_numpy(), return_inverse=True)
    uses = np.bincount(term_of_row, words["count"].to_numpy(), len(terms))
    required_uses = max(MIN_USES, uses.sum() / TOKENS_PER_REQUIRED_USE)
    is_new = (uses >= required_uses) & ~np.isin(terms, vocabulary)
    new_terms = terms[is_new][best_first(uses[is_new])]
    return np.concatenate([vocabulary, new_terms])


def with_columns(text: Text, columns: dict[str, pa.Array]) -> Text:
    """Replace some columns of the sentences."""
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
    """Give word ids to the sentences that have none yet, if their article is about the topic.

    `vocabulary` holds the term of each word id. The models read only the sentences that have word ids.
    """
    sentences = text.sentences
    tokens = tokens_of(sentences)
    ids = pc.index_in(pa.array(tokens.terms), pa.array(vocabulary, pa.int64())).fill_null(-1).to_numpy()
    is_news = (sentences["flags"].to_numpy() & NOT_NEWS) == 0
    modelled = (ids >= 0) & is_news[tokens.rows]
    sizes = np.bincount(tokens.rows[modelled], minlength=len(sentences))
    words = int_lists(starts_of(sizes), ids[modelled])
    words = pc.if_else(by_sentence(text, "about"), words, pa.scalar(None, words.type))
    return with_columns(text, {"words": pc.coalesce(sentences["words"], words)})


def modelled_sentences(text: Text) -> pa.Table:
    """The sentences that have word ids."""
    return text.sentences.filter(text.sentences["words"].is_valid())


def corpus_of(text: Text, vocabulary_size: int) -> Corpus:
    """Encoded text as the models read it, with a document for each article."""
    sentences = modelled_sentences(text)
    words = sentences["words"].combine_chunks()
    keys = sentences["key"].to_numpy()
    opens_article = np.append(len(keys) > 0, keys[1:] != keys[:-1])
    first_sentences = np.flatnonzero(opens_article)
    return Corpus(
        pc.list_flatten(words).to_numpy().copy(),
        starts_of(pc.list_value_length(words).to_numpy()),
        np.append(first_sentences, len(keys)),
        day_numbers(sentences["epoch"])[first_sentences],
        keys[first_sentences],
        vocabulary_size,
    )


def assignments_of(text: Text, kind: ModelName) -> Assignments:
    """One model's saved assignments of the text's tokens and sentences. UNSAMPLED stands where there is none."""
    sentences = modelled_sentences(text)
    saved = sentences[f"{kind}_tokens"].combine_chunks()
    is_sampled = saved.is_valid().to_numpy(zero_copy_only=False)
    sizes = pc.list_value_length(sentences["words"]).to_numpy()
    tokens = np.full(sizes.sum(), UNSAMPLED, np.int32)
    tokens[np.repeat(is_sampled, sizes)] = pc.list_flatten(saved).to_numpy()
    return Assignments(tokens, sentences[f"{kind}_sentence"].fill_null(UNSAMPLED).to_numpy().copy())


def findings(models: Models, corpus: Corpus, assignments: dict[ModelName, Assignments]) -> dict[str, pa.Array]:
    """The model columns for every sentence of a corpus."""
    columns = {"words": int_lists(corpus.sentence_starts, corpus.words)}
    for kind, assigned in assignments.items():
        columns[f"{kind}_tokens"] = int_lists(corpus.sentence_starts, assigned.tokens)
        columns[f"{kind}_sentence"] = pa.array(assigned.sentences, pa.int32())
    if "tree" in assignments:
        aspects = api.sentence_aspects(models.tree, corpus, assignments["tree"])
        columns["aspect_id"] = pa.array(aspects, pa.int32())
    if "flat" in assignments:
        novelty = api.novelty(models.flat, corpus, assignments["flat"])
        columns["novelty"] = pa.array(novelty.astype(np.float32))
    return columns
