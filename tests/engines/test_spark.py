"""What only Spark does: DataFrames, the active session, and placing each bundle on a partition of its own."""

import random
import re
from datetime import datetime

import pytest
from pyspark.sql import functions

import hdpsum_core
from hdpsum_core.engines.spark.engine import _keys_hashing_to
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.tables import SCHEMAS
from tests.outputs import EXAMPLES, ROOT, all_published, example_articles, published


def test_a_dataframe_gives_the_rows_of_its_file_however_it_is_partitioned(spark, built_once, tmp_path):
    shuffled = random.Random(0).sample(example_articles(), 60)
    hdpsum_core.build(spark.createDataFrame(shuffled).repartition(5), tmp_path / "out")
    assert all_published(tmp_path / "out") == all_published(built_once)


def test_a_dataframe_may_be_dated_by_timestamps_but_must_have_a_text(spark, tmp_path):
    frame = spark.createDataFrame([(datetime(2024, 3, 5, 12), example_articles()[0]["text"])], ["date", "text"])
    hdpsum_core.build(frame, tmp_path / "out", settings={"aspects": False})
    assert str(published(tmp_path / "out", "topics")[0]["first_date"]) == "2024-03-05"
    with pytest.raises(HdpsumError, match="DataFrame: no text column"):
        hdpsum_core.build(frame.select("date"), tmp_path / "other")


def test_an_active_session_is_used(spark, built):
    assert hdpsum_core.refresh(EXAMPLES, built).engine == "spark"


def test_every_bundle_has_a_partition_of_its_own(spark):
    keys = functions.array(*map(functions.lit, _keys_hashing_to(37).tolist()))
    placed = spark.range(1).select(functions.posexplode(keys)).repartition(37, "col")
    assert sorted(map(tuple, placed.select("pos", functions.spark_partition_id()).collect())) == [
        (number, number) for number in range(37)
    ]


def test_the_manuals_spark_queries_run(spark, built_once):
    for table in SCHEMAS:
        spark.read.parquet(f"{built_once}/{table}").createOrReplaceTempView(table)
    sections = re.split(r"^## ", (ROOT / "docs/queries.md").read_text("utf-8"), flags=re.MULTILINE)
    [section] = [section for section in sections if "Spark" in section.partition("\n")[0]]
    queries = re.findall(r"```sql\n(.*?)```", section, re.DOTALL)
    assert len(queries) >= 3
    assert all(spark.sql(query).collect() for query in queries)
