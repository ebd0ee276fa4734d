"""`--discover`, from a build through its nights."""

import json
import logging
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

import hdpsum_core
from hdpsum_core.run import phases
from tests.articles.news import corrected, day, everything_in
from tests.faults import Killed, dying_at
from tests.outputs import EXAMPLES, all_published, published
from tests.routing.discover.news import (
    FERRY,
    MARKET,
    STRIKE,
    VOLCANO,
    ids_of,
    members,
    night,
    report,
    story,
    strays,
    topics,
)

WRECK, ERUPTION, WALKOUT = "marlowe-ferry-wreck", "tambora-volcano-eruption", "dunmore-miners-strike"
ARCHIVE = [*story(FERRY, 10), *story(VOLCANO, 10, 3), *story(STRIKE, 2, 8), *strays(20)]


@pytest.fixture(scope="module")
def found_once(tmp_path_factory):
    output = tmp_path_factory.mktemp("found") / "out"
    night(output, ARCHIVE)
    return output


@pytest.fixture
def found(found_once, tmp_path):
    return shutil.copytree(found_once, tmp_path / "out")


def written(path, text):
    path.write_text(text)
    return path


def logged(output, kind):
    return [(row["topic"], row["text"]) for row in published(output, "changes") if row["kind"] == kind]


def test_stories_are_found_named_and_summarized(found):
    assert members(found) == {WRECK: ids_of(story(FERRY, 10)), ERUPTION: ids_of(story(VOLCANO, 10))}
    wreck = topics(found)[WRECK]
    assert (wreck["title"], wreck["origin"], wreck["merged_into"]) == ("Marlowe ferry wreck", "discovered", None)
    assert set(wreck["keywords"]) <= {word.lower() for word in FERRY} and wreck["keywords"]
    assert {row["topic"] for row in published(found, "timelines")} == {WRECK, ERUPTION}


def test_the_order_of_the_rows_does_not_matter(found, tmp_path):
    night(tmp_path / "other", ARCHIVE[::-1])
    assert all_published(tmp_path / "other") == all_published(found)


def test_with_history_a_weekly_series_is_no_story_and_a_burst_is(tmp_path):
    series = [report(MARKET, week, 7 * week) for week in range(40)]
    night(tmp_path / "out", [*series, *strays(1950, 280), *story(FERRY, 30, 200)])
    assert members(tmp_path / "out") == {WRECK: ids_of(story(FERRY, 30))}


def test_a_night_grows_a_story_and_bears_one_from_stored_articles_which_the_digest_marks(found, command):
    rows = [report(FERRY, 10, 11), *(report(STRIKE, number, 11) for number in range(2, 6))]
    night(found, rows)
    assert members(found)[WRECK] == ids_of(story(FERRY, 11))
    assert members(found)[WALKOUT] == ids_of(story(STRIKE, 6))
    assert sorted(logged(found, "topic_added")) == [(name, "discovered") for name in (WALKOUT, WRECK, ERUPTION)]
    digest = json.loads("".join(command("digest", found, "--format", "json")[1]))
    assert {each["topic"]: each["is_new"] for each in digest} == {WALKOUT: True, WRECK: False}
    assert "New story" in "".join(command("digest", found, "--top", "2")[1])


def test_an_output_may_begin_with_no_story(tmp_path, command):
    night(tmp_path / "out", story(FERRY, 3))
    assert not topics(tmp_path / "out") and not command("digest", tmp_path / "out")[0]
    night(tmp_path / "out", story(FERRY, 7, 2, 3))
    assert members(tmp_path / "out") == {WRECK: ids_of(story(FERRY, 10))}


def test_a_night_with_nothing_new_makes_no_snapshot(found):
    assert not night(found, discover=True).committed
    assert not night(found, ARCHIVE[:7]).committed


def test_a_late_article_and_a_correction_reach_their_story(found):
    night(found, story(VOLCANO, 4, 40, 10))
    correction = corrected(ARCHIVE[0], title="Second thoughts")
    night(found, [report(FERRY, 10, 2), correction])
    assert members(found)[WRECK] == ids_of(story(FERRY, 11))
    assert "Second thoughts" in [row["title"] for row in published(found, "articles") if row["topic"] == WRECK]


def test_when_two_stories_merge_the_older_id_survives(found, command, tmp_path):
    bridges = [report((*FERRY[:3], *VOLCANO[:3]), number, 9) for number in range(20, 50)]
    night(found, bridges)
    assert members(found) == {WRECK: ids_of(ARCHIVE[:20], bridges)}
    assert logged(found, "topic_merged") == [(ERUPTION, WRECK)]
    night(found, [report(VOLCANO, 60, 10)], settings={"epoch": "week"})
    assert (topics(found)[ERUPTION]["merged_into"], topics(found)[ERUPTION]["articles"]) == (WRECK, 0)
    assert "ta60" in members(found)[WRECK]
    assert len(logged(found, "topic_merged")) == 1
    for reading in ["report", "--to", tmp_path / "site"], ["show"], ["digest"]:
        assert not command(reading[0], found, *reading[1:])[0]
    assert command("show", found, "--topic", ERUPTION)[1] == command("show", found, "--topic", WRECK)[1]


def test_a_dropped_story_never_returns(found):
    night(found, drop_topics=[WRECK])
    night(found, story(FERRY, 20, 6, 10))
    night(found, settings={"discover.breadth": 1.1})
    assert set(topics(found)) == {ERUPTION}


def test_a_lower_minimum_finds_more_among_the_stored_articles(found):
    before = members(found)
    night(found, settings={"discover.min_articles": 2})
    assert sorted(map(sorted, members(found).values())) == sorted(map(sorted, [*before.values(), {"du0", "du1"}]))
    assert before.items() <= members(found).items()


def test_a_story_that_a_query_covers_is_not_made_twice_and_discovery_can_be_switched_on_later(tmp_path):
    output = tmp_path / "out"
    night(output, ARCHIVE, discover=False, topics=written(tmp_path / "topics.yaml", "boat: ferry"))
    night(output, discover=True)
    night(output, story(FERRY, 12, 6, 10))
    assert {name: row["origin"] for name, row in topics(output).items()} == {"boat": "query", ERUPTION: "discovered"}


def test_a_query_takes_over_the_id_that_it_is_given(found, tmp_path):
    night(found, topics=written(tmp_path / "topics.yaml", f"{WRECK}: miners"))
    night(found, [report(FERRY, 10, 6)])
    assert (members(found)[WRECK], topics(found)[WRECK]["origin"]) == ({"du0", "du1"}, "query")


def test_edits_apply_as_to_any_topic(found, tmp_path):
    night(found, edits=written(tmp_path / "edits.yaml", f"{WRECK}: {{title: The wreck, exclude: [ma1]}}"))
    night(found, story(FERRY, 12, 6, 10))
    assert topics(found)[WRECK]["title"] == "The wreck"
    assert members(found)[WRECK] == ids_of(story(FERRY, 22)) - {"ma1"}


def test_a_retraction_takes_an_articles_words_out_of_the_title(tmp_path):
    output = tmp_path / "out"
    rows = [row | {"title": f"Marlowe news {number}"} for number, row in enumerate(story(FERRY, 6))]
    rows[0]["title"] = "Quillfeather sank Marlowe ferry, says wreck salvage firm"
    night(output, rows)
    [(name, row)] = topics(output).items()
    assert "Quillfeather" in row["title"]
    night(output, remove=written(tmp_path / "gone.txt", "ma0"))
    assert "quillfeather" not in everything_in(output)
    assert members(output) == {name: ids_of(rows[1:])}


@pytest.mark.parametrize("is_dropped", [False, True])
def test_an_id_goes_with_the_last_article_that_has_one_of_its_words(found, tmp_path, is_dropped):
    unnamed = json.loads(json.dumps(story(FERRY, 3, 5, 10)).replace("Marlowe", "The"))
    night(found, unnamed, drop_topics=[WRECK] if is_dropped else [])
    night(found, remove=written(tmp_path / "gone.txt", "\n".join(ids_of(story(FERRY, 10)))))
    assert "marlowe" not in everything_in(found)
    night(found, [report(VOLCANO, 10, 9)])
    assert members(found) == {ERUPTION: ids_of(story(VOLCANO, 11))} | (
        {} if is_dropped else {"story-2024": ids_of(unnamed)}
    )


def test_an_id_that_only_the_log_has_goes_too(found, tmp_path, command):
    rows = story(STRIKE, 6, 9, 2)
    night(found, rows)
    command("rollback", found)
    assert WALKOUT in everything_in(found)
    night(found, rows, remove=written(tmp_path / "gone.txt", "\n".join(ids_of(story(STRIKE, 8)))))
    assert WALKOUT not in everything_in(found)


def test_an_output_goes_on_after_all_its_articles_are_retracted(found, tmp_path):
    night(found, remove=written(tmp_path / "gone.txt", "\n".join(ids_of(ARCHIVE))))
    assert not {"marlowe", "tambora"} & set(everything_in(found).replace("-", " ").replace("'", " ").split())
    night(found, story(MARKET, 6))
    assert list(members(found).values()) == [ids_of(story(MARKET, 6))]


@pytest.mark.parametrize("write", [2, 12])
def test_a_night_gives_the_same_after_a_kill_or_a_rollback(found, tmp_path, command, monkeypatch, write):
    rows = story(STRIKE, 6, 9, 2)
    with monkeypatch.context() as patch, suppress(Killed):
        dying_at(write, patch)
        night(found, rows)
    assert WALKOUT not in topics(found)
    night(found, rows)
    after = all_published(found)
    command("rollback", found)
    assert WALKOUT not in topics(found)
    night(found, rows)
    assert all_published(found) == after and WALKOUT in topics(found)


def test_the_state_outlasts_the_clean_up_of_old_snapshots(found):
    for number in range(10, 13):
        night(found, [report(FERRY, number, number * 3)], settings={"keep_snapshots": 1})
    night(found, [report(VOLCANO, 10, 4)])
    assert members(found) == {WRECK: ids_of(story(FERRY, 13)), ERUPTION: ids_of(story(VOLCANO, 11))}


def test_without_the_option_a_large_input_is_one_story_and_the_run_suggests_it(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(phases, "MORE_THAN_ONE_STORY", len(ARCHIVE))
    with caplog.at_level(logging.INFO, "hdpsum_core"):
        night(tmp_path / "out", ARCHIVE, discover=False)
    assert set(topics(tmp_path / "out")) == {"all"}
    assert "--discover" in caplog.text


def test_a_topic_column_covers_its_stories(tmp_path):
    hdpsum_core.build(EXAMPLES / "archive.jsonl", tmp_path / "out", discover=True, settings={"aspects": False})
    assert [row["origin"] for row in topics(tmp_path / "out").values()] == ["column"] * 3


def test_articles_with_no_title_or_no_term_are_no_obstacle(tmp_path):
    untitled = [row | {"title": None} for row in story(FERRY, 10)]
    night(tmp_path / "out", [*untitled, {"id": "empty", "date": day(1), "text": "It was 12."}])
    [(name, ids)] = members(tmp_path / "out").items()
    assert name.startswith("marlowe") and ids == ids_of(untitled)


def test_a_run_without_discovery_does_not_import_it():
    code = "import sys, hdpsum_core.run.commands; print(*(name for name in sys.modules if '.discover.' in name))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "hdpsum_core.routing.discover.state"
    ]
