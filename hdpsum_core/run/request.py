"""What a build or refresh is asked to do, checked against the output before any engine starts."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical
from hdpsum_core.routing.topics_file import read_topics
from hdpsum_core.settings import Settings
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.summarize.timeline.rankers import load_weights
from hdpsum_core.summarize.update.ranker import load_update_weights

# Saved days, terms or counts depend on these.
FIXED_BY_BUILD = (
    "seed", "language", "epoch", "timezone", "aspects", "timeline.method", "update.method",
    "sampler.depth", "sampler.smoothing", "sampler.decay_days",
)  # fmt: skip

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """The arguments of one run. `settings` holds only those that it changes."""

    output: str
    inputs: Sequence[str] = ()
    frame: Any = None  # a Spark DataFrame, in place of files
    topics_file: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    overwrite: bool = False
    remove_file: str | None = None
    drop_topics: Sequence[str] = ()


def next_settings(request: Request, start: Manifest) -> Settings:
    """The saved settings with the request's changes. Refuses a change that the saved models cannot take."""
    settings = start.settings.changed(request.settings)
    for name, load in ("timeline.weights", load_weights), ("update.weights", load_update_weights):
        if location := settings.flat()[name]:
            settings = settings.changed({name: canonical(location)})
            load(canonical(location))
    before, after = start.settings.flat(), settings.flat()
    for name in FIXED_BY_BUILD if start.snapshot else ():
        if before[name] != after[name]:
            raise HdpsumError(
                f"setting {name} cannot change from {before[name]} to {after[name]} under saved models: "
                "build again with --overwrite"
            )
    return settings


def next_topics(request: Request, start: Manifest) -> tuple[dict[str, str] | None, dict[str, str]]:
    """The queries and the retired topics after this run. A topic goes only when it is dropped by name."""
    queries = None if start.queries is None else dict(start.queries)
    retired = dict(start.retired)
    for name in request.drop_topics:
        if name not in {*start.topics, *(queries or ()), *retired}:
            raise HdpsumError(f"--drop-topic: there is no topic {name!r}")
        retired.setdefault(name, (queries or {}).pop(name, ""))
    if request.topics_file is None:
        return queries, retired
    if start.snapshot and queries is None:
        raise HdpsumError(
            "this output was built without --topics, and cannot take queries: build again with --overwrite"
        )
    queries = queries or {}
    given = {name: query.text for name, query in read_topics(request.topics_file).items()}
    for name in sorted(queries.keys() - given.keys()):
        log.info("Topic %r is not in %s, and is kept; --drop-topic retires it.", name, request.topics_file)
    for name, text in given.items():
        if retired.get(name) == text:
            log.info("Topic %r was dropped, and stays so until its query changes.", name)
        else:
            retired.pop(name, None)
            queries[name] = text
    return queries, retired
