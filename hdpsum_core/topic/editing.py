"""Applies a topic's edits to its finished tables. Exclusions and bans have already had their effect by then."""

from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.articles.members import is_named
from hdpsum_core.edits.edit import Edit, of_kind
from hdpsum_core.edits.renames import NO_ASPECT, rename_targets, with_renames
from hdpsum_core.edits.sentences import NAMED, with_pins
from hdpsum_core.store.pages import rows_of_topics
from hdpsum_core.store.tables import TIMELINES
from hdpsum_core.topic.job import TopicJob


class Edited(NamedTuple):
    """The tables as they are published."""

    tables: dict[str, pa.Table]
    renames: dict[int, int]  # by the hash of each rename, the sub-story that it names
    unmatched: list[Edit]


def apply_edits(job: TopicJob, tables: dict[str, pa.Table], log: pa.Table, named: pa.Table | None) -> Edited:
    """`log` is the topic's member log, and `named` has the sentences that its bans and pins name."""
    if not job.edits:
        return Edited(tables, {}, [])
    tables = {name: rows for name, rows in tables.items() if len(rows)}
    named = NAMED.empty_table() if named is None else named
    for edit in of_kind(job.edits, "title"):
        topics = tables["topics"]
        tables["topics"] = topics.set_column(topics.schema.get_field_index("title"), "title", [[edit.text]])
    timeline = tables.get("timelines", TIMELINES.empty_table())
    tables["timelines"] = with_pins(timeline, named, job.edits, job.settings.timeline)
    renames = rename_targets(job.edits, (job.former or job.saved).renames, _former_tables(job), tables)
    if "aspects" in tables:
        tables["aspects"] = with_renames(tables["aspects"], job.edits, renames)

    found = set(named["edit"].to_pylist())
    unmatched = [edit for edit in of_kind(job.edits, "ban", "pin") if edit.hash not in found]
    unmatched += [edit for edit in of_kind(job.edits, "rename") if renames[edit.hash] == NO_ASPECT]
    unmatched += [edit for edit in of_kind(job.edits, "exclude") if not is_named(log, [edit.text]).any()]
    return Edited(tables, renames, unmatched)


def _former_tables(job: TopicJob) -> dict[str, pa.Table] | None:
    if job.former is None:
        return None
    wanted = job.former.tables.keys() & {"articles", "aspects"}
    return {name: rows_of_topics(job.blobs.get_rows(job.former.tables[name]), [job.name]) for name in wanted}
