"""One sub-story's own timeline, chosen from the saved text of its topic."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import TIMELINES, conform
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics, day_statistics
from hdpsum_core.summarize.timeline.select import select_timeline
from hdpsum_core.text.analysis import keep_articles
from hdpsum_core.topic.steps.step2_analyze import load_text
from hdpsum_core.topic.steps.step3_vocabulary import load_lexicon
from hdpsum_core.topic.steps.step6_summarize import join_bundles, tagged
from hdpsum_core.topic.steps.step7_assemble import read_days


def aspect_timeline(output: Output, topic: str, aspect_id: int, max_dates: int | None = None) -> pa.Table:
    """Days are ranked and sentences chosen on the evidence of this sub-story and those beneath it alone."""
    saved, family = output.manifest.topics[topic], _family(output.read("aspects", [topic]), aspect_id)
    keywords = load_lexicon(output.blobs, saved.state["lexicon"]).keyword_terms
    digests = []
    for segment in saved.segments:
        text = load_text(output.blobs, segment.file)
        text = text._replace(sentences=text.sentences.filter(pc.field("aspect_id").isin(family)))
        if len(text.sentences):
            text = keep_articles(text, pc.is_in(text.articles["key"], text.sentences["key"]).to_numpy())
            digests.append(tagged(day_statistics(text, keywords)._asdict(), segment.start))
    if not digests:
        return TIMELINES.empty_table()
    merged = DayStatistics(**join_bundles(digests))
    # The ranker's file may be out of this reader's reach, and the other methods would need the models.
    choice = {"method": "hybrid", "weights": None, "max_dates": max_dates}
    settings = output.manifest.settings.changed({"timeline": choice})
    days = partial(read_days, output.blobs, saved.segments, merged.days)
    return conform(select_timeline(merged, days, keywords, settings, aspect_ids=family), TIMELINES, topic=topic)


def _family(aspects: pa.Table, aspect_id: int) -> list[int]:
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
