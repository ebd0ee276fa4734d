import ast
import subprocess
import sys

import pytest

from tests.outputs import ROOT

LAYERS = [
    {"errors"},
    {"locations", "settings"},
    {"models", "text"},
    {"archive"},
    {"store", "summarize"},
    {"topic"},
    {"spark", "present", "evaluate"},
    {"api", "cli"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
PACKAGE = ROOT / "hdpsum_core"


def imports_by_part():
    for path in sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((part, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_run_one_way():
    own = {(part, name.split(".")[1]) for part, name in imports_by_part() if name.startswith("hdpsum_core.")}
    across = {(part, other) for part, other in own if other not in (part, "__version__")}
    assert ("topic", "models") in across
    assert {(part, other) for part, other in across if LEVEL[other] >= LEVEL[part]} == set()


def test_only_the_spark_package_imports_pyspark():
    assert {part for part, name in imports_by_part() if name.startswith("pyspark")} == {"spark"}


def test_the_models_need_only_numpy_numba_and_a_lock_for_its_cache():
    libraries = {name.split(".")[0] for part, name in imports_by_part() if part == "models"}
    assert libraries - sys.stdlib_module_names <= {"hdpsum_core", "numpy", "numba", "llvmlite", "filelock"}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [("cli", {"numpy", "pyarrow", "pydantic", "pyspark"}), ("api", {"pyspark"})],
)
def test_entry_points_load_nothing_heavy_that_they_do_not_need(module, unwanted):
    code = f"import sys, hdpsum_core.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not unwanted & set(loaded)
