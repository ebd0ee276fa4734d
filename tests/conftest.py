import os
from pathlib import Path

import pytest

# No test may look for real credentials or a metadata service, and executors inherit this environment.
os.environ.update(
    AWS_ACCESS_KEY_ID="dummy-key-id",
    AWS_SECRET_ACCESS_KEY="dummy-secret-key",
    AWS_REGION="us-east-1",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    SPARK_LOCAL_IP="127.0.0.1",
    SPARK_LOCAL_HOSTNAME="127.0.0.1",
)
for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"):
    os.environ.pop(name, None)


def pytest_configure():
    from tests.servers import free_port

    os.environ["AWS_ENDPOINT_URL"] = f"http://127.0.0.1:{free_port()}"


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora; tests that need it skip without it."""
    folder = os.environ.get("HDPSUM_DATA")
    if not folder:
        pytest.skip("HDPSUM_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def spark():
    from hdpsum_core.spark.session import spark_session

    with spark_session("local[2]") as session:
        yield session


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
def make_output(tmp_path_factory):
    """Commits articles (dicts with a topic) without Spark. Given the `location` of an output, adds to it."""
    from tests.outputs import commit_articles

    def make(articles, location=None, **settings):
        location = str(location or tmp_path_factory.mktemp("output"))
        commit_articles(location, articles, settings)
        return location

    return make
