"""Which engine a run uses."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext

from hdpsum_core.engines.base import Engine


def choose_engine(master: str | None = None, frame: object = None) -> Engine:
    """Spark under spark-submit, with a master, for a DataFrame or in an active session. Otherwise the local engine."""
    if master or frame is not None or is_submitted() or _has_active_session():
        from hdpsum_core.engines.spark.engine import SparkEngine

        return SparkEngine(master, frame)
    from hdpsum_core.engines.local import LocalEngine

    return LocalEngine()


def submitted_session(master: str | None) -> AbstractContextManager[object]:
    """Under spark-submit the session starts first: YARN fails a driver that makes none, or makes it late."""
    if not is_submitted():
        return nullcontext()
    from hdpsum_core.engines.spark.session import spark_session

    return spark_session(master)


def is_submitted() -> bool:
    """Whether spark-submit started this process."""
    return "PYSPARK_GATEWAY_PORT" in os.environ


def _has_active_session() -> bool:
    if "pyspark.sql" not in sys.modules:  # then there is none, and importing it would cost a second
        return False
    from hdpsum_core.engines.spark.session import active_session

    return active_session() is not None
