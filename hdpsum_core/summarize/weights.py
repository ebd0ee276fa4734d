"""Named weights from `hdpsum train`: reading their file, and applying them to named features."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from hdpsum_core import files
from hdpsum_core.errors import HdpsumError

Schema = TypeVar("Schema", bound=BaseModel)
Subject = TypeVar("Subject")


def read_weights(schema: type[Schema], location: str, setting: str) -> Schema:
    """The file that a setting names, on disk or S3."""
    try:
        return schema.model_validate_json(files.read(files.canonical(location)).decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError) as problem:
        raise HdpsumError(f"cannot read {setting} {location}: {problem}") from None
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"]])
        raise HdpsumError(f"{setting} {location} is not a file from `hdpsum train`: {cause}") from None


def weigh(
    features: Mapping[str, Callable[[Subject], np.ndarray]], weights: Mapping[str, float], subject: Subject, size: int
) -> np.ndarray:
    """The weighted sum of the features. One that has no weight is not computed."""
    terms = (weights[name] * feature(subject) for name, feature in features.items() if name in weights)
    return sum(terms, np.zeros(size))
