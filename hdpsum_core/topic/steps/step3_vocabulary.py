"""The third step: what the whole topic knows of its words, merged from its segments' notes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.store.blobs import BlobStore, Bundle, arrays_of, bundle_of
from hdpsum_core.summarize.keywords import derive_keywords, subject_of
from hdpsum_core.summarize.model_columns import grow_vocabulary
from hdpsum_core.summarize.update.concepts import first_seen, merge_first_seen
from hdpsum_core.text.terms import keyword_terms
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.sort_keys import PLACES_PER_EPOCH, epochs_of
from hdpsum_core.topic.steps.step1_plan import Plan
from hdpsum_core.topic.steps.step2_analyze import Draft, load_text

NO_TERMS = np.empty(0, np.int64)


class Lexicon(NamedTuple):
    vocabulary: np.ndarray = NO_TERMS  # the term behind each of the models' word ids; it only grows
    keywords: np.ndarray = np.empty(0, object)
    subject: np.ndarray = np.empty(0, object)  # the keywords that guide selection
    keyword_terms: np.ndarray = NO_TERMS  # the subject's
    boilerplate: np.ndarray = NO_TERMS


class LexiconFiles(NamedTuple):
    lexicon: str
    concepts: str  # the epoch in which each concept was first seen: an update's history


def load_lexicon(blobs: BlobStore, file: str | None) -> Lexicon:
    return Lexicon(**arrays_of(blobs.get(file))) if file else Lexicon()


def merge_lexicon(job: TopicJob, plan: Plan, drafts: list[Draft]) -> LexiconFiles:
    lexicon = load_lexicon(job.blobs, job.saved.state.get("lexicon"))
    notes = [job.blobs.get(draft.notes) for draft in drafts if draft.notes]
    if notes:
        lexicon = _extended(job, plan, lexicon, notes)
    concepts = merge_first_seen(_concept_tables(job, plan, notes))
    return LexiconFiles(job.blobs.put(bundle_of(lexicon._asdict())), job.blobs.put({"first_seen": concepts}))


def _extended(job: TopicJob, plan: Plan, lexicon: Lexicon, notes: list[Bundle]) -> Lexicon:
    def merged(name: str) -> pa.Table:
        return pa.concat_tables([note[name] for note in notes])

    words, languages = merged("words"), sorted(pc.unique(merged("languages")["language"]).to_pylist())
    if plan.derive_keywords:
        keywords = subject = derive_keywords(merged("keyword_counts"))
    elif job.saved.state:
        keywords, subject = lexicon.keywords.tolist(), lexicon.subject.tolist()
    else:
        keywords = list(dict.fromkeys(keyword for group in job.keyword_groups for keyword in group))
        subject = subject_of(job.keyword_groups, languages, words)
    known_terms = NO_TERMS if plan.derive_keywords else lexicon.keyword_terms
    grows = job.model_options and plan.counts["added"]
    return Lexicon(
        grow_vocabulary(lexicon.vocabulary, words) if grows else lexicon.vocabulary,
        np.array(keywords, object),
        np.array(subject, object),
        np.union1d(known_terms, keyword_terms(subject, languages, words)),
        np.union1d(lexicon.boilerplate, merged("boilerplate")["sentence"].to_numpy()),
    )


def _concept_tables(job: TopicJob, plan: Plan, notes: list[Bundle]) -> Iterator[pa.Table]:
    # A concept whose first article has left may first appear later, so the later segments are read again.
    loss = plan.first_loss
    for saved in job.state("concepts").values():
        yield saved if loss is None else saved.filter(epochs_of(saved) < loss)
    for segment in plan.untouched:
        if loss is not None and segment.start // PLACES_PER_EPOCH > loss:
            yield first_seen(load_text(job.blobs, segment.file))
    yield from (note["first_seen"] for note in notes)
