"""The kernels in other processes: with bounds checks, from a zip, and with nowhere to keep a cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hdpsum_core

PACKAGE = Path(hdpsum_core.__file__).parent
PROBE = """
import numpy as np
from hdpsum_core.models.kernels import regrouping
values = np.array([3.0])
regrouping.take_log_gamma(values)
print(regrouping.__file__, round(np.exp(values[0])), len(regrouping.take_log_gamma.stats.cache_hits))
"""
WORKERS = """
import multiprocessing
import numpy as np
from hdpsum_core.models.kernels import regrouping
def work():
    together.wait()
    regrouping.take_log_gamma(np.array([3.0]))
    print(len(regrouping.take_log_gamma.stats.cache_hits))
forking = multiprocessing.get_context("fork")
together = forking.Barrier(3)
for _ in range(3):
    forking.Process(target=work).start()
"""


def python(*arguments, cwd, **variables):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("NUMBA_CACHE_DIR", "SPARK_LOCAL_DIRS")
    }
    environment |= {name: str(value) for name, value in variables.items()}
    result = subprocess.run([sys.executable, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_no_kernel_leaves_its_arrays():
    invariants = Path(__file__).with_name("test_invariants.py")
    python("-m", "pytest", "-qx", "-p", "no:cacheprovider", invariants, cwd=PACKAGE.parent, NUMBA_BOUNDSCHECK=1)


@pytest.fixture
def install(tmp_path):
    """A copy that numba cannot write beside, even as root: a file stands where its cache folder would."""
    copy = tmp_path / "site" / "hdpsum_core"
    shutil.copytree(PACKAGE / "models/kernels", copy / "models/kernels", ignore=shutil.ignore_patterns("__pycache__"))
    for name in "__init__.py", "models/__init__.py", "models/kernels/__pycache__":
        (copy / name).touch()
    return copy.parent


@pytest.mark.parametrize("zipped", [False, True], ids=["read-only", "zip"])
def test_kernels_compile_once_and_need_no_cache(install, zipped, tmp_path):
    path = shutil.make_archive(tmp_path / "code", "zip", install) if zipped else install
    (tmp_path / "a-file").touch()
    for cache, hits in ("cache", "0"), ("cache", "1"), ("a-file", "0"):
        home = tmp_path / cache
        file, *results = python("-c", PROBE, cwd=tmp_path, PYTHONPATH=path, XDG_CACHE_HOME=home, HOME=home).split()
        assert file.startswith(str(path))
        assert results == ["2", hits]


@pytest.mark.parametrize("zipped", [False, True], ids=["read-only", "zip"])
def test_of_an_executors_workers_that_start_together_one_compiles_even_without_a_home(install, zipped, tmp_path):
    path = shutil.make_archive(tmp_path / "code", "zip", install) if zipped else install
    home = tmp_path / "a-file"
    home.touch()
    variables = {"PYTHONPATH": path, "XDG_CACHE_HOME": home, "HOME": home, "SPARK_LOCAL_DIRS": tmp_path / "executor"}
    assert sorted(python("-c", WORKERS, cwd=tmp_path, **variables).split()) == ["0", "1", "1"]


def test_an_edit_to_any_kernel_file_is_compiled(install, tmp_path):
    for edit in "", "# edited\n":
        with (install / "hdpsum_core/models/kernels/draws.py").open("a") as file:
            file.write(edit)
        assert python("-c", PROBE, cwd=tmp_path, PYTHONPATH=install, XDG_CACHE_HOME=tmp_path).split()[-1] == "0"
