"""Records from Factiva's pages, saved as HTML, with or without field codes."""

import re
from collections.abc import Iterable, Iterator

from hdpsum_core.archive.formats.downloads import article_cells, date_in
from hdpsum_core.archive.formats.markup import Element, parse_html, text_in
from hdpsum_core.archive.schema import InputRecord, RowError
from hdpsum_core.settings import Columns

_ARTICLE_CLASS = re.compile(r"\barticle [a-z]{2,4}Article\b", re.IGNORECASE)
_ACCESSION_NUMBER = re.compile(r"Do[ck]umento? (\w{20,30})")
_WORD_COUNT = re.compile(r"[\d,. ]+ [^\W\d]+")
_CLOCK = re.compile(r"\d\d?:\d\d.{0,10}")


def is_factiva(head: str) -> bool:
    """Whether HTML that starts so is Factiva's. Its first article may come only after long style sheets."""
    return bool(_ARTICLE_CLASS.search(head) or re.search(r"<title>\s*Factiva", head, re.IGNORECASE))


def factiva_records(pieces: Iterable[str], columns: Columns) -> Iterator[InputRecord]:
    """A record for each article on the page."""
    articles = [div for div in parse_html(pieces).iter("div") if _ARTICLE_CLASS.search(div.get("class", ""))]
    if not articles:
        raise RowError("this Factiva page holds no whole article; display the articles in full, and save that page")
    for number, article in enumerate(articles, 1):
        for line_break in article.iter("br"):
            line_break.tail = " " + (line_break.tail or "")
        fields = _coded_fields(article) or _uncoded_fields(article)
        paragraphs = [text_in(part) for part in article.iter("p", "pre") if "articleParagraph" in part.get("class", "")]
        accession = _ACCESSION_NUMBER.fullmatch(fields.get("AN", ""))
        cells = article_cells(
            columns,
            fields,
            text="\n\n".join(filter(None, paragraphs)),
            date=fields.get("PD"),
            title=fields.get("HD"),
            id=accession[1] if accession else None,
            source=fields.get("SN"),
        )
        yield InputRecord(number, cells)


def _coded_fields(article: Element) -> dict[str, str]:
    """The fields of a table with a code in each row, such as HD for the headline."""
    rows = [row.findall("td") for row in article.iter("tr")]
    return {text_in(row[0]): text_in(row[1]) for row in rows if len(row) > 1 and row[0].get("class") == "index"}


def _uncoded_fields(article: Element) -> dict[str, str]:
    """The same codes for plain lines in this order: headline, author, word count, date, any time, source."""
    headline = next((part for part in article.iter("*") if part.get("class", "").endswith("Headline")), None)
    fields = {"HD": text_in(headline)}
    lines = [text_in(div) for div in article.findall("div") if div.get("id") != "hd"]
    counted = next((at + 1 for at, line in enumerate(lines) if _WORD_COUNT.fullmatch(line)), 0)
    for position in range(counted, len(lines)):
        if date := date_in(lines[position]):
            fields["PD"] = date
            fields["SN"] = next((line for line in lines[position + 1 :] if not _CLOCK.fullmatch(line)), "")
            break
    fields["AN"] = next(filter(_ACCESSION_NUMBER.fullmatch, map(text_in, article.iter("p"))), "")
    return fields
