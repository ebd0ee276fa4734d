import numpy as np
import pyarrow.compute as pc

from tests.summarize.timeline_news import Topic, day, entries, routine, unique_sentence

HISTORY = routine(range(0, 40, 4))
EVERY_DAY = np.arange(day(-10), day(60), dtype="datetime64[D]").astype(np.int32)
SWORN_IN = "The dam inquiry judge was sworn in at the county court on March 5"


def tonight(added, last_night, settings=None):
    topic = Topic(HISTORY, added)
    return topic, topic.timeline(settings, previous=last_night, changed_days=EVERY_DAY)


def test_a_night_without_changes_reads_nothing_and_changes_nothing():
    before, topic = Topic(HISTORY).timeline(), Topic(HISTORY)
    assert topic.timeline(previous=before).equals(before)
    assert not topic.days_read


def test_old_days_whose_evidence_has_hardly_moved_are_not_read_again():
    settings = {"max_dates": 20}
    topic, after = tonight(routine([50]), Topic(HISTORY).timeline(settings), settings)
    assert topic.days_read == {day(50)}
    assert len(entries(after)) == len(HISTORY) + 1


def test_an_old_day_keeps_its_place_against_a_slightly_better_one():
    settings = {"max_dates": len(HISTORY)}
    before = Topic(HISTORY).timeline(settings)
    topic, after = tonight(routine([40]), before, settings)
    assert day(40) in entries(topic.timeline(settings))
    assert entries(after) == entries(before)


def test_an_old_day_gives_way_to_a_clearly_better_one():
    settings = {"max_dates": len(HISTORY)}
    news = [(50, unique_sentence(seed, "Today the dam")) for seed in range(100, 105)]
    _, after = tonight(news, Topic(HISTORY).timeline(settings), settings)
    assert day(50) in entries(after)
    assert len(entries(after)) == len(HISTORY)


def test_an_old_entry_stays_against_its_equal():
    later = routine([30])
    equals = [(0, unique_sentence(1)), (0, unique_sentence(2))]
    # A fresh choice takes one of the two, so the other can only stay by being the old entry.
    for old, new in equals, equals[::-1]:
        before = Topic(later, [old]).timeline()
        after = Topic([new], [old], later).timeline(previous=before, changed_days=EVERY_DAY)
        assert entries(after)[day(0)] == [old[1]]


def test_an_old_entry_gives_way_to_clearly_better_evidence():
    recalls = [(45 + number, f"{SWORN_IN}, said {name}.") for number, name in enumerate(["Lee", "Ito", "Berg", "Roy"])]
    _, after = tonight(recalls, Topic(HISTORY).timeline())
    assert entries(after)[day(4)][0].startswith(SWORN_IN)


def test_a_day_that_lost_a_sentence_is_filled_again():
    settings = {"sentences_per_date": 2}
    before = Topic(HISTORY).timeline(settings)
    damaged = before.filter((pc.field("date") != day(4)) | (pc.field("position") != 1))
    assert len(entries(Topic(HISTORY).timeline(settings, previous=damaged))[day(4)]) == 2


def test_a_new_day_does_not_repeat_a_settled_entry():
    settings = {"max_dates": 20}
    before = Topic(HISTORY).timeline(settings)
    _, after = tonight([(50, entries(before)[day(4)][0])], before, settings)
    assert entries(after) == entries(before)
