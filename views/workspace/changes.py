"""Every way in which the choices change.

Most return whether it was accepted. A refused change keeps the previous choices, and leaves its
reason for `feedback.refusals` to show.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

import engine
from engine.data.checkup import rank_targets
from engine.data.reading import naming
from engine.render.i18n import N_
from engine.settings import QUESTION
from views import samples
from views.workspace.cache import Cache
from views.workspace.history import Change, History, Recent
from views.workspace.linked import revised
from views.workspace.results import (
    advice_for,
    table_of,
    tree_of,
    validation_of,
    with_readings,
    workbook,
)
from views.workspace.state import Choices, Source, TableState, TreeState, Work
from views.workspace.visitor import choices, order, sample_choices, set_table_state, visitor, work


def open_sample(name: str) -> bool:
    return attempt(lambda: _open(sample_choices(samples.find(name))))


def open_file(
    name: str, data: bytes, options: engine.ReadOptions | None = None, target: str | None = None
) -> bool:
    """A new table, with `target` or else its likeliest, and the suggested settings."""
    source = Source(name, data, options or engine.ReadOptions())

    def action() -> None:
        with naming(name):
            open_work(fresh_work(source, target))

    return attempt(action)


def reopen(kept: Work) -> bool:
    """Go back to a recent table, as it was left."""
    return attempt(lambda: open_work(kept))


def go_back() -> None:
    if tables := visitor().history.tables:
        reopen(tables[0].work)


def undo() -> None:
    """Take back the last change. A table that this leaves stays among the recent ones."""
    state = visitor()
    if not (done := state.history.changes):
        return

    def action() -> None:
        _install(done[0].before, done[0].of_table)
        state.history = replace(state.history, changes=done[1:])

    attempt(action)


def set_target(name: str) -> bool:
    """Predict another column. Choices by hand, and settings that do not suit it, are dropped."""
    now = choices()

    def action() -> None:
        _adopt_if_growable(retargeted(now, name))
        set_table_state(likely_targets=(), predicts_last=False)

    return attempt(action)


def retargeted(now: Choices, name: str) -> Choices:
    usual = advice_for(now.source, name, None).settings
    # The old target may have been a category only so that it could be classified.
    categorical = [c for c in now.settings.categorical if c != now.target]
    settings = replace(
        now.settings,
        ignore=tuple(c for c in dict.fromkeys(now.settings.ignore + usual.ignore) if c != name),
        categorical=tuple(dict.fromkeys([*categorical, *{name} & {*usual.categorical}])),
        weights=None if now.settings.weights == name else now.settings.weights,
        positive=None,
        class_costs=(),
        alpha=None,
        max_leaves=None,
        forced=(),
        edits=(),
    )
    rival = now.rival and replace(now.rival, forced=(), edits=())
    chosen = replace(now, target=name, settings=settings, rival=rival)
    numbers = _predicts_numbers(replace(chosen, settings=settings.question()))
    suggested = now.suggested or numbers != _predicts_numbers(now)
    return advised(replace(chosen, suggested=suggested), if_unfit=True)


def adjust(**fields: Any) -> bool:
    """Change these fields of the settings. A new question alone leaves them the suggested ones."""
    now = choices()
    only_question = fields.keys() <= {*QUESTION}

    def action() -> None:
        suggested = now.suggested and only_question
        chosen = replace(now, settings=revised(now.settings, **fields), suggested=suggested)
        _adopt_if_growable(advised(chosen, if_unfit=only_question))

    return attempt(action)


def use_suggested() -> bool:
    return attempt(lambda: adopt(advised(replace(choices(), suggested=True))))


def choose(chosen: Choices) -> bool:
    return attempt(lambda: _adopt_if_growable(chosen))


def bound[T](key: str, value: T | None, change: Callable[[T], object]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, and calls `change` with what is picked."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def option(key: str, first: object) -> dict[str, Any]:
    """Arguments for a widget that belongs to no table, and keeps its value through a reload."""
    state = visitor()
    value = st.session_state.setdefault(key, state.options.get(key, first))
    state.options = {**state.options, key: value}
    return {"key": key, "persist_state": "session"}


def attempt(action: Callable[[], None]) -> bool:
    """Make a change, and keep the reason if it is refused.

    A click elsewhere stops this run half-way. The change then stays pending, and `resume` makes
    it in the next run, so that an upload is not lost.
    """
    state = visitor()
    state.pending, state.refusal = action, None
    try:
        action()
    except engine.InputError as error:
        state.refusal = error.with_traceback(None)
    except Exception:
        state.pending = None  # a fault must not come back on every run
        raise
    if state.pending is action:
        state.pending = None
    state.revision += 1
    return state.refusal is None


def resume() -> None:
    if pending := visitor().pending:
        attempt(pending)


def open_work(new: Work) -> None:
    """Switch to the work on another table. The one that is left joins the recent ones."""
    _install(new, of_table=True)
    visitor().awaited = visitor().question = None


def reopen_as(kept: Work, new: Work) -> None:
    """Open `new` in place of a recent table."""
    open_work(new)
    visitor().history = visitor().history.without(kept)


def _open(chosen: Choices) -> None:
    open_work(Work(chosen, order=order()))


def adopt(chosen: Choices) -> None:
    """Change the choices for the open table, and forget what belonged to the old tree."""
    if chosen != choices():
        _install(
            replace(work(), choices=chosen, tree_state=TreeState(), unsaved=True, glanced_at=False)
        )


def _install(new: Work, of_table: bool = False) -> None:
    """The one place where the choices change. Files that cannot be read are refused first."""
    source, state = new.choices.source, visitor()
    table_of(source)
    validation_of(new.choices)
    new = replace(new, choices=with_fitting_rows(new.choices))
    state.history = _history_before(new, of_table)
    if source != choices().source:
        state.cache.keep(("table", source))
        state.brief_cache = Cache()
    state.work = replace(new, choices=with_readings(new.choices))


def _history_before(new: Work, of_table: bool) -> History:
    history, old = visitor().history, work()
    if new.repeats(old):
        return history
    only_looked = old.glanced_at and old.choices.source.is_file(new.choices.source)
    if of_table and (old.uploads or old.unsaved or old.marks) and not only_looked:
        rows = table_of(old.choices.source).frame
        history = history.with_table(Recent(old, tuple(map(str, rows)), len(rows), workbook()))
    history = history.with_change(Change(old, of_table)).without(new)
    return history.within(engine.limits().file_mb * 2**20, beside=new)


def with_fitting_rows(chosen: Choices) -> Choices:
    """Drop validation rows that the table cannot spare. Most pages have no control for them."""
    rows = table_of(chosen.source).frame

    def fitting(settings: engine.Settings) -> engine.Settings:
        if not (held := sorted({*settings.validation_rows})):
            return settings
        known = rows[chosen.target].notna().to_numpy()
        if held[-1] < len(rows) and 0 < known[held].sum() < known.sum():
            return settings
        visitor().notice = N_(
            "The chosen validation rows do not fit this table, so they are no longer set aside."
        )
        return replace(settings, validation_rows=())

    rival = chosen.rival and fitting(chosen.rival)
    return replace(chosen, settings=fitting(chosen.settings), rival=rival)


def _adopt_if_growable(chosen: Choices) -> None:
    """Growing only the root finds unsuitable settings without waiting for the whole tree."""
    tree_of(replace(chosen, settings=replace(chosen.settings, max_depth=0, forced=(), edits=())))
    adopt(chosen)


def fresh_work(source: Source, target: str | None = None) -> Work:
    """A table is opened even if the guess is no target, so that another can be chosen."""
    table = table_of(source)
    guess = rank_targets(table.frame)
    named = target or table.target
    target = named or guess.likeliest[0]
    try:
        settings = advice_for(source, target, None).settings
        if table.weights or table.ignore:  # as the file itself says
            ignore = {*settings.ignore, *table.ignore} - {target, table.weights}
            kept = tuple(name for name in map(str, table.frame) if name in ignore)
            weights = None if table.weights == target else table.weights
            question = replace(settings, ignore=kept, weights=weights)
            settings = advice_for(source, target, question).settings
    except engine.InputError:
        settings = engine.Settings()
    state = TableState(likely_targets=() if guess.sure or named else guess.likeliest)
    return Work(
        Choices(source, target, settings, suggested=True), state, order=order(), unsaved=True
    )


def advised(chosen: Choices, if_unfit: bool = False) -> Choices:
    """Bring suggested settings up to date; optionally also those that no longer fit the target.

    A target that is now predicted as a number loses its class of interest and its costs.
    """
    if chosen.suggested or (if_unfit and _predicts_numbers(chosen) is None):
        advice = advice_for(chosen.source, chosen.target, chosen.settings)
        settings = replace(advice.settings, edits=chosen.settings.edits)
        chosen = replace(chosen, settings=settings, suggested=True)
    if _predicts_numbers(chosen):
        return replace(chosen, settings=replace(chosen.settings, positive=None, class_costs=()))
    return chosen


def _predicts_numbers(chosen: Choices) -> bool | None:
    """None if the settings do not suit the target."""
    try:
        rows = table_of(chosen.source).frame
        return engine.parts_for(rows, chosen.target, chosen.settings).regression
    except engine.InputError:
        return None
