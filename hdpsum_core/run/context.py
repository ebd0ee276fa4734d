"""What the phases of one run share."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property

from hdpsum_core.articles.chunks import latest_day
from hdpsum_core.edits.edit import Edit, load_edits, save_edits
from hdpsum_core.engines.base import Engine
from hdpsum_core.run.request import Request, next_definitions, next_edits, next_settings, work_for_every_topic
from hdpsum_core.run.summary import RunSummary
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.definitions import Definitions, load_definitions, save_definitions
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.store.pages import Catalog, load_catalog, page_of
from hdpsum_core.store.publish import THREADS


class RunContext:
    """A run follows the snapshot `base`, and carries on from `start`: the same one, or for a build an empty one."""

    def __init__(self, request: Request, engine: Engine, folder: Folder, base: Manifest, start: Manifest) -> None:
        self.began = time.monotonic()
        self.request = request
        self.folder = folder
        self.base = base
        self.start = start
        self.blobs = FolderBlobs(folder, base.snapshot + 1)
        # It is already tomorrow somewhere. An article with a later date waits for it.
        self.last_day = latest_day()
        self._catalogs: dict[int, Catalog] = {}
        self._engine = engine

        self.settings, self.weights = next_settings(request, start)
        self.discovers = request.discover or start.discovery is not None
        self.work_for_all = work_for_every_topic(start, self.settings, self.weights)
        if start.format_1:
            self._saved_definitions = Definitions(start.format_1.queries or {}, start.format_1.retired)
        else:
            self._saved_definitions = load_definitions(self.blobs, start.definitions)
        self.definitions = next_definitions(request, self._saved_definitions, self._has_topic)
        changed = self.definitions.queries.items() - self._saved_definitions.queries.items()
        self.new_queries = frozenset(name for name, _ in changed)

        self.saved_edits = load_edits(self.blobs, start.edits)
        self.edits = next_edits(request, self.saved_edits)

        self.suspect_edits: set[Edit] = set()  # those that may quote an article that this run retracts

        command = "refresh" if start.snapshot else "build"
        self.summary = RunSummary.model_validate({"command": command, "output": folder.location, "engine": engine.name})
        self.resources = ExitStack()

    @cached_property
    def engine(self) -> Engine:
        """Started at first use, so that a mistake or a night without new files costs no JVM."""
        self.folder.require_exclusive_create()
        began = time.monotonic()
        self.resources.enter_context(self._engine.running(self.folder))
        self.summary.spark_start_seconds = time.monotonic() - began
        return self._engine

    @cached_property
    def definitions_blob(self) -> str | None:
        """The definitions as the new snapshot names them."""
        if self.definitions == self._saved_definitions and not self.start.format_1:
            return self.start.definitions
        return save_definitions(self.blobs, self.definitions)

    def edits_blob(self) -> str | None:
        """The edits as they now stand. A retraction may delete some in the course of the run."""
        return self.start.edits if self.edits == self.saved_edits else save_edits(self.blobs, self.edits)

    def saved_topics(self, pages: Iterable[int]) -> Catalog:
        """The topics of some pages, as the run found them."""
        numbers = set(pages)
        if self.start.format_1:
            return {name: topic for name, topic in self.start.format_1.topics.items() if page_of(name) in numbers}
        unread = sorted(numbers - self._catalogs.keys())
        with ThreadPoolExecutor(THREADS) as pool:
            catalogs = pool.map(lambda number: load_catalog(self.blobs, self.start.pages.get(number)), unread)
            self._catalogs.update(zip(unread, catalogs, strict=True))
        return {name: topic for number in numbers for name, topic in self._catalogs[number].items()}

    def has_name(self, name: str) -> bool:
        """Whether a topic has this name, or had it and was dropped."""
        return name in self.definitions.queries or name in self.definitions.retired or self._has_topic(name)

    def _has_topic(self, name: str) -> bool:
        return name in self.saved_topics([page_of(name)])
