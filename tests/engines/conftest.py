import pytest

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.store.folder import open_folder


@pytest.fixture(scope="session")
def spark():
    from hdpsum_core.engines.spark.session import spark_session

    with spark_session("local[2]") as session:
        yield session


@pytest.fixture(params=["local", "spark"])
def new_engine(request):
    """Makes engines of each kind in turn."""
    if request.param == "local":
        return lambda: LocalEngine(cores=2)
    from hdpsum_core.engines.spark.engine import SparkEngine

    request.getfixturevalue("spark")
    return SparkEngine


@pytest.fixture
def engine(new_engine, tmp_path):
    """A running engine of each kind."""
    engine = new_engine()
    with engine.running(open_folder(tmp_path / "out")):
        yield engine
