"""Records from Nexis downloads, in the layouts of Nexis Uni and of the older LexisNexis."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hdpsum_core.archive.formats.downloads import article_cells, blocks, date_in
from hdpsum_core.archive.schema import InputRecord, RowError, Skipped
from hdpsum_core.settings import Columns

_FLAGS = re.IGNORECASE | re.MULTILINE
# The older layout has a line above each article, and Nexis Uni one below.
_COUNTER = re.compile(
    r"^[ \t]*+(?:FOCUS - )?(?:\d+ (?:of|de|di|van|von|sur) \d+ DO[CK]UMENT\w*"
    r"|Do[ck]umento? \d+ (?:von|de|di|van|sur) \d+) *$",
    _FLAGS,
)
_END = re.compile(
    r"^[ \t]*+(?:End of Document|Ende des Dokuments|Fin du document|Fin del documento|Fine del documento"
    r"|Fim do documento|Einde van (?:het )?document) *$",
    _FLAGS,
)
_BODY = re.compile(r"^[ \t]*+(?:Body|Text|Textkörper|Corps|Texte|Cuerpo|Texto|Corpo|Testo) *$", _FLAGS)
_BELOW_BODY = re.compile(
    r"(?:Classification|Klassifi\w+|Clasificación|Graphic|Grafik|Graphique|Notes)$|Load-Date:", re.IGNORECASE
)
_COVER = re.compile(r"^Job Number:.*\s+Documents \(\d+\)", _FLAGS)
_COVER_FIELD = re.compile(r"Client/Matter:|Search Terms:|Narrowed by|Job Number:", re.IGNORECASE)
_FIELD = re.compile(r"([^\W\d][\w -]{1,24}):\s(.*)", re.DOTALL)
# Fields of the older layout. Any other capitals before a colon are the article's own, as in an interview.
_FIELDS_ABOVE = {
    "BYLINE", "SECTION", "LENGTH", "DATELINE", "HIGHLIGHT", "HEADLINE", "SOURCE", "SERIES", "NAME", "AUTOR", "RUBRIK",
    "LÄNGE", "AUTEUR", "RUBRIQUE", "LONGUEUR", "ORIGINE-DEPECHE", "ENCART", "SECCIÓN", "LONGITUD", "LENGTE",
}  # fmt: skip
_FIELDS_BELOW = {
    "LOAD-DATE", "LANGUAGE", "GRAPHIC", "PUBLICATION-TYPE", "JOURNAL-CODE", "DOCUMENT-TYPE", "URL", "UPDATE", "SPRACHE",
    "GRAFIK", "PUBLICATION-TYP", "DATE-CHARGEMENT", "LANGUE", "GRAPHIQUE", "TYPE-PUBLICATION", "IDIOMA", "FECHA-CARGA",
}  # fmt: skip
_COPYRIGHT = re.compile(r"(?:Copyright|©) .{0,20}\d{4}", re.IGNORECASE)


def is_nexis(head: str) -> bool:
    """Whether text that starts so is a Nexis download."""
    return bool(_COUNTER.search(head) or (_END.search(head) and _BODY.search(head)) or _COVER.search(head))


def is_older_layout(head: str) -> bool:
    """Whether a Nexis download that starts so has the layout from before Nexis Uni."""
    return bool(_COUNTER.search(head))


def older_records(lines: Iterable[str | RowError], columns: Columns) -> Iterator[InputRecord]:
    """A record for each article under a line such as "3 of 10 DOCUMENTS"."""
    found = blocks(lines, _COUNTER)
    next(found)  # the cover page
    for row, block in found:
        yield InputRecord(row, _older_cells(block, columns))


def _older_cells(block: list[str], columns: Columns) -> dict[str, str | None]:
    """Paragraphs in this order: source, date, title, fields, body, fields, copyright."""
    runs = [list(run) for is_filled, run in groupby(map(str.strip, block), bool) if is_filled]
    if runs and len(runs[0]) > 1 and date_in(runs[0][1]):  # no empty line under the source
        runs[:1] = [runs[0][:1], runs[0][1:]]
    dated = next((at for at, run in enumerate(runs[:4]) if date_in(run[0])), None)
    paragraphs = [_unwrapped(run) for run in runs[1 if dated is None else dated + 1 :]]
    fields = {}
    body: list[str] = []
    title = None
    is_below_body = False
    for position, paragraph in enumerate(paragraphs):
        field = _FIELD.fullmatch(paragraph)
        if field and field[1] in _FIELDS_BELOW and (body or field[1] == "LOAD-DATE"):
            is_below_body = True
        if field and (is_below_body or (not body and field[1] in _FIELDS_ABOVE | _FIELDS_BELOW)):
            fields[field[1]] = field[2]
        elif position == 0:
            title = paragraph
        elif not is_below_body:
            body.append(paragraph)
    if body and _COPYRIGHT.match(body[-1]):
        body.pop()
    return article_cells(
        columns,
        fields,
        text="\n\n".join(body),
        date=None if dated is None else date_in(runs[dated][0]),
        title=title or fields.get("HEADLINE"),
        url=fields.get("URL"),
        source=runs[dated - 1][0] if dated else None,
    )


def _unwrapped(lines: list[str]) -> str:
    """A paragraph's lines as one. A line is only ever broken at a space or after the word's own hyphen."""
    return "".join(line if re.search(r"\w-$", line[-2:]) else line + " " for line in lines).strip()


def uni_records(lines: Iterable[str | RowError], columns: Columns) -> Iterator[InputRecord]:
    """A record for each article above a line "End of Document". A line is a paragraph."""
    found = blocks(lines, _END)
    row, block = next(found)
    for following in found:
        yield InputRecord(row, _uni_cells([line.strip() for line in block if line.strip()], columns))
        row, block = following
    if any(map(_BODY.fullmatch, block)):
        yield InputRecord(row, RowError("row cut off", "the file ends inside an article"))
    elif any(block):
        yield InputRecord(row, Skipped.HEADING)


def _uni_cells(paragraphs: list[str], columns: Columns) -> dict[str, str | None]:
    """Paragraphs in this order: any cover page, title, source, date, copyright, fields, "Body", body, fields."""
    start = next((at for at, line in enumerate(paragraphs) if _BODY.fullmatch(line)), len(paragraphs))
    stop = next((at for at in range(start, len(paragraphs)) if _BELOW_BODY.match(paragraphs[at])), len(paragraphs))
    cover_end = max((at + 1 for at in range(start) if _COVER_FIELD.match(paragraphs[at])), default=0)
    heading = [html.unescape(line) for line in paragraphs[cover_end:start]]
    dated = _date_line(heading)
    labelled = map(_FIELD.fullmatch, heading[dated or 0 :] + paragraphs[stop:])
    return article_cells(
        columns,
        {field[1]: field[2] for field in labelled if field},
        text="\n\n".join(paragraphs[start + 1 : stop]),
        date=None if dated is None else date_in(heading[dated]),
        title=heading[dated - 2] if dated and dated > 1 else None,
        source=heading[dated - 1] if dated else None,
    )


def _date_line(heading: list[str]) -> int | None:
    """The last date above the copyright and the fields. An earlier one is in the title, or on the cover page."""
    dated = None
    for position, line in enumerate(heading):
        if dated is not None and dated > 1 and _COPYRIGHT.match(line):
            break
        if not _FIELD.fullmatch(line) and not _COPYRIGHT.match(line) and date_in(line):
            dated = position
    return dated
