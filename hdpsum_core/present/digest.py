"""The digest: what mattered on a day or in a range, across topics, most important first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain, groupby, zip_longest
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending
from hdpsum_core.present.importance import MAJOR_FROM
from hdpsum_core.present.ranges import ALL_DAYS, DayRange, epoch_of
from hdpsum_core.present.retelling import ToldEvents, article_of, likeness_of
from hdpsum_core.present.selection import current_topic, read_within, scan, with_importance
from hdpsum_core.present.topic_view import Row, by_topic, chapters_among
from hdpsum_core.store.reader import Output

SENTENCES = 4  # of each story
EPOCHS_TRIED = 6  # of each story, the most important, since other stories may have told some
TAKE_OFF = timedelta(30)
TAKE_OFF_SHARE = 0.25
NEW_SUB_STORIES = 3
REPEATS_LEAD = 1 / 3  # a sentence with this likeness to the timeline's would only say it again
TOLD_STORIES = 10  # at most, unless a number is asked for
QUIET_SHARE = 0.5  # a story that is not major is quiet below this share of the first one's importance
_SOURCE_COLUMNS = ("text", "article_id", "published", "title", "url")


@dataclass
class Story:
    """One topic's part of a digest."""

    topic: str
    title: str
    importance: float  # its highest in the range
    date: date  # the epoch that has that importance
    sentences: list[Row]  # in order of date; none if other stories have told all its news
    new_sub_stories: list[Row]
    told_under: str | None  # the earlier story that has told its main event
    is_new: bool = False  # it was discovered, and began or was found in the range
    quiet: bool = False  # it is only named, in the digest's last line


@dataclass(frozen=True)
class Digest:
    """Every story with news in a range, most important first."""

    days: DayRange
    stories: list[Story]

    @property
    def told(self) -> list[Story]:
        """The stories that are told in full."""
        return [story for story in self.stories if not story.quiet]

    @property
    def folded(self) -> list[Story]:
        """The stories that are only named."""
        return [story for story in self.stories if story.quiet]

    @property
    def titles(self) -> dict[str, str]:
        """Each story's title, by topic."""
        return {story.topic: story.title for story in self.stories}


def make_digest(
    output: Output, days: DayRange = ALL_DAYS, topics: Sequence[str] = (), top: int | None = None
) -> Digest:
    """The digest of a range, or else of the latest epoch with news. With `top`, that many stories are told in full."""
    names = sorted({current_topic(output, topic) for topic in topics}) or None
    if not days.is_bounded:
        days = _latest_epoch(output, names)
    days = days.whole_epochs(output.manifest.settings.epoch)
    updates = by_topic(with_importance(output, read_within(output, "updates", names, days)))
    with_news = list(updates)
    facts = output.read("topics", with_news).to_pylist()
    titles = {row["topic"]: row["title"] for row in facts}
    new_stories = _new_stories(output, facts, days)
    births = _new_sub_stories(output, with_news, days)
    told = ToldEvents(_articles_about(output, with_news, days))
    leads = _timeline_leads(output, names, days)

    importance = {topic: pc.max(rows["importance"]).as_py() for topic, rows in updates.items()}
    stories = []
    for topic in sorted(with_news, key=lambda topic: (-importance[topic], topic)):
        best_updates = [_with_lead(update, leads) for update in _best_updates(updates[topic])]
        main_sentence = best_updates[0][0]
        told_under = told.teller(main_sentence)
        sentences = _tell(best_updates, told)
        title = titles[topic] or topic
        epoch = main_sentence["epoch"]
        begun = births.get(topic, [])
        stories.append(
            Story(topic, title, importance[topic], epoch, sentences, begun, told_under, topic in new_stories)
        )
    _fold(stories, top)
    return Digest(days, stories)


def _latest_epoch(output: Output, names: list[str] | None) -> DayRange:
    updates = scan(output, "updates", columns=["epoch"]) if names is None else output.read("updates", names)
    latest = pc.max(updates["epoch"]).as_py()
    return epoch_of(latest, output.manifest.settings.epoch) if latest else ALL_DAYS


def _best_updates(updates: pa.Table) -> list[list[Row]]:
    """The sentences of each of one topic's most important updates, the most important first."""
    best_first = updates.sort_by([("importance", "descending"), ("epoch", "descending")])
    epochs = best_first["epoch"].unique()[:EPOCHS_TRIED]
    rows = ascending(updates.filter(pc.is_in(updates["epoch"], epochs)), "epoch", "position").to_pylist()
    of_epoch = {epoch: list(sentences) for epoch, sentences in groupby(rows, itemgetter("epoch"))}
    return [of_epoch[epoch] for epoch in epochs.to_pylist()]


def _timeline_leads(output: Output, names: list[str] | None, days: DayRange) -> dict[tuple[str, date], Row]:
    """By topic and epoch, the first sentence of its best timeline day that has one written at the time."""
    epoch = output.manifest.settings.epoch
    leads: dict[tuple[str, date], Row] = {}
    openings = read_within(output, "timelines", names, days).filter(pc.field("position") == 1)
    for entry in ascending(openings, "date_rank").to_pylist():
        own = epoch_of(entry["date"], epoch)
        published = entry["published"]
        # A report may come out the next morning, or bear the day before in an earlier time zone.
        is_fresh = (own.first - published).days <= 1 and (published - own.last).days <= 1
        if is_fresh and published <= days.last:
            leads.setdefault((entry["topic"], own.first), entry | {"epoch": own.first, "position": 0})
    return leads


def _with_lead(update: list[Row], leads: dict[tuple[str, date], Row]) -> list[Row]:
    """An update, opened by the timeline's sentence if there is one: that was chosen to tell the event by itself."""
    lead = leads.get((update[0]["topic"], update[0]["epoch"]))
    if lead is None:
        return update
    return [lead, *(sentence for sentence in update if likeness_of(sentence, lead) < REPEATS_LEAD)]


def _tell(updates: list[list[Row]], told: ToldEvents) -> list[Row]:
    """A story's sentences, which now count as told: each update's first that is news, then each one's second."""
    untold = [_untold(sentences, told) for sentences in updates]
    in_turns = (sentence for sentence in chain.from_iterable(zip_longest(*untold)) if sentence)
    chosen = sorted(list(in_turns)[:SENTENCES], key=itemgetter("epoch", "position"))
    for sentence in chosen:
        told.add(sentence)
    return [{"date": row["epoch"]} | {column: row[column] for column in _SOURCE_COLUMNS} for row in chosen]


def _untold(update: list[Row], told: ToldEvents) -> list[Row]:
    """The sentences that no other story has told. One that follows a told one in its article goes with it."""
    told_articles = set()
    untold = []
    for sentence in update:
        if told.teller(sentence):
            told_articles.add(article_of(sentence))
        if article_of(sentence) not in told_articles:
            untold.append(sentence)
    return untold


def _fold(stories: list[Story], top: int | None) -> None:
    """Mark the stories that are only named: those told under another, the unimportant, and any past the limit."""
    room = top or TOLD_STORIES
    for story in stories:
        is_minor = story.importance < min(MAJOR_FROM, QUIET_SHARE * stories[0].importance)
        story.quiet = not story.sentences or not room or (is_minor and not top)
        if not story.quiet:
            room -= 1


def _articles_about(output: Output, names: list[str], days: DayRange) -> dict[str, set[str]]:
    """For each topic, the ids of the articles about it in the range."""
    if len(names) < 2:
        return {}
    condition = days.condition("articles", output.manifest.settings.epoch) & pc.field("about")
    rows = scan(output, "articles", condition, ["topic", "article_id"])
    return {topic: set(own["article_id"].to_pylist()) for topic, own in by_topic(rows).items()}


def _new_stories(output: Output, facts: list[Row], days: DayRange) -> set[str]:
    """Of the topics with these rows, the discovered ones that began in the range, or that a night in it found."""
    first_days = {row["topic"]: row["first_date"] for row in facts if row["origin"] == "discovered"}
    if not first_days:
        return set()
    discovered = scan(output, "topics", pc.field("origin") == "discovered", ["topic"])["topic"].to_pylist()
    was_added = (pc.field("kind") == "topic_added") & pc.field("topic").isin(discovered)
    additions = scan(output, "changes", was_added, ["snapshot", "topic", "date"]).sort_by("snapshot").to_pylist()
    # A topic that is built again is added again. And the first discovery finds the old stories too.
    births = {row["topic"]: row for row in reversed(additions)}
    found = [(topic, row["date"]) for topic, row in births.items() if row["snapshot"] > additions[0]["snapshot"]]
    return {topic for topic, day in (*first_days.items(), *found) if day and days.first <= day <= days.last}


def _new_sub_stories(output: Output, names: list[str], days: DayRange) -> dict[str, list[Row]]:
    """For each topic, the first few of its chapters that began in the range."""
    condition = days.condition("aspect_weights", output.manifest.settings.epoch) & (pc.field("event") == "birth")
    births = scan(output, "aspect_weights", condition, ["topic", "aspect_id", "epoch"])
    began: defaultdict[str, dict[int, date]] = defaultdict(dict)
    for birth in births.to_pylist():
        began[birth["topic"]][birth["aspect_id"]] = birth["epoch"]

    topics = [name for name in names if name in began]
    weights = by_topic(output.read("aspect_weights", topics))
    new = {}
    for topic, aspects in by_topic(output.read("aspects", topics)).items():
        taking_off = {aspect for aspect, day in began[topic].items() if _takes_off(weights[topic], aspect, day)}
        chapters = [row for row in chapters_among(aspects.to_pylist()) if row["aspect_id"] in taking_off]
        new[topic] = [
            {"aspect_id": row["aspect_id"], "label": row["label"], "date": began[topic][row["aspect_id"]]}
            for row in chapters[:NEW_SUB_STORIES]
        ]
    return new


def _takes_off(weights: pa.Table, aspect_id: int, birth: date) -> bool:
    """Whether much of a sub-story follows soon on its birth. If not, its label tells of what came months later."""
    is_own = weights["aspect_id"].to_numpy() == aspect_id
    is_soon = pc.less_equal(weights["epoch"], birth + TAKE_OFF).to_numpy()
    words = weights["words"].to_numpy()
    return bool(words[is_own & is_soon].sum() >= TAKE_OFF_SHARE * words[is_own].sum())
