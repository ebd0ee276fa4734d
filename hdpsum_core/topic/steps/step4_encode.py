"""A shard is a run of segments as the samplers see it: flat arrays, and no text."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import balanced_starts
from hdpsum_core.models.corpus import Assignments, Corpus, starts_of
from hdpsum_core.store.blobs import BlobStore, arrays_of, bundle_of
from hdpsum_core.summarize.model_columns import ModelName, assignments_of, corpus_of, encode
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.steps.step2_analyze import Draft, load_text
from hdpsum_core.topic.steps.step3_vocabulary import load_lexicon


class Shard(NamedTuple):
    corpus: str
    assignments: dict[ModelName, str]
    tokens: int


def group_drafts(drafts: list[Draft], tokens: int) -> list[list[Draft]]:
    """Runs of up to about so many tokens, which follow from the data alone."""
    drafts = [draft for draft in drafts if draft.text]
    starts = balanced_starts(np.array([draft.tokens for draft in drafts]), tokens)
    return [drafts[first:end] for first, end in pairwise([*starts, len(drafts)])]


def encode_shard(job: TopicJob, lexicon: str, texts: list[str]) -> Shard:
    vocabulary = load_lexicon(job.blobs, lexicon).vocabulary
    # Segment after segment, unsorted, since the findings are later cut apart the same way.
    parts = zip(*(load_text(job.blobs, file) for file in texts), strict=True)
    text = encode(Text(*(pa.concat_tables(tables, promote_options="default") for tables in parts)), vocabulary)
    corpus = corpus_of(text, len(vocabulary))
    arrays = corpus._asdict() | {"vocabulary_size": np.array([len(vocabulary)])}
    assignments = {kind: save_assignments(job.blobs, assignments_of(text, kind)) for kind in job.model_options}
    return Shard(job.blobs.put(bundle_of(arrays)), assignments, len(corpus.words))


def load_corpus(blobs: BlobStore, file: str) -> Corpus:
    arrays = arrays_of(blobs.get(file))
    size = int(arrays.pop("vocabulary_size")[0])
    return Corpus(**arrays, vocabulary_size=size)


def save_assignments(blobs: BlobStore, assignments: Assignments) -> str:
    return blobs.put(bundle_of(assignments._asdict()))


def load_assignments(blobs: BlobStore, file: str) -> Assignments:
    return Assignments(**arrays_of(blobs.get(file)))


def thinned(blobs: BlobStore, shards: list[Shard]) -> Corpus:
    """About one shard's worth of documents, drawn evenly from all of them."""
    corpora = (load_corpus(blobs, shard.corpus) for shard in shards)
    parts = [corpus.take(np.arange(len(corpus.document_keys)) % len(shards) == 0)[0] for corpus in corpora]
    return Corpus(
        np.concatenate([part.words for part in parts]),
        starts_of(np.concatenate([np.diff(part.sentence_starts) for part in parts])),
        starts_of(np.concatenate([np.diff(part.document_starts) for part in parts])),
        np.concatenate([part.document_days for part in parts]),
        np.concatenate([part.document_keys for part in parts]),
        parts[0].vocabulary_size,
    )
