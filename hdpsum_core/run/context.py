"""What the phases of one run share."""

import time
from contextlib import ExitStack
from functools import cached_property

from hdpsum_core.engines.base import Engine
from hdpsum_core.run.request import Request, next_settings, next_topics
from hdpsum_core.run.summary import RunSummary
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import Manifest


class RunContext:
    """A run follows the snapshot `base`, and carries on from `start`: the same one, or for a build an empty one."""

    def __init__(self, request: Request, engine: Engine, folder: Folder, base: Manifest, start: Manifest) -> None:
        self.began = time.monotonic()
        self.request = request
        self.folder = folder
        self.base = base
        self.start = start
        self.blobs = FolderBlobs(folder, base.snapshot + 1)
        self.settings = next_settings(request, start)
        self.queries, self.retired = next_topics(request, start)
        self.topics = {name: topic for name, topic in start.topics.items() if name not in request.drop_topics}
        self.new_queries = dict(sorted((self.queries or {}).items() - (start.queries or {}).items()))
        self.summary = RunSummary(
            command="refresh" if start.snapshot else "build", output=folder.location, engine=engine.name
        )
        self.resources = ExitStack()
        self._engine = engine

    @cached_property
    def engine(self) -> Engine:
        """Started at first use, so that a mistake or a night without new files costs no JVM."""
        began = time.monotonic()
        self.resources.enter_context(self._engine.running(self.folder))
        self.summary.spark_start_seconds = time.monotonic() - began
        return self._engine
