"""The shape of a topic's tree of sub-stories."""

from typing import NamedTuple

import numpy as np

ROOT = 0


class AspectTree(NamedTuple):
    """Which aspect lies under which, and which have been merged away."""

    parents: dict[int, int]  # an id that is not listed hangs from the root
    aliases: dict[int, int]  # from a merged aspect to the one that took it in

    def survivor(self, aspect: int) -> int:
        """The aspect that holds this one's words after all merges: itself, if it was never merged."""
        while aspect in self.aliases:
            aspect = self.aliases[aspect]
        return aspect

    def survivors(self, aspects: np.ndarray) -> np.ndarray:
        """The survivor of each id in a flat array."""
        distinct, places = np.unique(aspects, return_inverse=True)
        survivors = np.array([self.survivor(aspect) for aspect in distinct.tolist()], np.int64)
        return survivors[places]

    def parent(self, aspect: int) -> int:
        """The surviving node just above an aspect."""
        return self.survivor(self.parents.get(aspect, ROOT))

    def lineages(self, aspects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of an index into `aspects` and a node: first each aspect itself, then every node above it."""
        level, places = np.unique(aspects, return_inverse=True)
        rows = [np.arange(len(aspects))]
        nodes = [level.astype(np.int64)[places]]
        while (level != ROOT).any():
            climbing = np.flatnonzero(level[places] != ROOT)
            level = np.array([ROOT if node == ROOT else self.parent(node) for node in level.tolist()], np.int64)
            rows.append(climbing)
            nodes.append(level[places[climbing]])
        return np.concatenate(rows), np.concatenate(nodes)
