#!/usr/bin/env bash
# Summarizes the example archive into out/demo, and prints one story's timeline and latest update.
# Then it finds the stories of the same articles without their topic column.
set -euo pipefail
source "$(dirname "$0")/environment.sh"
activate_environment
uv pip install --quiet --editable .

hdpsum build examples/archive.jsonl --output out/demo --overwrite
echo
hdpsum show out/demo --topic kestrel-bay-flood

echo
sed -E 's/"topic": "[^"]*", //' examples/archive.jsonl >out/unsorted.jsonl
hdpsum build out/unsorted.jsonl --discover --output out/discovered --overwrite
echo
hdpsum query out/discovered "SELECT topic, title, articles, first_date FROM topics ORDER BY first_date"
