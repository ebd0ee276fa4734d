import bz2
import gzip
import io
import lzma
import zipfile

import pyarrow as pa
import pytest

from hdpsum_core.archive.limits import LINE_CHARACTERS
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_csv, as_lines, read


def zipped(content, names=("news.csv",)):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return packed.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    "lz4": lambda content: pa.compress(content, "lz4", asbytes=True),
    "zip": zipped,
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files_read_and_cut_ones_do_not(save, suffix):
    packed = PACKERS[suffix](as_csv(NEWS * 50).encode())
    assert read(save(f"a.csv.{suffix}", packed)).news == NEWS * 50
    for length in (len(packed) // 2, len(packed) - 2):
        with pytest.raises(HdpsumError, match=rf"cut\.csv\.{suffix} is cut off"):
            read(save(f"cut.csv.{suffix}", packed[:length]))


def test_a_changed_byte_in_gzip_is_noticed(save):
    packed = gzip.compress(as_lines(NEWS).encode(), compresslevel=0).replace(b"hold.", b"fold.")
    with pytest.raises(HdpsumError, match="damaged"):
        read(save("a.jsonl.gz", packed))


def test_content_decides_the_compression_and_appended_members_count(save):
    assert read(save("plain.jsonl.gz", as_lines(NEWS))).news == NEWS
    assert read(save("packed.jsonl", gzip.compress(as_lines(NEWS).encode()) * 2)).news == NEWS * 2


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.zip", zipped("x", ["a.csv", "b.csv"]), "holds 2 files; unpack"),
        ("a.xlsx", zipped("x", ["[Content_Types].xml", "xl/workbook.xml"]), "save it as CSV"),
        ("a.csv", b"\x89PNG" + bytes(range(256)) * 8, "not text"),
        ("a.csv", "Access denied", "no text column among: Access denied"),
    ],
    ids=["several files", "workbook", "binary", "error page"],
)
def test_other_files_are_refused_with_advice(save, name, content, advice):
    with pytest.raises(HdpsumError, match=advice):
        read(save(name, content))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_late_in_a_big_file(save, encoding):
    filler = [NEWS[1] | {"text": "Plain words. " * 4000 + "End."}] * 30
    assert read(save("a.csv", as_csv(filler + NEWS).encode(encoding))).news == filler + NEWS


@pytest.mark.parametrize("write", [as_csv, as_lines])
def test_a_stray_byte_leaves_the_other_rows_alone(save, write):
    result = read(save("a.txt", write(NEWS).encode().replace(b"the dam", b"it\x92s dam")))
    assert result.news == [NEWS[0], NEWS[1] | {"text": "Engineers said that it’s dam would hold."}, NEWS[2]]


def test_an_overlong_line_is_rejected_and_reading_goes_on(save):
    result = read(save("a.jsonl", as_lines(NEWS[:1]) + "x" * LINE_CHARACTERS + "\n" + as_lines(NEWS[1:])))
    assert (result.news, result.causes) == (NEWS, [(2, "line too long")])
