import gzip
import io
import tarfile
import tracemalloc
import zipfile
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hdpsum_core.archive import compression
from hdpsum_core.archive.formats import bundle
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import NEWS, as_csv, as_lines, read
from tests.archive.test_downloads import as_docx, uni_lines
from tests.archive.test_tables import as_arrow, as_xlsx


def as_zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def as_tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, content in files.items():
            raw = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(raw)
            tar.addfile(entry, io.BytesIO(raw))
    return packed.getvalue()


def as_parquet(rows):
    saved = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), saved)
    return saved.getvalue()


BUNDLERS = {"a.zip": as_zip, "a.tar": as_tar, "a.tgz": lambda files: gzip.compress(as_tar(files))}


@pytest.mark.parametrize("name", BUNDLERS)
@pytest.mark.parametrize("in_memory", [0, 1 << 20])
def test_a_bundle_reads_as_its_folder_would(tmp_path, save, monkeypatch, name, in_memory):
    monkeypatch.setattr(bundle, "_IN_MEMORY_BYTES", in_memory or 1)
    files = {
        "./one.csv": as_csv(NEWS).encode("cp1252"),
        "../../two.jsonl.gz": gzip.compress(as_lines(NEWS).encode()),
        "inner.zip": as_zip({"three.parquet": as_parquet(NEWS), "four.xlsx": as_xlsx(NEWS)}),
        "five.docx": as_docx(uni_lines(NEWS)),
        "__MACOSX/._one.csv": b"\0\5\26\7",
        "photo.png": b"\x89PNG",
    }
    path = save(f"deep/down/{name}", BUNDLERS[name](files))
    result = read(tmp_path)
    assert (result.news, result.rejects) == (NEWS * 5, [])
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_a_members_path_gives_its_date_and_topic(save):
    result = read(save("topic=dam/2024-09-09.zip", as_zip({"2020/01/03/a.txt": "The dam held."})))
    assert result.days == ["2020-01-03"]
    assert read(save("topic=dam/a.zip", as_zip({"a.csv": as_csv(NEWS)}))).column("topic") == ["dam"] * 3


def test_a_bad_member_is_a_reject_that_names_it(save):
    files = {"a.csv": as_csv([*NEWS, NEWS[0] | {"date": ""}]), "b.json": '[{"text": '}
    result = read(save("a.zip", as_zip(files)))
    assert (result.news, [cause for _, cause in result.causes]) == (NEWS, ["no date", "unreadable file"])
    assert [reject["reason"].rpartition(" in ")[2] for reject in result.rejects] == ["a.csv", "b.json"]


def test_a_compressed_parquet_file(save):
    assert read(save("a.parquet.gz", gzip.compress(as_parquet(NEWS)))).news == NEWS


@pytest.mark.parametrize("length", [700, 1024, 1100])
def test_a_cut_tar_is_noticed(save, length):
    with pytest.raises(HdpsumError, match="cut off"):
        read(save("a.tar", as_tar({"a.csv": as_csv(NEWS), "b.csv": as_csv(NEWS)})[:length]))


def test_a_link_in_a_tar_is_not_followed(save):
    link = tarfile.TarInfo("link.csv")
    link.type, link.linkname = tarfile.SYMTYPE, str(save("outside.csv", as_csv(NEWS)))
    assert read(save("a.tar", link.tobuf() + as_tar({"a.csv": as_csv(NEWS[:1])}))).news == NEWS[:1]


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda raw: as_zip({"a.csv": raw}), lambda raw: as_tar({"a.gz": gzip.compress(raw)})]
)
def test_a_small_file_that_unpacks_past_the_limit_is_refused_unparsed(save, monkeypatch, pack):
    monkeypatch.setattr(compression, "UNPACKED_BYTES", 10**7)
    path = save("a.csv", pack(b"date,text" + b"\n" * 2 * 10**7))
    tracemalloc.start()
    with pytest.raises(HdpsumError, match=r"unpacks to over .* unpack it first"):
        read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15e6


def test_bundles_nest_only_so_deep(save):
    packed = as_zip({"a.csv": as_csv(NEWS)})
    for _ in range(3):
        packed = as_zip({"a.zip": packed})
    with pytest.raises(HdpsumError, match="more than 3 levels deep"):
        read(save("a.zip", packed))


SOUND = [
    as_zip({"a.csv": as_csv(NEWS), "b.zip": as_zip({"b.jsonl": as_lines(NEWS)})}),
    as_tar({"a.csv": as_csv(NEWS)})[:2048],
    as_xlsx(NEWS),
    as_arrow(pa.Table.from_pylist(NEWS)),
    as_docx(uni_lines(NEWS)),
]


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(SOUND), st.randoms(use_true_random=False))
def test_a_damaged_file_is_read_or_named_and_never_a_traceback(save, sound, random):
    damaged = bytearray(sound)
    damaged[random.randrange(len(damaged))] = random.randrange(256)
    with suppress(HdpsumError):
        assert len(read(save("a.bin", bytes(damaged))).articles) <= 2 * len(NEWS)
