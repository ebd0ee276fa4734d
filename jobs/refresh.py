"""spark-submit jobs/refresh.py, with the arguments of `hdpsum refresh`."""

import sys

from hdpsum_core.cli import main

if __name__ == "__main__":
    main(["refresh", *sys.argv[1:]])
