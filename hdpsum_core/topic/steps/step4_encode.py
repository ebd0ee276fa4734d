"""Step 4: turn a shard's segments into what the samplers read: flat arrays of word ids, and no text."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import balanced_starts
from hdpsum_core.models.corpus import UNSAMPLED
from hdpsum_core.summarize.model_columns import ModelName, assignments_of, corpus_of, encode
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import Vocabulary
from hdpsum_core.topic.steps.step2_analyze import AnalyzedSegment


class Shard(NamedTuple):
    """The blobs of a shard's `Corpus`, and of each model's `Assignments` to it."""

    corpus: str
    assignments: dict[ModelName, str]
    new_tokens: int  # those that have never been sampled


def runs_of_segments(segments: list[AnalyzedSegment], tokens: int) -> list[list[AnalyzedSegment]]:
    """The segments that hold text, in runs of up to about so many tokens. They follow from the data alone."""
    segments = [segment for segment in segments if segment.text]
    starts = balanced_starts(np.array([segment.tokens for segment in segments]), tokens)
    return [segments[first:end] for first, end in pairwise([*starts, len(segments)])]


def encode_shard(job: TopicJob, vocabulary: str, segments: list[AnalyzedSegment]) -> Shard:
    """Articles that were sampled on an earlier night keep their assignments."""
    terms = job.blobs.get(vocabulary, Vocabulary).terms
    texts = [job.blobs.get(segment.text, Text) for segment in segments if segment.text]
    # Segment after segment, unsorted, since the models' findings are later cut apart the same way.
    joined = Text(*(pa.concat_tables(tables, promote_options="default") for tables in zip(*texts, strict=True)))
    text = encode(joined, terms)
    assignments = {name: assignments_of(text, name) for name in job.model_options}
    new_tokens = max(int((each.tokens == UNSAMPLED).sum()) for each in assignments.values())
    saved = {name: job.blobs.put(each) for name, each in assignments.items()}
    return Shard(job.blobs.put(corpus_of(text, len(terms))), saved, new_tokens)
