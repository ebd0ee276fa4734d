"""One sub-story's own timeline, chosen from the saved text of its topic."""

from collections.abc import Iterator
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import concat_records
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.aboutness import with_aboutness
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import TIMELINES, conform
from hdpsum_core.summarize.timeline.day_statistics import day_statistics
from hdpsum_core.summarize.timeline.select import select_timeline
from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.state import Vocabulary, of_segment
from hdpsum_core.topic.steps.step7_assemble import read_days
from hdpsum_core.topic.upgrade import with_mention_roles


def aspect_timeline(
    output: Output,
    topic: str,
    aspect_id: int,
    max_dates: int | None = None,
    *,
    start: date | None = None,
    end: date | None = None,
) -> pa.Table:
    """Days are ranked and sentences chosen on the evidence of this sub-story and those beneath it alone."""
    saved, blobs = output.saved_topic(topic)
    assert saved.state.vocabulary
    family = _family(output.read("aspects", [topic]), aspect_id)
    vocabulary = blobs.get(saved.state.vocabulary, Vocabulary)
    keywords = vocabulary.keyword_terms

    def opened(text: Text) -> Text:
        if "about" in text.articles.column_names:
            return text
        # The output is of format 1, and a reader does not migrate it.
        return with_aboutness(with_mention_roles(text), [vocabulary.subject.tolist()], curated=True)

    def read(days: np.ndarray) -> Iterator[Text]:
        return map(opened, read_days(blobs, saved.segments, statistics.days, days))

    of_segments = []
    for segment in saved.segments:
        text = opened(blobs.get(segment.blob, Text))
        text = text._replace(sentences=text.sentences.filter(pc.field("aspect_id").isin(family)))
        if len(text.sentences):
            text = keep_articles(text, pc.is_in(text.articles["key"], text.sentences["key"]).to_numpy())
            of_segments.append(of_segment(day_statistics(text, keywords), segment.start))
    if not of_segments:
        return TIMELINES.empty_table()
    statistics = concat_records(of_segments)
    # The ranker's file may be out of this reader's reach, and the other methods would need the models.
    choice = {"method": "hybrid", "weights": None, "max_dates": max_dates}
    settings = output.manifest.settings.changed({"timeline": choice})
    entries = select_timeline(statistics, read, keywords, settings, start=start, end=end, aspect_ids=family)
    return conform(entries, TIMELINES, topic=topic)


def _family(aspects: pa.Table, aspect_id: int) -> list[int]:
    """The sub-story, and all that lie beneath it or were merged into it."""
    rows = aspects.to_pylist()
    if aspect_id not in (row["aspect_id"] for row in rows):
        raise HdpsumError(f"the topic has no sub-story {aspect_id}")
    family = [aspect_id]
    for member in family:
        family += [
            row["aspect_id"]
            for row in rows
            if member in (row["parent_id"], row["merged_into"]) and row["aspect_id"] not in family
        ]
    return family
