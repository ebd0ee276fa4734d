#!/usr/bin/env bash
# Lints, type-checks and tests. Arguments go to pytest.
set -euo pipefail
source "$(dirname "$0")/environment.sh"
require_java
activate_environment
# Each Spark is built from its source package, on one core.
uv pip install --quiet --target .venv/oldest-spark 'pyspark==3.5.*' &
uv pip install --quiet --editable ".[dev]"
wait $!
command -v chromium >/dev/null || install_package Chromium chromium chromium chromium || echo "The browser tests will be skipped." >&2

ruff check .
ruff format --check .
if [ $# -gt 0 ]; then
  mypy
  exec pytest "$@"
fi

# Two halves side by side. The engines' tests mostly wait for Spark.
engines_log=$(mktemp)
trap 'rm -f "$engines_log"' EXIT
pytest tests/engines >"$engines_log" 2>&1 &
status=0
mypy || status=$?
pytest --ignore tests/engines || status=$?
wait $! || status=$?
cat "$engines_log"
exit $status
