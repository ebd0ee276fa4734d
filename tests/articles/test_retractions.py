"""After --remove, no file holds the article."""

import pytest

import hdpsum_core
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import open_output
from hdpsum_core.topic import pipeline
from tests.articles.news import article, corrected, deliver, everything_in, listed, prose
from tests.outputs import add_articles, example_articles, published, write_jsonl

FLOOD = example_articles(topic="kestrel-bay-flood")
OWN_WORDS = "quillfeather", "zorbulon", "alpaca", "embezzl", "shelterings"
LIBEL = FLOOD[-1] | {
    "id": "libel",
    "url": "https://news.example/wrong",
    "date": "2024-04-12",
    "title": "Quillfeather embezzled Zorbulon alpacas",
    "text": " ".join(
        f"Mayor Quillfeather embezzled Zorbulon alpacas from Kestrel Bay shelterings {when}, the Zorbulon trust said."
        for when in ("on Friday", "after the flood", "during the storm", "at night", "by lorry", "in secret", "twice")
    ),
}


def remove(output, *names, source=()):
    (output.parent / "removals.txt").write_text("\n".join(names))
    return hdpsum_core.refresh(source, output, remove=output.parent / "removals.txt")


def traces(*folders):
    return [word for folder in folders for word in OWN_WORDS if word in everything_in(folder)]


@pytest.fixture
def libelled(tmp_path):
    """The flood, and on a second night an article with words of its own."""
    add_articles(tmp_path / "out", FLOOD)
    add_articles(tmp_path / "out", [LIBEL])
    assert "Quillfeather" in repr(published(tmp_path / "out", "aspects")) + repr(published(tmp_path / "out", "changes"))
    return tmp_path / "out"


def test_no_file_of_the_output_or_the_next_report_holds_a_word_that_only_it_brought(libelled, command, tmp_path):
    reprint = LIBEL | {
        "id": "copy",
        "url": "https://other.example/1",
        "topic": "elsewhere",
        "text": f"LONDON (AP) - {LIBEL['text']}",
    }
    add_articles(libelled, [reprint])
    command("report", libelled, "--to", tmp_path / "site")
    assert set(traces(libelled)) == set(OWN_WORDS)
    assert traces(tmp_path / "site")
    summary = remove(libelled, LIBEL["url"])
    assert (summary.articles, summary.snapshots_expired) == ({"removed": 2}, 3)
    command("report", libelled, "--to", tmp_path / "site")
    assert traces(libelled, tmp_path / "site") == []
    assert open_output(libelled).manifest.settings.keep_snapshots == 5
    assert any(row["text"] for row in published(libelled, "changes")), "the rest of the log is to stay"


@pytest.mark.parametrize("how", ["moved", "dropped", "overwritten"])
def test_an_article_that_has_already_left_its_topic_is_no_longer_quoted(libelled, how):
    if how == "moved":
        add_articles(libelled, [LIBEL | {"topic": "elsewhere"}])
    elif how == "dropped":
        hdpsum_core.refresh([], libelled, drop_topics=[LIBEL["topic"]])
    else:
        summary = hdpsum_core.build(write_jsonl(libelled.parent / "a.jsonl", FLOOD), libelled, overwrite=True)
        assert "Dropped 1 articles" in " ".join(summary.lines())
    remove(libelled, LIBEL["id"])
    assert traces(libelled) == []


def test_a_retraction_outlives_rollback_overwrite_and_a_second_delivery(libelled, command):
    remove(libelled, LIBEL["id"])
    status, [line] = command("rollback", libelled, "--to", 2)
    assert (status, "retraction" in line) == (2, True)
    reprint = LIBEL | {"id": "copy", "url": None}
    assert not add_articles(libelled, [LIBEL, reprint]).committed
    assert traces(libelled) == []
    edited = LIBEL | {"text": "Quillfeather has other alpacas too. " + prose(1)}
    source = write_jsonl(libelled.parent / "all.jsonl", [*FLOOD, reprint, edited, edited | {"id": "x", "url": None}])
    hdpsum_core.build(source, libelled, overwrite=True)
    assert (traces(libelled), len(listed(libelled, "article_id"))) == ([], 20)


@pytest.mark.parametrize("content", [b"\x1f\x8b\x08 cut off", b'{"date": "never", "text": "Bad."}\n' * 3, None])
def test_a_retraction_goes_through_on_a_night_with_bad_input(libelled, content):
    if content:
        (libelled.parent / "night.jsonl").write_bytes(content)
    summary = remove(libelled, LIBEL["id"], source=libelled.parent / "night.jsonl")
    assert (summary.exit_status, len(summary.files_failed), traces(libelled)) == (4, 1, [])


def test_a_topic_that_fails_during_a_retraction_is_withheld_and_then_built_again(libelled, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "plan_topic", lambda job: 1 / 0)
        assert remove(libelled, LIBEL["id"]).exit_status == 4
    assert traces(libelled) == []
    assert hdpsum_core.refresh([], libelled).exit_status == 0
    assert len(listed(libelled, "article_id")) == 20


def test_the_next_run_finishes_a_retraction_that_was_killed_while_cleaning_up(libelled, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("hdpsum_core.store.commit.sweep", lambda *arguments: None)
        remove(libelled, LIBEL["id"])
    assert traces(libelled)
    hdpsum_core.refresh([], libelled)
    assert traces(libelled) == []


def test_every_version_goes_and_a_number_bars_no_other_article(tmp_path):
    output, first = tmp_path / "out", article(1, id="7", url=None)
    deliver(output, [first, article(2)], [corrected(first)])
    remove(output, "7")
    assert first["text"].split(". ")[0].lower() not in everything_in(output)
    deliver(output, [corrected(first, "again"), article(3, id="7", url=None, date=first["date"])])
    assert listed(output, "title") == ["Report 2", "Report 3"]


def test_a_number_that_several_articles_share_is_refused_with_ids_that_tell_them_apart(tmp_path):
    output = tmp_path / "out"
    deliver(output, [article(number, id="7", url=None) for number in (1, 2, 3)])
    with pytest.raises(HdpsumError, match="3 different articles have the id 7") as refusal:
        remove(output, "7")
    remove(output, *str(refusal.value).rpartition(": ")[2].split(", ")[:2])
    assert listed(output, "article_id") == ["7"]
