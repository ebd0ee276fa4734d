"""Files that hdpsum does not read: what each is, and what to do instead."""

import re

from hdpsum_core.archive.schema import RowError

_AS_TABLE = "save the articles as CSV or JSON Lines, with a text and a date for each"
_EXTRACT = f"extract the articles with a tool such as trafilatura, and {_AS_TABLE}"
_DOWNLOAD = "download it again as DOCX from Nexis, as HTML from Factiva, or as text from ProQuest"

OTHER_WORD_DOCUMENT = (
    "a Word document, but no Nexis download; save each article as text, with its date in the file's name"
)
OTHER_OFFICE_FILE = "an office file other than xlsx or docx; save a table as xlsx or CSV"
OTHER_BINARY = f"not text, nor any format that hdpsum reads; {_AS_TABLE}"

_BY_FIRST_BYTES = {
    b"%PDF": f"a PDF; {_DOWNLOAD}, or extract its text with pdftotext",
    b"{\\rtf": f"an RTF document; {_DOWNLOAD}",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file (xls or doc); save it as plain xlsx, CSV or docx",
    b"WARC/": f"a web archive (WARC); {_EXTRACT}",
    b"7z\xbc\xaf": "a 7z archive; unpack it and give the folder",
    b"Rar!\x1a": "a RAR archive; unpack it and give the folder",
    b"SQLite format": f"an SQLite database; {_AS_TABLE}",
    b"Obj\x01": "an Avro file; load it with Spark and pass the DataFrame, or save it as Parquet",
    b"ORC\n": "an ORC file; load it with Spark and pass the DataFrame, or save it as Parquet",
    b"\x80\x04\x95": "a Python pickle; save the table with to_parquet",
    b"\x80\x05\x95": "a Python pickle; save the table with to_parquet",
    b"RDX3\n": "R data; save the table with write.csv",
    b"X\n\0\0\0": "R data; save the table with write.csv",
}
_HTML = re.compile(r"<(?:!doctype html|html|head|body|div|p|meta|table)\b", re.IGNORECASE)
_SGML_DOCUMENT = re.compile(r"^<(?:DOC|REUTERS)[ >]", re.MULTILINE)
_FACTIVA_NUMBER = re.compile(r"^(?:AN\s+)?Do[ck]umento? \w{6,10}(?:19|20)\d{6}\w{9} *$", re.MULTILINE)
_TAG = re.compile(r"\s*+<[?!A-Za-z]")


class ForeignFormatError(RowError):
    """A file is sound, but of a format that holds no articles that hdpsum can read."""

    def __init__(self, what: str) -> None:
        super().__init__(f"it is {what}")


def refuse_known_bytes(opening: bytes) -> None:
    """Raise ForeignFormatError if a file's first bytes are those of another format."""
    for magic, what in _BY_FIRST_BYTES.items():
        if opening.startswith(magic):
            raise ForeignFormatError(what)


def is_markup(head: str) -> bool:
    """Whether text starts with a tag."""
    return bool(_TAG.match(head))


def refuse_many_articles(head: str) -> None:
    """Raise ForeignFormatError for text that would pass for one article, but holds many."""
    if len(_SGML_DOCUMENT.findall(head)) > 1:
        raise foreign_markup(head)
    if _FACTIVA_NUMBER.search(head):
        raise ForeignFormatError("a Factiva download as text; save it from Factiva as HTML")


def foreign_markup(head: str) -> ForeignFormatError:
    """The error for a file of tags that is neither a feed nor a Factiva page."""
    if _SGML_DOCUMENT.search(head):
        return ForeignFormatError(f"SGML, as in research corpora; {_AS_TABLE}")
    if _HTML.search(head):
        return ForeignFormatError(f"an HTML page, and not one of Factiva's; {_EXTRACT}")
    return ForeignFormatError(f"XML, but no RSS or Atom feed; {_AS_TABLE}")
