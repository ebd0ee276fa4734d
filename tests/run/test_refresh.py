import shutil

import hdpsum_core
from hdpsum_core.store.blobs import DATA
from hdpsum_core.store.pages import page_of
from hdpsum_core.store.reader import open_output
from tests.outputs import EXAMPLES, all_published, example_articles, published, write_jsonl

FLOOD, BANK = "kestrel-bay-flood", "norvane-bank"
NEXT_DAY = EXAMPLES / "next-day.jsonl"


def sizes(output):
    return {row["topic"]: row["articles"] for row in published(output, "topics")}


def rows_of(output, topic):
    return {table: [row for row in rows if row["topic"] == topic] for table, rows in all_published(output).items()}


def state_file(output, topic):
    return output / DATA / open_output(output).manifest.pages[page_of(topic)].pack


def test_only_unseen_files_are_read_and_nothing_new_makes_no_snapshot(built, tmp_path):
    first = hdpsum_core.refresh(EXAMPLES, built)
    assert (first.files_read, first.files_unchanged, first.articles, first.snapshot) == (1, 1, {"added": 6}, 2)
    assert "entry_added" in {row["kind"] for row in published(built, "changes") if row["snapshot"] == 2}
    after, copy = all_published(built), shutil.copy(NEXT_DAY, tmp_path / "copy.jsonl")
    runs = [hdpsum_core.refresh(source, built) for source in (EXAMPLES, [], copy, copy)]
    assert [(run.committed, run.files_read) for run in runs] == [(False, 0), (False, 0), (False, 1), (False, 0)]
    assert (open_output(built).snapshot, all_published(built)) == (2, after)


def test_one_article_opens_only_its_own_topic(built, tmp_path):
    state_file(built, BANK).unlink()
    night = write_jsonl(tmp_path / "night.jsonl", example_articles("next-day.jsonl", FLOOD)[:1])
    summary = hdpsum_core.refresh(night, built)
    assert (summary.topics_changed, summary.topics_failed, sizes(built)[FLOOD]) == ([FLOOD], {}, 21)


def test_a_failing_topic_keeps_its_rows_blocks_no_other_and_is_tried_again(command, built, tmp_path):
    undisturbed, before = shutil.copytree(built, tmp_path / "undisturbed"), rows_of(built, FLOOD)
    hdpsum_core.refresh(NEXT_DAY, undisturbed)
    damaged = state_file(built, FLOOD)
    content = damaged.read_bytes()
    damaged.write_bytes(content[:100])
    status, lines = command("refresh", NEXT_DAY, "--output", built)
    assert status == 4
    assert any(FLOOD in line and f"{damaged.name} is damaged" in line for line in lines)
    assert (rows_of(built, FLOOD), rows_of(built, BANK)) == (before, rows_of(undisturbed, BANK))
    damaged.write_bytes(content)
    assert command("refresh", "--output", built)[0] == 0
    assert all_published(built) == all_published(undisturbed)


def test_a_removed_article_leaves_every_table_and_does_not_come_back(built, tmp_path):
    hdpsum_core.refresh(NEXT_DAY, built)
    entry = next(row for row in published(built, "changes") if row["kind"] == "entry_added")
    [article] = [row for row in example_articles("next-day.jsonl") if row["id"] == entry["article_id"]]
    (tmp_path / "retracted.txt").write_text(article["url"] + "\n")
    assert hdpsum_core.refresh([], built, remove=tmp_path / "retracted.txt").articles == {"removed": 1}
    again = write_jsonl(tmp_path / "again.jsonl", [article | {"text": article["text"] + " It was edited."}])
    assert hdpsum_core.refresh(again, built).topics_changed == []
    everything = repr([all_published(built), published(built, "changes")])
    assert not any(quoted in everything for quoted in (entry["text"], article["title"], article["url"]))
    assert sum(sizes(built).values()) == 65
    assert hdpsum_core.build(NEXT_DAY, built, overwrite=True).articles == {"added": 5, "seen_before": 1}


def test_a_topic_can_lose_all_its_articles_and_start_again(built, tmp_path):
    (tmp_path / "all.txt").write_text("\n".join(row["id"] for row in example_articles(topic=FLOOD)))
    aspects = {row["aspect_id"] for row in rows_of(built, FLOOD)["aspects"]}
    assert hdpsum_core.refresh([], built, remove=tmp_path / "all.txt").topics_failed == {}
    emptied = rows_of(built, FLOOD)
    assert (sizes(built)[FLOOD], emptied["timelines"], emptied["updates"]) == (0, [], [])
    assert {(row["aspect_id"], row["status"]) for row in emptied["aspects"]} == {(id_, "ended") for id_ in aspects}
    assert hdpsum_core.refresh(NEXT_DAY, built).topics_failed == {}
    assert rows_of(built, FLOOD)["timelines"]


def test_a_dropped_topic_stays_dropped_until_a_rollback(command, built):
    before = all_published(built)
    assert command("refresh", "--output", built, "--drop-topic", "no-such-topic")[0] == 2
    assert command("refresh", "--output", built, "--drop-topic", FLOOD)[0] == 0
    assert hdpsum_core.refresh(NEXT_DAY, built).rows["in_dropped_topics"] == 3
    assert not any(rows_of(built, FLOOD).values())
    assert [line.split()[0] for line in command("snapshots", built)[1]] == ["1", "2", "3"]
    assert command("rollback", built, "--to", 1)[0] == 0
    assert all_published(built) == before


def test_a_length_can_change_without_sampling_again(built):
    aspects = published(built, "aspects")
    hdpsum_core.refresh([], built, settings={"timeline.max_dates": 3})
    assert {row["date_rank"] for row in published(built, "timelines")} == {1, 2, 3}
    assert published(built, "aspects") == aspects


def test_the_order_of_day_and_month_is_saved_for_later_nights(tmp_path):
    texts = [row["text"] for row in example_articles(topic=FLOOD)]
    hdpsum_core.build(write_jsonl(tmp_path / "a.jsonl", [{"date": "25/03/2024", "text": texts[0]}]), tmp_path / "out")
    hdpsum_core.refresh(write_jsonl(tmp_path / "b.jsonl", [{"date": "02/04/2024", "text": texts[1]}]), tmp_path / "out")
    assert str(published(tmp_path / "out", "topics")[0]["last_date"]) == "2024-04-02"
