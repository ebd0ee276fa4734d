"""The rule for repeats and versions, applied to rows in memory."""

from datetime import date

import pyarrow as pa

from hdpsum_core.articles.chunks import Fate, delivered, has_fate, save_chunk
from hdpsum_core.articles.lookup import assign_ids, settle_versions
from hdpsum_core.articles.members import as_members
from hdpsum_core.articles.revision import Revision
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import MemoryBlobs


def current_members(articles: pa.Table, settings: Settings) -> pa.Table:
    """Rows of the archive's schema as MEMBERS, less the repeats and the superseded versions."""
    blobs = MemoryBlobs()
    heads, texts = delivered(articles, run=1, last_day=date.max)
    revision = Revision(blobs, (save_chunk(blobs, heads, texts),), first_new=0, first_tonights=0, last_day=date.max)
    for decide in settle_versions, assign_ids:
        revision = revision.with_verdicts([decide(revision, 0, 1)])
    members = as_members(revision.heads(0), texts, settings)
    if "epoch" in articles.column_names:
        members = members.set_column(members.schema.get_field_index("epoch"), "epoch", articles["epoch"])
    return members.filter(has_fate(revision.heads(0), Fate.CURRENT))
