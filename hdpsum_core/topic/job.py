"""What every task of one topic's work is told."""

from dataclasses import dataclass, field, replace
from datetime import date

from xxhash import xxh3_64_intdigest

from hdpsum_core.models.options import FLAT_VARIANTS, TREE_VARIANTS, FlatOptions, Options, TreeOptions
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import BlobStore, Bundle
from hdpsum_core.store.manifest import Backlog, SavedTopic
from hdpsum_core.store.tables import TOPIC_TABLES
from hdpsum_core.summarize.model_columns import ModelName


@dataclass(frozen=True)
class TopicJob:
    name: str
    settings: Settings
    blobs: BlobStore
    saved: SavedTopic = field(default_factory=SavedTopic)
    backlog: Backlog = field(default_factory=Backlog)
    keyword_groups: tuple[tuple[str, ...], ...] = ()  # as in a query; derived from the text if there are none
    barred: str | None = None
    tables: tuple[str, ...] = tuple(TOPIC_TABLES)
    start: date | None = None
    end: date | None = None

    def state(self, part: str) -> Bundle:
        """A part of the topic's saved state, or nothing if it is new."""
        return self.blobs.get(self.saved.state[part]) if part in self.saved.state else {}

    @property
    def seed(self) -> int:
        """Differs from one refresh to the next, and is the same when one is run again."""
        words_so_far = sum(segment.words for segment in self.saved.segments)
        return xxh3_64_intdigest(str(words_so_far).encode(), self.settings.seed) >> 1

    @property
    def model_options(self) -> dict[ModelName, Options]:
        """The options of each model that the wanted tables need."""
        if not self.settings.aspects:
            return {}
        sampler = self.settings.sampler
        options: dict[ModelName, Options] = {}
        tuned = {name: value for name in ("sweeps", "smoothing") if (value := getattr(sampler, name))}
        if "timelines" in self.tables:
            tree = TREE_VARIANTS.get(self.settings.timeline.method, TreeOptions())
            # A variant that is defined by its depth keeps it.
            depth = sampler.depth if tree.depth == TreeOptions().depth else tree.depth
            options["tree"] = replace(tree, depth=depth, decay_days=sampler.decay_days, **tuned)
        if "updates" in self.tables:
            options["flat"] = replace(FLAT_VARIANTS.get(self.settings.update.method, FlatOptions()), **tuned)
        return options
