"""What follows from the choices: the table, the tree and its explanations, each cached."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import pandas as pd
import streamlit as st

import engine
from engine.data.reading.resolved import resolved, resolved_rows
from engine.learn.editing import with_edits
from engine.learn.pruning.cost_complexity import is_tuned, resized
from engine.render.i18n import _
from views import samples
from views.progress import progress
from views.turns import in_turn
from views.workspace.state import Choices, Edits, Source, Workbook
from views.workspace.visitor import choices, table_state, visitor


def remember[T](key: Hashable, compute: Callable[[], T]) -> T:
    """`compute()`, with progress, once for this visitor. `key` holds all that it depends on."""
    with progress():
        return visitor().cache.get(key, in_turn()(compute))


def remember_briefly[T](key: Hashable, compute: Callable[[], T]) -> T:
    """For the results of a single step, which would otherwise push the tree out of the cache."""
    with progress():
        return visitor().brief_cache.get(key, compute)


def table() -> engine.Table:
    return table_of(choices().source)


def frame() -> pd.DataFrame:
    return table().frame


def workbook() -> Workbook | None:
    """The workbook that the table is a sheet of, or was until its cells were edited."""
    read, data = table(), choices().source.data
    if data and len(read.sheets) > 1:
        return Workbook(data, tuple(read.sheets), read.options.sheet)
    return table_state().edited_from


def validation() -> pd.DataFrame | None:
    return validation_of(choices())


def validation_for(shown: engine.Tree) -> pd.DataFrame | None:
    """The validation file's rows, if this tree's method of pruning uses them."""
    return validation() if shown.parts.needs_validation else None


def parts() -> engine.Parts:
    """The settings with every default filled in."""
    return engine.parts_for(frame(), choices().target, choices().settings)


def advice() -> engine.Advice:
    now = choices()
    return advice_for(now.source, now.target, now.settings)


def tree(settings: engine.Settings | None = None) -> engine.Tree:
    """The visitor's tree, or the one that other settings would give."""
    return tree_of(replace(choices(), settings=settings or choices().settings))


def unedited_tree() -> engine.Tree:
    """The visitor's tree as growth and pruning left it."""
    return tree(replace(choices().settings, edits=()))


def explanation(shown: engine.Tree, node_id: int) -> engine.Explanation:
    return remember_briefly(
        ("explanation", shown, node_id), lambda: engine.explain(shown, frame(), node_id)
    )


def table_of(source: Source) -> engine.Table:
    def read() -> engine.Table:
        with st.spinner(_("Reading the table…")):  # a reader cannot tell how far it has come
            return engine.read_table(bytes_of(source), source.options)

    return remember(("table", source), read)


def validation_of(chosen: Choices) -> pd.DataFrame | None:
    """The validation file's rows, read the way the table was."""
    if (file := chosen.validation) is None:
        return None
    like = table_of(chosen.source)
    return remember(
        ("validation", chosen.source, file),
        lambda: engine.read_rows(bytes_of(file), like.columns, file.options, like=like),
    )


def resolved_of(source: Source) -> engine.ReadOptions:
    return remember(("resolved", source), lambda: resolved(table_of(source), source.options))


def with_readings(chosen: Choices) -> Choices:
    """The choices with how each upload is read. A sample comes with its release, so needs none."""
    source, file = chosen.source, chosen.validation
    if file is not None and (data := file.data):
        names, options = tuple(map(str, table_of(source).frame)), file.options
        found = remember(("resolved", file, names), lambda: resolved_rows(data, options, names))
        file = replace(file, resolved=found)
    source = replace(source, resolved=None if source.data is None else resolved_of(source))
    return replace(chosen, source=source, validation=file)


def bytes_of(source: Source) -> bytes:
    return samples.find(source.name).data if source.data is None else source.data


def advice_for(source: Source, target: str, asked: engine.Settings | None) -> engine.Advice:
    """The engine's advice. It keeps the question of the `asked` settings, if any."""
    kept = asked and asked.question()
    rows = table_of(source).frame
    return remember(("advice", source, target, kept), lambda: engine.advise(rows, target, kept))


def tree_of(chosen: Choices) -> engine.Tree:
    """Edits are made on the remembered tree, which is never grown again for them."""
    plain = _unedited(replace(chosen, settings=replace(chosen.settings, edits=())))
    if not (edits := chosen.settings.edits):
        return plain
    rows = table_of(chosen.source).frame
    return edited(plain, edits, lambda: with_edits(plain, edits, lambda: plain.training_data(rows)))


def edited(plain: engine.Tree, edits: Edits, make: Callable[[], engine.Tree]) -> engine.Tree:
    return remember(("edited tree", plain, edits), make)


def _unedited(chosen: Choices) -> engine.Tree:
    """Trees that differ only in size are cut from the first of them, and not grown again."""
    wanted, data = chosen.settings, (chosen.source, chosen.target, chosen.validation)
    rows = table_of(chosen.source).frame
    parts = engine.parts_for(rows, chosen.target, wanted)

    def fit() -> engine.Tree:
        held = validation_of(chosen) if parts.needs_validation else None
        return engine.fit(rows, chosen.target, wanted, held)

    def cut() -> engine.Tree:
        return resized(first, wanted, curve_of(first, rows) if is_tuned(wanted) else None)

    any_size = replace(wanted, alpha=None, alpha_rule="minimum", max_leaves=None)
    key = ("first tree", *data, any_size, parts)
    first = remember(key, fit)
    if first.settings == wanted or first.parts.pruning != "cost_complexity":
        return first
    return remember(("tree", *data, wanted), cut)


def curve_of(tree: engine.Tree, rows: pd.DataFrame) -> engine.AlphaCurve:
    """What each size of this tree scores in cross-validation."""
    return remember(("alpha curve", tree.grown), lambda: engine.alpha_curve(tree, rows))
