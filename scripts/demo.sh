#!/usr/bin/env bash
# Summarizes the example archive into out/demo, and prints one story's timeline and latest update.
set -euo pipefail
source "$(dirname "$0")/environment.sh"
make_environment .

hdpsum build examples/archive.jsonl --output out/demo --overwrite
echo
hdpsum show out/demo --topic kestrel-bay-flood
