"""A run's summary, for programs and for people (docs/nightly.md)."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel

from hdpsum_core.text.languages import SUPPORTED

PARTLY_FAILED_STATUS = 4
NAMES_SHOWN = 10


class RunSummary(BaseModel):
    """What one build or refresh did."""

    command: Literal["build", "refresh"]
    output: str
    engine: str
    snapshot: int = 0
    committed: bool = False
    files_read: int = 0
    files_unchanged: int = 0
    files_failed: dict[str, str] = {}  # each with its cause
    rows: dict[str, int] = {}  # what became of each row read
    reject_reasons: dict[str, int] = {}
    articles: dict[str, int] = {}  # what became of each article in each of its topics
    articles_dropped: int = 0  # by --overwrite
    snapshots_expired: int = 0  # by a retraction
    languages: dict[str, int] = {}
    topics_changed: list[str] = []
    topics_empty: list[str] = []
    topics_failed: dict[str, str] = {}
    changes: dict[str, int] = {}
    seconds: float = 0
    spark_start_seconds: float = 0

    @property
    def exit_status(self) -> int:
        """The status with which the command exits."""
        return PARTLY_FAILED_STATUS if self.topics_failed or self.files_failed else 0

    def count_rows(self, counts: Mapping[str, int]) -> None:
        """Add to `rows`."""
        self.rows = {"read": 0} | dict(Counter(self.rows) + Counter(counts))

    def count_articles(self, counts: Mapping[str, int]) -> None:
        """Add to `articles`."""
        self.articles = dict(Counter(self.articles) + Counter(counts))

    def counts(self) -> dict[str, Any]:
        """The summary as a manifest keeps it: without the names, of which there may be very many."""
        return self.model_dump(exclude={"files_failed", "topics_changed", "topics_empty", "topics_failed"})

    def lines(self) -> Iterator[str]:
        """The summary as the command prints it."""
        if self.committed:
            topics = f"{len(self.topics_changed):,} topic{'' if len(self.topics_changed) == 1 else 's'}"
            yield f"Snapshot {self.snapshot} of {self.output}: {topics} in {self.seconds:.0f} s."
        else:
            yield f"Nothing new: {self.output} stays at snapshot {self.snapshot}."
        unchanged = f", {self.files_unchanged:,} unchanged" if self.files_unchanged else ""
        yield f"Files: {self.files_read:,} read{unchanged}."
        for cause in list(self.files_failed.values())[:NAMES_SHOWN]:
            yield f"A file failed, and is tried again next time: {cause}"
        if len(self.files_failed) > NAMES_SHOWN:
            yield f"So did {len(self.files_failed) - NAMES_SHOWN:,} more, which --summary lists."
        if self.command == "build" and self.snapshot > 1:
            yield f"Dropped {self.articles_dropped:,} articles that the old output had and this input lacks."
        if self.snapshots_expired:
            yield "The older snapshots have expired, since they held retracted articles."
        for title, counts in ("Articles in topics", self.articles), ("Changes", self.changes):
            if counts:
                yield f"{title}: {_listed(counts)}."
        if other := {code: count for code, count in self.languages.items() if code not in SUPPORTED}:
            yield f"In unsupported languages, so placed by publication dates alone: {_listed(other)}."
        if self.topics_empty:
            yield f"No article matched {some_names(self.topics_empty)}."
        for name, cause in self.topics_failed.items():
            yield f"Topic {name!r} failed, and is tried again next time: {cause}"
        yield f"Rows: {_listed(self.rows) or '0 read'}."
        reasons = f" ({_listed(self.reject_reasons)})" if self.reject_reasons else ""
        yield f"Rejects: {self.rows.get('rejected', 0):,}{reasons}."


def some_names(topics: Collection[str]) -> str:
    """The first few names, for a message."""
    more = f" and {len(topics) - NAMES_SHOWN:,} more" if len(topics) > NAMES_SHOWN else ""
    return ", ".join(map(repr, list(topics)[:NAMES_SHOWN])) + more


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in Counter(counts).most_common())
