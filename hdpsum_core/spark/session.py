"""Starting Spark, or joining the session that spark-submit or the caller has made."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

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
    # As DataFrame tasks have it: a task with other variables would get a second set of Python workers.
    "spark.executorEnv.SPARK_SIMPLIFIED_TRACEBACK": "1",
    "spark.scheduler.mode": "FAIR",
    "spark.ui.showConsoleProgress": "false",
}
# Where S3 is, and never the keys to it: Spark shows its settings in its UI and its event log.
FORWARDED = ("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_REGION", "AWS_DEFAULT_REGION", "AWS_EC2_METADATA_DISABLED")


@contextmanager
def spark_session(master: str | None = None) -> Iterator[SparkSession]:
    """Only a session that is started here is stopped here."""
    try:
        spark, is_ours = SparkSession.active(), False
    except PySparkRuntimeError:
        spark, is_ours = _start(master), True
    try:
        yield spark
    finally:
        if is_ours:
            spark.stop()


def _start(master: str | None) -> SparkSession:
    options = EVERYWHERE | {f"spark.executorEnv.{name}": os.environ[name] for name in FORWARDED if name in os.environ}
    is_submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    if master or not is_submitted:
        options["spark.master"] = master or "local[*]"
    if not is_submitted:
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        if options["spark.master"].startswith("local"):
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            options |= LOCAL
    try:
        spark = SparkSession.builder.appName("hdpsum").config(map=dict(options)).getOrCreate()
    except PySparkRuntimeError as problem:
        raise HdpsumError("Spark did not start: it needs Java 17 or later, on PATH or in JAVA_HOME") from problem
    if not spark.sparkContext.getConf().contains("spark.log.level"):
        spark.sparkContext.setLogLevel("ERROR")
    return spark
