"""SQL over one snapshot's tables, through DuckDB."""

import duckdb
import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS


def run_query(output: Output, sql: str) -> pa.Table:
    # Left alone, DuckDB downloads extensions on demand, spills into the current folder and finds Python's variables.
    config = {"autoinstall_known_extensions": "false", "temp_directory": "", "python_enable_replacements": "false"}
    with duckdb.connect(config=dict(config)) as connection:
        connection.execute("SET TimeZone = 'UTC'")
        for table in SCHEMAS:
            connection.register(table, output.dataset(table))
        try:
            result = connection.sql(sql)
            return pa.table({}) if result is None else result.to_arrow_table()
        except duckdb.Error as problem:
            cause = " ".join(str(problem).partition("\nLINE ")[0].split())
            tables = f" The tables are {', '.join(SCHEMAS)}." if "Table with name" in cause else ""
            raise HdpsumError(cause + tables) from None
