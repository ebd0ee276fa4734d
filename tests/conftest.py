import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora; tests that need it skip without it."""
    folder = os.environ.get("HDPSUM_DATA")
    if not folder:
        pytest.skip("HDPSUM_DATA is not set")
    return Path(folder)
