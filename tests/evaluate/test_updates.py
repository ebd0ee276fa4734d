import gzip
import io
import json

import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.score_table import average
from hdpsum_core.evaluate.update_benchmark import read_update_tasks
from hdpsum_core.evaluate.update_metrics import score_update
from hdpsum_core.evaluate.update_training import fit_weights, prepare_examples, train_updates
from hdpsum_core.evaluate.updates import evaluate_updates, leave_one_topic_out, predict
from hdpsum_core.settings import Settings
from hdpsum_core.summarize.update.ranker import load_update_weights
from tests.summarize.update_news import ARREST, ARREST_RETOLD, FLOOD

ARTICLES = [
    {"id": "flood", "date": "2024-03-04", "text": " ".join(FLOOD)},
    {"id": "arrest", "date": "2024-03-05", "text": " ".join(ARREST + FLOOD[:1])},
    {"id": "retold", "date": "2024-03-06", "text": " ".join(ARREST_RETOLD)},
]


def write_benchmark(folder, **references):
    """One task for each topic, with the same articles."""
    folder.mkdir(exist_ok=True)
    sets = {"history_ids": ["flood"], "update_ids": ["arrest", "retold"]}
    tasks = [{"name": topic, "topic": topic, "references": [text], **sets} for topic, text in references.items()]
    (folder / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    (folder / "articles.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, ARTICLES)).encode()))
    return folder


def evaluated(folder, methods, **options):
    file = io.StringIO()
    table = evaluate_updates(folder, methods, Settings(), file, **options)
    return table, {
        (row["method"], row["name"]): row["summary"] for row in map(json.loads, file.getvalue().splitlines())
    }


def test_the_table_and_predictions_cover_every_method(tmp_path):
    table, summaries = evaluated(write_benchmark(tmp_path, only=ARREST[1]), ["hybrid", "lead"])
    hybrid, lead = ([cell.split()[0] for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:4])
    assert hybrid == ["hybrid", "1.0000", "1.0000", "1.0000", "0.0000"]
    assert float(lead[-1]) > 0
    assert FLOOD[0] in summaries["lead", "only"].splitlines()
    assert "shipped weights" in table


def test_a_topic_gets_weights_that_never_saw_its_references(tmp_path):
    def weights(first):
        tasks = read_update_tasks(write_benchmark(tmp_path, first=first, second=ARREST[0]))
        return {topic: load_update_weights(file) for topic, file in leave_one_topic_out(tasks, tmp_path).items()}

    agreeing, differing = weights(ARREST[0]), weights(ARREST[2])
    assert agreeing["first"] == differing["first"]
    assert agreeing["second"] != differing["second"]
    assert "leave-one-topic-out" in evaluated(tmp_path, ["hybrid"])[0]
    assert "shipped weights" in evaluated(tmp_path, ["hybrid"], shipped=True)[0]


def test_training_is_reproducible_and_learns_what_the_references_like(tmp_path):
    def trained(reference):
        train_updates([write_benchmark(tmp_path / "data", only=reference)], tmp_path / "weights.json")
        return load_update_weights(str(tmp_path / "weights.json"))

    assert trained(ARREST[0]) == trained(ARREST[0])
    assert trained(ARREST[0]).concepts["prominence"] > 0 > trained(ARREST[2]).concepts["prominence"]


def test_references_about_something_else_are_refused(tmp_path):
    examples = prepare_examples(read_update_tasks(write_benchmark(tmp_path, only="Zebras graze quietly.")))
    with pytest.raises(HdpsumError, match="nothing to learn from"):
        fit_weights(examples)


def test_the_default_beats_lead_on_real_updates(data):
    tasks = read_update_tasks(data / "updates")[::8]
    recalls = {}
    for method in ("hybrid", "lead"):
        settings = Settings().changed({"aspects": False, "update.method": method})
        recalls[method] = average([score_update(predict(task, settings), task.references, []) for task in tasks])
    assert recalls["hybrid"]["ROUGE-2"] > recalls["lead"]["ROUGE-2"]
