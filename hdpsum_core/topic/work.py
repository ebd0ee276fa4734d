"""The whole work on one topic. A build is a refresh of a topic that holds nothing yet."""

from dataclasses import replace
from functools import partial

from hdpsum_core.store.manifest import SavedTopic
from hdpsum_core.topic.conclude import Outcome, conclude
from hdpsum_core.topic.drafts import draft_segment
from hdpsum_core.topic.finish import TopicFiles, finish_shard
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.lexicon import merge_lexicon
from hdpsum_core.topic.plan import plan_topic
from hdpsum_core.topic.sampling import sample
from hdpsum_core.topic.shards import encode_shard, group_drafts
from hdpsum_core.topic.steps import Steps, together


def work_on_topic(job: TopicJob) -> Steps[Outcome]:
    if job.backlog.afresh:
        job = replace(job, saved=SavedTopic())
    if not job.backlog.arrivals and not job.saved.state:
        return Outcome(SavedTopic(), {}, [], [], {})
    [plan] = yield [partial(plan_topic, job)]
    if not plan.pieces or not (plan.articles or job.saved.segments):
        return Outcome(job.saved.model_copy(update={"backlog": None}), plan.counts, [], [], {})

    drafts = yield [partial(draft_segment, job, plan.ledger, plan.derive_keywords, piece) for piece in plan.pieces]
    [(lexicon, concepts)] = yield [partial(merge_lexicon, job, plan, drafts)]
    groups = group_drafts(drafts, job.settings.sampler.shard_tokens)
    gone = [draft.gone for draft in drafts if draft.gone]

    shards, sampled = [], {}
    if kinds := list(job.model_options):
        shards = yield [partial(encode_shard, job, lexicon, [d.text for d in group if d.text]) for group in groups]
        sampled = dict(
            zip(kinds, (yield from together([sample(job, kind, shards, gone) for kind in kinds])), strict=True)
        )

    files = TopicFiles(plan.ledger, lexicon, concepts, {kind: each.model for kind, each in sampled.items()})
    finished = yield [
        partial(
            finish_shard,
            job,
            files,
            group,
            shards[index].corpus if shards else None,
            {kind: each.assignments[index] for kind, each in sampled.items()},
        )
        for index, group in enumerate(groups)
    ]
    return (yield [partial(conclude, job, plan, files, finished, gone)])[0]
