import ast
import subprocess
import sys
from functools import cache

import pytest

from tests.outputs import ROOT

LAYERS = [
    {"errors", "garbage", "s3"},
    {"arrays", "files"},
    {"settings"},
    {"models", "text"},
    {"archive"},
    {"store", "summarize"},
    {"articles", "engines"},
    {"routing", "edits"},
    {"topic"},
    {"run", "present", "evaluate"},
    {"previews"},
    {"api", "cli", "reading"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
HEAVY = {"numpy", "pyarrow", "pydantic", "pyspark"}
PACKAGE = ROOT / "hdpsum_core"


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def imports_by_file():
    paths = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})
    return [(path.relative_to(PACKAGE).with_suffix("").as_posix(), name) for path in paths for name in imports_of(path)]


def imports_by_part():
    return ((file.partition("/")[0], name) for file, name in imports_by_file())


def importers_of(prefix):
    return {file for file, name in imports_by_file() if name.startswith(prefix)}


def test_imports_run_one_way():
    own = {(part, name.split(".")[1]) for part, name in imports_by_part() if name.startswith("hdpsum_core.")}
    across = {(part, other) for part, other in own if other not in (part, "__version__")}
    assert ("topic", "models") in across
    assert {(part, other) for part, other in across if LEVEL[other] >= LEVEL[part]} == set()


def test_only_the_spark_engine_imports_pyspark_and_it_makes_no_rdd_or_private_call():
    assert {file.rpartition("/")[0] for file in importers_of("pyspark")} == {"engines/spark"}
    assert not importers_of("pyspark.sql.pandas")
    for path in (PACKAGE / "engines/spark").glob("*.py"):
        used = {node.attr for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Attribute)}
        assert not used & {"rdd", "sparkContext", "repartitionById", "_jdf", "_jvm", "_sc"}


def test_a_run_knows_no_engine():
    for engine in "local", "spark", "spill":
        assert all(file.startswith("engines/") for file in importers_of(f"hdpsum_core.engines.{engine}"))
    assert importers_of("hdpsum_core.engines.choice") >= {"api", "cli"}
    assert not any(file.startswith("run/") for file in importers_of("hdpsum_core.engines.choice"))


def test_updates_do_not_lean_on_timelines():
    importers = importers_of("hdpsum_core.summarize.timeline")
    assert importers
    assert not any(file.startswith("summarize/update/") for file in importers)


def test_the_models_need_only_numpy_numba_and_a_lock_for_its_cache():
    libraries = {name.split(".")[0] for part, name in imports_by_part() if part == "models"}
    assert libraries - sys.stdlib_module_names <= {"hdpsum_core", "numpy", "numba", "llvmlite", "filelock"}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("__init__", HEAVY),
        ("cli", HEAVY),
        ("api", {"pyspark", "nltk"}),
        ("reading", {"numba", "hdpsum_core.run", "duckdb", "jinja2"}),
    ],
)
def test_entry_points_load_nothing_heavy_that_they_do_not_need(module, unwanted):
    code = f"import sys, hdpsum_core.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not unwanted & set(loaded)
