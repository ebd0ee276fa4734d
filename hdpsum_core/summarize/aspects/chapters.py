"""Which sub-stories an editor would give a heading, and in what order (docs/quality.md, "Sub-stories")."""

import numpy as np

from hdpsum_core.arrays import best_first
from hdpsum_core.summarize.aspects.events import AspectSizes
from hdpsum_core.summarize.aspects.tree import AspectTree

EPISODE_DAYS = 30


def rank_chapters(sizes: AspectSizes, tree: AspectTree) -> dict[int, int]:
    """The rank, from 1, of each sub-story that is a chapter: one that articles report on, and none below it.

    An episode has many articles, and has them close together. A desk section such as "markets" has them all along.
    """
    reported = np.unique(sizes.aspects[sizes.articles > 0]).tolist()
    chapters = sorted(set(reported) - set(map(tree.parent, reported)))
    scores = np.array([_burst(sizes, aspect) for aspect in chapters])
    return {chapters[index]: rank for rank, index in enumerate(best_first(scores), 1)}


def _burst(sizes: AspectSizes, aspect: int) -> float:
    """The articles of its busiest EPISODE_DAYS, times the root of their share of all its articles."""
    cells = slice(*np.searchsorted(sizes.aspects, [aspect, aspect + 1]))
    days = sizes.days[sizes.epochs[cells]]
    so_far = np.append(0, np.cumsum(sizes.headings[cells]))
    peak = (so_far[np.searchsorted(days, days + EPISODE_DAYS)] - so_far[:-1]).max()
    return peak * np.sqrt(peak / max(so_far[-1], 1e-9))
