"""Feeds, and the downloads of news databases. The samples are model-written."""

import io
import textwrap
import zipfile
from datetime import date
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, read

SOURCE = "Wend Gazette"


def spelled(row, form):
    return date.fromisoformat(row["date"]).strftime(form)


def paragraphs(row):
    return row["text"].split("\n\n")


def older_nexis(rows):
    parts = ["Download Request: All Documents\nTime Of Request: Monday, May 6, 2024"]
    for number, row in enumerate(rows, 1):
        parts += [f"    {number} of {len(rows)} DOCUMENTS", f"    {SOURCE}"]
        parts += [f"    {spelled(row, '%B %d, %Y %A')}\n    Edition 2", row["title"], "BYLINE: Ada Lowe"]
        parts += [textwrap.fill(paragraph, 30, break_long_words=False) for paragraph in paragraphs(row)]
        parts += ["LOAD-DATE: May 5, 2024", "SUBJECT: DAMS (90%)", "    Copyright 2020 Wend\n    All Rights Reserved"]
    return "\n\n".join(parts) + "\n"


def uni_lines(rows):
    lines = ["Date and Time: Monday, May 6, 2024", "Job Number: 1", f"Documents ({len(rows)})", "1. May 4, 2024"]
    lines += ["Client/Matter: -None-", "News", "Timeline: Jan 01, 2020 to Dec 31, 2020"]
    for row in rows:
        lines += [row["title"], SOURCE, spelled(row, "%B %d, %Y %A 9:20 AM GMT"), "Copyright 2020 Wend", ""]
        lines += ["Byline:\xa0Ada Lowe", "Body", *paragraphs(row), "Load-Date: May 5, 2024", "End of Document"]
    return lines


def as_docx(lines):
    body = "".join(f"<p><r><t>{escape(line[:3])}</t></r><r><t>{escape(line[3:])}</t></r></p>" for line in lines)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(zipfile.ZipInfo("[Content_Types].xml"), "<Types/>")
        archive.writestr(zipfile.ZipInfo("word/document.xml"), f'<document xmlns="w"><body>{body}</body></document>')
    return saved.getvalue()


def proquest(rows):
    parts = ["Search Strategy"]
    for row in rows:
        parts += ["_" * 60, row["title"], "Author: Ada Lowe", "Abstract: In short.", f"Full text: {row['text']}"]
        parts += ["Subject: Dams", f"Title: {row['title']}", f"Publication title: {SOURCE}"]
        parts += [f"Publication date: {spelled(row, '%b %d, %Y')}", "Last updated: 2024-05-05"]
    return "\n\n".join([*parts, "_" * 60, "Contact ProQuest"])


def factiva(rows, coded):
    articles = []
    for row in rows:
        body = "".join(f'<p class="articleParagraph enarticleParagraph">{escape(part)}</p>' for part in paragraphs(row))
        title, day = f'<span class="enHeadline">{escape(row["title"])}</span>', spelled(row, "%d %B %Y")
        if coded:
            fields = {"HD": title, "PD": day, "SN": SOURCE, "TD": body}
            cells = [f'<tr><td class="index"><b>{code}</b>&nbsp;<td>{value}' for code, value in fields.items()]
            inside = f"<table>{''.join(cells)}</table>"
        else:
            lines = "".join(f"<div>{line}</div>" for line in ("By Ada Lowe", "1,204 words", day, "09:20", SOURCE))
            inside = f'<div id="hd">{title}</div>{lines}{body}'
        articles.append(f'<div class="article"><div class="article enArticle">{inside}</div></div>')
    return f"<html><body>{''.join(articles)}</body></html>"


def rss(rows):
    items = "".join(
        f"<item><title>{escape(row['title'])}</title><pubDate>{spelled(row, '%a, %d %b %Y 09:00:00 GMT')}</pubDate>"
        f"<description>In short.</description><c:encoded><![CDATA[{row['text']}]]></c:encoded></item>"
        for row in rows
    )
    return f'<?xml version="1.0"?>\n<rss xmlns:c="c"><channel><title>{SOURCE}</title>{items}</channel></rss>'


def atom(rows):
    entries = "".join(
        f"<entry><title>{escape(row['title'])}</title><updated>2024-05-05T00:00:00Z</updated>"
        f"<published>{row['date']}T09:00:00Z</published><content>{escape(row['text'])}</content></entry>"
        for row in rows
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{SOURCE}</title>{entries}</feed>'


WRITERS = {
    "older-2024-05-06.TXT": older_nexis,
    "uni-2024-05-06.txt": lambda rows: "\n".join(uni_lines(rows)),
    "uni.DOCX": lambda rows: as_docx(uni_lines(rows)),
    "ProQuestDocuments-2024-05-06.txt": proquest,
    "coded.html": lambda rows: factiva(rows, coded=True),
    "uncoded.htm": lambda rows: factiva(rows, coded=False),
    "feed.rss": rss,
    "atom.xml": atom,
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("cp1252", "\n"), ("utf-16", "\r")])
def test_each_article_has_its_own_date_title_and_source(tmp_path, save, name, encoding, line_end):
    content = WRITERS[name](NEWS)
    save(name, content.replace("\n", line_end).encode(encoding) if isinstance(content, str) else content)
    result = read(tmp_path)
    assert (result.news, result.column("source"), result.rejects) == (NEWS, [SOURCE] * 3, [])


words = st.sampled_from(["dam", "SMITH:", "Minister:", "May 5, 2010", "R&D", "a < b", "well-known", "Größe", "“no”"])
sentences = st.lists(words, min_size=1, max_size=12).map(lambda chosen: " ".join(chosen) + ".")
articles = st.fixed_dictionaries(
    {
        "date": st.dates(date(1980, 1, 1), date(2024, 1, 1)).map(str),
        "title": sentences,
        "text": st.lists(sentences, min_size=1, max_size=3).map("\n\n".join),
    }
)


@pytest.mark.parametrize("name", WRITERS)
@settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))
@given(rows=st.lists(articles, min_size=1, max_size=3))
def test_whatever_is_written_is_read_back(save, name, rows):
    assert read(save(name, WRITERS[name](rows))).news == rows


def test_column_settings_for_other_files_do_no_harm_and_fields_can_be_kept(save):
    result = read(save("a.txt", older_nexis(NEWS)), columns={"text": "story", "id": "key", "keep": "byline"})
    assert (result.news, result.column("kept")) == (NEWS, ['{"byline": "Ada Lowe"}'] * 3)


def test_a_german_nexis_download(save):
    lines = ["Dokument 1 von 1", "Wendtaler Bote", "Freitag 3. Januar 2020", "Damm hält", "LÄNGE: 3 Wörter"]
    result = read(save("a.txt", "\n\n".join([*lines, "Der Damm hielt.", "UPDATE: 5. Mai 2024", "SPRACHE: GERMAN"])))
    assert result.news == [{"date": "2020-01-03", "title": "Damm hält", "text": "Der Damm hielt."}]


def test_a_download_that_stops_inside_an_article(save):
    result = read(save("a.txt", "\n".join(uni_lines(NEWS)[:-2])))
    assert (result.news, [cause for _, cause in result.causes]) == (NEWS[:2], ["row cut off"])
    with pytest.raises(HdpsumError, match="cut off"):
        read(save("a.rss", rss(NEWS)[:-30]))


def test_another_word_document_is_named(save):
    with pytest.raises(HdpsumError, match="a Word document, but no Nexis download"):
        read(save("a.docx", as_docx(["Minutes of the meeting"])))


def test_a_feed_keeps_stray_ampersands_and_resolves_no_entity(save):
    outside = save("outside.txt", "Private words")
    declared = f'<!DOCTYPE rss [<!ENTITY far SYSTEM "{outside.as_uri()}"><!ENTITY near "Many words">]>'
    item = "<title>R&D&nbsp;cut</title><link>https://a.example/?b=1&copy=2</link><pubDate>2020-01-03</pubDate>"
    feed = f"{declared}<rss><channel><item>{item}<description>&far; &near;</description></item></channel></rss>"
    article = read(save("a.rss", feed)).articles[0]
    assert (article["title"], article["url"]) == ("R&D\xa0cut", "https://a.example/?b=1&copy=2")
    assert article["text"] == "&far; &near;"


@pytest.mark.parametrize("opening", ["<rss>", "<html><title>Factiva</title>"])
def test_markup_nests_only_so_deep(save, opening):
    with pytest.raises(HdpsumError, match="256 levels deep"):
        read(save("a.xml", opening + "<div>" * 5000 + "</div>" * 5000 + "</rss>"))
