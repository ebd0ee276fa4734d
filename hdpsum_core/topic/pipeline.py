"""The whole work on one topic. A build is a refresh of a topic that holds nothing yet."""

from dataclasses import replace
from functools import partial

from hdpsum_core.store.manifest import SavedTopic
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.runner import HERE, Runner
from hdpsum_core.topic.steps.step1_plan import plan_topic
from hdpsum_core.topic.steps.step2_analyze import draft_segment
from hdpsum_core.topic.steps.step3_vocabulary import merge_lexicon
from hdpsum_core.topic.steps.step4_encode import encode_shard, group_drafts
from hdpsum_core.topic.steps.step5_sample import sample
from hdpsum_core.topic.steps.step6_summarize import TopicFiles, finish_segments
from hdpsum_core.topic.steps.step7_assemble import Outcome, conclude

FINISHING_TOKENS = 500_000  # less than a shard, so that all cores are busy to the end


def work_on_topic(job: TopicJob, runner: Runner = HERE) -> Outcome:
    if job.backlog.afresh:
        job = replace(job, saved=SavedTopic())
    if not job.backlog.arrivals and not job.saved.state:
        return Outcome(SavedTopic(), {}, [], [], {})
    [plan] = runner.step([partial(plan_topic, job)])
    if not plan.pieces or not (plan.articles or job.saved.segments):
        return Outcome(job.saved.model_copy(update={"backlog": None}), plan.counts, [], [], {})

    drafts = runner.step([partial(draft_segment, job, plan.ledger, plan.derive_keywords, each) for each in plan.pieces])
    [(lexicon, concepts)] = runner.step([partial(merge_lexicon, job, plan, drafts)])
    groups = group_drafts(drafts, job.settings.sampler.shard_tokens)
    gone = [draft.gone for draft in drafts if draft.gone]

    shards, sampled = [], {}
    if kinds := list(job.model_options):
        texts = [[draft.text for draft in group if draft.text] for group in groups]
        shards = runner.step([partial(encode_shard, job, lexicon, each) for each in texts])
        chains = [partial(sample, job, runner, kind, shards, gone) for kind in kinds]
        sampled = dict(zip(kinds, runner.apart(chains), strict=True))

    files = TopicFiles(plan.ledger, lexicon, concepts, {kind: each.model for kind, each in sampled.items()})
    finishing = [
        partial(
            finish_segments,
            job,
            files,
            run,
            shards[index].corpus if shards else None,
            {kind: each.assignments[index] for kind, each in sampled.items()},
        )
        for index, group in enumerate(groups)
        for run in group_drafts(group, FINISHING_TOKENS)
    ]
    return runner.step([partial(conclude, job, plan, files, runner.step(finishing), len(groups), gone)])[0]
