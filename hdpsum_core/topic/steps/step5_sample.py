"""The fourth step: fit one model to a topic's shards, or continue the saved one."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hdpsum_core.models import api
from hdpsum_core.store.blobs import arrays_of, bundle_of
from hdpsum_core.summarize.model_columns import ModelName, Models, assignments_of, corpus_of
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import Runner
from hdpsum_core.topic.steps.step2_analyze import load_text
from hdpsum_core.topic.steps.step3_vocabulary import load_lexicon
from hdpsum_core.topic.steps.step4_encode import Shard, load_assignments, load_corpus, save_assignments, thinned

RESAMPLED_DAYS = 14


class Sampled(NamedTuple):
    model: str
    assignments: list[str]  # one for each shard


class Swept(NamedTuple):
    assignments: str
    report: str


def sample(job: TopicJob, runner: Runner, kind: ModelName, shards: list[Shard], gone: list[str]) -> Sampled:
    if kind in job.saved.state:
        return runner.step([partial(continue_model, job, kind, shards, gone)])[0]
    if len(shards) == 1:
        return runner.step([partial(fit_model, job, kind, shards[0])])[0]
    [model] = runner.step([partial(start_shards, job, kind, shards)])
    assignments = [shard.assignments[kind] for shard in shards]
    for round_ in range(api.rounds(job.model_options[kind])):
        sweeps = [
            partial(sweep_shard, job, kind, model, shard.corpus, assignments[index], round_, index)
            for index, shard in enumerate(shards)
        ]
        swept = runner.step(sweeps)
        assignments = [each.assignments for each in swept]
        [model] = runner.step([partial(merge_shards, job, kind, model, [each.report for each in swept], round_)])
    return Sampled(model, assignments)


def fit_model(job: TopicJob, kind: ModelName, shard: Shard) -> Sampled:
    model, assignments = api.fit(load_corpus(job.blobs, shard.corpus), job.model_options[kind], job.seed)
    return Sampled(_save(job, model), [save_assignments(job.blobs, assignments)])


def continue_model(job: TopicJob, kind: ModelName, shards: list[Shard], gone: list[str]) -> Sampled:
    """Take out the articles that left, then sample the new ones with the last two weeks around them."""
    model, files = load_model(job, kind, job.saved.state[kind]), []
    for file in gone:
        text, vocabulary = load_text(job.blobs, file), load_lexicon(job.blobs, job.saved.state["lexicon"]).vocabulary
        model = api.forget(model, corpus_of(text, len(vocabulary)), assignments_of(text, kind))
    recent_from = api.epoch_counts(model)[0].max(initial=-(2**30)) - RESAMPLED_DAYS
    for shard in shards:
        corpus, assignments = load_corpus(job.blobs, shard.corpus), load_assignments(job.blobs, shard.assignments[kind])
        new = assignments.sentences[corpus.document_starts[:-1]] < 0
        if new.any():
            newest = corpus.document_days[new].max()
            recent = (corpus.document_days >= max(recent_from, newest - RESAMPLED_DAYS)) & (newest >= recent_from)
            model, assignments = api.extend(model, corpus, assignments, np.logical_or(new, recent), job.seed)
        files.append(save_assignments(job.blobs, assignments))
    return Sampled(_save(job, model), files)


def start_shards(job: TopicJob, kind: ModelName, shards: list[Shard]) -> str:
    return _save(job, api.start_shards(thinned(job.blobs, shards), job.model_options[kind], job.seed))


def sweep_shard(
    job: TopicJob, kind: ModelName, model: str, corpus: str, assigned: str, round_: int, shard: int
) -> Swept:
    state = load_model(job, kind, model), load_corpus(job.blobs, corpus), load_assignments(job.blobs, assigned)
    assignments, report = api.sweep_shard(*state, job.seed, round_, shard)
    return Swept(save_assignments(job.blobs, assignments), _save(job, report))


def merge_shards(job: TopicJob, kind: ModelName, model: str, reports: list[str], round_: int) -> str:
    read = (api.report_from_arrays(arrays_of(job.blobs.get(file))) for file in reports)
    return _save(job, api.merge_reports(load_model(job, kind, model), read, job.seed, round_))


def load_model(job: TopicJob, kind: ModelName, file: str) -> api.Model:
    return api.model_from_arrays(arrays_of(job.blobs.get(file)), job.model_options[kind])


def load_models(job: TopicJob, vocabulary: np.ndarray, files: dict[ModelName, str]) -> Models | None:
    loaded = {kind: load_model(job, kind, file) for kind, file in files.items()}
    return Models(vocabulary, loaded.get("tree"), loaded.get("flat")) if loaded else None


def _save(job: TopicJob, model_or_report: api.Model | api.Report) -> str:
    return job.blobs.put(bundle_of(api.to_arrays(model_or_report)))
