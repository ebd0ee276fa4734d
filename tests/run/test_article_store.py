"""Topics are derived from the output's own articles, so they can change when the input files are gone."""

import pytest

import hdpsum_core
from hdpsum_core.articles.chunks import load_chunk_list
from hdpsum_core.store.reader import open_output
from tests.articles.news import PLAIN, article, deliver, listed
from tests.outputs import EXAMPLES, all_published, example_articles, published, write_jsonl


def test_a_query_can_be_added_or_widened_after_each_nights_file_was_overwritten(tmp_path):
    topics, output, rows = tmp_path / "topics.yaml", tmp_path / "out", example_articles()
    topics.write_text("flood: kestrel AND inquiry")
    hdpsum_core.build(write_jsonl(tmp_path / "today.jsonl", rows[:30]), output, topics=topics)
    hdpsum_core.refresh(write_jsonl(tmp_path / "today.jsonl", rows[30:]), output)
    (tmp_path / "today.jsonl").unlink()
    topics.write_text('flood: kestrel OR "sea wall" OR flood\nbank: norvane')
    hdpsum_core.refresh([], output, topics=topics)
    hdpsum_core.build(EXAMPLES / "archive.jsonl", tmp_path / "at-once", topics=topics)
    assert all_published(output) == all_published(tmp_path / "at-once")
    assert {(row["origin"], row["articles"]) for row in published(output, "topics")} == {("query", 20)}


def test_a_query_can_join_the_topics_of_a_column(built, tmp_path):
    (tmp_path / "topics.yaml").write_text("strike: strike")
    assert hdpsum_core.refresh([], built, topics=tmp_path / "topics.yaml").topics_changed == ["strike"]
    assert sorted(row["origin"] for row in published(built, "topics")) == ["column", "column", "column", "query"]


@pytest.mark.parametrize("change", [{"epoch": "week"}, {"timezone": "Asia/Tokyo"}, {"language": "fr", "aspects": True}])
def test_a_setting_that_the_models_rest_on_can_change_without_the_input(tmp_path, change):
    rows = [row | {"date": row["date"][:10] + "T20:00:00Z"} for row in example_articles(topic="norvane-bank")]
    deliver(tmp_path / "changed", rows)
    before = all_published(tmp_path / "changed")
    hdpsum_core.refresh([], tmp_path / "changed", settings=change)
    hdpsum_core.build(write_jsonl(tmp_path / "a.jsonl", rows), tmp_path / "built", settings=PLAIN | change)
    assert before != all_published(tmp_path / "changed") == all_published(tmp_path / "built")


def test_each_article_is_stored_once_whatever_its_topics_and_deliveries(tmp_path):
    rows = [article(number, topic=topic) for number in range(5) for topic in "abc"]
    deliver(tmp_path, rows, [*rows, article(9)])
    output = open_output(tmp_path)
    assert [chunk.rows for chunk in load_chunk_list(output.blobs, output.manifest.articles)] == [5, 1]


def test_rollback_says_how_many_articles_it_drops(tmp_path, command):
    deliver(tmp_path, [article(1)], [article(2), article(3)])
    assert "Dropped 2 articles" in command("rollback", tmp_path)[1][-1]
    assert listed(tmp_path, "article_id") == ["a1"]


def test_an_export_in_the_archive_folder_is_skipped(tmp_path, command):
    write_jsonl(tmp_path / "archive/a.jsonl", example_articles())
    hdpsum_core.build(tmp_path / "archive", tmp_path / "out", settings=PLAIN)
    command("export", tmp_path / "out", "--format", "csv", "--to", tmp_path / "archive/timelines.csv")
    summary = hdpsum_core.refresh(tmp_path / "archive", tmp_path / "out")
    assert (summary.exit_status, summary.committed) == (0, False)


def test_an_output_in_place_of_the_input_folder_is_refused_at_the_build(tmp_path, command):
    write_jsonl(tmp_path / "a.jsonl", [article(1)])
    status, [line] = command("build", tmp_path, "--output", tmp_path)
    assert (status, "give --output another folder" in line) == (2, True)
