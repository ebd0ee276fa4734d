"""The optional packages that scoring needs: nltk for its stemmer, and rouge-metric for ROUGE's word lists."""

from importlib.util import find_spec
from pathlib import Path

from hdpsum_core.errors import HdpsumError


def require_extra() -> None:
    """Say how to install the `evaluate` extra, if a part of it is missing."""
    for package in "nltk", "rouge_metric":
        package_folder(package)


def package_folder(package: str) -> Path:
    """Where one of the extra's packages is installed. It is not imported."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise HdpsumError("scoring needs the evaluate extra: in hdpsum's checkout, pip install '.[evaluate]'")
    return Path(spec.origin).parent
