"""Starting Spark, or joining the session that spark-submit or the caller has made."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources

from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

from hdpsum_core.engines.choice import is_submitted
from hdpsum_core.errors import HdpsumError

LOCAL = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    # The JVM only moves Arrow batches, so a quick start and a small heap beat peak speed.
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}
EVERYWHERE = {
    # A row is a whole article, so Spark's usual 10,000 rows would make batches of hundreds of megabytes.
    "spark.sql.inMemoryColumnarStorage.batchSize": "500",
    "spark.sql.inMemoryColumnarStorage.compressed": "false",
    "spark.sql.execution.arrow.maxBytesPerBatch": str(16 << 20),
    "spark.sql.execution.arrow.maxRecordsPerBatch": "2000",  # Spark 3.5 has no limit in bytes
    # The plans are tiny and hdpsum sizes its own tasks, so these two would only lengthen the wait between steps.
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.scheduler.mode": "FAIR",
    "spark.ui.showConsoleProgress": "false",
}


def active_session() -> SparkSession | None:
    """The session that the caller has started, if any."""
    try:
        return SparkSession.active()
    except PySparkRuntimeError:
        return None


@contextmanager
def spark_session(master: str | None = None) -> Iterator[SparkSession]:
    """The active session, or else a new one. Only a session that is started here is stopped here."""
    if spark := active_session():
        yield spark
        return
    spark = _start(master)
    try:
        yield spark
    finally:
        spark.stop()


def _start(master: str | None) -> SparkSession:
    if master and master.startswith("sc://"):
        return _connect(master)
    options = EVERYWHERE | {"spark.log.level": os.environ.get("HDPSUM_SPARK_LOG_LEVEL", "ERROR")}
    if master or not is_submitted():
        options["spark.master"] = master or "local[*]"
    if not is_submitted():
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        if options["spark.master"].startswith("local"):
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            options |= LOCAL
    with resources.as_file(resources.files(__package__) / "scheduler.xml") as scheduler:
        options["spark.scheduler.allocation.file"] = f"file://{scheduler}"
        try:
            return SparkSession.builder.appName("hdpsum").config(map=dict(options)).getOrCreate()
        except PySparkRuntimeError as problem:
            raise HdpsumError("Spark did not start: it needs Java 17 or later, on PATH or in JAVA_HOME") from problem


def _connect(address: str) -> SparkSession:
    try:
        return SparkSession.builder.remote(address).getOrCreate()
    except ImportError as problem:
        raise HdpsumError("Spark Connect needs more libraries: pip install 'pyspark[connect]'") from problem
