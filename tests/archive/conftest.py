import pytest


@pytest.fixture
def save(tmp_path):
    """Writes text (as UTF-8) or bytes under the test's folder, and gives the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
