"""Format 1, whose manifest lists every topic, and which has no article store. run/migration.py upgrades it."""

from collections.abc import Iterator
from typing import Any

from hdpsum_core.store.saved_topic import Saved, SavedTopic


class Backlog(Saved):
    """The work that a failed topic was left with."""

    arrivals: list[dict[str, Any]] = []  # each has the blobs `heads` and `bodies`
    afresh: bool = False
    rewrite: bool = False


class Format1Topic(SavedTopic):
    """Each of its `tables` is a blob of its own."""

    backlog: Backlog | None = None


class Format1(Saved):
    """The fields of a manifest that only format 1 has."""

    queries: dict[str, str] | None = None
    retired: dict[str, str] = {}
    topics: dict[str, Format1Topic] = {}
    index: dict[str, int] = {}

    def blobs(self) -> Iterator[str]:
        """The names of the blobs that these fields hold."""
        yield from self.index
        for topic in self.topics.values():
            yield from topic.state_blobs()
            yield from topic.tables.values()
            for arrivals in topic.backlog.arrivals if topic.backlog else ():
                yield from (arrivals["heads"], arrivals["bodies"])


def as_current_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a format 1 manifest, arranged as today's Manifest takes them."""
    shared = {name: value for name, value in fields.items() if name not in (*Format1.model_fields, "barred")}
    own = {name: fields[name] for name in Format1.model_fields if name in fields}
    return shared | {"tombstones": fields.get("barred"), "format_1": own}
