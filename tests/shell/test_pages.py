"""Journeys through the frame, the criterion page and the share page."""

import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

import engine
from engine.render.charts import impurity
from views import samples
from views.workspace.state import Method, Source, TableState

PAGES = sorted(path.stem for path in (Path(__file__).parents[2] / "pages").glob("*.py"))


def choices(test):
    return test.session_state["visitor"].work.choices


def leaves(test):
    assert not test.exception
    return int(test.metric[0].value)


def test_a_visit_that_begins_with_a_link_has_nothing_to_undo(app):
    test = app("data", sample="lenses")
    assert "undo change" not in [button.key for button in test.button]
    test.query_params["sample"] = "iris"
    assert choices(test.run().button("undo change").click().run()).source.name == "lenses"


@pytest.mark.parametrize("page", PAGES)
def test_every_page_takes_a_sample_from_its_address(app, page):
    test = app(page, sample="lenses")
    assert choices(test).source.name == "lenses"
    assert not test.error


def test_an_unknown_sample_leaves_the_opening_one(app):
    test = app("criterion", sample="nothing")
    assert "no sample called “nothing”" in test.error[0].value
    assert leaves(test) == 5


def test_the_address_does_not_undo_a_change(app):
    test = app("criterion", sample="lenses", step="3")
    assert (leaves(test), test.session_state["visitor"].work.tree_state.step) == (9, 3)
    assert leaves(test.number_input("max_depth").set_value(1).run()) == 2
    assert "sample" not in test.query_params
    assert leaves(test.number_input("max_depth").set_value(None).run()) == 9


def test_a_file_named_at_start_is_open_with_suggested_settings(app, monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(samples.FOLDER / "lenses.csv"))
    test = app("criterion")
    assert choices(test).source.name == "lenses.csv"
    assert "suggested settings. A table of up to 30 rows" in test.info[0].value
    assert not test.button_group("algorithm").set_value("cart").run().info
    assert choices(app("criterion", sample="fish")).source.name == "fish"


@pytest.mark.parametrize(
    ("sample", "algorithms"),
    [("penguins", ["id3", "c45", "j48", "cart"]), ("cpu", ["model_tree", "cart"])],
)
def test_every_algorithm_and_pruning_can_be_chosen(app, sample, algorithms):
    test = app("criterion", sample=sample)
    for name in algorithms:
        test.button_group("algorithm").set_value(name).run()
        assert (choices(test).settings.algorithm, leaves(test) > 1) == (name, True)
    for name in ("cost_complexity", "reduced_error", "pre_validation", "none"):
        test.selectbox("pruning").set_value(name).run()
        assert (choices(test).settings.pruning, leaves(test) > 1) == (name, True)


def test_parts_are_overridden_until_another_algorithm_is_chosen(app):
    test = app("criterion", sample="loan")
    test.button_group("criterion").set_value("gini").run()
    test.selectbox("split").set_value("one_vs_rest").run()
    chosen = choices(test).settings
    assert (chosen.algorithm, chosen.criterion, chosen.split) == ("id3", "gini", "one_vs_rest")
    test.button_group("algorithm").set_value("c45").run()
    shown = test.button_group("criterion").value, test.selectbox("split").value
    assert shown == ("gain_ratio", "multiway")


def test_a_refused_choice_springs_back(app):
    test = app("criterion")
    test.button_group("algorithm").set_value("model_tree").run()
    assert "needs a target that is a number" in test.error[0].value
    assert (test.button_group("algorithm").value, leaves(test)) == ("id3", 5)


def test_a_fit_over_budget_offers_its_depth_in_one_click(app, monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_MAX_NODES", "8")
    test = app("criterion", sample="lenses")
    assert test.error
    next(button for button in test.button if "Limit the depth" in button.label).click().run()
    assert not test.error
    assert 1 < leaves(test) < 9


def test_an_upload_enters_a_link_only_when_asked(app, monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(samples.FOLDER / "fish.csv"))
    test = app("share")
    assert not [code for code in test.code if "?project=" in code.value]
    test.checkbox[0].check().run()
    assert "?project=" in test.code[0].value
    assert "every row of the columns in use" in test.warning[0].value


def test_a_large_upload_is_sent_to_the_project_file(app, monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(samples.FOLDER / "credit_g.csv"))
    test = app("share").checkbox[0].check().run()
    assert "project file" in test.warning[0].value
    assert not [code for code in test.code if "?project=" in code.value]


@pytest.mark.parametrize(
    ("counts", "entropy", "gini"),
    [((5, 9), 0.940, 0.459), ((4, 5, 15), 1.326, 0.538), ((3,), 0, 0)],
)
def test_the_table_is_marked_on_its_curves(counts, entropy, gini):
    curves, marks, _labels = (layer.data for layer in impurity.curves(counts, "a").layer)
    assert marks["impurity"].tolist() == pytest.approx([entropy, gini], abs=5e-4)
    for mark in marks.itertuples():
        curve = curves[curves["measure"] == mark.measure]
        on_curve = np.interp(mark.share, curve["share"], curve["impurity"])
        assert on_curve == pytest.approx(mark.impurity, abs=1e-3)


def test_the_check_up_puts_warnings_before_what_is_already_done(app):
    rows = (f"{i},n{i},m{i},{'ab'[i % 2]},{'xy'[i % 2]}" for i in range(40))
    test = app("data")
    test.file_uploader[0].upload("own.csv", "\n".join(["id,n,m,leak,y", *rows]).encode()).run()
    changes = [button.label for button in test.button if (button.key or "").startswith("mend")]
    assert changes == ["Leave it out", *["Let it back in"] * 3]


def rankings(test):
    """Each criterion's columns and scores, as the page lists them."""
    (body,) = (html.body for html in test.get("html") if 'class="rankings"' in html.body)
    return [re.findall(r">([^<]+)</span> ([\d.]+)", each) for each in body.split("<ol")[1:]]


def test_the_rankings_are_the_books_and_are_scored_again_only_when_they_may_change(
    app, monkeypatch
):
    test = app("criterion", sample="weather")
    gain, ratio, _gini = before = rankings(test)
    assert gain[:2] == [("outlook", "0.247"), ("humidity", "0.152")]
    assert ratio[0] == ("outlook", "0.156")
    monkeypatch.setattr(engine, "explain", explain := Mock(wraps=engine.explain))
    assert rankings(test.number_input("max_depth").set_value(0).run()) == before
    assert not explain.called
    assert rankings(test.number_input("min_leaf").set_value(6).run())[0][0][0] == "humidity"


def test_a_numeric_targets_rankings_are_shares_of_the_squared_error(app, monkeypatch, tmp_path):
    (path := tmp_path / "four.csv").write_text("x,y\na,0.5\na,2.5\nb,4.5\nb,6.5\n")
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(path))
    assert rankings(app("criterion")) == [[("x", "80.0")]]  # 16 of 20


@pytest.mark.parametrize(("sample", "offered"), [("weather", False), ("iris", True)])
def test_smoothing_is_not_offered_for_homework(app, sample, offered):
    labels = [field.label for field in app("criterion", sample=sample).number_input]
    assert ("Smoothing" in labels) == offered


def test_a_link_reopens_the_tree_before_pruning(app):
    test = app("steps", sample="credit_g")
    assert not test.toggle("unpruned").value
    test.toggle("unpruned").set_value(True).run().switch_page("pages/share.py").run()
    other = app("steps", **dict(parse_qsl(urlsplit(test.code[0].value).query)))
    assert other.toggle("unpruned").value
    assert "unpruned" not in other.toggle("unpruned").set_value(False).run().query_params


@pytest.mark.parametrize(("tab", "grids", "menus"), [("Columns", 1, 1), ("How it was read", 0, 6)])
def test_only_the_open_tab_of_the_data_page_is_drawn(app, tab, grids, menus):
    test = app("data")
    test.session_state["data-tab"] = tab
    test.run()
    assert not test.exception
    assert (len(test.dataframe), len(test.selectbox)) == (grids, menus)


def test_a_columns_name_stays_text_in_the_rankings(app, monkeypatch, tmp_path):
    (path := tmp_path / "odd.csv").write_text("<img src=x>'&,y\na,p\nb,q\na,p\n")
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(path))
    assert rankings(app("criterion"))[0][0][0] == "&lt;img src=x&gt;&#x27;&amp;"


def test_a_test_file_that_no_longer_fits_blocks_only_the_slide_with_its_score(app):
    test = app("share", sample="iris")
    before = {button.label for button in test.get("download_button")}
    visitor, file = (
        test.session_state["visitor"],
        Source("old.csv", b"sepallength,b\nlong,2\nshort,4\n"),
    )
    state = TableState(method=Method("file"), test_file=file)
    visitor.work = replace(visitor.work, table_state=state)
    after = {button.label for button in test.run().get("download_button")}
    assert before - after == {"Tree and segments"}
    assert "old.csv" in test.error[0].value.replace("\\", "")


def test_the_data_page_offers_a_way_back_only_once_there_is_one(app):
    test = app("data")
    assert "Undo" not in [button.label for button in test.button]
    test.selectbox("target").set_value("windy").run()
    assert choices(test.button("undo change").click().run()).target == "play"
