"""What a build or refresh is asked to do, checked against the output before any engine starts."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hdpsum_core import files
from hdpsum_core.edits.edit import SavedEdits
from hdpsum_core.edits.edits_file import read_edits
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.topics_file import read_topics
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import checksum
from hdpsum_core.store.definitions import Definitions
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.store.saved_topic import PendingWork
from hdpsum_core.summarize.timeline.rankers import load_weights
from hdpsum_core.summarize.update.ranker import load_update_weights

# Saved days, terms or counts depend on these, so a change builds every topic again from the article store.
REBUILDING = (
    "seed", "language", "epoch", "timezone", "aspects", "timeline.method", "update.method",
    "sampler.depth", "sampler.smoothing", "sampler.decay_days",
)  # fmt: skip
WEIGHTS = {"timeline.weights": load_weights, "update.weights": load_update_weights}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """The arguments of one run. `settings` holds only those that it changes."""

    output: str
    inputs: Sequence[str] = ()
    frame: Any = None  # a Spark DataFrame, in place of files
    topics_file: str | None = None
    edits_file: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    discover: bool = False
    overwrite: bool = False
    remove_file: str | None = None
    drop_topics: Sequence[str] = ()


def next_settings(request: Request, start: Manifest) -> tuple[Settings, dict[str, str]]:
    """The saved settings with the request's changes, and the checksum of each file of weights that they name."""
    settings = start.settings.changed(request.settings)
    checksums = {}
    for name, check in WEIGHTS.items():
        if given := settings.flat()[name]:
            location = files.canonical(given)
            check(location)
            settings = settings.changed({name: location})
            checksums[name] = checksum(files.read(location))
    return settings, checksums


def work_for_every_topic(start: Manifest, settings: Settings, weights: dict[str, str]) -> PendingWork:
    """What the change from the saved settings to these means for the topics that the output has."""
    if not start.snapshot:
        return PendingWork()
    before, after = start.settings.flat(), settings.flat()
    changed = [name for name in after if before[name] != after[name]]
    if rebuilding := [name for name in changed if name in REBUILDING]:
        log.info("Every topic is built again from the stored articles, since %s changed.", " and ".join(rebuilding))
    selects_anew = any(name.startswith(("timeline.", "update.", "columns.keep")) for name in changed)
    were_retrained = not start.format_1 and weights != start.weights
    return PendingWork(rebuild=bool(rebuilding), reselect=selects_anew or were_retrained, upgrade=bool(start.format_1))


def next_definitions(request: Request, saved: Definitions, has_topic: Callable[[str], bool]) -> Definitions:
    """The queries and the retired topics after this run. A topic goes only when it is dropped by name."""
    queries, retired = dict(saved.queries), dict(saved.retired)
    for name in request.drop_topics:
        if name not in queries and name not in retired and not has_topic(name):
            raise HdpsumError(f"--drop-topic: there is no topic {name!r}")
        retired.setdefault(name, queries.pop(name, ""))
    if request.topics_file is None:
        return Definitions(queries, retired)
    given = {name: query.text for name, query in read_topics(request.topics_file).items()}
    for name in sorted(queries.keys() - given.keys()):
        log.info("Topic %r is not in %s, and is kept; --drop-topic retires it.", name, request.topics_file)
    for name, text in given.items():
        if retired.get(name) == text:
            log.info("Topic %r was dropped, and stays so until its query changes.", name)
        else:
            retired.pop(name, None)
            queries[name] = text
    return Definitions(queries, retired)


def next_edits(request: Request, saved: SavedEdits) -> SavedEdits:
    """A file of edits replaces the saved ones. It cannot bring back one that a retraction has deleted."""
    if request.edits_file is None:
        return saved
    given = read_edits(request.edits_file)
    ignored = {edit for edit in given if edit.hash in saved.deleted}
    for edit in ignored:
        log.warning("A %s of topic %r quotes a retracted article, and is ignored.", edit.kind, edit.topic)
    return saved._replace(edits=given - ignored)
