"""Models and shard reports as named one-dimensional arrays: the format in which they are saved and sent."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hdpsum_core.models.counts import Counts
from hdpsum_core.models.model import COUNT_FIELDS, Model
from hdpsum_core.models.options import Options
from hdpsum_core.models.sharding import Report
from hdpsum_core.models.tree import GONE

Arrays = Mapping[str, np.ndarray]


def to_arrays(source: Model | Report) -> dict[str, np.ndarray]:
    """A model, or a shard's report, as flat arrays by name."""
    ids = np.flatnonzero(source.parents != GONE).astype(np.int32)
    arrays = {
        "ids": ids,
        "parents": source.parents[ids],
        "next_id": np.array([len(source.parents)]),
        "concentrations": source.concentrations.ravel(),
        "trace": source.trace,
    }
    for name in COUNT_FIELDS:
        arrays |= {f"{name}_{part}": values for part, values in getattr(source, name)._asdict().items()}
    if isinstance(source, Report):
        return arrays | {"shard": np.array([source.shard])}
    return arrays | {
        "vocabulary_size": np.array([source.vocabulary_size]),
        "renamed_from": np.array(list(source.renames), np.int32),
        "renamed_to": np.array(list(source.renames.values()), np.int32),
    }


def model_from_arrays(arrays: Arrays, options: Options) -> Model:
    """The model that `to_arrays` gave these arrays for."""
    renames = dict(zip(arrays["renamed_from"].tolist(), arrays["renamed_to"].tolist(), strict=True))
    return Model(options, int(arrays["vocabulary_size"][0]), renames=renames, **_shared_fields(arrays))


def report_from_arrays(arrays: Arrays) -> Report:
    """The shard's report that `to_arrays` gave these arrays for."""
    return Report(shard=int(arrays["shard"][0]), **_shared_fields(arrays))


def _shared_fields(arrays: Arrays) -> dict[str, Any]:
    parents = np.full(int(arrays["next_id"][0]), GONE, np.int32)
    parents[arrays["ids"]] = arrays["parents"]
    counts = {name: Counts(*(arrays[f"{name}_{part}"] for part in Counts._fields)) for name in COUNT_FIELDS}
    concentrations = arrays["concentrations"].reshape(3, -1)
    return {"parents": parents, "concentrations": concentrations, "trace": arrays["trace"], **counts}
