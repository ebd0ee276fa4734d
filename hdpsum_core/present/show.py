"""What `hdpsum show` prints for each choice of options."""

from datetime import UTC, date, datetime, time

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import terminal, wording
from hdpsum_core.present.terminal import Lines
from hdpsum_core.present.topic_view import SubStory, TopicView, by_day, find_topic
from hdpsum_core.store.reader import Output

LATEST_UPDATES = 5
MAIN_SUB_STORIES = 10


def overview(output: Output, top: int | None) -> Lines:
    topics = output.read("topics").sort_by([("last_date", "descending"), ("topic", "ascending")])
    yield from terminal.heading(wording.counted(len(topics), "topic"), f"snapshot {output.snapshot}")
    if len(topics):
        yield from terminal.topic_list(topics[:top])
        yield from terminal.note("Add --topic NAME for a timeline, or --changes for what the last run changed.")


def whole_story(story: TopicView, top: int | None) -> Lines:
    yield from _title(story)
    days = [day for day in story.timeline if top is None or day.sentences[0]["date_rank"] <= top]
    count = wording.counted(len(story.timeline), "day")
    yield from terminal.heading(
        "Timeline", count if len(days) == len(story.timeline) else f"top {len(days)} of {count}"
    )
    yield from terminal.days(days)
    if story.updates:
        yield from terminal.heading("Latest update", "--updates shows more")
        yield from terminal.days(story.updates[:1])
    if story.tree:
        yield from terminal.heading("Main sub-stories", "--tree shows all, --aspect ID the timeline of one")
        yield from terminal.tree([SubStory(node.row) for node in story.tree[:MAIN_SUB_STORIES]], headlines=False)


def latest_updates(stories: list[TopicView], top: int | None, since: date | None) -> Lines:
    """With several topics, one update of each unless more are asked for."""
    count = top or (None if since else LATEST_UPDATES if len(stories) == 1 else 1)
    found = False
    for story in stories:
        updates = story.read("updates").filter(pc.field("epoch") >= (since or date.min))
        epochs = updates["epoch"].unique().sort("descending")[:count]
        if len(epochs):
            found = True
            yield from terminal.heading(story.name, wording.counted(len(epochs), "update"))
            yield from terminal.days(by_day(updates.filter(pc.is_in(updates["epoch"], epochs)), "epoch")[::-1])
    if not found:
        yield from terminal.note(f"No news dated {since} or later." if since else "No updates.")


def sub_stories(story: TopicView, top: int | None) -> Lines:
    _require_aspects(story)
    yield from _title(story)
    yield from terminal.heading("Sub-stories", "id, share of the topic, label, active dates")
    yield from terminal.tree(story.tree[:top], headlines=True)


def sub_story_timeline(story: TopicView, aspect_id: int, top: int | None) -> Lines:
    _require_aspects(story)
    if aspect_id not in story.aspects:
        raise HdpsumError(f"topic {story.name!r} has no sub-story {aspect_id}; --tree lists them")
    from hdpsum_core.topic.aspect_timeline import aspect_timeline  # loads the selectors, which no other view needs

    row = story.aspects[story.lineage(aspect_id)[-1]]
    if row["aspect_id"] != aspect_id:
        yield from terminal.note(f"Sub-story {aspect_id} was merged into {row['aspect_id']}.")
    life = wording.span(row["first_date"], row["last_date"])
    yield from terminal.heading(
        f"{story.name}: {row['label']}", f"{wording.percent(row['share'])} of the topic, {life}"
    )
    days = by_day(aspect_timeline(story.output, story.name, row["aspect_id"], top), "date") if row["share"] else []
    yield from terminal.days(days) if days else terminal.note("This sub-story has no sentence that can stand alone.")


def what_changed(output: Output, topic: str | None, since: date | None, top: int | None) -> Lines:
    """The changes that runs have made since a day (UTC), or else those of the last run."""
    log = output.read("changes")
    if topic is not None:  # a dropped topic lives on in the log
        topic = find_topic(topic, sorted({*output.topics, *log["topic"].drop_null().unique().to_pylist()}))
        log = log.filter(pc.field("topic") == topic)
    if since:
        log = log.filter(pc.field("committed_at") >= pa.scalar(datetime.combine(since, time(), UTC)))
    else:
        log = log.filter(pc.field("snapshot") == output.snapshot)
    order = [(column, "ascending") for column in ("snapshot", "topic", "date", "kind")]
    when = f"since {since}" if since else f"in snapshot {output.snapshot}"
    yield from terminal.heading(f"{wording.counted(len(log), 'change')} {when}")
    yield from terminal.changes(log.sort_by(order).to_pylist())
    if since:
        yield from terminal.heading(f"News dated {since} or later")
        yield from latest_updates(
            [TopicView(output, name) for name in output.topics if topic in (None, name)], top, since
        )


def _title(story: TopicView) -> Lines:
    facts = story.facts
    extent = f"{wording.counted(facts['articles'], 'article')}, {wording.span(facts['first_date'], facts['last_date'])}"
    return terminal.heading(story.name, extent)


def _require_aspects(story: TopicView) -> None:
    if not story.tree:
        raise HdpsumError(
            f"topic {story.name!r} has no sub-stories: it was built with aspects=false, or has too little text"
        )
