"""A visitor's work on one table, as one immutable value. Links and projects store part of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import engine
from engine.settings import Path
from engine.tree import Order

Cell = str | float | None
Edits = tuple[engine.Edit, ...]
ValidationKind = Literal["share", "rows", "file"]


@dataclass(frozen=True)
class Source:
    """A file and how to read it. Without `data`, it is the sample called `name`."""

    name: str
    data: bytes | None = field(default=None, repr=False)
    options: engine.ReadOptions = field(default_factory=engine.ReadOptions)
    # The options with nothing left to find out, which links and projects store.
    resolved: engine.ReadOptions | None = field(default=None, compare=False, repr=False)

    def is_file(self, other: Source) -> bool:
        """Whether both are the same file, however each is read."""
        return (self.name, self.data) == (other.name, other.data)


@dataclass(frozen=True)
class Workbook:
    """A file of several sheets, and one of them."""

    data: bytes = field(repr=False)
    sheets: tuple[str, ...]
    sheet: str | None


Scoring = engine.CrossValidation | engine.HoldOut | Source
"""How rows are held out to score a tree. A `Source` is a test file."""


@dataclass(frozen=True)
class Method:
    """The evaluate page's controls. Where one is None, the table's size decides."""

    kind: Literal["folds", "share", "file"] | None = None
    folds: int | None = None
    percent: int | None = None  # of the rows, held out
    by: Literal["random", "group", "time"] = "random"
    column: str | None = None  # that holds the group or the time


@dataclass(frozen=True)
class Choices:
    """What decides the tree."""

    source: Source
    target: str
    settings: engine.Settings
    suggested: bool = False  # the settings are the engine's advice, and follow the table
    validation: Source | None = None
    rival: engine.Settings | None = None  # of the other tree on the compare page
    practising: bool = False  # the steps page hides its answers


@dataclass(frozen=True)
class Answer:
    """A student's answer at one node: the split, and the figures as they were typed."""

    choice: engine.Forced
    impurity: str
    score: str


@dataclass(frozen=True)
class Practice:
    """A practice run. It began after `skipped` steps in `order`, and goes on in either order."""

    order: Order
    skipped: int
    answers: Mapping[int, Answer] = field(default_factory=dict, hash=False)  # by node
    right: int = 0


@dataclass(frozen=True)
class EditHistory:
    """The lists of edits that Undo and Redo lead to, the nearest last."""

    earlier: tuple[Edits, ...] = ()
    later: tuple[Edits, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TableState:
    """What the pages remember about a table. Opening another table resets it."""

    page: str = "data"
    lesson: tuple[int, int] | None = None  # the positions of the lesson and of its stage
    likely_targets: tuple[str, ...] = ()  # on offer, until the visitor has said which it is
    editing: bool = False
    edited_from: Workbook | None = None  # the cells are now plain CSV, but its other sheets remain
    predicts_last: bool = False  # a typed table's last column, until the visitor picks a target
    unpruned: bool = False  # the steps page replays the tree as it was before pruning
    editing_tree: bool = False  # the tree page offers edits even for a homework table
    firmness: bool = False  # the tree page says how firm each split is
    plotted: tuple[str, ...] = ()  # the columns on the plot's axes
    result_only: bool | None = None  # the prune page skips its replay; None until the visitor says
    alpha_unit: str | None = None

    # Validation rows that were replaced by another kind, in case the visitor returns to them.
    earlier_validation_rows: tuple[int, ...] = ()
    earlier_validation_file: Source | None = None

    method: Method = Method()
    test_file: Source | None = None
    forest: bool = False  # the evaluate page scores one beside the tree

    predicting: Literal["one", "many"] = "one"
    # By the column's name and kind, since a saved tree may read a column differently.
    row_to_predict: Mapping[tuple[str, str], Cell] = field(default_factory=dict, hash=False)
    file_to_predict: Source | None = None
    saved_tree: Source | None = None


@dataclass(frozen=True, kw_only=True)
class TreeState:
    """What the pages remember about the current tree. Any change of the choices resets it."""

    opened_by: str | None = None  # the name of the request in an address that gave these choices
    step: int | None = None
    pruning_step: int | None = None
    selected: int = 0  # the node that the tree page explains
    resample: int = 0  # which resample's tree is beside it while firmness is on; 0 for none
    importance_checked: bool = False  # on resamples, and on the rows that they leave out
    practice: Practice | None = None
    # For each panel, the node and the column of the candidate that was clicked.
    opened: Mapping[str, tuple[int, str]] = field(default_factory=dict, hash=False)
    regrown_at: Path | None = None  # where a split was just forced, until the page has gone there
    forced_before: tuple[engine.Forced, ...] = ()  # the forced splits before that change
    edit_history: EditHistory = EditHistory()
    validation_kind: ValidationKind | None = None  # selected, but its rows are not yet given
    compared_by: Scoring | None = None  # how the other algorithms were scored, once asked for
    cut_off: float | None = None  # the probability from which the evaluate page flags a row


@dataclass(frozen=True)
class Work:
    choices: Choices
    table_state: TableState = field(default_factory=TableState)
    tree_state: TreeState = field(default_factory=TreeState)
    order: Order = "depth"
    unsaved: bool = field(default=False, compare=False)
    # Another sheet or reading of a file, for which nothing has been chosen yet.
    glanced_at: bool = field(default=False, compare=False)

    @property
    def files(self) -> tuple[Source, ...]:
        """The files that the tree is grown from."""
        return tuple(filter(None, (self.choices.source, self.choices.validation)))

    @property
    def uploads(self) -> tuple[bytes, ...]:
        return tuple(file.data for file in self.files if file.data is not None)

    @property
    def held(self) -> tuple[bytes, ...]:
        """Every file that the work keeps in memory."""
        files = (v for v in vars(self.table_state).values() if isinstance(v, Source | Workbook))
        return (*self.uploads, *(file.data for file in files if file.data))

    @property
    def marks(self) -> Mapping[int, Answer]:
        return self.tree_state.practice.answers if self.tree_state.practice else {}

    def repeats(self, other: Work) -> bool:
        """Whether keeping both would keep nothing more than the place in them."""
        return (self.choices, self.marks) == (other.choices, other.marks)
