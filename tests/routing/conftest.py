from tests.archive.conftest import save  # noqa: F401 - a fixture
