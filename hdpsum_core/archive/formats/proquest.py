"""Records from ProQuest's text downloads: labelled fields, between lines of underscores."""

import re
from collections.abc import Iterable, Iterator

from hdpsum_core.archive.formats.downloads import article_cells, blocks
from hdpsum_core.archive.schema import InputRecord, RowError, Skipped
from hdpsum_core.settings import Columns

_DIVIDER = re.compile(r"^_{20,} *$", re.MULTILINE)
# The labels are in the language of ProQuest's interface.
_LABELS = {
    "text": "full text|texto completo|texte intégral|volltext|testo completo|full-text|texto integral",
    "abstract": "abstract|abstract (summary)|resumen|résumé|kurzfassung|resumo",
    "date": "publication date|fecha de publicación|date de publication|publikationsdatum|data di pubblicazione"
    "|data de publicação",
    "title": "title|título|titre|titel|titolo",
    "source": "publication title|título de publicación|titre de publication|titel der publikation"
    "|titolo pubblicazione|título da publicação",
    "id": "proquest document id|id del documento de proquest|id de document proquest|proquest-dokument-id",
    "url": "document url|url del documento|url du document|dokument-url|url documento|url do documento",
    "other": "subject|business indexing term|location|people|company / organization|company|identifier / keyword|credit"
    "|illustration|classification|author|links|publication info|publication year|publisher|pages|section|copyright"
    "|database|materia|lugar|sujet|lieu|thema|ort|soggetto|assunto",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split("|")}
_FIELD = re.compile(r"([^\W\d][^:]{1,40}?)\s?:\s?(.*)")
_NOT_AVAILABLE = re.compile(r"not available\.?", re.IGNORECASE)


def is_proquest(head: str) -> bool:
    """Whether text that starts so is a ProQuest download."""
    if not _DIVIDER.search(head):
        return False
    roles = {_ROLES.get(field[1].lower()) for line in head.split("\n") if (field := _FIELD.match(line))}
    return len(roles & {"text", "date", "source", "id", "url"}) > 1


def proquest_records(lines: Iterable[str | RowError], columns: Columns) -> Iterator[InputRecord]:
    """A record for each article. One without its full text has its abstract."""
    for row, block in blocks(lines, _DIVIDER):
        fields = _fields(block)
        roles = {_ROLES.get(label): value for label, value in fields.items() if not _NOT_AVAILABLE.fullmatch(value)}
        if roles.keys() & {"text", "date", "id"}:
            cells = article_cells(
                columns,
                fields,
                text=roles.get("text") or roles.get("abstract"),
                date=roles.get("date"),
                title=roles.get("title") or _heading(block),
                id=roles.get("id"),
                url=roles.get("url"),
                source=roles.get("source"),
            )
            yield InputRecord(row, cells)
        elif any(block):  # the search, the contents, or the terms of use
            yield InputRecord(row, Skipped.HEADING)


def _fields(block: list[str]) -> dict[str, str]:
    """Each field's value, by its label in lower case. A field starts after an empty line."""
    fields: dict[str, list[str]] = {}
    label = ""
    follows_empty_line = True
    for line in block:
        field = _FIELD.match(line.replace("\xa0", " ")) if follows_empty_line else None
        # The article's own "Smith said: ..." is no label.
        if field and (field[1].lower() in _ROLES or _ROLES.get(label) != "text"):
            label = field[1].lower()
            fields[label] = [field[2]]
        elif line and label:
            fields[label].append(line)
        follows_empty_line = not line
    return {label: "\n\n".join(lines).strip() for label, lines in fields.items()}


def _heading(block: list[str]) -> str | None:
    """The title as it stands above the fields."""
    first = next(filter(None, block), "")
    return None if _FIELD.match(first) else first
