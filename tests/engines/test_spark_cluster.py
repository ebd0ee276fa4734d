"""spark-submit on a standalone master with two workers, all on loopback."""

import os
import re
import shutil
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pyspark
import pytest

from tests.outputs import EXAMPLES, ROOT, all_published, run_in_process, sweeps_saved
from tests.servers import free_port, running, wait_for

SPARK_HOME = Path(pyspark.__file__).parent
LIGHT_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
ENVIRONMENT = {
    "SPARK_HOME": str(SPARK_HOME),
    "PYSPARK_PYTHON": sys.executable,
    "SPARK_DAEMON_JAVA_OPTS": f"-Dspark.master.rest.enabled=false {LIGHT_JVM}",
}
SETTINGS = {"sampler.shard_tokens": 500, "sampler.sweeps": 14}


@pytest.fixture(scope="module")
def local_rows(tmp_path_factory):
    output = tmp_path_factory.mktemp("local") / "out"
    run_in_process(output, EXAMPLES / "archive.jsonl", SETTINGS)
    return all_published(output)


def daemon(name, port, *arguments):
    command = [SPARK_HOME / "bin/spark-class", f"org.apache.spark.deploy.{name}", *arguments]
    command += ["--host", "127.0.0.1", "--port", port, "--webui-port", free_port()]
    return running([str(part) for part in command], port, env=os.environ | ENVIRONMENT)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The master's URL and the workers' processes."""
    port = free_port()
    master = f"spark://127.0.0.1:{port}"
    with ExitStack() as processes:
        processes.enter_context(daemon("master.Master", port))
        resources = ["--cores", 1, "--memory", "1g", "--work-dir"]
        workers = [
            daemon("worker.Worker", free_port(), master, *resources, tmp_path_factory.mktemp("work")) for _ in "12"
        ]
        yield master, [psutil.Process(processes.enter_context(worker).pid) for worker in workers]


@contextmanager
def submitted(master, output, *spark_options):
    conf = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.executor.extraJavaOptions": LIGHT_JVM,
    }
    command = [SPARK_HOME / "bin/spark-submit", "--master", master, "--driver-java-options", LIGHT_JVM, *spark_options]
    command += [f"--conf={name}={value}" for name, value in conf.items()]
    command += [ROOT / "jobs/build.py", EXAMPLES / "archive.jsonl", "--output", output]
    command += [f"--set={name}={value}" for name, value in SETTINGS.items()]
    with output.with_suffix(".log").open("a") as log:
        driver = psutil.Popen(command, cwd=output.parent, env=os.environ | ENVIRONMENT, stdout=log, stderr=log)
    try:
        yield driver
    finally:
        if driver.poll() is None:
            kill([driver, *driver.children(recursive=True)])


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def has_swept(output, driver, at_least):
    assert driver.poll() is None, output.with_suffix(".log").read_text()[-3000:]
    return sweeps_saved(output) >= at_least


def test_rows_equal_the_local_engines_after_the_driver_and_then_an_executor_are_killed(cluster, local_rows, tmp_path):
    (master, workers), output = cluster, tmp_path / "out"
    with submitted("local[2]", output) as driver:
        wait_for(lambda: has_swept(output, driver, 6), "the first round")
    before = sweeps_saved(output)
    with submitted(master, output) as driver:
        wait_for(lambda: has_swept(output, driver, before + 3), "a further round")
        kill(wait_for(lambda: workers[0].children(recursive=True), "an executor"))
        assert driver.wait(300) == 0, output.with_suffix(".log").read_text()[-3000:]
    assert re.search("Lost (an )?executor", output.with_suffix(".log").read_text())
    assert all_published(output) == local_rows


def test_one_core_and_code_from_a_zip_give_the_same_rows(local_rows, tmp_path):
    shutil.copytree(ROOT / "hdpsum_core", tmp_path / "code/hdpsum_core", ignore=shutil.ignore_patterns("__pycache__"))
    archive = shutil.make_archive(tmp_path / "hdpsum", "zip", tmp_path / "code")
    cache = tmp_path / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        with submitted("local[1]", tmp_path / "out", "--py-files", archive) as driver:
            assert driver.wait(600) == 0, (tmp_path / "out.log").read_text()[-3000:]
    assert list(cache.rglob("*.nbi")), "the kernels did not come from the zip"
    assert all_published(tmp_path / "out") == local_rows
