import json
from datetime import date

import pytest

from hdpsum_core.cli import main
from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.score_table import average
from hdpsum_core.evaluate.timeline_benchmark import read_timeline_tasks
from hdpsum_core.evaluate.timeline_metrics import score_timeline
from hdpsum_core.evaluate.timelines import predict
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.timeline.rankers import load_weights
from tests.outputs import write_jsonl
from tests.summarize.timeline_news import day, unique_sentence

QUIET, BUSY = range(0, 60, 10), range(5, 50, 10)


def benchmark(folder, **listed):
    """Topics of quiet days with one article and busy days with three. `listed` gives each reference's days."""
    offsets = [*QUIET, *BUSY, *BUSY, *BUSY]
    articles = [
        {"topic": topic, "date": day(offset).isoformat(), "text": unique_sentence(number, "Today the dam")}
        for topic in listed
        for number, offset in enumerate(offsets)
    ]
    references = [
        {
            "topic": topic,
            "timeline": {day(offset).isoformat(): [unique_sentence(offsets.index(offset))] for offset in days},
        }
        for topic, days in listed.items()
    ]
    write_jsonl(folder / "articles.jsonl", articles)
    write_jsonl(folder / "references.jsonl", references)
    return str(folder)


def hdpsum(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    return stopped.value.code


def predicted_days(path):
    rows = map(json.loads, path.read_text().splitlines())
    return {row["topic"]: {date.fromisoformat(when) for when in row["timeline"]} for row in rows}


def test_trained_weights_follow_the_users_own_references(tmp_path, capsys):
    data, weights = benchmark(tmp_path, **dict.fromkeys("abcdef", QUIET)), tmp_path / "weights.json"
    hdpsum("train", data, "--to", weights)
    assert f"timeline.weights={weights}" in capsys.readouterr().out
    task = read_timeline_tasks(tmp_path)[0]
    assert predict(task, Settings(aspects=False), str(weights)).keys() == set(map(day, QUIET))
    assert predict(task, Settings(aspects=False)).keys() >= set(map(day, BUSY))


def test_a_topic_is_scored_with_weights_that_never_saw_it(tmp_path, capsys):
    data = benchmark(tmp_path, quiet=QUIET, busy=[0, *BUSY, 50])
    hdpsum("evaluate", "timelines", data, "--method", "hybrid", "--predictions", tmp_path / "out.jsonl")
    assert "leave-one-topic-out" in capsys.readouterr().out
    days = predicted_days(tmp_path / "out.jsonl")
    assert days["quiet"] >= set(map(day, BUSY))
    assert days["busy"] >= set(map(day, QUIET))


def test_the_shipped_weights_two_sets_are_fitted_together_unless_told_otherwise(tmp_path, capsys):
    data = benchmark(tmp_path / "timeline17", first=QUIET, second=QUIET)
    benchmark(tmp_path / "entities", third=BUSY)
    for options, together in [((), True), (("--train", data), False)]:
        assert hdpsum("evaluate", "timelines", data, "--method", "hybrid", *options) == 0
        assert ("and those of entities" in capsys.readouterr().out) == together


@pytest.mark.parametrize("option", ["--shipped", "--short-days"])
def test_the_table_has_a_row_for_each_method(tmp_path, capsys, option):
    data = benchmark(tmp_path, only=QUIET)
    assert hdpsum("evaluate", "timelines", data, option, "--method", "hybrid", "--method", "datewise") == 0
    printed = capsys.readouterr().out
    assert "| hybrid " in printed
    assert "| datewise (stand-in) " in printed
    assert "shipped weights" in printed
    assert ("ROUGE-W" in printed) == (option == "--short-days")


def test_an_unknown_method_or_an_empty_folder_is_named(tmp_path, capsys):
    assert hdpsum("evaluate", "timelines", tmp_path) == 2
    assert "no reference timelines" in capsys.readouterr().err
    assert hdpsum("evaluate", "timelines", benchmark(tmp_path, only=QUIET), "--method", "best") == 2
    assert "timeline.method=best" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read timeline.weights"),
        ("days: 1", "is not a file from `hdpsum train`"),
        ('{"days": {"luck": 1}, "words": {}}', "unknown feature 'luck'"),
        ('{"days": {"named": NaN}, "words": {}}', "finite"),
    ],
)
def test_bad_weights_are_refused_by_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "weights.json").write_text(content)
    with pytest.raises(HdpsumError, match=cause):
        load_weights(str(tmp_path / "weights.json"))


def test_a_task_sees_only_the_articles_within_its_range(tmp_path):
    for name, seen in [("events", {10, 15, 20}), ("entities", {5, 10, 15, 20, 25})]:
        benchmark(tmp_path / name, only=[10, 20])
        (task,) = read_timeline_tasks(tmp_path / name)
        assert set(task.articles["published"].to_pylist()) == set(map(day, seen))


def test_the_published_layout_gives_the_same_task_as_ours(data):
    (published,) = read_timeline_tasks(data / "news-tls-layout")
    ours = next(task for task in read_timeline_tasks(data / "timeline17") if task.topic == "mj")
    assert published.keywords == ours.keywords
    assert published.reference.keys() == ours.reference.keys()
    assert len(published.articles) > 100


def test_weights_fitted_on_english_beat_lead_in_spanish(data):
    tasks = read_timeline_tasks(data / "crisis-es")
    hybrid, lead = (
        average([score_timeline(task.reference, predict(task, settings)) for task in tasks])
        for settings in (Settings(aspects=False), Settings(aspects=False).changed({"timeline.method": "lead"}))
    )
    assert all(hybrid[measure] > lead[measure] for measure in ("AR-1", "AR-2", "Date F1"))
