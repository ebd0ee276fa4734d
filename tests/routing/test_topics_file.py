import json

import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.topics_file import read_topics


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_name_is_any_text(save, encoding):
    text = "# Stories\r\nno: yes\r\n1.10:\t2020\r\n'../Café: <b>': 'a AND \"b c\"'\r\n"
    topics = read_topics(save("topics.yaml", text.encode(encoding)))
    expected = {"no": "yes", "1.10": "2020", "../Café: <b>": 'a AND "b c"'}
    assert {name: query.text for name, query in topics.items()} == expected


def test_json_will_do(save):
    assert list(read_topics(save("topics.json", json.dumps({"🌊": "flood"}, indent="\t")))) == ["🌊"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no topic"),
        ("a: x\nb: y\na: z", "line 3 names the topic 'a' a second time"),
        ('a: x\nb: "oil spill" AND bp', "line 2 is not YAML.*single quotes"),
        ("a: [x, y]", "line 1 is not a name and a query"),
        ("a: !x y", "line 1 is not a name and a query"),
        ("a:", "topic 'a', position 1"),
    ],
)
def test_a_bad_topics_file_is_explained(save, text, message):
    with pytest.raises(HdpsumError, match=rf"topics\.yaml: .*{message}"):
        read_topics(save("topics.yaml", text))


def test_a_missing_topics_file(tmp_path):
    with pytest.raises(HdpsumError, match=r"no such file: .*topics\.yaml"):
        read_topics(tmp_path / "topics.yaml")
