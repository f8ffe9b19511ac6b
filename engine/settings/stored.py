"""Settings as links, projects and saved trees store them.

A value that equals its default here is left out of what is written. So these defaults are part of
the formats, and stay as they are when those of `Settings` change. A new field needs a default that
keeps the meaning of old files, and a new version of each format.
"""

from dataclasses import asdict, replace
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, FailFast, NonNegativeInt, model_validator

from .settings import Action, Edit, Forced, Settings

# It stops at the first bad item, or a million of them would make a million errors.
type Many[T] = Annotated[tuple[T, ...], FailFast()]

_Label = bool | int | float | str


class _Stored(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, ser_json_inf_nan="constants"
    )


class StoredForced(_Stored):
    path: Many[tuple[str, str]] = ()
    column: str | None = None
    threshold: float | None = None
    values: Many[str] = ()


class StoredEdit(_Stored):
    place: Many[tuple[str, NonNegativeInt]]
    action: Action
    column: str | None = None
    threshold: float | None = None
    values: Many[str] = ()
    text: str = ""


class StoredSettings(_Stored):
    algorithm: str = "cart"
    criterion: str | None = None
    split: str | None = None
    blanks: str | None = None
    categorical: Many[str] = ()
    ignore: Many[str] = ()
    max_depth: int | None = None
    min_split: float | None = None
    min_leaf: float | None = None
    min_gain: float = 0
    pruning: str | None = None
    cost: str = "error"
    alpha: float | None = None
    alpha_rule: str = "minimum"
    confidence: float = 0.25
    validation_share: float = 1 / 3
    validation_rows: Many[int] = ()
    forced: Many[StoredForced] = ()
    seed: int = 0
    weights: str | None = None
    positive: _Label | None = None
    class_costs: Many[tuple[_Label, float]] = ()
    max_leaves: int | None = None
    smoothing: float = 0
    folds: int = 10
    repeats: int = 1
    group_copies: bool = False
    thresholds: str = "midpoint"
    edits: Many[StoredEdit] = ()

    @model_validator(mode="after")
    def _checked_as_settings(self) -> Self:
        self.settings()
        return self

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(**asdict(settings))

    def settings(self) -> Settings:
        forced = tuple(Forced(**dict(split)) for split in self.forced)
        edits = tuple(Edit(**dict(edit)) for edit in self.edits)
        return replace(Settings(**dict(self)), forced=forced, edits=edits)
