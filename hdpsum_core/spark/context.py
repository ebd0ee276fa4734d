"""What the phases of one run share."""

import time
from contextlib import ExitStack
from functools import cached_property

from hdpsum_core.spark.cluster import Cluster
from hdpsum_core.spark.request import Request, next_settings, next_topics
from hdpsum_core.spark.session import spark_session
from hdpsum_core.spark.summary import RunSummary
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import Manifest


class RunContext:
    """A run follows the snapshot `base`, and carries on from `start`: the same one, or for a build an empty one."""

    def __init__(self, request: Request, folder: Folder, base: Manifest, start: Manifest) -> None:
        self.began = time.monotonic()
        self.request, self.folder, self.base, self.start = request, folder, base, start
        self.blobs = FolderBlobs(folder, base.snapshot + 1)
        self.settings = next_settings(request, start)
        self.queries, self.retired = next_topics(request, start)
        self.topics = {name: topic for name, topic in start.topics.items() if name not in request.drop_topics}
        self.new_queries = dict(sorted((self.queries or {}).items() - (start.queries or {}).items()))
        self.summary = RunSummary(command="refresh" if start.snapshot else "build", output=folder.location)
        self.resources = ExitStack()

    @cached_property
    def cluster(self) -> Cluster:
        """Started at first use, so that a mistake or a night without new files costs no JVM."""
        began, frame = time.monotonic(), self.request.frame
        spark = (
            self.resources.enter_context(spark_session(self.request.master)) if frame is None else frame.sparkSession
        )
        self.summary.spark_start_seconds = time.monotonic() - began
        cluster = Cluster(spark)
        self.resources.enter_context(cluster.showing_progress())
        cluster.require_shared(self.folder)
        return cluster
