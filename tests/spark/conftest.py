import shutil

import pytest

import hdpsum_core
from hdpsum_core.cli import main
from tests.outputs import EXAMPLES


@pytest.fixture(scope="session")
def built_once(spark, tmp_path_factory):
    output = tmp_path_factory.mktemp("built") / "out"
    hdpsum_core.build(EXAMPLES / "archive.jsonl", output)
    return output


@pytest.fixture
def built(built_once, tmp_path):
    """An output of the example archive, for a test to change."""
    return shutil.copytree(built_once, tmp_path / "out")


@pytest.fixture
def command(spark, capsys):
    """Runs `hdpsum` on the tests' Spark session; gives the exit status and the lines printed."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return stopped.value.code, (printed.err + printed.out).splitlines()

    return run
