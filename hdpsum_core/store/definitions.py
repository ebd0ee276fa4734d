"""The queries that define an output's topics. They are a blob of their own, since there may be very many."""

from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.store.blobs import BlobStore

DEFINITIONS = pa.schema([("topic", pa.string()), ("query", pa.string()), ("is_retired", pa.bool_())])


class Definitions(NamedTuple):
    """Queries by topic. A retired topic has the query that it had, or an empty one if a column made it."""

    queries: dict[str, str]
    retired: dict[str, str]


def save_definitions(blobs: BlobStore, definitions: Definitions) -> str | None:
    """Their blob, or None if there are none."""
    rows = [(topic, query, False) for topic, query in sorted(definitions.queries.items())]
    rows += [(topic, query, True) for topic, query in sorted(definitions.retired.items())]
    return blobs.put_rows(pa.table(list(zip(*rows, strict=True)), schema=DEFINITIONS)) if rows else None


def load_definitions(blobs: BlobStore, blob: str | None) -> Definitions:
    """What `save_definitions` saved."""
    definitions = Definitions({}, {})
    for row in blobs.get_rows(blob).to_pylist() if blob else ():
        (definitions.retired if row["is_retired"] else definitions.queries)[row["topic"]] = row["query"]
    return definitions
