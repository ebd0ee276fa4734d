"""The one typed, validated settings object (docs/settings.md)."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal
from zoneinfo import ZoneInfo

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from hdpsum_core.errors import HdpsumError

TimelineMethod = Literal[
    "hybrid", "lead", "datewise", "random", "centroid", "gmds", "chieu", "etts",
    "thdt", "thdt-l3", "thdt-nobg", "hdt", "t-hdp", "hdp", "d-lda", "lda",
]  # fmt: skip
UpdateMethod = Literal["hybrid", "lead", "random", "huhdp", "huhdp-nobg", "2levhdp", "hdp", "2levlda", "lda"]
Epoch = Literal["day", "week", "month"]
DateOrder = Literal["dmy", "mdy"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Columns(Section):
    """Input column names; None recognizes the usual ones."""

    text: str | None = None
    date: str | None = None
    id: str | None = None
    title: str | None = None
    url: str | None = None
    topic: str | None = None


class TimelineSettings(Section):
    method: TimelineMethod = "hybrid"
    max_dates: int | None = Field(default=None, ge=1)
    sentences_per_date: int | None = Field(default=None, ge=1)
    words_per_date: int | None = Field(default=None, ge=1)
    weights: str | None = None


class UpdateSettings(Section):
    method: UpdateMethod = "hybrid"
    max_words: int = Field(default=100, ge=1)
    kappa: float = Field(default=1.4, ge=0, le=100)
    repaired: bool = True
    weights: str | None = None


class SamplerSettings(Section):
    """None leaves the choice to the model's measured default."""

    shard_tokens: int = Field(default=2_000_000, ge=100)
    depth: int = Field(default=2, ge=1, le=3)
    sweeps: int | None = Field(default=None, ge=1)
    smoothing: float | None = Field(default=None, ge=1e-4, le=1e3)
    decay_days: float = Field(default=12.0, gt=0, allow_inf_nan=False)


class Settings(Section):
    seed: int = Field(default=0, ge=0, lt=2**63)
    language: str = Field(default="auto", pattern="^(auto|[a-z]{2,3})$")
    epoch: Epoch = "day"
    timezone: str | None = None
    date_order: DateOrder | None = None
    aspects: bool = True
    keep_snapshots: int = Field(default=5, ge=1)
    columns: Columns = Columns()
    timeline: TimelineSettings = TimelineSettings()
    update: UpdateSettings = UpdateSettings()
    sampler: SamplerSettings = SamplerSettings()

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str | None) -> str | None:
        try:
            return name and ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ValueError("not a time zone such as UTC or Europe/Paris") from None

    @model_validator(mode="after")
    def _methods_have_their_models(self) -> "Settings":
        for method in self.timeline.method, self.update.method:
            if not self.aspects and ("hd" in method or "lda" in method):
                raise ValueError(f"the method {method} needs the models that aspects=false skips")
        return self

    def flat(self) -> dict[str, Any]:
        """Every setting under its dotted name."""
        return dict(_flatten(self.model_dump()))

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with other values, given as nested mappings or under dotted names."""
        values = self.flat()
        for name, value in _flatten(changes):
            if name not in values:
                near = difflib.get_close_matches(name, values, 1)
                raise HdpsumError(f"unknown setting {name!r}" + (f"; did you mean {near[0]}?" if near else ""))
            values[name] = value
        nested: dict[str, Any] = {}
        for name, value in values.items():
            section, _, leaf = name.rpartition(".")
            (nested.setdefault(section, {}) if section else nested)[leaf] = value
        try:
            return Settings.model_validate(nested)
        except ValidationError as invalid:
            first = invalid.errors()[0]
            name = ".".join(map(str, first["loc"]))
            cause = first["msg"].removeprefix("Value error, ")
            raise HdpsumError(f"setting {name}={first['input']}: {cause}" if name else cause) from None


def read_changes(config: Path | None, assignments: Iterable[str]) -> dict[str, Any]:
    """The values that `--config` and then `--set KEY=VALUE` give."""
    changes = dict(_flatten(_read_config(config))) if config else {}
    for assignment in assignments:
        name, found, value = assignment.partition("=")
        if not found:
            raise HdpsumError(f"--set takes KEY=VALUE, not {assignment!r}")
        changes[name.strip()] = value.strip()
    return {name: None if value in ("", "null", "~") else value for name, value in changes.items()}


def _read_config(path: Path) -> Mapping[str, Any]:
    try:
        # Plain strings: YAML would read `language: no` as false. Pydantic gives them their types.
        values = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
    except (OSError, yaml.YAMLError) as problem:
        raise HdpsumError(f"cannot read settings from {path}: {' '.join(str(problem).split())}") from None
    if not isinstance(values, dict):
        raise HdpsumError(f"{path} must hold `name: value` lines")
    return values


def _flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
