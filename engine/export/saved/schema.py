"""The saved tree's format. It is a promise to old files: change it only with a new version."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ...data.columns import Kind, Label, as_text
from ...settings import CRITERIA, Blanks, Parts, Pruner, Shape
from ...settings.stored import Many, StoredSettings
from ...tree.imported import Imported

VERSION = 3  # each adds only optional fields, so an older file is one that lacks them

Id = Annotated[int, Field(ge=0)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Amount = Annotated[float, Field(ge=0, le=1e305)]
Weight = Annotated[float, Field(gt=0, le=1e15)]

DATES = (-62_135_596_800, 253_402_300_799)  # the years 1 to 9999, in seconds


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


class Header(BaseModel):
    """What every version has, so that a newer file can be told from a damaged one."""

    format: Literal["splitscope-tree"]
    version: Annotated[int, Field(ge=1, strict=True)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, ser_json_inf_nan="constants")


class SavedSpelling(Strict):
    blanks: Many[str] = ()
    merged: bool = False
    aliases: Many[str] = ()
    kind: Kind = "category"
    header: str | None = None
    marks: str = ""
    decimal: Literal[".", ","] | None = None
    units: Many[str] = ()
    order: Literal["dmy", "mdy"] | None = None
    last_year: Annotated[int, Field(ge=100, le=9999)] | None = None
    zone: Annotated[int, Field(ge=-6_039, le=6_039)] | None = None  # 99:99
    example: str = ""
    months: Many[str] = ()


class SavedColumn(Strict):
    name: str
    kind: Kind
    values: Many[Label] = ()
    has_blanks: bool = False
    fill: Number | None = None  # stands in for a blank in an equation
    spelling: SavedSpelling | None = None
    ordered: bool = False
    is_count: bool = False
    unlisted: Many[str] = ()  # digests of the values that no answer names, to tell a new one by

    @model_validator(mode="after")
    def consistent(self) -> Self:
        require(self.kind == "category" or not self.values, "only categories have values")
        require(len(set(map(as_text, self.values))) == len(self.values), "a value is repeated")
        require(self.fill is None or self.kind == "number", "only numbers enter equations")
        return self


class SavedSplit(Strict):
    """By a threshold, by groups of values, or with neither: known against blank."""

    column: str
    children: Annotated[Many[Id], Field(min_length=2)]
    threshold: Number | None = None
    room: Amount = 0.0  # the margin: how far a picture may round the threshold
    groups: Many[Many[Id]] = ()  # for each child, places in the column's values
    rest: Id | None = None  # the branch that takes any other value
    blank: Id | None = None  # the branch that takes blanks; without one they are shared out

    @model_validator(mode="after")
    def consistent(self) -> Self:
        count, codes = len(self.children), [code for group in self.groups for code in group]
        require(max(self.rest or 0, self.blank or 0) < count, "no such branch")
        if not self.groups:
            require(count == 2 and self.rest is None, "a threshold has two branches")
            require(self.threshold is not None or self.blank == 1, "the threshold is missing")
            return self
        require(self.threshold is None and len(self.groups) == count, "one group for each child")
        require(codes and len(set(codes)) == len(codes), "a value has one branch")
        for branch, group in enumerate(self.groups):
            require(
                not group if branch == self.rest else group or branch == self.blank, "bad group"
            )
        return self


class SavedNode(Strict):
    id: Id
    weight: Weight
    impurity: Amount
    counts: Many[Amount] = ()
    mean: Number | None = None
    intercept: Number | None = None
    coefficients: dict[str, Number] = {}
    forced: bool = False
    name: str = ""
    answered: bool = False  # by hand: with `mean`, or the class at the place `answer`
    answer: Id | None = None
    split: SavedSplit | None = None


class SavedParts(Strict):
    criterion: str
    split: Shape
    blanks: Blanks
    pruning: Pruner
    min_split: Annotated[float, Field(ge=0)]
    min_leaf: Annotated[float, Field(ge=0)]
    release8: bool
    linear: bool

    @staticmethod
    def of(parts: Parts) -> SavedParts:
        fields = vars(parts) | {"release8": parts.policy == "release8"}
        return SavedParts.model_validate({name: fields[name] for name in SavedParts.model_fields})

    def parts(self) -> Parts:
        fields = self.model_dump(exclude={"release8"})
        return Parts(**fields, policy="release8" if self.release8 else "highest")


class SavedTree(Strict):
    format: Literal["splitscope-tree"]
    version: int
    target: SavedColumn
    columns: Many[SavedColumn]
    settings: StoredSettings
    parts: SavedParts
    nodes: Annotated[Many[SavedNode], Field(min_length=1)]  # parents before children
    imported: Imported | None = None

    @model_validator(mode="after")
    def consistent(self) -> Self:
        columns = {column.name: column for column in self.columns}
        require(len(columns) == len(self.columns), "a column is repeated")
        require(self.parts.criterion in CRITERIA, "no such criterion")
        regression = CRITERIA[self.parts.criterion].regression
        require(self.target.kind == ("number" if regression else "category"), "wrong target")
        require(regression or (self.target.values and not self.parts.linear), "wrong target")
        self._check_shape()
        regressors = {column.name for column in self.columns if column.fill is not None}
        for node in self.nodes:
            require(len(node.counts) == len(self.target.values), "a count for each class")
            require((node.answer is not None) == (node.answered and not regression), "no answer")
            require((node.answer or 0) < max(len(node.counts), 1), "no such class")
            require((node.mean is not None) == regression, "a mean for a number")
            require(regression or _close(sum(node.counts), node.weight), "counts do not add up")
            require((node.intercept is not None) == self.parts.linear, "an equation is misplaced")
            require(self.parts.linear or not node.coefficients, "an equation is misplaced")
            require(node.coefficients.keys() <= regressors, "no such column in an equation")
            if node.split:
                require(node.split.column in columns, "no such column")
                self._check_split(node.split, columns[node.split.column])
        return self

    def _check_shape(self) -> None:
        """Every node but the root is the child of exactly one earlier node, so no cycle forms."""
        weights = {node.id: node.weight for node in self.nodes}
        require(len(weights) == len(self.nodes), "a node is repeated")
        awaited = Counter([0])
        for node in self.nodes:
            require(awaited.pop(node.id, 0) == 1, "the nodes do not form a tree")
            if node.split:
                awaited.update(node.split.children)
                below = sum(weights.get(child, 0) for child in node.split.children)
                require(_close(below, node.weight), "the rows do not add up")
        require(not awaited, "the nodes do not form a tree")

    def _check_split(self, split: SavedSplit, column: SavedColumn) -> None:
        require((split.blank is None) == (self.parts.blanks == "share"), "blanks have no way")
        require(split.threshold is None or column.kind != "category", "wrong kind of split")
        require(all(c < len(column.values) for g in split.groups for c in g), "no such value")
        if column.kind in ("date", "time"):
            require(DATES[0] <= (split.threshold or 0) <= DATES[1], "no such date")


def _close(a: float, b: float) -> bool:
    return abs(a - b) <= 1e-6 * b
