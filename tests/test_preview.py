import json
from datetime import date, timedelta

import pytest

import hdpsum_core
from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.errors import BadArchiveError, HdpsumError
from hdpsum_core.previews import preview as previews
from tests.outputs import EXAMPLES, ROOT, example_articles, published, write_jsonl

QUERIES = {
    "dam": "dam OR storm OR flood",
    "bank": "norvane AND bank",
    "titled": "title:(flood OR bank) -police",
    "none": "zeppelin",
}
FLOOD = "The river rose through the night in the valley, and the old mill at the bridge was lost to the {} by dawn."


def article(number, text, **cells):
    return {"id": f"story-{number}", "published": "2024-03-05", "title": f"Report {number}", "text": text} | cells


def counts(preview):
    return preview["matches"], preview["about"]


def files_below(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """The examples, with a repeat, a reprint, corrections that gain and lose a word, and an article not yet due."""
    folder = tmp_path_factory.mktemp("news")
    rows = [{name: cell for name, cell in row.items() if name != "topic"} for row in example_articles()]
    match = next(row for row in rows if " flood " in row["text"])
    first = [article(1, FLOOD.format("dam")), article(2, FLOOD.format("fire")), article(3, "A dam is to be built.")]
    second = [
        match,
        match | {"id": "copy", "url": "https://example.org/copy"},
        article(1, FLOOD.format("water")),
        article(2, FLOOD.format("dam") + " Two barns went with it."),
        article(4, "The dam opens.", published=str(date.today() + timedelta(4))),
    ]
    write_jsonl(folder / "in/a.jsonl", rows + first)
    write_jsonl(folder / "in/b.jsonl", second)
    (folder / "topics.yaml").write_text(json.dumps(QUERIES))
    hdpsum_core.build(folder / "in", folder / "out", topics=folder / "topics.yaml", settings={"aspects": False})
    return folder


@pytest.mark.parametrize("source", ["in", "out"])
@pytest.mark.parametrize("topic", QUERIES)
def test_it_counts_what_a_build_publishes(news, source, topic):
    rows = {row["article_id"]: row for row in published(news / "out", "articles") if row["topic"] == topic}
    before = files_below(news)
    preview = hdpsum_core.preview(QUERIES[topic], news / source)
    assert counts(preview) == (len(rows), sum(row["about"] for row in rows.values()))
    assert bool(preview["articles"]) == (topic != "none")
    for shown in preview["articles"]:
        assert shown.items() <= rows[shown["article_id"]].items()
    assert sum(period["matches"] for period in preview["periods"]) == len(rows)
    assert files_below(news) == before


def test_a_correction_that_does_not_match_replaces_a_match(news):
    for source in "in", "out":
        found = hdpsum_core.preview("mill AND dam AND dawn", news / source)
        assert [shown["article_id"] for shown in found["articles"]] == ["story-2"]


def test_workers_change_nothing(news, monkeypatch):
    alone = hdpsum_core.preview("flood", news / "out")
    monkeypatch.setattr(previews, "local_engine", lambda: LocalEngine(cores=2))
    monkeypatch.setattr("hdpsum_core.previews.verdicts.ARTICLES_WORTH_A_TASK", 2)
    assert hdpsum_core.preview("flood", news / "out") == alone


def test_a_broad_query_is_estimated_and_says_so(news, command, monkeypatch):
    whole = hdpsum_core.preview("flood", news / "out")
    monkeypatch.setattr(previews, "SAMPLE_SIZE", 5)
    rough = hdpsum_core.preview("flood", news / "out")
    assert (rough["matches"], rough["about_estimated_from"]) == (whole["matches"], 5)
    assert rough["about"] == hdpsum_core.preview("flood", news / "in")["about"]
    assert "estimated from 5" in " ".join(command("preview", "flood", news / "out")[1])
    assert hdpsum_core.preview("flood", news / "out", exact=True) == whole


def test_words_that_narrow(tmp_path):
    filler = " ".join(f"Traders sold item {number} of the list before the close." for number in range(30))
    rows = [
        article(n, f"Harlow lost {n} streets to the flood. Harlow waits for help.", title="Harlow flood")
        for n in range(4)
    ]
    rows += [
        article(n, f"Shares fell {n} points. {filler} One firm is in Harlow.", title="Shares slip") for n in range(4, 8)
    ]
    source = write_jsonl(tmp_path / "a.jsonl", rows)
    preview = hdpsum_core.preview("harlow", source)
    assert counts(preview) == (8, 4)
    advice = {f"{each['operator']} {each['word']}": each for each in preview["narrowing"]}
    assert advice.keys() == {"AND flood", "NOT Shares", "NOT slip"}
    for addition, each in advice.items():
        assert (each["keeps_about"], each["keeps_passing"]) == (1, 0)
        assert counts(hdpsum_core.preview(f"harlow {addition}", source)) == (4, 4)


def test_the_command_takes_settings_and_prints_text_as_text(tmp_path, command):
    row = {"when": "2024-03-05", "title": "Dam \x1b]0;owned\x07 fails", "story": "The dams failed in the night."}
    source = write_jsonl(tmp_path / "a.jsonl", [row])
    (tmp_path / "settings.yaml").write_text("columns: {text: story}")
    arguments = "preview", "dam failed", source, "--config", tmp_path / "settings.yaml", "--set", "columns.date=when"
    status, lines = command(*arguments)
    assert status == 0
    assert "Matches: 1 of 1 article. About it: 1." in lines
    assert r"2024-03-05  Dam \x1b]0;owned\x07 fails" in lines
    _, lines = command(*arguments, "--format", "json")
    assert json.loads("\n".join(lines[lines.index("{") :]))["articles"][0]["title"] == row["title"]


def test_an_output_brings_its_settings(tmp_path):
    source = write_jsonl(tmp_path / "a.jsonl", [article(1, "The dams failed in the night.")])
    hdpsum_core.build(source, tmp_path / "out", settings={"language": "nl", "aspects": False})
    assert hdpsum_core.preview("dam", tmp_path / "out")["matches"] == 0
    assert hdpsum_core.preview("dam", tmp_path / "out", settings={"language": "en"})["matches"] == 1


def test_an_output_of_format_1_has_only_its_topics_and_says_so():
    preview = hdpsum_core.preview('"kestrel bay"', ROOT / "tests/store/format-1")
    assert (preview["searched"], preview["matches"]) == (6, 6)
    assert "only the text of its topics" in preview["notes"][0]


def test_an_output_on_s3(bucket, tmp_path):
    source = write_jsonl(tmp_path / "a.jsonl", [article(1, "The dam failed in the night.")])
    hdpsum_core.build(source, f"{bucket}/out", settings={"aspects": False})
    assert counts(hdpsum_core.preview("dam", f"{bucket}/out")) == (1, 1)


def test_what_cannot_be_read_is_named(tmp_path):
    good = [article(number, f"The dam has {number} gates.") for number in range(2)]
    write_jsonl(tmp_path / "a.jsonl", [*good, article(3, "A dam.", published="soon")])
    (tmp_path / "b.parquet").write_bytes(b"PAR1 cut short")
    preview = hdpsum_core.preview("dam", tmp_path)
    assert preview["matches"] == 2
    assert "b.parquet" in preview["notes"][0]
    assert "1 of 3 rows are malformed" in preview["notes"][1]


def test_mistakes(news, tmp_path):
    with pytest.raises(HdpsumError, match="position 1: this parenthesis is never closed"):
        hdpsum_core.preview("(dam", news / "out")
    with pytest.raises(HdpsumError, match="is an output: preview it alone"):
        hdpsum_core.preview("dam", [news / "out", EXAMPLES / "archive.jsonl"])
    with pytest.raises(HdpsumError, match="no such file or folder"):
        hdpsum_core.preview("dam", tmp_path / "missing")
    with pytest.raises(HdpsumError, match="holds no articles"):
        hdpsum_core.preview("dam", tmp_path)
    rows = [article(0, "A dam."), *(article(number, "A dam.", published="soon") for number in (1, 2))]
    with pytest.raises(BadArchiveError, match="2 of 3 rows are malformed"):
        hdpsum_core.preview("dam", write_jsonl(tmp_path / "a.jsonl", rows))
