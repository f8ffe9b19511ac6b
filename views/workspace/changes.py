"""Every way in which the choices change.

Most return whether it was accepted. A refused change keeps the previous choices, and leaves its
reason for `feedback.refusals` to show.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

import engine
from views import samples
from views.workspace.cache import Cache
from views.workspace.results import advice_for, columns_only, table_of, tree_of, validation_of
from views.workspace.values import Choices, Source
from views.workspace.visitor import choices, sample_choices, visitor

_COLUMN_CHOICES = {"ignore", "categorical"}


def open_sample(name: str) -> bool:
    return attempt(lambda: adopt(sample_choices(samples.find(name)), new_table=True))


def open_file(name: str, data: bytes, options: engine.ReadOptions | None = None) -> bool:
    """A new table, with its last column as the target and the suggested settings."""
    source = Source(name, data, options or engine.ReadOptions())
    return attempt(lambda: adopt(_fresh(source), new_table=True))


def go_back() -> None:
    """Reopen the visitor's own last table, with the choices that they had made for it."""
    if kept := visitor().set_aside:
        attempt(lambda: adopt(kept, new_table=True))


def reread(options: engine.ReadOptions | None = None, data: bytes | None = None) -> bool:
    """The same table read another way, or with edited cells. What still applies is kept."""
    now = choices()
    source = replace(now.source, options=options or now.source.options)
    if data is not None:
        source = replace(source, data=data)

    def action() -> None:
        columns = table_of(source).frame.columns
        if now.target not in columns:
            return adopt(_fresh(source), new_table=True)
        left: dict[str, Any] = {
            field: tuple(name for name in getattr(now.settings, field) if name in columns)
            for field in _COLUMN_CHOICES
        }
        kept = replace(now, source=source, settings=replace(now.settings, **left))
        return adopt(_advised(kept, if_unfit=True))

    return attempt(action)


def set_target(name: str) -> bool:
    """Predict another column. Settings that cannot, and splits chosen for the old one, go."""
    now = choices()

    def action() -> None:
        advised = advice_for(now.source, name, None).settings
        # The old target may have been a category only so that it could be classified.
        categorical = [c for c in now.settings.categorical if c != now.target]
        settings = replace(
            now.settings,
            ignore=tuple(c for c in now.settings.ignore if c != name),
            categorical=tuple(dict.fromkeys([*categorical, *{name} & {*advised.categorical}])),
            alpha=None,
            forced=(),
        )
        chosen = replace(now, target=name, settings=settings)
        numbers = _predicts_numbers(replace(chosen, settings=columns_only(settings)))
        suggested = now.suggested or numbers != _predicts_numbers(now)
        _adopt_if_growable(_advised(replace(chosen, suggested=suggested), if_unfit=True))

    return attempt(action)


def adjust(**fields: Any) -> bool:
    """Change these fields of the settings. Column choices alone leave them the suggested ones."""
    now = choices()
    columns_only = fields.keys() <= _COLUMN_CHOICES

    def action() -> None:
        suggested = now.suggested and columns_only
        chosen = replace(now, settings=replace(now.settings, **fields), suggested=suggested)
        _adopt_if_growable(_advised(chosen, if_unfit=columns_only))

    return attempt(action)


def use_suggested() -> bool:
    return attempt(lambda: adopt(_advised(replace(choices(), suggested=True))))


def choose(chosen: Choices) -> bool:
    return attempt(lambda: _adopt_if_growable(chosen))


def bound(key: str, value: object, change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, and calls `change` with what is picked."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def attempt(action: Callable[[], None]) -> bool:
    """Make a change, which ends in `adopt` or in a refusal.

    A click elsewhere stops this run half-way. The change then stays pending, and `resume` makes
    it in the next run, so that an upload is not lost to impatience.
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


def adopt(chosen: Choices, new_table: bool = False) -> None:
    """Make these the visitor's choices, provided that their files can be read."""
    table_of(chosen.source)
    validation_of(chosen)
    state = visitor()
    if chosen == state.set_aside:
        state.set_aside = None
    if new_table and state.choices.source.data is not None and chosen != state.choices:
        state.set_aside = state.choices
    if chosen.source != state.choices.source:
        state.cache.keep(("table", chosen.source))
        state.recent = Cache()
    if chosen != state.choices:
        state.choices, state.step = chosen, None
    if new_table:
        state.notes.clear()


def _adopt_if_growable(chosen: Choices) -> None:
    """Growing the root alone meets the refusals of a whole fit, without the wait."""
    tree_of(replace(chosen, settings=replace(chosen.settings, max_depth=0, forced=())))
    adopt(chosen)


def _fresh(source: Source) -> Choices:
    """A table is opened even if its last column is no target, so that another can be chosen."""
    target = str(table_of(source).frame.columns[-1])
    try:
        settings = advice_for(source, target, None).settings
    except engine.InputError:
        settings = engine.Settings()
    return Choices(source, target, settings, suggested=True)


def _advised(chosen: Choices, if_unfit: bool = False) -> Choices:
    """Bring suggested settings up to date; optionally also those that no longer fit the target."""
    if not (chosen.suggested or (if_unfit and _predicts_numbers(chosen) is None)):
        return chosen
    advice = advice_for(chosen.source, chosen.target, chosen.settings)
    return replace(chosen, settings=advice.settings, suggested=True)


def _predicts_numbers(chosen: Choices) -> bool | None:
    """None if the settings do not suit the target."""
    try:
        rows = table_of(chosen.source).frame
        return engine.parts_for(rows, chosen.target, chosen.settings).regression
    except engine.InputError:
        return None
