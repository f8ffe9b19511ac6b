"""All that the server holds for one visitor. Streamlit drops it when they have left."""

import hashlib
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import streamlit as st

import engine
from engine.tree import Order
from views import samples
from views.workspace.cache import Cache
from views.workspace.history import History
from views.workspace.state import Answer, Choices, Source, TableState, TreeState, Work


@dataclass(frozen=True)
class Request:
    """What the address asks for: its parameters that name a table, and its step."""

    table: dict[str, str]
    step: str

    @property
    def name(self) -> str:
        """Stands for the table's parameters, which may take 8 kB."""
        return hashlib.sha256(ascii(self.table).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Question:
    """A file that can be read in two ways, and waits for the visitor to say which."""

    uploader: str
    source: Source
    doubt: engine.AmbiguityError
    retry: Callable[[Source], object]


@dataclass
class Visitor:
    work: Work
    cache: Cache
    brief_cache: Cache = field(default_factory=Cache)  # for `remember_briefly`
    history: History = field(default_factory=History)
    saved_marks: Mapping[int, Answer] = field(default_factory=dict)  # when a project was last saved
    options: Mapping[str, object] = field(default_factory=dict)  # of exports, by widget key
    key: str = field(default_factory=secrets.token_urlsafe, repr=False)  # known only to their tab
    begun: bool = False  # the tab has said what it holds
    is_new: bool = False  # the tab held no work, and no page has been shown yet
    awaited: Work | None = None  # restored from the tab, but a file must be uploaded again
    followed: Request | None = None  # the last request, so that each is followed only once
    visited: frozenset[str] = frozenset()  # the names of all the requests that were followed
    question: Question | None = None
    pending: Callable[[], None] | None = None  # a change that is still being worked out
    refusal: engine.InputError | None = None
    notice: str | None = None  # what was lost or dropped, in English, until it has been shown
    revision: int = field(default_factory=time.time_ns)  # a tab may outlive its session

    @property
    def has_unsaved_work(self) -> bool:
        """On the open table, or on a table of their own that a sample has replaced."""
        work = self.work
        behind = () if work.uploads else (table.work for table in self.history.tables)
        marked = bool(work.marks) and work.marks != self.saved_marks
        return work.unsaved or marked or any(each.unsaved and each.uploads for each in behind)


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        opening = Work(sample_choices(samples.opening()))
        st.session_state["visitor"] = Visitor(opening, Cache(engine.limits().cache_mb))
    found: Visitor = st.session_state["visitor"]
    return found


def take_over(earlier: Visitor) -> None:
    """Go on from another session's work. That may still be running, so no state is shared."""
    state = visitor()
    state.work, state.awaited, state.history = earlier.work, earlier.awaited, earlier.history
    state.visited, state.saved_marks = earlier.visited, earlier.saved_marks
    state.options = earlier.options
    state.cache.fill_from(earlier.cache)


def mark_saved() -> None:
    state = visitor()
    state.work, state.saved_marks = replace(state.work, unsaved=False), state.work.marks


def sample_choices(sample: samples.Sample) -> Choices:
    source = Source(sample.name, options=sample.options)
    return Choices(source, sample.target, sample.settings, practising=bool(sample.exercise))


def work() -> Work:
    return visitor().work


def choices() -> Choices:
    return work().choices


def target() -> str:
    return choices().target


def settings() -> engine.Settings:
    return choices().settings


def sample() -> samples.Sample | None:
    source = choices().source
    return samples.find(source.name) if source.data is None else None


def table_state() -> TableState:
    return work().table_state


def tree_state() -> TreeState:
    return work().tree_state


def _setter[**P](_state: Callable[P, object], part: str) -> Callable[P, None]:
    """A function that replaces fields of this part of the work. It takes the class's own
    arguments, so mypy checks their names and types."""

    def set_fields(*_args: P.args, **fields: P.kwargs) -> None:
        visitor().work = replace(work(), **{part: replace(getattr(work(), part), **fields)})

    return set_fields


set_table_state = _setter(TableState, "table_state")
set_tree_state = _setter(TreeState, "tree_state")


def step() -> int | None:
    """The place in the replay of growth."""
    return tree_state().step


def set_step(number: int | None) -> None:
    set_tree_state(step=number)


def order() -> Order:
    return work().order


def set_order(new: Order) -> None:
    visitor().work = replace(work(), order=new)


def revision() -> int:
    """Rises with every change, even a refused one. In a widget's key, it empties the widget."""
    return visitor().revision


def take_refusal() -> engine.InputError | None:
    """Why the last change was refused. It is returned only once."""
    state = visitor()
    refusal, state.refusal = state.refusal, None
    return refusal


def take_notice() -> str | None:
    state = visitor()
    notice, state.notice = state.notice, None
    return notice
