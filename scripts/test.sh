#!/usr/bin/env bash
# Lints, type-checks and tests. Arguments go to pytest.
set -euo pipefail
source "$(dirname "$0")/environment.sh"
require_java
make_environment ".[dev]"
[ -d .venv/oldest-spark ] || uv pip install --quiet --target .venv/oldest-spark 'pyspark==3.5.*'
command -v chromium >/dev/null || install_package Chromium chromium chromium chromium || echo "The browser tests will be skipped." >&2

ruff check .
ruff format --check .
mypy
[ $# -gt 0 ] && exec pytest "$@"

# Two halves side by side. The engines' tests mostly wait for Spark.
engines_log=$(mktemp)
trap 'rm -f "$engines_log"' EXIT
pytest tests/engines >"$engines_log" 2>&1 &
status=0
pytest --ignore tests/engines || status=$?
wait $! || status=$?
cat "$engines_log"
exit $status
