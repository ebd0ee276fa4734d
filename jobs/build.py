"""spark-submit jobs/build.py, with the arguments of `hdpsum build`."""

import sys

from hdpsum_core.cli import main

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
