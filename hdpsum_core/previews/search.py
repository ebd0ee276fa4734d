"""A query on its way to the workers, and the matches that come back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.articles.members import MEMBERS
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.query import Query
from hdpsum_core.settings import Settings


class Found(NamedTuple):
    """The matches among some articles."""

    searched: int
    days: np.ndarray  # datetime64[D][matches]: when each was published
    sample: pa.Table  # MEMBERS: the matches whose text is to be read, in order of key
    notes: Sequence[str] = ()  # on what could not be searched


@dataclass(frozen=True)
class Search:
    """Keys are hashes. So the matches with the lowest are a fair sample, however the articles are shared out."""

    query: Query
    settings: Settings
    sample_size: int | None  # None takes every match

    def matching(self, articles: pa.Table) -> np.ndarray:
        """bool[articles]: which match, of rows with a title, a text and a source."""
        is_match = np.zeros(len(articles), bool)
        is_match[self._matcher.match(articles)["row"].to_numpy()] = True
        return is_match

    def found(self, matches: pa.Table, searched: int) -> Found:
        """What is kept of some matching MEMBERS."""
        return Found(searched, matches["published"].to_numpy(), self._sample(matches))

    def joined(self, parts: Sequence[Found]) -> Found:
        """The findings among different articles, as one."""
        days = np.concatenate([np.empty(0, "datetime64[D]"), *(part.days for part in parts)])
        samples = pa.concat_tables([MEMBERS.empty_table(), *(part.sample for part in parts)])
        return Found(sum(part.searched for part in parts), days, self._sample(samples))

    def _sample(self, matches: pa.Table) -> pa.Table:
        # A copy, since a slice would hold on to the text of the other rows.
        return matches.take(np.argsort(matches["key"].to_numpy())[: self.sample_size])

    @cached_property
    def _matcher(self) -> TopicMatcher:
        return TopicMatcher({"": self.query}, self.settings.language)
