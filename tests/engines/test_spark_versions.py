"""The oldest Spark, and Spark Connect. Each needs a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pyspark
import pytest

from tests.outputs import EXAMPLES, ROOT, all_published, run_in_process
from tests.servers import free_port, running

NIGHT = EXAMPLES / "next-day.jsonl"
ENVIRONMENT = {"PYSPARK_PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
BUILD_AND_REFRESH = """
import sys
import hdpsum_core
from hdpsum_core.engines.spark.session import spark_session

master, archive, night, output = sys.argv[1:]
with spark_session(master) as spark:
    first = hdpsum_core.build(archive, output)
    second = hdpsum_core.refresh(spark.read.json(night), output)
    print(spark.version, type(spark).__module__, first.engine, second.engine)
"""


def build_and_refresh(master, output, **variables):
    command = [sys.executable, "-c", BUILD_AND_REFRESH, master, EXAMPLES / "archive.jsonl", NIGHT, output]
    environment = os.environ | ENVIRONMENT | variables
    environment.pop("SPARK_HOME", None)
    done = subprocess.run(command, cwd=output.parent, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout.splitlines()[-1].split()


@pytest.fixture
def expected(built):
    run_in_process(built, NIGHT)
    return all_published(built)


@pytest.fixture
def connect_server(tmp_path):
    port = free_port()
    home = Path(pyspark.__file__).parent
    conf = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
    }
    command = [home / "bin/spark-submit", "--master", "local[2]", "--driver-java-options", "-XX:TieredStopAtLevel=1"]
    command += [f"--conf={name}={value}" for name, value in conf.items()]
    command += ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "spark-internal"]
    with running(command, port, cwd=tmp_path, env=os.environ | ENVIRONMENT | {"SPARK_HOME": str(home)}):
        yield f"sc://127.0.0.1:{port}"


def test_spark_3_5_gives_the_local_engines_rows(tmp_path, expected):
    folder = Path(sys.prefix, "oldest-spark")
    if not folder.exists():
        pytest.skip("scripts/test.sh installs Spark 3.5")
    version, _, *engines = build_and_refresh("local[2]", tmp_path / "old", PYTHONPATH=f"{folder}{os.pathsep}{ROOT}")
    assert version.startswith("3.5.")
    assert engines == ["spark", "spark"]
    assert all_published(tmp_path / "old") == expected


def test_spark_connect_gives_the_local_engines_rows(connect_server, tmp_path, expected):
    _, module, *engines = build_and_refresh(connect_server, tmp_path / "connect")
    assert module == "pyspark.sql.connect.session"
    assert engines == ["spark", "spark"]
    assert all_published(tmp_path / "connect") == expected
