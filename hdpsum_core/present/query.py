"""SQL over one snapshot's tables, through DuckDB."""

import duckdb
import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS


def run_query(output: Output, sql: str) -> pa.Table:
    """The result of SQL in which each table goes by its name. Raises HdpsumError if DuckDB refuses it."""
    # Left alone, DuckDB downloads extensions on demand, spills into the current folder and finds Python's variables.
    with duckdb.connect(
        config={
            "autoinstall_known_extensions": "false",
            "temp_directory": "",
            "python_enable_replacements": "false",
        }
    ) as connection:
        connection.execute("SET TimeZone = 'UTC'")
        for table in SCHEMAS:
            connection.register(table, output.dataset(table))
        try:
            result = connection.sql(sql)
            return pa.table({}) if result is None else _with_distinct_names(result.to_arrow_table())
        except duckdb.Error as problem:
            cause = " ".join(str(problem).partition("\nLINE ")[0].split())
            tables = f" The tables are {', '.join(SCHEMAS)}." if "Table with name" in cause else ""
            raise HdpsumError(cause + tables) from None


def _with_distinct_names(rows: pa.Table) -> pa.Table:
    """A join repeats names, and a JSON object would keep only one column of each."""
    names: list[str] = []
    for name in rows.column_names:
        distinct = name
        number = 0
        while distinct in names:
            number += 1
            distinct = f"{name}_{number}"
        names.append(distinct)
    return rows.rename_columns(names)
