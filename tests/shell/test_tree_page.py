"""The Tree page's segments, its choice of size, and its note on rows that were left out."""

import json
from dataclasses import replace

import pandas as pd
import pytest

import engine
from tests.engine.tables import customers
from views import sortable
from views.workspace import Source

FRAME = customers(0, [0.02, 0.1, 0.4], rows=600)


@pytest.fixture
def tree_page(app, monkeypatch, tmp_path):
    def open_table(frame=FRAME, settings=None):
        frame.to_csv(file := tmp_path / "rows.csv", index=False)
        monkeypatch.setenv("SPLITSCOPE_OPEN", str(file))
        test = app("tree")
        return change(test, "choices", settings=settings, suggested=False) if settings else test

    return open_table


def change(test, part, **fields):
    visitor = test.session_state["visitor"]
    visitor.work = replace(visitor.work, **{part: replace(getattr(visitor.work, part), **fields)})
    assert not test.run().exception
    return test


def choices(test):
    return test.session_state["visitor"].work.choices


def segments(test):
    assert not test.exception
    (table,) = (each for each in test.get("bidi_component") if each.proto.id.endswith("segments"))
    return pd.DataFrame({c["name"]: c["cells"] for c in json.loads(table.proto.json)["columns"]})


def sizing(test):
    test.session_state["leaves"] = True
    return test.run()


def captions(test):
    return " ".join(caption.value for caption in test.caption)


def test_homework_has_no_segments(app):
    assert "Segments" not in [title.value for title in app("tree", sample="weather").subheader]


def test_a_size_is_chosen_and_the_suggested_one_restored(tree_page):
    test = sizing(tree_page())
    before, leaves = choices(test), len(segments(test))
    assert leaves > 2
    test.select_slider("max leaves").set_value(2)
    assert len(segments(sizing(test))) == choices(test).settings.max_leaves == 2
    test.button("suggested size").click()
    assert (len(segments(sizing(test))), choices(test)) == (leaves, before)


@pytest.mark.parametrize("pruning", ["none", "error_based", "reduced_error"])
def test_a_tree_pruned_another_way_gets_the_size_that_was_picked(tree_page, pruning):
    test = sizing(tree_page(settings=engine.Settings(pruning=pruning)))
    assert choices(test).settings.pruning == pruning
    slider = test.select_slider("max leaves")
    slider.set_value(size := int(slider.options[5]))
    assert len(segments(sizing(test))) == size


def test_a_test_file_gives_the_unseen_rate(tree_page):
    test, unseen = tree_page(), customers(1, [0.02, 0.1, 0.4], rows=200)
    assert "held_out_rate" not in segments(test)
    change(test, "table_state", test_file=Source("new.csv", unseen.to_csv(index=False).encode()))
    found = segments(test)
    rate = pd.to_numeric(found.held_out_rate.str.rstrip("%"), errors="coerce") / 100
    assert (rate * found.held_out_rows.astype(int)).round().sum() == unseen.y.eq("yes").sum()


def test_rows_that_were_left_out_are_counted(tree_page):
    frame = pd.concat([pd.Series([0] * 3 + [2] * 597, name="w"), FRAME], axis=1)
    frame.loc[10:11, "y"] = None
    settings = engine.Settings(weights="w", validation_rows=(20,), max_leaves=3)
    assert (
        "Grown from 594 of the 600 rows. 2 rows have no target. 3 rows have a weight of 0."
        " 1 row is set aside for validation."
    ) in captions(tree_page(frame, settings))


def test_the_heading_names_the_target_and_percentages_keep_their_unit(tree_page):
    frame = pd.DataFrame({"x": range(200), "margin": ["10%"] * 100 + ["30%"] * 100})
    test = tree_page(frame)
    assert any("rows" in text.value and "predicts margin" in text.value for text in test.markdown)
    assert segments(test)["mean"].str.replace(r"\.0+", "", regex=True).tolist() == ["30%", "10%"]


def test_the_held_out_error_has_the_targets_unit(tree_page):
    frame = pd.DataFrame({"x": range(200), "price": [f"${1000 + i * 37 % 90}" for i in range(200)]})
    test = tree_page(frame).switch_page("pages/evaluate.py").run()
    assert ["$" in tile.value for tile in test.metric[:3]] == [True] * 3


def said(test):
    assert not test.exception
    return " ".join(text.value for text in test.markdown)


def test_homework_meets_firmness_only_on_request(app):
    test = app("tree", sample="weather")
    assert "resample" not in (said(test) + captions(test)).lower()
    assert [toggle.label for toggle in test.toggle] == ["Large type"]
    test.session_state["node-tab"] = "More"
    (ask,) = (button for button in test.run().button if button.label == "How firm is it?")
    test.session_state["node-tab"] = "More"
    assert "first split is shaky" in said(ask.click().run())
    for number in (1, 2):
        assert f"**Resample {number}**" in said(test.button("resample").click().run())
    assert "Needed for unseen rows" in said(test.toggle("check importance").set_value(True).run())
    assert "Resample" not in said(test.toggle("firmness").set_value(False).run())


def test_a_refusal_for_time_leaves_the_tree_and_is_not_repeated(tree_page, monkeypatch):
    test, tries = tree_page(), []

    def out_of_time(_budget, _depth):
        tries.append(1)
        raise engine.BudgetError("Too slow.", depth=1)

    monkeypatch.setattr("engine.learn.growth.budget.Budget.check_time", out_of_time)
    test.toggle("firmness").set_value(True).run().run()
    assert "too large to resample" in test.error[0].value
    assert len(segments(test)) > 2
    assert len(tries) == 1


def test_a_long_table_is_sorted_whole_and_keeps_the_selected_leaf(tree_page, monkeypatch):
    test = tree_page(settings=engine.Settings(max_depth=5))
    every, tree = segments(test), engine.fit(FRAME, "y", engine.Settings(max_depth=5))
    smallest = int(engine.segments(tree, FRAME).sort_values("rows").node.iloc[0])
    monkeypatch.setattr(sortable, "MOST_ROWS", 3)
    del test.session_state["tree instance"]
    test.session_state["segments"] = {"order": {"by": "rows", "rising": False}}
    shown = segments(change(test, "tree_state", selected=smallest))["rows"].astype(int).tolist()
    sizes = sorted(every["rows"].astype(int), reverse=True)
    assert shown == [*sizes[:3], sizes[-1]]
    assert f"Rows shown: 4 of {len(every)}." in captions(test)
