import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.archive.formats.delimited import CsvLayout, delimited_records
from hdpsum_core.archive.schema import Skipped
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_csv, read

CLEAN = as_csv(NEWS)
SAVED_AS = {
    "semicolons": as_csv(NEWS, delimiter=";"),
    "tabs": as_csv(NEWS, delimiter="\t"),
    "bars": as_csv(NEWS, delimiter="|"),
    "all quoted": as_csv(NEWS, quoting=csv.QUOTE_ALL),
    "spaces after rows": as_csv(NEWS, quoting=csv.QUOTE_ALL, lineterminator="  \n"),
    "Spark's backslashes": CLEAN.replace('""', '\\"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "empty rows": "\n" + CLEAN.replace("hold.\n", "hold.\n,,\n\n") + " \n",
    "title lines": 'The "news, 2020\nDate,2020-03-01\n\n' + CLEAN,
    "sep line": "sep=;\n" + as_csv(NEWS, delimiter=";"),
    "two files joined": (as_csv(NEWS[:1]).encode("utf-8-sig") + as_csv(NEWS[1:]).encode("utf-8-sig")),
    "header spelling": CLEAN.replace("date,title,text", "Published Date (GMT), HEADLINE ,Body_Text"),
    "full-width brackets": CLEAN.replace("date,", "Date （GMT）,"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "all at once": ("Export;;\n" + as_csv(NEWS, delimiter=";") + ";;\n").replace("\n", "\r\n").encode("cp1252"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_csv_gives_the_clean_rows_however_it_was_saved(save, how):
    result = read(save("saved.csv", SAVED_AS[how]))
    assert (result.news, result.rejects) == (NEWS, [])
    assert result.column("article_id") == read(save("clean.csv", CLEAN)).column("article_id")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Инженеры заявили 5 марта 2024 года, что плотина выдержит.", "cp1251"),
        ("Přehrada v Lesné se v pátek protrhla a zaplavila tři vesnice, uvedli hasiči.", "cp1250"),
        ("Οι μηχανικοί είπαν ότι το φράγμα θα αντέξει.", "cp1253"),
        ("技術者らは、ダムは持ちこたえるだろうと述べた。", "cp932"),
        ("工程师表示，大坝不会有问题。", "gbk"),
    ],
)
def test_an_old_encoding_is_detected_and_the_setting_overrules_it(save, text, encoding):
    rows = [NEWS[1], NEWS[1] | {"text": text}]
    path = save("old.csv", as_csv(rows).encode(encoding))
    assert read(path).news == read(path, encoding=encoding).news == rows
    assert "; read as " in read(path).plan.notes[0]
    assert read(path, encoding="cp1252").news != rows


def test_text_rich_in_accents_or_dashes_is_not_taken_for_garbled(save):
    rows = [NEWS[1] | {"text": "„Það á að þýða þetta í ár…“"}, NEWS[1] | {"text": "Dam holds " + "—" * 40}]
    assert read(save("icelandic.csv", as_csv(rows).encode("cp1252"))).news == rows


def test_excels_unicode_text_is_a_table(save):
    assert read(save("sheet.txt", as_csv(NEWS, delimiter="\t").encode("utf-16"))).news == NEWS


def test_skipped_lines_are_counted_and_rows_keep_their_line_numbers(save):
    result = read(save("a.csv", "Export\n" + CLEAN + ",,\n"))
    assert result.counts == {"rows read": 5, Skipped.HEADING: 1, Skipped.EMPTY: 1}
    assert result.column("row") == [3, 6, 7]


def test_a_tsv_without_quoting_keeps_its_quotes(save):
    result = read(save("a.tsv", 'date\ttext\n2020-01-01\t"No," he said.\n2020-01-02\t"An open quote\n'))
    assert result.column("text") == ['"No," he said.', '"An open quote']


@pytest.mark.parametrize("delimiter", ",\t")
def test_very_long_cells(save, delimiter):
    rows = [{"date": "2020-01-01", "text": 'A "long" one. ' * 15_000 + "End."}] * 3
    assert read(save("a.csv", as_csv(rows, delimiter=delimiter))).column("text") == [rows[0]["text"]] * 3


def test_an_open_quote_costs_one_row(save):
    rows = 'date,text\n2020-01-01,"Never closed\nand more\n2020-01-02,Second.\n2020-01-03,"Third, quoted."\n'
    result = read(save("a.csv", rows))
    assert result.column("text") == ["Second.", "Third, quoted."]
    assert result.causes == [(2, "broken quoting")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2020-01-02,Title,Unquoted, commas\n", "more cells than the header"),
        ("2020-01-02,Tit", "row cut off"),
        ('2020-01-02,Title,"Cut in\nthe mid', "broken quoting"),
    ],
)
def test_a_damaged_row_is_rejected(save, row, cause):
    result = read(save("a.csv", CLEAN + row))
    assert (result.news, result.causes) == (NEWS, [(7, cause)])


HEADERLESS = [{"id": 40301 + at, "date": row["date"], "text": row["text"]} for at, row in enumerate(NEWS)]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_file_without_a_header_is_read_by_its_dates_and_its_prose(save, delimiter):
    result = read(save("a.csv", as_csv(HEADERLESS, delimiter=delimiter).partition("\n")[2]))
    assert (result.news, result.rejects) == ([row | {"title": None} for row in NEWS], [])
    assert "column 3" in result.plan.notes[0]


def test_columns_are_given_by_number(save):
    path = save("a.csv", "2020-01-01,2020-02-01,Rain,One.\n2020-01-02,2020-02-02,Snow,Two.\n")
    with pytest.raises(HdpsumError, match=r"no text column among: 1, 2, 3, 4; .*columns\.text=NUMBER"):
        read(path)
    result = read(path, columns={"text": 4, "date": "2", "title": "3"})
    assert result.news[0] == {"date": "2020-02-01", "title": "Rain", "text": "One."}


def test_a_header_of_unknown_names_is_not_taken_for_an_article(save):
    rows = "Export,2020-03-01\nwords,scraped\n" + "The dam held through the night.,2020-01-01\n" * 4
    with pytest.raises(HdpsumError, match="no text column"):
        read(save("a.csv", rows))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text('ab ,"\n\\', max_size=8), max_size=6))
def test_whatever_the_csv_module_writes_is_read_back(texts):
    rows = [{"date": "2020", "text": text} for text in ["first", *texts]]
    records = delimited_records(as_csv(rows).splitlines(keepends=True), CsvLayout(("date", "text"), 1, ","))
    assert [cells["text"].strip() for _, cells in records] == [row["text"].strip() for row in rows]
