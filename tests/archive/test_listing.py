import boto3
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from moto.core import DEFAULT_ACCOUNT_ID
from moto.s3.models import s3_backends
from moto.server import ThreadedMotoServer

from hdpsum_core.archive import streams
from hdpsum_core.archive.listing import list_files
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_csv, as_lines, read

ARTICLES = ["2020/b.CSV.gz", "2020/deep/c.jsonl", "a [1].jsonl", "part-00000"]
OTHERS = ["README", "_SUCCESS", ".a.crc", ".git/x.json", "_temporary/0/x.json", "photo.png", "topics.yaml", "~$a.csv"]
OUTPUT = ["out/_store/1.json", "out/timelines/0.parquet"]


@pytest.fixture
def listed(tmp_path, save):
    for name in ARTICLES + OTHERS + OUTPUT:
        save(name, "")

    def names(*inputs, notes=None):
        files = list_files([f"{tmp_path}/{name}" for name in inputs], ([] if notes is None else notes).append)
        return [file.location.removeprefix(f"{tmp_path}/") for file in files]

    return names


def test_a_folder_gives_its_article_files_and_says_what_it_skipped(listed, tmp_path):
    notes = []
    assert listed("", notes=notes) == ARTICLES
    assert [note.replace(f"{tmp_path}/", "") for note in notes] == [
        "skipped .a.crc and 4 more: hidden, or named with a leading underscore",
        "skipped README and 2 more: not an article file",
        "skipped out/_store/1.json and 1 more: part of an hdpsum output",
    ]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (["*"], ARTICLES),
        (["**/*.jsonl"], ARTICLES[1:3]),
        (["*.jsonl"], ["a [1].jsonl"]),
        (["20??/*/"], ARTICLES[:2]),
        (["**/*.parquet"], []),
        (["a [1].jsonl", "2020", "2020/deep/../deep/c.jsonl"], ARTICLES[:3]),
        (["README", "_SUCCESS", "topics.yaml", "out", "part-00000"], ["part-00000"]),
        (["_temporary/0/x.json"], ["_temporary/0/x.json"]),
    ],
)
def test_files_folders_and_globs(listed, inputs, expected):
    assert listed(*inputs) == expected


@pytest.mark.parametrize(("name", "message"), [("missing", "no such file"), ("no/*.csv", "no file matches")])
def test_a_wrong_path_is_named(listed, name, message):
    with pytest.raises(HdpsumError, match=message):
        listed(name)


def test_a_folder_of_dated_text_files(tmp_path, save):
    names = ["2020-01-03_dam.txt", "2020-01-04/7.txt", "2020/01/05/7.txt", "25-01-2020.txt", "x/AP_20200106.txt"]
    for name in [*names, "x/y/undated-12345678.txt"]:
        save(name, f"The date, title, and text of {name} were long known to all.\n")
    result = read(tmp_path)
    assert result.days == ["2020-01-03", "2020-01-04", "2020-01-05", "2020-01-25", "2020-01-06"]
    assert result.causes == [(1, "no date")]


@pytest.fixture
def bucket(monkeypatch):
    """On a server inside this process, whose log shows each request."""
    server = ThreadedMotoServer("127.0.0.1", 0)
    server.start()
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    yield boto3.Session().resource("s3").create_bucket(Bucket="archive-news")
    server.stop()


def test_s3_is_read_with_few_requests(bucket, caplog, monkeypatch):
    parquet = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_pylist(NEWS), parquet, row_group_size=1)
    bucket.put_object(Key="in/topic=a/1.parquet", Body=parquet.getvalue().to_pybytes())
    bucket.put_object(Key="in/topic=b/2.csv", Body=as_csv(NEWS).encode())
    bucket.put_object(Key="in/topic=c/3.jsonl", Body=as_lines(NEWS).encode())
    bucket.put_object(Key="in/_SUCCESS", Body=b"")
    caplog.set_level("INFO", "werkzeug")
    caplog.clear()
    result = read("s3a://archive-news/in/")
    assert (result.news, result.column("topic")) == (NEWS * 3, list("aaabbbccc"))
    assert 3 < len(caplog.records) <= 4 + 3 * 4
    assert read("s3://archive-news/in/*/*.csv").column("file") == ["s3://archive-news/in/topic=b/2.csv"] * 3

    monkeypatch.setattr(streams, "REQUEST_BYTES", 200)  # now each file is fetched in ranges
    assert read("s3://archive-news/in").articles == result.articles
    with pytest.raises(HdpsumError, match="no such file"):
        read("s3://archive-news/elsewhere")


def test_an_s3_listing_goes_past_its_first_page(bucket, monkeypatch):
    store = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]  # far quicker than a thousand requests
    for number in range(1005):
        store.put_object(bucket.name, f"many/{number}.json", b"{}")
    assert len(list_files([f"s3://{bucket.name}/many"])) == 1005


@pytest.mark.parametrize("log", ["_delta_log/0.json", ".hoodie/hoodie.properties", "metadata/v1.metadata.json"])
@pytest.mark.parametrize("given", ["", "table", "table/**/*.csv"])
def test_a_table_with_a_log_of_deletions_is_refused(tmp_path, save, log, given):
    save(f"table/{log}", "{}")
    save("table/data/part-0.csv", as_csv(NEWS))
    with pytest.raises(HdpsumError, match=r"table is an? \w+ table, .*pass the DataFrame"):
        read(tmp_path / given)
