from datetime import UTC, date, datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hdpsum_core.archive import first_pass
from hdpsum_core.archive import read as read_module
from hdpsum_core.archive.formats.parquet import parquet_records
from hdpsum_core.archive.read import read_split, rows_from_table, table_evidence
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Settings
from tests.archive.reading import NEWS, read

LATE_EVENING = datetime(2020, 1, 4, 2, tzinfo=UTC)


def test_a_big_parquet_file_is_split_by_row_groups(tmp_path, monkeypatch):
    pq.write_table(pa.Table.from_pylist(NEWS * 10), tmp_path / "a.parquet", row_group_size=4)
    monkeypatch.setattr(first_pass, "SPLIT_BYTES", 600)
    result = read(tmp_path)
    assert len(result.plan.splits) > 2
    assert (result.news, result.column("row")) == (NEWS * 10, list(range(1, 31)))


def test_rows_come_in_bounded_batches(tmp_path, monkeypatch):
    pq.write_table(pa.Table.from_pylist(NEWS * 3), tmp_path / "a.parquet")
    monkeypatch.setattr(read_module, "BATCH_ROWS", 4)
    assert [len(rows.articles) for rows in read_split(read(tmp_path).plan.splits[0], Settings())] == [4, 4, 1]


@pytest.mark.parametrize(
    "dates",
    [
        pa.array([date(2020, 1, 3)]),
        pa.array([date(2020, 1, 3)], pa.date64()),
        pa.array([datetime(2020, 1, 3, 23, 59)], pa.timestamp("ns")),
        pa.array([LATE_EVENING], pa.timestamp("ms", "America/New_York")),
        pa.array([1578052800000]),
        pa.array([1578052800.5]),
        pa.array([20200103]),
        pa.array([b"2020-01-03"]),
        pa.array(["2020-01-03"]).dictionary_encode(),
    ],
    ids=lambda dates: str(dates.type),
)
def test_any_type_of_date_column(tmp_path, dates):
    pq.write_table(pa.table({"date": dates, "text": ["Words."]}), tmp_path / "a.parquet")
    assert read(tmp_path).days == ["2020-01-03"]


def test_structs_lists_and_a_pandas_index(tmp_path):
    rows = [{"date": "2020-01-03", "headline": {"main": "Title"}, "source": {"id": "x"}, "body": ["One.", "Two."]}]
    pd.DataFrame(rows, index=[7]).to_parquet(tmp_path / "a.parquet")
    result = read(tmp_path)
    assert result.news == [{"date": "2020-01-03", "title": "Title", "text": "One.\n\nTwo."}]
    assert result.column("article_id")[0] not in ("7", "x")


@pytest.mark.parametrize("keep", [0, 4, 300, -1])
def test_a_cut_parquet_file_is_refused(tmp_path, save, keep):
    pq.write_table(pa.Table.from_pylist(NEWS), tmp_path / "whole")
    with pytest.raises(HdpsumError, match=r"a\.parquet is cut off"):
        read(save("a.parquet", (tmp_path / "whole").read_bytes()[:keep]))


@pytest.mark.parametrize("partitions", [["topic", "date"], ["topic", "year", "month", "day"]])
def test_partition_folders_supply_their_columns(tmp_path, partitions):
    rows = [{"topic": "a/b: c=d", "date": "2020-01-03", "year": 2020, "month": 1, "day": 3, "text": "Words."}] * 2
    table = pa.Table.from_pylist([*rows, rows[0] | {"topic": None}]).select([*partitions, "text"])
    pq.write_to_dataset(table, tmp_path, partitions)
    result = read(tmp_path)
    assert result.plan.has_topic_column
    assert (result.column("topic"), result.days) == ([None, "a/b: c=d", "a/b: c=d"], ["2020-01-03"] * 3)


def test_a_table_in_memory_reads_like_a_file(tmp_path):
    table = pa.Table.from_pylist([*NEWS, {"text": "Undated."}])
    pq.write_table(table, tmp_path / "a.parquet")
    rows, from_file = rows_from_table(table, Settings(), str(tmp_path / "a.parquet")), read(tmp_path)
    assert (rows.articles.to_pylist(), rows.rejects.to_pylist(), rows.counts) == from_file[:3]
    assert len(rows_from_table(pa.table({}), Settings(), "nothing").articles) == 0
    with pytest.raises(HdpsumError, match="articles: no date column among: text"):
        rows_from_table(table.select(["text"]), Settings(), "articles")


def test_batches_settle_their_order_together():
    unclear, clear = (pa.table({"date": [day], "text": ["Words."]}) for day in ("03/04/2020", "25/04/2020"))
    with pytest.raises(HdpsumError, match="date_order"):
        rows_from_table(unclear, Settings(), "frame")
    order = (table_evidence(unclear, Settings()) | table_evidence(clear, Settings())).settle("frame", None)
    assert rows_from_table(unclear, Settings(date_order=order), "frame").articles["published"][0].as_py().month == 4


def test_one_long_value_in_every_row_is_decoded_a_few_rows_at_a_time(tmp_path):
    texts = pa.DictionaryArray.from_arrays([0] * 1000, ["word " * 180_000])
    pq.write_table(pa.table({"date": ["2020-01-03"] * 1000, "text": texts}), tmp_path / "a.pq", store_schema=False)
    before = pa.total_allocated_bytes()
    found = parquet_records(pq.ParquetFile(tmp_path / "a.pq"), ["text"], range(1), 1)
    assert next(found).row == 1
    assert pa.total_allocated_bytes() - before < 200e6  # of 900e6


def test_the_time_zone_applies_to_the_timestamps_that_spark_writes(tmp_path):
    table = pa.table({"date": [LATE_EVENING], "text": ["Words."]})
    pq.write_table(table, tmp_path / "a.parquet", flavor="spark", store_schema=False)
    assert (read(tmp_path).days, read(tmp_path, timezone="America/New_York").days) == (["2020-01-04"], ["2020-01-03"])
