"""What an output remembers of its input: the files it has read, and their malformed rows."""

from collections.abc import Iterable
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.listing import InputFile
from hdpsum_core.archive.schema import REJECTS
from hdpsum_core.store.blobs import DATA, FolderBlobs
from hdpsum_core.store.manifest import Manifest

INPUTS = pa.schema([("location", pa.string()), ("size", pa.int64()), ("version", pa.string())])
NOTED = "noted"  # the owner of the lists that no snapshot holds yet


def seen_files(blobs: FolderBlobs, base: Manifest) -> dict[str, InputFile]:
    """The files in the snapshot, and those that later runs read without finding anything new."""
    seen = _by_location(blobs.get_rows(base.inputs)) if base.inputs else {}
    if base.snapshot + 1 != blobs.snapshot:  # a rollback, which forgets the later files
        return seen
    prefix = blobs.note_path(NOTED)
    notes = {
        name: file.time
        for name, file in blobs.folder.list(f"{DATA}/{blobs.snapshot}").items()
        if name.startswith(prefix)
    }
    for note in sorted(notes, key=notes.__getitem__):
        seen |= _by_location(blobs.get_rows(note.removeprefix(f"{DATA}/")))
    return seen


def save_files(blobs: FolderBlobs, files: Iterable[InputFile]) -> str:
    """Save a list of input files, and return its blob."""
    return blobs.put_rows(pa.Table.from_pylist([file._asdict() for file in sorted(files)], INPUTS))


def note_files(blobs: FolderBlobs, files: Iterable[InputFile]) -> None:
    """Remember files without making a snapshot. The next commit takes the note in."""
    save_files(replace(blobs, owner=NOTED), files)


def merge_rejects(blobs: FolderBlobs, saved: str | None, reread: Iterable[str], new: list[str]) -> str | None:
    """The blob of all rejects, given the `new` blobs. A file that was read again has only its current rejects."""
    before = blobs.get_rows(saved) if saved else REJECTS.empty_table()
    lasting = before.filter(pc.invert(pc.is_in(before["file"], pa.array(list(reread), pa.string()))))
    rows = pa.concat_tables([lasting, *map(blobs.get_rows, new)])
    rows = rows.sort_by([(name, "ascending") for name in REJECTS.names])
    if rows.equals(before):
        return saved
    return blobs.put_rows(rows) if len(rows) else None


def _by_location(rows: pa.Table) -> dict[str, InputFile]:
    return {row["location"]: InputFile(**row) for row in rows.to_pylist()}
