"""The tree in every form that it can leave in, each with a preview."""

import pprint
from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

import engine
from engine.export.sql.databases import DATABASES
from engine.export.tables import fits_workbook
from engine.render.i18n import _, in_language, language, translate
from engine.render.text import escape
from views import feedback, workspace
from views.language import tabs

PREVIEW_LINES = 200
PREVIEW_WIDTH = 400
QUICK_LEAVES = 2_000  # a larger tree is written out only when asked for


@st.fragment
def downloads(tree: engine.Tree, name: str) -> None:
    """A tab for each export. Only the open one is worked out, and a file is sent on a click."""
    if tree.n_leaves > QUICK_LEAVES and not st.toggle(
        _("Write out this large tree"), key="export-large"
    ):
        return
    forms = {
        _("Rules"): _rules,
        "Python": _python,
        "SQL": _sql,
        _("Dictionary"): _dictionary,
        "JSON": _json,
        "DOT": _dot,
    }

    def fill(show: Callable[[engine.Tree, str], None]) -> None:
        with feedback.refusals():
            show(tree, name)

    tabs({label: partial(fill, show) for label, show in forms.items()}, "export-tab")


def table_buttons(table: pd.DataFrame, name: str) -> None:
    """Download a table as a workbook, if it fits in one, or as CSV."""
    if fits_workbook(table):
        _button(_("Excel workbook"), f"{name}.xlsx", partial(engine.to_excel, table))
    _button("CSV", f"{name}.csv", partial(engine.to_csv, table))


def _rules(tree: engine.Tree, name: str) -> None:
    st.caption(_("One rule for each leaf, with its conditions merged."))
    table = workspace.remember(
        ("rules", tree, language()), lambda: engine.rules_table(tree, translate)
    )
    with st.container(horizontal=True):
        table_buttons(table, f"{name}-rules")
        _button(_("Text"), f"{name}-rules.txt", lambda: engine.rules_text(tree, translate))
    rows, quality = table.columns[-2:]
    shown = {
        rows: st.column_config.NumberColumn(format="localized"),
        quality: st.column_config.NumberColumn(format="percent" if tree.classes else "localized"),
    }
    st.dataframe(table.head(PREVIEW_LINES), hide_index=True, column_config=shown)
    if len(table) > PREVIEW_LINES:
        st.caption(_("The preview is cut short. The file is complete."))


def _python(tree: engine.Tree, name: str) -> None:
    st.caption(_("A function that predicts for one row. It needs nothing but Python."))
    _text(tree, f"{name}.py", "python", partial(engine.to_python, say=translate))


def _sql(tree: engine.Tree, name: str) -> None:
    st.caption(_("A query that gives a prediction for each row of a table in your database."))
    st.caption(_("Store numbers there without currency signs or words, and dates as 2024-12-31."))
    with st.container(horizontal=True):
        dialect = st.selectbox(
            _("Database"),
            list(DATABASES),
            format_func=engine.DIALECTS.__getitem__,
            **workspace.option("sql-dialect", next(iter(DATABASES))),
        )
        table = st.text_input(_("Table name"), live=True, **workspace.option("sql-table", "data"))
    with st.expander(_("Schema and more columns"), expanded=not tree.is_homework):
        options = _sql_options(tree)
    if untried := DATABASES[dialect].never_run_on:
        st.caption(
            _(
                "This query follows the documentation of {database}, but has never been run there."
                " Check a few rows against the Predict page.",
                database=untried,
            )
        )
    if DATABASES[dialect].names_have_case:
        st.caption(_("Capitals matter here: each name must be spelt as the database stores it."))
    _text(tree, f"{name}.sql", "sql", engine.to_sql, table=table, dialect=dialect, **options)


def _sql_options(tree: engine.Tree) -> dict[str, object]:
    columns = tuple(column.header for column in workspace.table().columns)
    with st.container(horizontal=True):
        schema = st.text_input(
            _("Schema"),
            help=_("It may have two parts, such as project.dataset or database.schema."),
            placeholder=_("The current one"),
            live=True,
            **workspace.option("sql-schema", ""),
        )
        keep = st.multiselect(
            _("Columns to keep"),
            columns,
            help=_("They come back unchanged. You can also type one that only the database has."),
            placeholder=_("Such as an ID"),
            accept_new_options=True,
            **workspace.option(f"sql-keep-{hash(columns)}", []),
        )
    label = _("Add the probability and the segment") if tree.classes else _("Add the segment")
    details = st.checkbox(label, **workspace.option("sql-details", False))
    if details and tree.positive is not None:
        positive = escape(engine.as_text(tree.classes[tree.positive]))
        st.caption(_("The probability is that of “{label}”.", label=positive))
    elif details and tree.classes:
        st.caption(_("The probability is that of the predicted class."))
    return {"schema": schema.strip(), "keep": tuple(keep), "details": details}


def _dictionary(tree: engine.Tree, name: str) -> None:
    st.caption(_("The nested dictionary that Machine Learning in Action prints and plots."))
    _text(
        tree, f"{name}.txt", "python", lambda t: pprint.pformat(engine.to_dict(t), sort_dicts=False)
    )


def _json(tree: engine.Tree, name: str) -> None:
    st.caption(_("The Predict page opens this file, and predicts with it without the table."))
    _text(tree, f"{name}.json", "json", engine.to_json)


def _dot(tree: engine.Tree, name: str) -> None:
    st.caption(_("The picture's source, for Graphviz. SVG and PNG are in the tree's own toolbar."))
    _text(tree, f"{name}.dot", "dot", partial(engine.to_dot, say=translate))


def _text(
    tree: engine.Tree, file: str, syntax: str, write: Callable[..., str], **options: object
) -> None:
    text = workspace.remember(
        ("export", tree, file, *options.items(), language()),
        lambda: write(tree, **options),
    )
    _button(_("Download"), file, lambda: text)
    lines = text.split("\n", PREVIEW_LINES)[:PREVIEW_LINES]
    preview = "\n".join(line[:PREVIEW_WIDTH] for line in lines)
    st.code(preview, syntax, height=360 if len(lines) > 16 else "content")
    if preview != text:
        st.caption(_("The preview is cut short. The file is complete."))


def _button(label: str, file: str, make: Callable[[], str | bytes]) -> None:
    st.download_button(
        label,
        in_language(make),
        file,
        key=f"download {file}",
        on_click="ignore",
        icon=":material/download:",
    )
