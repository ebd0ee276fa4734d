"""What `hdpsum show` prints for each choice of options."""

from collections.abc import Sequence
from datetime import date

import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import terminal, wording
from hdpsum_core.present.ranges import DayRange
from hdpsum_core.present.selection import select_changes
from hdpsum_core.present.terminal import Lines
from hdpsum_core.present.topic_view import TopicView, best_days, best_updates, by_day, topic_views
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import TIMELINES

LATEST_UPDATES = 5
MAIN_SUB_STORIES = 10
DAYS_IN_RANGE = 10  # where the timeline has fewer days in a range, updates make up this number
_NEWS_TABLES = ("topics", "timelines", "updates")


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
    yield from _timeline(view, top)
    if latest := view.latest_updates(1):
        yield from terminal.heading("Latest update", "--updates shows more")
        yield from terminal.days(latest)
    if view.chapters:
        yield from terminal.heading("Main sub-stories", "--tree shows all, --aspect ID the timeline of one")
        yield from terminal.tree(view.chapters[:MAIN_SUB_STORIES], headlines=False)


def news_in_range(output: Output, names: Sequence[str], top: int | None, days: DayRange) -> Lines:
    """Each topic's most important days in a range: those of its timeline, and then its best updates on others."""
    found = False
    for view in topic_views(output, names, _NEWS_TABLES, days):
        if not view.timeline and not view.updates:
            continue
        found = True
        yield from _title(view)
        if view.timeline:
            yield from _timeline(view, top)
        on_timeline = {day.date for day in view.timeline}
        others = [update for update in view.updates if update.date not in on_timeline]
        room = max((top or DAYS_IN_RANGE) - len(view.timeline), 0)
        if shown := best_updates(others, room):
            yield from terminal.heading("Updates", f"{wording.top_of(len(shown), len(others), 'other day')} {days}")
            yield from terminal.days(shown)
    if not found:
        yield from terminal.note(f"No news {days}.")


def latest_updates(output: Output, names: Sequence[str], top: int | None, since: date | None) -> Lines:
    """Each topic's updates, newest first. With several topics, one of each unless more are asked for."""
    count = top
    if not top and not since:
        count = LATEST_UPDATES if len(names) == 1 else 1
    found = False
    for view in topic_views(output, names, _NEWS_TABLES, DayRange(since or date.min)):
        if latest := view.latest_updates(count):
            found = True
            yield from terminal.heading(wording.title_and_name(view), wording.counted(len(latest), "update"))
            yield from terminal.days(latest)
    if not found:
        yield from terminal.note(f"No news dated {since} or later." if since else "No updates.")


def updates_in_range(output: Output, names: Sequence[str], top: int | None, days: DayRange) -> Lines:
    """Each topic's updates in a range, or the `top` most important, newest first."""
    found = False
    for view in topic_views(output, names, _NEWS_TABLES, days):
        if shown := best_updates(view.updates, top):
            found = True
            count = wording.top_of(len(shown), len(view.updates), "update")
            yield from terminal.heading(wording.title_and_name(view), f"{count} {days}")
            yield from terminal.days(shown[::-1])
    if not found:
        yield from terminal.note(f"No news {days}.")


def sub_stories(view: TopicView, top: int | None) -> Lines:
    """A topic's tree of sub-stories, or its first `top` branches."""
    require_aspects(view)
    yield from _title(view)
    if not view.tree:
        yield from terminal.note(f"No sub-story was active {view.days}.")
        return
    yield from terminal.heading("Sub-stories", "id, share of the topic, label, active dates")
    yield from terminal.tree(view.tree[:top], headlines=True)


def sub_story_timeline(view: TopicView, aspect_id: int, top: int | None) -> Lines:
    """A timeline chosen afresh for one sub-story, or for the one that it was merged into."""
    entries = sub_story_entries(view, aspect_id, top)
    row = view.aspects[view.lineage(aspect_id)[-1]]
    if row["aspect_id"] != aspect_id:
        yield from terminal.note(f"Sub-story {aspect_id} was merged into {row['aspect_id']}.")
    life = wording.span(row["first_date"], row["last_date"])
    detail = f"{wording.percent(row['share'])} of the topic, {life}"
    yield from terminal.heading(f"{view.title}: {row['label']}", detail)
    if len(entries):
        yield from terminal.days(by_day(entries, "date"))
    elif view.days.is_bounded:
        yield from terminal.note(f"This sub-story has no entry {view.days}.")
    else:
        yield from terminal.note("This sub-story has no sentence that can stand alone.")


def sub_story_entries(view: TopicView, aspect_id: int, top: int | None) -> pa.Table:
    """The rows of that timeline, with the columns of `timelines`."""
    require_aspects(view)
    if aspect_id not in view.aspects:
        raise HdpsumError(f"topic {view.name!r} has no sub-story {aspect_id}; --tree lists them")
    from hdpsum_core.topic.aspect_timeline import aspect_timeline  # loads the selectors, which no other view needs

    survivor = view.lineage(aspect_id)[-1]
    if not view.aspects[survivor]["share"]:
        return TIMELINES.empty_table()
    return aspect_timeline(view.output, view.name, survivor, top, start=view.days.first, end=view.days.last)


def what_changed(output: Output, topic: str | None, since: date | None, top: int | None, days: DayRange) -> Lines:
    """The changes that runs have made since a day (UTC), or else those of the last run."""
    log = select_changes(output, topic, since, days)
    when = f"since {since}" if since else f"in snapshot {output.snapshot}"
    detail = f"dated {days}" if days.is_bounded else ""
    yield from terminal.heading(f"{wording.counted(len(log), 'change')} {when}", detail)
    yield from terminal.changes(log.to_pylist())
    if since:
        yield from terminal.heading(f"News dated {since} or later")
        names = [name for name in output.topics if topic is None or name.casefold() == topic.casefold()]
        yield from latest_updates(output, [topic] if topic in names else names, top, since)


def require_aspects(view: TopicView) -> None:
    """Raises HdpsumError if the topic has no sub-stories."""
    if not any(row["share"] for row in view.aspects.values()):
        raise HdpsumError(
            f"topic {view.name!r} has no sub-stories: it was built with aspects=false, or has too little text"
        )


def _title(view: TopicView) -> Lines:
    facts = view.facts
    size = wording.counted(facts["articles"], "article")
    life = wording.span(facts["first_date"], facts["last_date"])
    return terminal.heading(wording.title_and_name(view), f"{size}, {life}")


def _timeline(view: TopicView, top: int | None) -> Lines:
    shown = best_days(view.timeline, top)
    count = wording.top_of(len(shown), len(view.timeline), "day")
    yield from terminal.heading("Timeline", f"{count} {view.days}" if view.days.is_bounded else count)
    yield from terminal.days(shown)
