"""What `hdpsum show` prints for each choice of options."""

from datetime import UTC, date, datetime, time

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending
from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import terminal, wording
from hdpsum_core.present.terminal import Lines
from hdpsum_core.present.topic_view import SubStory, TopicView, by_day, find_topic
from hdpsum_core.store.reader import Output

LATEST_UPDATES = 5
MAIN_SUB_STORIES = 10


def overview(output: Output, top: int | None) -> Lines:
    """The list of topics, latest news first."""
    topics = output.read("topics").sort_by([("last_date", "descending"), ("topic", "ascending")])
    yield from terminal.heading(wording.counted(len(topics), "topic"), f"snapshot {output.snapshot}")
    if len(topics):
        yield from terminal.topic_list(topics[:top])
        yield from terminal.note("Add --topic NAME for a timeline, or --changes for what the last run changed.")


def whole_topic(view: TopicView, top: int | None) -> Lines:
    """A topic's timeline, or its `top` days, with its latest update and its main sub-stories."""
    yield from _title(view)
    days = [day for day in view.timeline if top is None or day.sentences[0]["date_rank"] <= top]
    count = wording.counted(len(view.timeline), "day")
    if len(days) < len(view.timeline):
        count = f"top {len(days)} of {count}"
    yield from terminal.heading("Timeline", count)
    yield from terminal.days(days)
    if view.updates:
        yield from terminal.heading("Latest update", "--updates shows more")
        yield from terminal.days(view.updates[:1])
    if view.tree:
        yield from terminal.heading("Main sub-stories", "--tree shows all, --aspect ID the timeline of one")
        without_parts = [SubStory(node.row) for node in view.tree[:MAIN_SUB_STORIES]]
        yield from terminal.tree(without_parts, headlines=False)


def latest_updates(views: list[TopicView], top: int | None, since: date | None) -> Lines:
    """Each topic's updates, newest first. With several topics, one of each unless more are asked for."""
    count = top
    if not top and not since:
        count = LATEST_UPDATES if len(views) == 1 else 1
    found = False
    for view in views:
        updates = view.read("updates").filter(pc.field("epoch") >= (since or date.min))
        epochs = updates["epoch"].unique().sort("descending")[:count]
        if len(epochs):
            found = True
            yield from terminal.heading(view.name, wording.counted(len(epochs), "update"))
            latest = updates.filter(pc.is_in(updates["epoch"], epochs))
            yield from terminal.days(by_day(latest, "epoch")[::-1])
    if not found:
        yield from terminal.note(f"No news dated {since} or later." if since else "No updates.")


def sub_stories(view: TopicView, top: int | None) -> Lines:
    """A topic's tree of sub-stories, or its `top` largest branches."""
    _require_aspects(view)
    yield from _title(view)
    yield from terminal.heading("Sub-stories", "id, share of the topic, label, active dates")
    yield from terminal.tree(view.tree[:top], headlines=True)


def sub_story_timeline(view: TopicView, aspect_id: int, top: int | None) -> Lines:
    """A timeline chosen afresh for one sub-story, or for the one that it was merged into."""
    _require_aspects(view)
    if aspect_id not in view.aspects:
        raise HdpsumError(f"topic {view.name!r} has no sub-story {aspect_id}; --tree lists them")
    from hdpsum_core.topic.aspect_timeline import aspect_timeline  # loads the selectors, which no other view needs

    row = view.aspects[view.lineage(aspect_id)[-1]]
    if row["aspect_id"] != aspect_id:
        yield from terminal.note(f"Sub-story {aspect_id} was merged into {row['aspect_id']}.")
    life = wording.span(row["first_date"], row["last_date"])
    detail = f"{wording.percent(row['share'])} of the topic, {life}"
    yield from terminal.heading(f"{view.name}: {row['label']}", detail)
    days = by_day(aspect_timeline(view.output, view.name, row["aspect_id"], top), "date") if row["share"] else []
    if days:
        yield from terminal.days(days)
    else:
        yield from terminal.note("This sub-story has no sentence that can stand alone.")


def what_changed(output: Output, topic: str | None, since: date | None, top: int | None) -> Lines:
    """The changes that runs have made since a day (UTC), or else those of the last run."""
    log = output.read("changes")
    if topic is not None:  # a dropped topic lives on in the log
        logged_topics = log["topic"].drop_null().unique().to_pylist()
        topic = find_topic(topic, sorted({*output.topics, *logged_topics}))
        log = log.filter(pc.field("topic") == topic)
    if since:
        midnight = datetime.combine(since, time(), UTC)
        log = log.filter(pc.field("committed_at") >= pa.scalar(midnight))
    else:
        log = log.filter(pc.field("snapshot") == output.snapshot)
    log = ascending(log, "snapshot", "topic", "date", "kind")
    when = f"since {since}" if since else f"in snapshot {output.snapshot}"
    yield from terminal.heading(f"{wording.counted(len(log), 'change')} {when}")
    yield from terminal.changes(log.to_pylist())
    if since:
        yield from terminal.heading(f"News dated {since} or later")
        views = [TopicView(output, name) for name in output.topics if topic in (None, name)]
        yield from latest_updates(views, top, since)


def _title(view: TopicView) -> Lines:
    facts = view.facts
    size = wording.counted(facts["articles"], "article")
    life = wording.span(facts["first_date"], facts["last_date"])
    return terminal.heading(view.name, f"{size}, {life}")


def _require_aspects(view: TopicView) -> None:
    if not view.tree:
        raise HdpsumError(
            f"topic {view.name!r} has no sub-stories: it was built with aspects=false, or has too little text"
        )
