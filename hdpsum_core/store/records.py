"""Typed records as the named tables of a blob.

A record is a NamedTuple. A field is an Arrow table, a one-dimensional numpy array, an integer or another record.
It is saved under its own name unless it is annotated with `StoredAs`. None is not saved, and a field that a blob
lacks opens as its default.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

AnyRecord = TypeVar("AnyRecord", bound=tuple)


class StoredAs(NamedTuple):
    """A field's name in the stored format, which stays when the code finds a better one."""

    table: str
    column: str = "values"  # of an array or an integer


class _Field(NamedTuple):
    name: str
    kind: Any
    stored: StoredAs


def to_tables(record: tuple) -> dict[str, pa.Table]:
    """A record's fields as named tables. Those of an inner record are named `outer/inner`."""
    tables = {}
    for field in _fields(type(record)):
        value = getattr(record, field.name)
        if value is None:
            continue
        if field.kind is pa.Table:
            tables[field.stored.table] = value
        elif field.kind in (np.ndarray, int):
            tables[field.stored.table] = pa.Table.from_arrays([np.atleast_1d(value)], [field.stored.column])
        else:
            tables |= {f"{field.stored.table}/{name}": table for name, table in to_tables(value).items()}
    return tables


def from_tables(kind: type[AnyRecord], tables: Mapping[str, pa.Table], prefix: str = "") -> AnyRecord:
    """The record that `to_tables` took apart."""
    return kind(*_values(kind, tables, prefix))


def to_array(column: pa.ChunkedArray) -> np.ndarray:
    """A writable copy, since numba compiles a kernel again for read-only arrays."""
    return column.to_numpy().copy()


def _values(kind: Any, tables: Mapping[str, pa.Table], prefix: str) -> Iterator[Any]:
    for field in _fields(kind):
        name = prefix + field.stored.table
        if name not in tables and not any(stored.startswith(f"{name}/") for stored in tables):
            yield kind._field_defaults[field.name]
        elif field.kind is pa.Table:
            yield tables[name]
        elif field.kind is np.ndarray:
            yield to_array(tables[name][field.stored.column])
        elif field.kind is int:
            yield tables[name][field.stored.column][0].as_py()
        else:
            yield from_tables(field.kind, tables, f"{name}/")


@cache
def _fields(kind: type) -> list[_Field]:
    fields = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        stored = StoredAs(name)
        if get_origin(hint) is Annotated:
            hint, stored = get_args(hint)
        is_optional = NoneType in get_args(hint)
        fields.append(_Field(name, get_args(hint)[0] if is_optional else hint, stored))
    return fields
