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
    """Read and check a file of weights, on disk or S3. Errors name the `setting` that gave its location."""
    try:
        content = files.read(files.canonical(location))
        return schema.model_validate_json(content.decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError) as problem:
        raise HdpsumError(f"cannot read {setting} {location}: {problem}") from None
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = " ".join([*map(str, first["loc"]), first["msg"]])
        raise HdpsumError(f"{setting} {location} is not a file from `hdpsum train`: {cause}") from None


def weigh(
    features: Mapping[str, Callable[[Subject], np.ndarray]], weights: Mapping[str, float], subject: Subject, size: int
) -> np.ndarray:
    """The weighted sum of the subject's features, each of shape (size,). One that has no weight is not computed."""
    total = np.zeros(size)
    for name, feature in features.items():
        if name in weights:
            total += weights[name] * feature(subject)
    return total
