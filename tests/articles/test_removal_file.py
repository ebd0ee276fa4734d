import pytest

from hdpsum_core.articles.removal_file import read_removals
from hdpsum_core.errors import HdpsumError

URL = "https://news.example/a,b"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"# retracted\r\n17\r\n\r\n {URL} \r\n17\r\n".encode("utf-16"), [("17", None), (None, URL)]),
        (f"url\n{URL}\n", [(None, URL)]),
        (f"Article ID;URL;Why\n17;{URL};wrong\n18.0;;\n", [("17", URL), ("18", None)]),
        (f'{{"id": 17}}\n{{"url": "{URL}"}}\n', [("17", None), (None, URL)]),
        (f'["a-17", 18, "{URL}"]', [("a-17", None), ("18", None), (None, URL)]),
        ("", []),
    ],
)
def test_lists_and_tables(save, content, expected):
    assert [tuple(row.values()) for row in read_removals(save("remove", content)).to_pylist()] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [('id,url\n"17,x\n', "row 2: broken quoting"), ("title,date\nDam holds,2020-01-01\n", "no id or url column")],
)
def test_a_retraction_is_never_passed_over(save, content, message):
    with pytest.raises(HdpsumError, match=message):
        read_removals(save("remove.csv", content))
