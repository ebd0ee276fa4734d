"""What is left of a discovered story that has merged into another: one row of `topics`, which says where it went."""

import pyarrow as pa

from hdpsum_core.store.saved_topic import SavedTopic, StateBlobs
from hdpsum_core.store.tables import TOPICS
from hdpsum_core.topic.changes import Change
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import Members
from hdpsum_core.topic.steps.step7_assemble import Outcome


def leave_signpost(job: TopicJob) -> Outcome:
    """The topic without its text and its models. The merge is a change only on the night that it had them."""
    row = {"topic": job.name, "title": job.name, "origin": job.origin, "merged_into": job.merged_into}
    row_of_nothing = row | {"articles": 0, "tokens": 0, "shards": 0, "aspects": 0, "keywords": []}
    saved = SavedTopic(
        state=StateBlobs(members=job.blobs.put(Members(pa.table({"key": pa.array([], pa.int64())}), 0))),
        tables={"topics": job.blobs.put_rows(pa.Table.from_pylist([row_of_nothing], TOPICS))},
    )
    return Outcome(saved, changes=[Change("topic_merged", None, job.merged_into)] if job.saved.segments else [])
