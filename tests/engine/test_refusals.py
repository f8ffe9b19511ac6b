"""Bad input and spent budgets get a message that names the cause."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine import Settings
from engine.base import limits
from tests.engine.tables import random_table, table

FRAME = table("x,y / 1,a / 2,b")


@pytest.mark.parametrize(
    ("frame", "settings", "cause"),
    [
        (FRAME.rename(columns={"y": "z"}), {}, "no column “y”"),
        (FRAME, {"ignore": ("w",)}, "no column “w”"),
        (FRAME[["x", "x", "y"]], {}, "several columns named “x”"),
        (FRAME[:0], {}, "No row has a value"),
        (FRAME.assign(x=[1, np.inf]), {}, "infinite"),
        (FRAME, {"algorithm": "model_tree"}, "“y” is a category"),
        (FRAME.assign(y=[1, 2]), {"pruning": "error_based"}, "predicts numbers"),
        (FRAME, {"algorithm": "chaid"}, "Choose one of"),
        (FRAME, {"max_depth": 1.5}, "whole number"),
        (FRAME, {"min_gain": float("nan")}, "Give a number"),
        (FRAME, {"validation_rows": (0, 1)}, "not all"),
        (pd.DataFrame({"x": 1, "y": map(str, range(501))}), {}, "500 classes"),
    ],
)
def test_bad_input(frame, settings, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.fit(frame, "y", Settings(**settings))


def test_explaining_needs_the_training_table_and_a_real_node():
    tree = engine.fit(FRAME, "y", Settings())
    for frame in (FRAME[:1], FRAME.assign(x=5)):
        with pytest.raises(engine.InputError, match="not the table"):
            engine.explain(tree, frame, 1)
    with pytest.raises(engine.InputError, match="no node 3"):
        engine.explain(tree, FRAME, 3)


def test_the_depth_offered_fits_the_node_budget(monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_MAX_NODES", "12")
    frame = random_table(1, rows=80)
    with pytest.raises(engine.BudgetError, match="more than 12 nodes") as refusal:
        engine.fit(frame, "y", Settings())
    assert (
        3 < engine.fit(frame, "y", Settings(max_depth=refusal.value.values["depth"])).n_nodes <= 12
    )


def test_many_values_times_many_classes_are_refused(monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_MAX_CELLS", "1000")
    frame = pd.DataFrame({"name": map(str, range(100)), "y": list("abcdefghijklmnopqrst") * 5})
    with pytest.raises(engine.InputError, match="“name” has too many different values"):
        engine.fit(frame, "y", Settings())


def test_the_time_budget(monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_MAX_SECONDS", "-1")
    with pytest.raises(engine.BudgetError, match="Limit its depth"):
        engine.fit(FRAME, "y", Settings())


def test_a_listener_hears_progress_and_can_stop_the_work():
    frame, settings, heard = random_table(1), Settings(pruning="cost_complexity"), []

    def listener(_, done):
        heard.append(done)
        if len(heard) == 20:
            raise KeyboardInterrupt

    with engine.reporting(listener), pytest.raises(KeyboardInterrupt):
        engine.fit(frame, "y", settings)
    assert min(heard) >= 0 < max(heard) <= 1


@pytest.mark.parametrize("column", ["a", "z", "y"])
def test_another_table_of_the_same_length_cannot_explain_a_tree(column):
    frame = random_table(0, rows=60)
    tree = engine.fit(frame, "y", engine.Settings())
    assert engine.explain(tree, frame[::-1], 1).summary.counts == tree.node(1).summary.counts
    with pytest.raises(engine.InputError, match="not the table"):
        engine.explain(tree, frame.assign(**{column: frame[column].to_numpy()[::-1]}), 0)


def test_validation_rows_that_nothing_would_use_are_refused():
    frame = random_table(0)
    with pytest.raises(engine.InputError, match="Only reduced-error"):
        engine.fit(frame, "y", engine.Settings(pruning="cost_complexity"), validation=frame)
    with pytest.raises(engine.InputError, match="validation rows must be"):
        engine.evaluate(frame, "y", engine.Settings(validation_rows=(1, 999)))


def test_an_unknown_order_is_refused():
    with pytest.raises(engine.InputError, match="cannot be “breadth”"):
        engine.fit(FRAME, "y").order("breadth")


def test_a_scripts_guard_on_tallies_grows_with_its_table(monkeypatch):
    monkeypatch.delenv(limits.SERVER, raising=False)
    monkeypatch.setattr(limits, "fitting", lambda _memory: limits.Limits(cells=10))
    frame = pd.DataFrame({"name": list("pqrstuvwxy") * 10, "y": list("ab") * 50})
    assert engine.fit(frame, "y", Settings()).n_leaves == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda tree: engine.fit(FRAME, FRAME.y), "name, but its type is Series"),
        (lambda tree: engine.fit("table.csv", "y"), "DataFrame, but its type is str"),
        (lambda tree: engine.fit(FRAME, "y", settings="id3"), "their type is str"),
        (lambda tree: engine.evaluate(tree, FRAME), "DataFrame, but its type is Tree"),
        (lambda tree: engine.replay(tree, FRAME.to_numpy()), "DataFrame, but its type is ndarray"),
        (lambda tree: tree.predict(FRAME.iloc[0]), "DataFrame, but its type is Series"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(call, cause):
    tree = engine.fit(FRAME, "y", None)
    with pytest.raises(engine.InputError, match=cause):
        call(tree)


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 1), (4, 3), (16, 4)])
def test_a_fit_on_a_server_leaves_a_core_free(monkeypatch, cores, threads):
    monkeypatch.setenv(limits.SERVER, "1")
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr(limits, "fitting", lambda _memory: limits.Limits(threads=min(cores, 4)))
    assert limits.learning_limits().threads == threads
    monkeypatch.setenv("SPLITSCOPE_MAX_THREADS", "8")
    assert limits.learning_limits().threads == 8
