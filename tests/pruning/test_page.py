"""Journeys through the prune page."""

from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import engine
from engine.render.text import escape
from views import samples
from views.workspace.state import TreeState

APP = Path(__file__).parents[2] / "app.py"


def visit(sample):
    test = AppTest.from_file(APP, default_timeout=120)
    test.query_params["sample"] = sample
    return test.switch_page("pages/prune.py").run()


def use(test, method):
    return test.button_group("method").set_value(method).run()


def figures(test):
    assert not test.exception
    return {metric.label: metric.value for metric in test.metric}


def settings(test):
    return test.session_state["visitor"].work.choices.settings


def says(test, words):
    return any(words in each.value for each in (*test.markdown, *test.caption, *test.info))


def type_rows(test, typed):
    return test.text_input[0].set_value(typed).run()


def test_an_unpruned_tree_invites_each_method():
    test = visit("weather")
    assert test.subheader[0].value == "This tree has 5 leaves and is not pruned"
    assert figures(test.button("use error_based").click().run())["Leaves"] == "5 → 5"
    test = use(test, "none").button("example").click().run()
    assert figures(test)["Leaves"] == "8 → 5"


def test_zhous_figures():
    test = visit("watermelon_pruning")
    assert test.text_input[0].value == "4, 5, 8, 9, 11-13"
    assert figures(test)["Validation accuracy"] == "42.9% → 71.4%"
    assert says(test, "Cut: a leaf lowers the validation error from 2 to 1.")
    after = figures(use(test, "pre_validation"))
    assert (after["Leaves"], after["Validation accuracy"]) == ("8 → 3", "42.9% → 71.4%")


@pytest.mark.parametrize(
    ("sample", "count"), [("watermelon_2a", 5), ("lihang_regression", 4), ("piecewise", 4)]
)
def test_every_method_on_offer_works(sample, count):
    test = visit(sample)
    assert len(test.button_group("method").options) == count
    for method in ["cost_complexity", "reduced_error", "pre_validation", "error_based"][
        : count - 1
    ]:
        before, after = map(int, figures(use(test, method))["Leaves"].split(" → "))
        assert 1 <= after <= before
        assert not test.error


def test_alpha_can_be_typed_in_each_unit():
    test = use(visit("loan"), "cost_complexity")
    for unit, kept, cut in [("lihang", 2.99, 3), ("sklearn", 0.199, 0.2), ("rpart", 0.49, 0.5)]:
        test.selectbox("alpha unit").set_value(unit).run()
        assert figures(test.number_input("alpha").set_value(kept).run())["Leaves"] == "3 → 3"
        assert figures(test.number_input("alpha").set_value(cut).run())["Leaves"] == "3 → 1"
    for unit, same in [("lihang", 3), ("sklearn", 0.2), ("rpart", 0.5)]:
        (box,) = test.selectbox("alpha unit").set_value(unit).run().number_input
        assert box.value == pytest.approx(same)
        assert says(test, escape(f"α, {same}, is no more than the price of a leaf, {same}."))


def test_only_homework_opens_on_the_replay():
    assert visit("watermelon_pruning").toggle("replay pruning").value
    test = visit("credit_g")
    assert not test.toggle("replay pruning").value
    assert not says(test, "**Cut")
    assert says(test.toggle("replay pruning").set_value(True).run(), "**Cut")


def test_a_pruning_step_that_a_link_brought_opens_the_replay():
    test = visit("credit_g")
    visitor = test.session_state["visitor"]
    visitor.work = replace(visitor.work, tree_state=TreeState(pruning_step=3))
    assert test.run().toggle("replay pruning").value


def test_units_that_do_not_correspond_are_marked():
    def marked(test):
        def starred(unit):
            test.selectbox("alpha unit").set_value(unit).run()
            return test.number_input("alpha").label.endswith("∗")

        return [starred(unit) for unit in ("lihang", "sklearn", "rpart")]

    test = use(visit("loan"), "cost_complexity")
    assert test.selectbox("alpha unit").value == "rpart"
    assert marked(test) == [True, True, False]
    assert marked(test.selectbox("pruning cost").set_value("impurity").run()) == [
        False,
        False,
        True,
    ]
    assert says(test, "rpart prunes by misclassified rows")
    assert not any(marked(use(visit("lihang_regression"), "cost_complexity")))
    assert all(marked(use(visit("piecewise"), "cost_complexity")))


def test_the_slider_and_the_two_choices_never_regrow(monkeypatch):
    test = visit("iris").switch_page("pages/criterion.py").run()
    test.number_input("max_depth").set_value(None).run().switch_page("pages/prune.py").run()
    use(test, "cost_complexity")
    test.selectbox("pruning cost").set_value("impurity").run()
    fit = engine.fit

    def root_only(frame, target, chosen, validation):
        assert chosen.max_depth == 0, "the tree was grown again"
        return fit(frame, target, chosen, validation)

    monkeypatch.setattr(engine, "fit", root_only)
    for place, leaves in enumerate([9, 7, 5, 4, 3, 2, 1]):
        test.select_slider("subtree").set_value(place).run()
        assert figures(test)["Leaves"] == f"9 → {leaves}"
    for rule, leaves in [("one_se", 3), ("minimum", 4)]:
        test.button_group("alpha choice").set_value(rule).run()
        assert figures(test)["Leaves"] == f"9 → {leaves}"
        assert settings(test).alpha is None  # so that the Evaluate page tunes it inside each fold


def test_a_lower_confidence_prunes_more():
    test = use(visit("lenses"), "error_based")
    assert figures(test)["Leaves"] == "9 → 4"
    test.select_slider("confidence level").set_value(0.01).run()
    assert figures(test)["Leaves"] == "9 → 3"


@pytest.mark.parametrize("typed", ["18", "1-17", "four"])
def test_rows_that_cannot_validate_are_refused_and_change_nothing(typed):
    test = type_rows(visit("watermelon_pruning"), typed)
    assert len(test.error) == 1
    assert figures(test)["Validation accuracy"] == "42.9% → 71.4%"


def test_chosen_rows_outlast_a_look_at_a_random_share():
    test = type_rows(visit("watermelon_pruning"), "1-3，17")
    test.button_group("validation kind").set_value("share").run()
    test.number_input("validation percent").set_value(50).run()
    assert (settings(test).validation_rows, settings(test).validation_share) == ((), 0.5)
    test.button_group("validation kind").set_value("rows").run()
    assert settings(test).validation_rows == (0, 1, 2, 16)


def test_rows_set_aside_are_owned_up_to_under_other_methods():
    test = use(visit("watermelon_pruning"), "none")
    assert says(test, "7 chosen rows are set aside")
    assert settings(test.button("every row").click().run()).validation_rows == ()


def test_a_second_file_validates_and_a_wrong_one_is_refused():
    test = use(visit("lenses"), "reduced_error")
    test.button_group("validation kind").set_value("file").run()
    test.file_uploader[0].set_value(("wrong.csv", b"a,b\n1,2\n", "text/csv")).run()
    assert "no column" in test.error[0].value
    test.file_uploader[0].set_value(("same.csv", samples.find("lenses").data, "text/csv")).run()
    assert not test.error
    assert figures(test)["Validation accuracy"] == "100.0% → 100.0%"


def test_a_single_leaf_has_nothing_to_prune(tmp_path, monkeypatch):
    (tmp_path / "same.csv").write_text("x,y\n1,A\n2,A\n")
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(tmp_path / "same.csv"))
    test = AppTest.from_file(APP, default_timeout=120).switch_page("pages/prune.py").run()
    for method in ["cost_complexity", "reduced_error", "pre_validation", "error_based"]:
        assert figures(use(test, method))["Leaves"] == "1 → 1"
        assert says(test, "this tree is a single leaf")


def test_the_criterion_page_states_alpha_and_the_cost_as_this_page_does(app):
    test = app("prune", sample="credit_g")
    alpha, costs = test.number_input("alpha").value, test.selectbox("pruning cost").options
    test.switch_page("pages/criterion.py").run()
    assert test.selectbox("pruning cost").options == costs
    field = test.number_input("alpha")
    assert (field.label, field.value) == ("rpart's cp", pytest.approx(alpha))
    field.set_value(None).run()
    chosen = next(metric.value for metric in test.metric if metric.label == "rpart's cp")
    test.switch_page("pages/prune.py").run()
    assert test.number_input("alpha").value == pytest.approx(float(chosen), rel=0.01)
    test.switch_page("pages/criterion.py").run().number_input("alpha").set_value(0.03).run()
    test.switch_page("pages/prune.py").run()
    assert test.number_input("alpha").value == pytest.approx(0.03)
