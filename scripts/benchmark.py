#!/usr/bin/env python
"""Measures hdpsum on real corpora, and ends with one line of flat JSON (docs/speed.md, docs/quality.md)."""

import argparse
import json
import os
import sys
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["compare", "sampler", "scale", "refresh", "reading", "key_events"])
    parser.add_argument("data", type=Path, nargs="?", default=os.environ.get("HDPSUM_DATA"), help="or set HDPSUM_DATA")
    parser.add_argument("--only", action="append", metavar="PART", help="one part of any benchmark but sampler")
    parser.add_argument("--engine", choices=["local", "spark"], default="local", help="for scale and refresh")
    parser.add_argument("--other", type=Path, metavar="HDPSUM", help="for compare: another install's hdpsum command")
    arguments = parser.parse_args()
    if not arguments.data or not arguments.data.is_dir():
        parser.error("DATA must be the folder that holds reuters/ and timeline17/")
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1", AWS_EC2_METADATA_DISABLED="true")
    sys.path.insert(0, str(ROOT))
    module, data = import_module(f"scripts.benchmarks.{arguments.benchmark}"), arguments.data.resolve()
    known = list(getattr(module, "PARTS", ()))
    parts = arguments.only or known
    if not set(parts) <= set(known):
        parser.error(f"the parts are {', '.join(known) or 'all run together'}")
    if arguments.benchmark == "sampler":
        figures = module.run(data)
    elif arguments.benchmark == "compare":
        figures = module.run(data, parts, arguments.other and arguments.other.absolute())
    else:
        figures = {}
        for part in parts:
            figures |= module.PARTS[part](data, arguments.engine)
            print(part, figures, file=sys.stderr, flush=True)
    print(json.dumps({name: round(value, 4) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
