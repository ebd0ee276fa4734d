import json

import pandas as pd
import pytest

from hdpsum_core.archive import decoding, first_pass
from hdpsum_core.archive.formats import json_cursor
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_lines, read

FRAME = pd.DataFrame(NEWS)
NESTED = [
    {"webPublicationDate": row["date"], "headline": {"main": row["title"]}, "fields": {"body": row["text"]}}
    for row in NEWS
]
SHAPES = {
    "lines": as_lines(NEWS),
    "array": json.dumps(NEWS),
    "indented": json.dumps(NEWS, indent=2),
    "objects in a row": "".join(json.dumps(row, indent=1) for row in NEWS),
    "wrapped": json.dumps({"status": "ok", "articles": NEWS, "next": None}),
    "wrapped twice": json.dumps({"response": {"meta": {"hits": 3}, "docs": NEWS}}, indent=1),
    "wrapper that looks like an article": json.dumps({"description": "Export", "created": "2021-01-01", "data": NEWS}),
    "a response a line": as_lines([{"articles": NEWS[:2]}, {"articles": []}, {"articles": NEWS[2:]}]),
    "search hits": json.dumps({"hits": {"hits": [{"_index": "news", "_source": row} for row in NEWS]}}),
    "any key": json.dumps({"first": NEWS[:1], "others": NEWS[1:], "tags": [{"title": "No article"}]}),
    "keyed by id": FRAME.to_json(orient="index"),
    "pandas columns": FRAME.to_json(),
    "pandas split": FRAME.to_json(orient="split"),
    "pandas table": FRAME.to_json(orient="table"),
    "lists": json.dumps(FRAME.to_dict("list")),
    "nested fields": json.dumps(NESTED),
    "related articles": as_lines([row | {"stories": NEWS, "image": {"title": "A photo"}} for row in NEWS]),
    "NaN": json.dumps([row | {"url": float("nan")} for row in NEWS]),
    "trailing commas": json.dumps({"articles": NEWS}).replace("}", ",}").replace("]", ",]"),
    "UTF-16": as_lines(NEWS).encode("utf-16"),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "part-00000"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_articles(save, shape, name):
    result = read(save(name, SHAPES[shape]))
    assert (result.news, result.rejects) == (NEWS, [])


@pytest.mark.parametrize(
    "wrap", [list, lambda rows: {"n": 12345, "response": {"docs": rows}}, lambda rows: {"x": rows}]
)
def test_a_document_larger_than_the_window_streams(save, monkeypatch, wrap):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 7)
    monkeypatch.setattr(json_cursor, "_READ_AHEAD", 7)
    monkeypatch.setattr(json_cursor, "LINE_CHARACTERS", 300)
    too_long = {"date": "2020-01-01", "text": 'Quotes " and ] and \\' * 50}
    result = read(save("a.json", json.dumps(wrap([*NEWS, too_long, *NEWS]))))
    assert (result.news, result.causes) == (NEWS * 2, [(4, "JSON value too long")])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"date": "2020-01-01", "text": oops}', "malformed JSON"),
        ("17", "not a JSON object"),
        ('{"text": "Deep.", "x": ' + "[" * 101 + "]" * 101 + "}", "JSON nested too deeply"),
        ("[" * 5000 + "]" * 5000, "JSON nested too deeply"),
    ],
    ids=["malformed", "number", "deep", "past the stack"],
)
@pytest.mark.parametrize(("frame", "comma"), [("%s", "\n"), ("[%s]", ","), ('{"articles": [%s]}', ",")])
def test_a_bad_row_costs_only_itself(save, row, cause, frame, comma):
    first, *others = map(json.dumps, NEWS)
    result = read(save("a.json", frame % comma.join([first, row, *others])))
    assert (result.news, result.causes) == (NEWS, [(2, cause)])


@pytest.mark.parametrize("shape", ["array", "wrapped twice"])
def test_a_document_cut_anywhere_is_refused(save, shape):
    for length in [*range(1, len(SHAPES[shape]), 23), len(SHAPES[shape]) - 1]:
        with pytest.raises(HdpsumError, match=r"a\.json.*cut off"):
            read(save("a.json", SHAPES[shape][:length]))


def test_an_undated_article_under_its_own_key_is_not_passed_over(save):
    result = read(save("a.json", json.dumps({"a1": NEWS[0], "a2": {"text": "Undated."}})))
    assert (result.news, result.causes) == (NEWS[:1], [(2, "no date")])


def test_a_cut_last_line_is_rejected(save):
    result = read(save("a.jsonl", as_lines(NEWS)[:-9]))
    assert (result.news, result.causes) == (NEWS[:2], [(3, "row cut off")])


def test_half_an_emoji_and_a_huge_number_do_no_harm(save):
    row = '{"date": "2020-01-01", "text": "Cut \\ud83d here.", "views": ' + "9" * 5000 + "}"
    assert read(save("a.jsonl", row)).column("text") == ["Cut \ufffd here."]


def test_an_empty_response_has_no_rows_and_an_error_response_is_refused(save):
    assert read(save("a.json", '{"status": "ok", "articles": []}')).counts == {}
    with pytest.raises(HdpsumError, match="no text column among: status, code"):
        read(save("b.json", '{"status": "error", "code": "rateLimited"}'))


def test_a_big_file_is_split_at_lines_and_keeps_its_row_numbers(save, monkeypatch):
    path = save("a.jsonl", (as_lines(NEWS) + "\nnot JSON\r\n") * 20)
    whole = read(path)
    monkeypatch.setattr(first_pass, "SPLIT_BYTES", 500)
    split = read(path)
    assert len(split.plan.splits) > 10
    assert sum(part.size for part in split.plan.splits) == path.stat().st_size
    assert split[:3] == whole[:3]
