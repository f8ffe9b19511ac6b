"""Editing on the Tree page, and what the other pages make of it."""

from dataclasses import replace
from datetime import date, time
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

import engine
from engine import Edit
from engine.render.text import escape
from tests.shell.test_tree_page import FRAME, change, choices, segments, tree_page  # noqa: F401
from views import sharing, workspace
from views.teaching import rival
from views.workspace import TableState, Work


def press(test, label):
    next(button for button in test.button if button.label == label).click().run()
    assert not test.exception
    return test


def words(test):
    return " ".join(each.value for each in (*test.markdown, *test.caption, *test.warning))


def edited(test, *edits):
    return change(test, "choices", settings=replace(choices(test).settings, edits=edits))


def test_an_edit_is_made_undone_and_redone_without_fitting_again(tree_page, monkeypatch):  # noqa: F811
    test = tree_page()
    leaves = len(segments(test))
    fit = engine.fit

    def only_a_root(frame, target, settings, held):
        assert settings.max_depth == 0
        return fit(frame, target, settings, held)

    monkeypatch.setattr(engine, "fit", only_a_root)
    assert len(segments(press(test, "Cut"))) == 1
    assert f"{leaves} → **1**" in words(test)
    assert "Training AUC" in words(test)
    assert "→ **0.500**" in words(test)
    assert len(segments(press(test, "Undo"))) == leaves
    assert len(segments(press(test, "Redo"))) == 1
    assert len(segments(press(test, "Grow"))) > 1
    assert len(segments(press(test, "Reset"))) == leaves
    assert [edit.action for edit in choices(press(test, "Undo")).settings.edits] == ["cut", "grow"]


def test_a_threshold_that_parts_no_rows_is_refused(app):
    test = app("tree", sample="iris")
    test.number_input[0].set_value(99)
    assert "does not part" in press(test, "Apply").error[0].value
    assert choices(test).settings.edits == ()


@pytest.mark.parametrize(
    ("cell", "field", "value", "shown"),
    [
        ("2024-03-0{}", "date_input", date(2024, 3, 2), "2024-03-02"),
        ("0{}:30", "time_input", time(2, 45), "02:45"),
    ],
)
def test_a_date_or_a_time_is_moved(tree_page, cell, field, value, shown):  # noqa: F811
    frame = pd.DataFrame({"x": map(cell.format, [*range(1, 9)] * 5), "y": list("aaaabbbb") * 5})
    test = tree_page(frame, engine.Settings())
    getattr(test, field)[0].set_value(value)
    assert segments(press(test, "Apply"))["rows"].astype(int).min() == 10
    assert escape(f"Threshold moved to {shown}") in words(test)


def test_homework_is_edited_only_on_request(app):
    test = app("tree", sample="weather")
    assert "Cut" not in [button.label for button in test.button]
    test.session_state["node-tab"] = "More"
    test.run().session_state["node-tab"] = "More"
    press(press(test, "Edit the tree"), "Cut")
    assert "Training accuracy] 100.0% → **64.3%**" in words(test)
    test.toggle("edit the tree").set_value(False).run()
    assert "Grow" not in [button.label for button in test.button]


def test_an_edit_that_no_longer_fits_is_listed_and_dropped(app):
    name = Edit((), "name", text="All")
    test = edited(app("tree", sample="weather"), Edit((("windy", 0),), "cut"), name)
    assert "Cut back to a leaf" in test.warning[0].value
    assert choices(press(test, "Drop what no longer applies")).settings.edits == (name,)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("tree", "3 edits"),
        ("steps", "Before your edits"),
        ("prune", "Before your edits"),
        ("compare", "steered by hand"),
        ("evaluate", "You edited the tree with these rows in view"),
        ("predict", "answer was set by hand"),
    ],
)
def test_a_link_brings_the_edits_to_each_page(app, page, expected):
    edits = Edit((), "split", "windy"), Edit((), "cut"), Edit((), "answer", text="no")
    chosen = choices(edited(app("tree", sample="weather"), *edits))
    link = sharing.link(Work(chosen, TableState(page=page)), "http://127.0.0.1/share")
    test = app(page, **dict(parse_qsl(urlsplit(link).query)))
    assert choices(test).settings.edits == edits
    assert expected in words(test)


def test_edits_outlast_a_new_question_but_not_a_new_target(session):
    workspace.open_file("rows.csv", FRAME.to_csv(index=False).encode())
    cut = Edit((), "cut")
    shown = workspace.tree()
    for _click in range(2):
        workspace.edit(shown, cut)
    workspace.adjust(class_costs={"yes": 3})
    assert (workspace.settings().edits, workspace.choices().suggested) == ((cut,), True)
    assert rival.settings().edits == ()
    workspace.set_target(FRAME.columns[0])
    assert workspace.settings().edits == ()


def test_round_thresholds_are_offered_for_a_table_with_numbers(app):
    assert not app("criterion", sample="weather").checkbox
    test = app("criterion", sample="iris")
    assert choices(test.checkbox("thresholds").check().run()).settings.thresholds == "round"


def test_a_set_answer_is_removed(app):
    test = press(app("tree", sample="iris"), "Cut")
    assert "Remove your answer" not in [button.label for button in test.button]
    offered = next(b for b in test.button if "virginica" in b.label and " answer " in b.key)
    assert "virginica" in segments(offered.click().run())["prediction"][0]
    assert "setosa" in segments(press(test, "Remove your answer"))["prediction"][0]
