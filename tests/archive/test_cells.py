import pytest

from hdpsum_core.archive.limits import ARTICLE_CHARACTERS, LABEL_CHARACTERS
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_csv, as_lines, read

DATED = {"date": "2020-01-03"}


@pytest.fixture
def read_rows(save):
    return lambda *rows, **settings: read(save("a.jsonl", as_lines(rows)), **settings)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"date": "2099-01-01", "text": "Words."}, "date in the future"),
        ({"text": "Words."}, "no date"),
        ({"date": "NaT", "text": "Words."}, "no date"),
        ({"date": "soon", "text": "Words."}, "unreadable date"),
        ({"date": "1970-01-01T00:00:00Z", "text": "[Removed]"}, "placeholder date"),
        (DATED | {"text": " "}, "no text"),
        (DATED | {"text": "x" * (ARTICLE_CHARACTERS + 1)}, "article too long"),
        (DATED | {"text": "Words.", "url": "x" * (LABEL_CHARACTERS + 1)}, "id, url, title or topic too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_rejected_with_its_reason_and_the_rest_is_read(read_rows, row, cause):
    result = read_rows(NEWS[0], row, *NEWS[1:])
    assert (result.news, result.causes) == (NEWS, [(2, cause)])


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ({"content": "Body.", "description": "Summary."}, "Body."),
        ({"content": None, "description": "Summary."}, "Summary."),
        ({"content": "ONLY AVAILABLE IN PAID PLANS", "description": ""}, "Title"),
        ({"content": "The dam held. Mr. Lee of the U.S. said th… [+2140 chars]"}, "The dam held."),
        ({"content": "The dam held on Monday, and... [2140 chars]", "description": "Summary."}, "Summary."),
        ({"description": "“It held.” Then the […]"}, "“It held.”"),
    ],
)
def test_text_falls_back_and_loses_its_cut_off(read_rows, cells, text):
    assert read_rows(DATED | {"title": "Title"} | cells).column("text") == [text]


def test_the_chosen_columns_are_said_and_can_be_overridden(save):
    path = save("a.csv", "Published At,Seen,Body,Teaser Text,Section,_id\n2020-01-03,2020-02-01,Long.,Short.,World,9\n")
    assert read(path).plan.notes == [f"{path}: CSV; text from Body; date from Published At; id from _id"]
    result = read(path, columns={"date": "seen", "text": "teaser_text", "topic": "Section"})
    assert (result.days, result.column("text"), result.column("topic")) == (["2020-02-01"], ["Short."], ["World"])
    with pytest.raises(HdpsumError, match=r"no column 'Link' \(columns.url\); its columns are: Published At, Seen"):
        read(path, columns={"url": "Link"})


def test_a_missing_column_fails_a_file_unless_it_is_one_article_among_sound_ones(save):
    sound = save("a.csv", as_csv(NEWS))
    assert read(sound, save("b.json", '{"text": "Words."}')).causes == [(1, "no date")]
    with pytest.raises(HdpsumError, match=r"c\.csv: no date column among: text, scraped"):
        read(save("c.csv", "text,scraped\nOne.,2020-01-01\nTwo.,2020-01-01\n"))


def test_derived_ids_ignore_file_order_and_a_pandas_index(save):
    numbered = [{"": number, "index": number, "Unnamed: 0": number} | row for number, row in enumerate(NEWS[::-1])]
    ids = read(save("a.jsonl", as_lines(NEWS))).column("article_id")
    assert read(save("b.csv", as_csv(numbered))).column("article_id") == ids[::-1]
    assert len(set(ids)) == 3
    assert ids[1] == "2c3bca318247abb6eee0"  # saved outputs depend on it


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({"url": "https://news.example/dam"}, {}, True),
        ({"url": "https://news.example/?p=1"}, {}, True),
        ({"url": "https://news.example/markets-today"}, {"date": "2020-01-04"}, False),
        ({"url": "https://news.example/"}, {}, False),
        ({"url": "unknown"}, {}, False),
        ({"id": 17}, {"id": "17.0"}, True),
        ({"id": "1.23457E+17"}, {}, False),
        ({"id": "N/A"}, {}, False),
    ],
)
def test_other_text_keeps_the_id_only_where_it_is_surely_the_same_article(read_rows, first, second, same):
    result = read_rows(DATED | first | {"text": "One."}, DATED | first | second | {"text": "Two."})
    assert len(set(result.column("article_id"))) == (1 if same else 2)


def test_a_topic_is_any_text_and_a_list_gives_a_row_for_each(read_rows):
    result = read_rows(NEWS[0] | {"topic": "None"}, NEWS[1] | {"topic": ["b", "a"]}, NEWS[2] | {"topic": 7})
    assert result.column("topic") == ["None", "a", "b", "7"]


@pytest.mark.parametrize(
    ("name", "articles", "first_day"),
    [
        ("exports/all-the-news-articles1.csv", 1, "2016-12-31"),
        ("exports/gdelt-doc-api.json", 250, "2026-01-21"),
        ("exports/guardian-scraped.json", 21, "2026-03-23"),
        ("exports/news-please-ccnews.json", 25, "2019-08-03"),
        ("exports/news-please-sample.json", 1, "2017-07-17"),
        ("exports/newsapi.json", 100, "2023-07-10"),
        ("exports/newsdata-io.csv", 10, "2023-03-22"),
        ("exports/nyt-articlesearch-2016.json", 10, "2016-11-19"),
        ("exports/nyt-articlesearch-2018.json", 1, "2018-10-26"),
        ("exports/factiva-sample.html", 2, "2011-12-29"),
        ("exports/nexis-sample.DOCX", 10, "2019-07-01"),
        ("exports/nexis-sample.TXT", 10, "2010-01-11"),
        ("exports/ccnews-2020.json.xz", 1855, "2020-02-26"),
        ("wikinews", 295, "2019-01-04"),
        ("reuters/2006.parquet", 2073, "2006-10-20"),
    ],
)
def test_real_exports(data, name, articles, first_day):
    result = read(data / name)
    assert (len(result.articles), result.days[0], result.rejects) == (articles, first_day, [])
    assert not any(text.endswith((" chars]", "[…]")) for text in result.column("text"))


def test_the_real_export_without_dates_says_so(data):
    with pytest.raises(HdpsumError, match="no date column among: title, text, domain, url"):
        read(data / "exports/guardian-pandas-columns.json")


def test_the_source_and_kept_columns_are_carried_along(save):
    rows = [NEWS[0] | {"id": 7, "source": {"id": "x", "name": "Gazette"}, "Desk": "NA", "paid": True}, NEWS[1]]
    result = read(save("a.jsonl", as_lines(rows)), columns={"keep": "desk, paid,author"})
    assert (result.column("has_id"), result.column("source")) == ([True, False], ["Gazette", None])
    assert result.column("kept") == ['{"desk": "NA", "paid": "true"}', None]
