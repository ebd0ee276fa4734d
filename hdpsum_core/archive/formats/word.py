"""The paragraphs of a Word document (docx), in which Nexis Uni delivers its downloads."""

import io
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from hdpsum_core.archive.compression import Allowance
from hdpsum_core.archive.decoding import text_pieces
from hdpsum_core.archive.formats.bundle import open_zip
from hdpsum_core.archive.formats.markup import parse_xml

DOCUMENT_PART = "word/document.xml"
_MARKS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}


def word_lines(file: pa.NativeFile) -> Iterator[str]:
    """The text of each paragraph, cut at its line breaks. Page headers and footers are left out."""
    part: Any = open_zip(file, Allowance(file.size())).open(DOCUMENT_PART)
    for paragraph in parse_xml(text_pieces(io.BufferedReader(part), "utf-8")).iter("{*}p"):
        runs = paragraph.iter("{*}t", *(f"{{*}}{name}" for name in _MARKS))
        text = "".join(_MARKS.get(run.tag.rpartition("}")[2], run.text or "") for run in runs)
        yield from text.split("\n")
