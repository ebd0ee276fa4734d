"""What an output remembers of its input: the files it has read, and their malformed rows."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.files import InputFile
from hdpsum_core.archive.schema import REJECTS
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.store.shelf import DATA, StoreShelf

INPUTS = pa.schema([("location", pa.string()), ("size", pa.int64()), ("version", pa.string())])
NOTED = "seen-"


def seen_files(shelf: StoreShelf, base: Manifest) -> dict[str, InputFile]:
    """The files in the snapshot, and those that later runs read without finding anything new."""
    seen = _by_location(shelf.get_rows(base.inputs)) if base.inputs else {}
    notes = shelf.folder.list(f"{DATA}/{shelf.snapshot}")
    for note in sorted((name for name in notes if name.startswith(shelf.path(NOTED))), key=notes.__getitem__):
        seen |= _by_location(shelf.get_rows(f"{shelf.snapshot}/{note.removeprefix(shelf.path(NOTED))}"))
    return seen


def save_files(shelf: StoreShelf, files: Iterable[InputFile]) -> str:
    return shelf.put_rows(pa.Table.from_pylist([file._asdict() for file in sorted(files)], INPUTS))


def note_files(shelf: StoreShelf, files: Iterable[InputFile]) -> None:
    """Remember files without making a snapshot. The next commit takes the note in."""
    shelf.folder.write(shelf.path(NOTED + save_files(shelf, files).partition("/")[2]), b"")


def merge_rejects(shelf: StoreShelf, saved: str | None, reread: Iterable[str], new: list[str]) -> str | None:
    """A file that was read again has only its current rejects."""
    before = shelf.get_rows(saved) if saved else REJECTS.empty_table()
    lasting = before.filter(pc.invert(pc.is_in(before["file"], pa.array(list(reread), pa.string()))))
    rows = pa.concat_tables([lasting, *map(shelf.get_rows, new)])
    rows = rows.sort_by([(name, "ascending") for name in REJECTS.names])
    if rows.equals(before):
        return saved
    return shelf.put_rows(rows) if len(rows) else None


def _by_location(rows: pa.Table) -> dict[str, InputFile]:
    return {row["location"]: InputFile(**row) for row in rows.to_pylist()}
