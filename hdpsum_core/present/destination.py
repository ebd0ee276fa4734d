"""Writing a report or an export, on disk or S3, without harm to any other file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from mimetypes import guess_type

from pyarrow import fs

from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical, is_s3, resolve
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS


def destination(path: str, output: Output) -> str:
    """A stray file in a table's folder would break every reader of that table."""
    location = canonical(path)
    for name in ("_store", *SCHEMAS):
        if f"{location}/".startswith(f"{output.location}/{name}/"):
            raise HdpsumError(f"--to points into the output's own {name} folder; choose another place")
    return location


def kind_of(location: str) -> fs.FileType:
    with _reporting("read", location):
        filesystem, path = resolve(location)
        return filesystem.get_file_info(path).type


def names_in(location: str) -> set[str]:
    """What lies directly in a folder."""
    with _reporting("list", location):
        filesystem, path = resolve(location)
        return {info.base_name for info in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True))}


def read(location: str, size: int | None = None) -> str:
    with _reporting("read", location):
        filesystem, path = resolve(location)
        with filesystem.open_input_file(path) as file:
            return file.read(size).decode(errors="replace")


def write(location: str, pieces: Iterable[str]) -> None:
    with _reporting("write", location):
        filesystem, path = resolve(location)
        if not is_s3(location):
            filesystem.create_dir(path.rpartition("/")[0] or "/")
        # S3 serves a page under the type that it was stored with.
        metadata = {"Content-Type": f"{guess_type(path)[0] or 'text/plain'}; charset=utf-8"}
        with filesystem.open_output_stream(path, compression=None, buffer_size=1 << 16, metadata=metadata) as file:
            for piece in pieces:
                file.write(piece.encode())


def delete(location: str) -> None:
    with _reporting("delete", location):
        filesystem, path = resolve(location)
        filesystem.delete_file(path)


@contextmanager
def _reporting(verb: str, location: str) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        raise HdpsumError(f"cannot {verb} {location}: {' '.join(str(problem).split())}") from None
