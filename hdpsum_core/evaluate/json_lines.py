"""JSON Lines, as benchmarks and predictions are kept."""

import json
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, TextIO, TypeVar

import pyarrow as pa
from pydantic import BaseModel, ValidationError

from hdpsum_core.errors import HdpsumError

Row = TypeVar("Row", bound=BaseModel)


def read_rows(path: Path, model: type[Row]) -> list[Row]:
    """Every line of a plain or compressed file, checked against a model. Blank lines are skipped."""
    try:
        with pa.input_stream(path) as stream:
            lines = stream.read().removeprefix(BOM_UTF8).splitlines()
        return [model.model_validate_json(line) for line in lines if line.strip()]
    except OSError as problem:
        raise HdpsumError(f"cannot read {path}: {problem}") from None
    except ValidationError as invalid:
        first = invalid.errors()[0]
        parts = [f"a row of {path}", *map(str, first["loc"]), first["msg"]]
        raise HdpsumError(": ".join(parts)) from None


def write_row(file: TextIO, row: dict[str, Any]) -> None:
    """Add one line."""
    file.write(json.dumps(row, ensure_ascii=False) + "\n")
