"""An editor's changes, through real runs."""

import json
import logging
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hdpsum_core
from hdpsum_core.edits.edit import Edit
from hdpsum_core.edits.edits_file import read_edits
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import open_output
from tests.articles.news import everything_in
from tests.outputs import EXAMPLES, all_published, example_articles, write_jsonl

NIGHTS = example_articles("next-day.jsonl", "kestrel-bay-flood")
PIN_DAY = "2024-02-27"


@pytest.fixture(scope="module")
def unedited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edits")
    (folder / "topics.yaml").write_text("flood: kestrel\nall: kestrel OR norvane")
    hdpsum_core.build(EXAMPLES / "archive.jsonl", folder / "out", topics=folder / "topics.yaml")
    return folder / "out"


@pytest.fixture
def output(unedited, tmp_path):
    return shutil.copytree(unedited, tmp_path / "out")


def rows(output, table, topic="flood"):
    return open_output(output).read(table, [topic]).to_pylist()


def edit(output, edits, source=(), **options):
    (output.parent / "edits.yaml").write_text(edits if isinstance(edits, str) else json.dumps({"flood": edits}))
    return hdpsum_core.refresh(source, output, edits=output.parent / "edits.yaml", **options)


def opening(row):
    return " ".join(row["text"].split()[:7])


def test_each_kind_survives_three_nights_and_a_changed_query_and_is_then_undone(output, tmp_path):
    timeline = rows(output, "timelines")
    banned, pinned, excluded = timeline[0], timeline[3], timeline[-1]
    articles = rows(output, "articles")
    renamed = max((row["aspect_id"] for row in articles), key=[row["aspect_id"] for row in articles].count)
    its_articles = {row["article_id"] for row in articles if row["aspect_id"] == renamed}

    def effects():
        said = rows(output, "timelines") + rows(output, "updates")
        labelled = {row["aspect_id"] for row in rows(output, "aspects") if row["label"] == "The chapter"}
        return {
            "title": rows(output, "topics")[0]["title"] == "The great flood",
            "exclude": excluded["url"] not in {row["url"] for row in said + rows(output, "articles")},
            "ban": banned["text"] not in {row["text"] for row in said},
            "pin": [
                (str(row["date"]), row["url"]) for row in rows(output, "timelines") if row["text"] == pinned["text"]
            ]
            == [(PIN_DAY, pinned["url"])],
            "rename": any(
                r["aspect_id"] in labelled for r in rows(output, "articles") if r["article_id"] in its_articles
            ),
        }

    assert not any(effects().values())
    edits = {
        "title": "The great flood",
        "exclude": [excluded["url"]],
        "ban": [opening(banned).upper()],
        "pin": [{"date": PIN_DAY, "text": opening(pinned)}],
        "rename": {renamed: "The chapter"},
    }
    assert edit(output, edits).topics_changed == ["flood"]
    assert effects() == dict.fromkeys(edits, True)
    assert excluded["url"] in {row["url"] for row in rows(output, "articles", "all")}
    assert not edit(output, edits).committed
    for night in NIGHTS:
        hdpsum_core.refresh(write_jsonl(tmp_path / "night.jsonl", [night]), output)
        assert effects() == dict.fromkeys(edits, True)
    (tmp_path / "topics.yaml").write_text("flood: kestrel OR halcyon")
    hdpsum_core.refresh([], output, topics=tmp_path / "topics.yaml")
    assert effects() == dict.fromkeys(edits, True)
    (tmp_path / "topics.yaml").write_text("flood: kestrel")
    hdpsum_core.refresh([], output, topics=tmp_path / "topics.yaml")
    edit(output, "")
    assert effects() == dict.fromkeys(edits, False)


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ("flod: {title: Flood}", "the nearest topic is 'flood'"),
        ("flood: {titel: Flood}", "line 1: there is no edit 'titel'; did you mean title"),
        ("flood: {title: A}\nflood: {title: B}", "line 2: 'flood' is given a second time"),
        ("flood: {pin: [{date: 03/04/2024, text: The storm}]}", "not one clear day"),
        ("flood:\n  ban:\n  - Police said: go", "line 3: expected some text"),
        ("flood: {rename: {999: Chapter}}", "the nearest sub-stories are "),
        (lambda row: {"exclude": [row["url"] + "x"]}, lambda row: f"the nearest article is {row['url']!r}"),
        (lambda row: {"ban": ["Zebra " + opening(row)]}, lambda row: f"the nearest sentence is .{opening(row)}"),
    ],
)
def test_a_new_edit_that_is_malformed_or_matches_nothing_is_refused(output, edits, message):
    row, before = rows(output, "timelines")[1], all_published(output)
    with pytest.raises(HdpsumError, match=message(row) if callable(message) else message):
        edit(output, edits(row) if callable(edits) else edits, EXAMPLES / "next-day.jsonl")
    assert (open_output(output).snapshot, all_published(output)) == (1, before)


def test_an_edit_that_no_longer_matches_only_warns(output, tmp_path, caplog):
    edits = {"ban": [opening(rows(output, "timelines")[0])]}
    edit(output, edits)
    (tmp_path / "topics.yaml").write_text("flood: halcyon")
    with caplog.at_level(logging.WARNING):
        assert edit(output, edits, topics=tmp_path / "topics.yaml").exit_status == 0
    assert "no longer matches" in caplog.text


def test_a_retraction_beats_a_pin_and_deletes_the_edits_that_quote_it(output, tmp_path):
    libel = NIGHTS[0] | {"text": "Mayor Quillfeather looted Kestrel Bay on Monday, police said. He was not seen again."}
    edits = {
        "title": "The Quillfeather affair",
        "pin": [{"date": PIN_DAY, "text": "Mayor Quillfeather looted"}],
        "ban": ["He was not seen again", opening(rows(output, "timelines")[0])],
    }
    edit(output, edits, write_jsonl(tmp_path / "night.jsonl", [libel]))
    (tmp_path / "removals.txt").write_text(libel["id"])
    hdpsum_core.refresh([], output, remove=tmp_path / "removals.txt")
    assert not edit(output, edits).committed
    assert not any(words in everything_in(output) for words in ("quillfeather", "not seen again"))
    assert not any(row["text"].startswith(edits["ban"][1]) for row in rows(output, "timelines"))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.characters(min_codepoint=33, max_codepoint=0x24F, exclude_categories=["Cc", "Zs"]), min_size=1))
def test_any_title_is_read_as_it_was_written(tmp_path_factory, title):
    file = tmp_path_factory.getbasetemp() / "title.json"
    file.write_text(json.dumps({"no": {"Title": title}}))
    assert read_edits(str(file)) == {Edit("no", "title", title)}
