import os
import shutil
from pathlib import Path

import pytest

from hdpsum_core.garbage import collect_seldom

# No test may look for real credentials or a metadata service, and executors inherit this environment.
os.environ.update(
    AWS_ACCESS_KEY_ID="dummy-key-id",
    AWS_SECRET_ACCESS_KEY="dummy-secret-key",
    AWS_REGION="us-east-1",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    LOKY_MAX_CPU_COUNT="1",  # starting workers takes longer than a small run; the engines' tests ask for them
    OPENBLAS_NUM_THREADS="1",  # its idle threads spin, and the other half of the suite needs the core
    SPARK_LOCAL_IP="127.0.0.1",
    SPARK_LOCAL_HOSTNAME="127.0.0.1",
)
for name in ("AWS_CA_BUNDLE", "AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"):
    os.environ.pop(name, None)


def pytest_configure():
    from tests.servers import free_port

    collect_seldom()
    os.environ["AWS_ENDPOINT_URL"] = f"http://127.0.0.1:{free_port()}"


def pytest_collection_modifyitems(items):
    """The engines' tests come last: once they have started Spark, the API and the command would use it."""
    items.sort(key=lambda item: item.path.parent.name == "engines")


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora; tests that need it skip without it."""
    folder = os.environ.get("HDPSUM_DATA")
    if not folder:
        pytest.skip("HDPSUM_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def s3_server():
    from tests.servers import moto_server

    with moto_server(os.environ["AWS_ENDPOINT_URL"]):
        yield


@pytest.fixture
def bucket(s3_server):
    """The location of a new, empty bucket."""
    from tests.servers import new_bucket

    return new_bucket()


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """An output of the example archive, not to be changed."""
    from tests.outputs import EXAMPLES, run_in_process

    output = tmp_path_factory.mktemp("built") / "out"
    run_in_process(output, EXAMPLES / "archive.jsonl")
    return output


@pytest.fixture
def built(built_once, tmp_path):
    """An output of the example archive, for a test to change."""
    return shutil.copytree(built_once, tmp_path / "out")


@pytest.fixture
def command(capsys):
    """Runs `hdpsum`; gives the exit status and the lines printed."""
    from hdpsum_core.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return stopped.value.code, (printed.err + printed.out).splitlines()

    return run
