"""The controls for the class of interest, costs, weights and columns, and linked settings."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

import engine
from engine import Settings
from tests.engine.tables import customers
from views import workspace

FRAME = customers(0, (0.03, 0.1, 0.5), rows=400).assign(zero=0, gap=[None, *[1] * 399])
CSV = FRAME[[*FRAME.columns.drop("y"), "y"]].to_csv(index=False).encode()


@pytest.fixture
def visit(app, monkeypatch, tmp_path):
    (tmp_path / "t.csv").write_bytes(CSV)
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(tmp_path / "t.csv"))
    return app


def choices(test):
    assert not test.exception
    return test.session_state["visitor"].work.choices


def opened(test, *_changed):
    """Run with the options open, which AppTest does not remember from run to run."""
    test.session_state["stakes"] = True
    return test.run()


def test_a_homework_table_shows_no_costs_or_weights_unasked(app):
    test = app("data", sample="weather")
    assert not test.expander
    test.session_state["data-tab"] = "Columns"
    shown = [each.label for each in (*test.run().expander, *test.selectbox, *test.number_input)]
    assert "More options" in shown
    assert not [label for label in shown if "cost" in label or "weight" in label]


def test_the_question_keeps_the_settings_suggested_and_heads_the_pages(visit):
    test = opened(visit("data"))
    assert "Missing one “yes”" in test.number_input("false alarms").label
    opened(test, test.number_input("false alarms").set_value(5))
    opened(test, test.selectbox("weights").set_value("calls"))
    opened(test, test.selectbox("positive").set_value("no"))
    chosen = choices(test)
    assert chosen.suggested
    assert (chosen.settings.class_costs, chosen.settings.positive) == ((("yes", 5),), "no")
    assert test.number_input("false alarms").value == 0.2
    for page in ("criterion", "prune", "compare"):
        test.switch_page(f"pages/{page}.py").run()
        assert choices(test) == chosen
        said = [each.value for each in (*test.markdown, *test.caption)]
        assert any("Weighted by calls · Costs: “yes” × 5" in each for each in said)


def test_each_of_three_classes_has_a_cost_that_a_link_keeps(app):
    test = opened(app("data", sample="iris"))
    opened(test, test.number_input("class cost 2").set_value(4))
    chosen = choices(opened(test, test.selectbox("weights").select_index(0)))
    assert [cost for _name, cost in chosen.settings.class_costs] == [4]
    link = test.switch_page("pages/share.py").run().code[0].value
    assert choices(app("steps", **dict(parse_qsl(urlsplit(link).query)))) == chosen


@pytest.mark.parametrize(
    ("column", "cause"), [("noise0", "negative"), ("gap", "blank in 1"), ("zero", "0 in every")]
)
def test_bad_weights_are_refused_and_lose_nothing(visit, column, cause):
    test = opened(visit("data"))
    before = choices(test)
    opened(test, test.selectbox("weights").set_value(column))
    assert cause in test.error[0].value
    assert (choices(test), test.selectbox("weights").value) == (before, None)


def test_a_few_columns_are_kept_by_naming_them(visit):
    test = visit("data")
    before = choices(test)
    test.button_group("keep t.csv").set_value(True).run()
    assert test.multiselect("kept").value == []
    test.multiselect("kept").select("plan").run().multiselect("kept").select("calls").run()
    assert set(FRAME) - set(choices(test).settings.ignore) == {"plan", "calls", "y"}
    assert choices(test.multiselect("kept").set_value([]).run()) == before


def test_the_prune_page_draws_the_scores_that_chose_the_size(visit):
    test = visit("prune")
    leaves = test.metric[0].value.split(" → ")[1]
    assert test.button_group("alpha choice").value == "near_best"
    assert f"Suggested: {leaves} leaves" in test.button_group("alpha choice").options[0]
    brier, auc = (chart.proto.spec for chart in test.get("vega_lite_chart"))
    assert ("cv_brier" in brier, "cv_auc" in auc) == (True, True)
    test.button_group("alpha choice").set_value("minimum").run()
    assert "cv_error" in test.get("vega_lite_chart")[0].proto.spec


@pytest.mark.usefixtures("session")
class TestWorkspace:
    @pytest.mark.parametrize("algorithm", ["id3", "c45", "j48"])
    @pytest.mark.parametrize("most", [None, 3])
    def test_an_algorithm_keeps_none_of_the_suggestions(self, algorithm, most):
        workspace.open_file("t.csv", CSV)
        workspace.adjust(class_costs={"yes": 2}, max_leaves=most)
        question = workspace.settings().question()
        assert workspace.adjust(algorithm=algorithm)
        assert workspace.settings() == replace(question, algorithm=algorithm)

    def test_the_visitors_own_limits_and_pruning_outlast_an_algorithm(self):
        workspace.adjust(max_depth=2, pruning="cost_complexity")
        workspace.adjust(algorithm="cart")
        assert workspace.settings() == Settings(max_depth=2, pruning="cost_complexity")

    @pytest.mark.parametrize("method", ["none", "reduced_error", "pre_validation", "error_based"])
    def test_a_number_of_leaves_and_another_method_give_way_to_each_other(self, method):
        workspace.open_file("t.csv", CSV)
        assert workspace.adjust(max_leaves=3)
        assert workspace.adjust(pruning=method)
        assert (workspace.parts().pruning, workspace.settings().smoothing) == (method, 0)
        assert workspace.adjust(max_leaves=2)
        assert workspace.tree().n_leaves == 2

    def test_alpha_takes_over_from_a_number_of_leaves(self):
        workspace.open_sample("loan")
        workspace.adjust(max_leaves=1)
        workspace.adjust(alpha=0.4)  # by errors, this would cut the root
        tree = workspace.tree()
        assert (tree.settings.max_leaves, tree.pruning.alpha, tree.n_leaves) == (None, 0.4, 3)

    @pytest.mark.parametrize("by_kind", [False, True])
    def test_a_target_that_becomes_a_number_loses_its_costs(self, by_kind):
        options = engine.ReadOptions(kinds=(("y", "category"),) * by_kind)
        rows = "".join(f"{i % 7},{i % 20}\n" for i in range(60))
        workspace.open_file("n.csv", f"x,y\n{rows}".encode(), options)
        name = "1" if by_kind else 1
        assert workspace.adjust(categorical=("y",) * (not by_kind), class_costs={name: 5})
        assert workspace.adjust(positive=name)
        assert (
            workspace.reread(engine.ReadOptions()) if by_kind else workspace.adjust(categorical=())
        )
        tree = workspace.tree()
        assert (tree.classes, tree.settings.positive, tree.settings.class_costs) == ((), None, ())

    def test_an_edit_that_spoils_a_weight_is_refused(self):
        workspace.open_file("w.csv", b"x,w,y\n1,1,a\n2,2,b\n")
        workspace.adjust(weights="w", max_depth=1)
        before = workspace.choices()
        assert not workspace.reread(data=b"x,w,y\n1,-1,a\n2,2,b\n")
        assert workspace.choices() == before
