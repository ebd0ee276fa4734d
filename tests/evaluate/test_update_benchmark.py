import gzip
import json
from datetime import date

import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.evaluate.update_benchmark import UpdateArticle, is_update_benchmark, read_update_tasks

ARTICLES = [{"id": 1, "date": "2024-05-01", "text": "Rain fell."}, {"id": 2, "date": "2024-05-02", "text": "It froze."}]
TASK = {"name": "t", "topic": "weather", "history_ids": [1], "update_ids": [2], "references": ["Frost came."]}
TAC_FILES = {
    "UpdateSumm08_test_docs_files/D0801A/D0801A-A/APW19990519.0113": "<DOC>\n<TEXT>\nThe dam\nheld.\n</TEXT>\n</DOC>",
    "UpdateSumm08_test_docs_files/D0801A/D0801A-B/AFP_ENG_20050115.0485": (
        '<DOC id="x" type="story" >\n<HEADLINE>\nDam bursts\n</HEADLINE>\n<DATELINE>OSLO</DATELINE>\n'
        "<TEXT>\n<P>\nThe dam\nburst.\n</P>\n<P>\nMud &amp; rock followed.\n</P>\n</TEXT>\n</DOC>"
    ),
    "UpdateSumm08_eval/ROUGE/models/D0801-A.M.100.A.C": "It held.",
    "UpdateSumm08_eval/ROUGE/models/D0801-B.M.100.A.C": "It burst.",
    "UpdateSumm08_eval/ROUGE/models/D0801-B.M.100.A.E": "Mud followed.",
}


def write_listed(folder, articles, task):
    (folder / "articles.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, articles)).encode()))
    (folder / "tasks.jsonl").write_text(json.dumps(task) + "\n\n")


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def test_listed_tasks_get_their_articles(tmp_path):
    write_listed(tmp_path, ARTICLES, TASK)
    [task] = read_update_tasks(tmp_path)
    assert task == ("t", "weather", [UpdateArticle(**ARTICLES[0])], [UpdateArticle(**ARTICLES[1])], ["Frost came."])


def test_tac_set_b_is_the_update_and_set_a_its_history(tmp_path):
    write_files(tmp_path, TAC_FILES)
    [task] = read_update_tasks(tmp_path)
    assert is_update_benchmark(tmp_path)
    assert (task.name, task.references) == ("D0801-B", ["It burst.", "Mud followed."])
    assert [(article.date, article.text) for article in task.history] == [(date(1999, 5, 19), "The dam held.")]
    assert [(article.title, article.text) for article in task.update] == [
        ("Dam bursts", "The dam burst.\n\nMud & rock followed.")
    ]


@pytest.mark.parametrize(
    ("articles", "task", "cause"),
    [
        (ARTICLES[:1], TASK, "names article '2'"),
        (ARTICLES, {**TASK, "references": []}, "tasks.jsonl: references"),
        ([{"id": 1, "date": "soon", "text": ""}], TASK, "articles.jsonl.gz: date"),
    ],
)
def test_a_fault_is_named(tmp_path, articles, task, cause):
    write_listed(tmp_path, articles, task)
    with pytest.raises(HdpsumError, match=cause):
        read_update_tasks(tmp_path)


def test_a_folder_without_tasks_or_references_is_refused(tmp_path):
    assert not is_update_benchmark(tmp_path)
    with pytest.raises(HdpsumError, match="no update tasks"):
        read_update_tasks(tmp_path)
    write_files(tmp_path, {name: content for name, content in TAC_FILES.items() if "docs" in name})
    with pytest.raises(HdpsumError, match="no references for D0801-B"):
        read_update_tasks(tmp_path)
