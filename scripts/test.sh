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
pytest "$@"
