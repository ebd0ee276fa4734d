#!/usr/bin/env bash
# Packs hdpsum for a cluster, into FOLDER (by default dist):
#   hdpsum-*.whl         for pip, on each host
#   hdpsum.zip           the code alone, for --py-files, where the executors have the libraries
#   environment.tar.gz   the code and its libraries, for --archives; left out with --code-only
# Run it on the executors' platform and Python version.
set -euo pipefail
code_only=false
[ "${1:-}" = --code-only ] && code_only=true && shift
mkdir -p "${1:-dist}"
destination=$(cd "${1:-dist}" && pwd)
source "$(dirname "$0")/environment.sh"
activate_environment
uv pip install --quiet --editable .

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
# The wheel is built from the source archive, so nothing that an earlier build left in build/ gets in.
uv build --quiet --out-dir "$staging/built"
wheel=$destination/$(basename "$staging"/built/*.whl)
mv "$staging"/built/*.whl "$wheel"
rm -r "$staging/built"
echo "$wheel"

uv pip install --quiet --no-deps --target "$staging" "$wheel"
(cd "$staging" && python -m zipfile -c "$destination/hdpsum.zip" hdpsum_core)
echo "$destination/hdpsum.zip"
$code_only && exit

# The versions that the driver has. Executors bring their own pyspark.
uv pip freeze --quiet --exclude-editable >"$staging/versions.txt"
uv pip compile --quiet pyproject.toml --constraint "$staging/versions.txt" --no-emit-package pyspark --no-emit-package py4j |
  uv pip install --quiet --no-deps --target "$staging" --requirement -
tar -czf "$destination/environment.tar.gz" -C "$staging" .
echo "$destination/environment.tar.gz"
