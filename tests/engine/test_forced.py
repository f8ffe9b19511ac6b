"""Splits chosen by hand."""

import pytest

import engine
from engine import Forced, Settings
from tests.engine.tables import random_table

FRAME = random_table(5, rows=60)


def fit(*forced, **settings):
    return engine.fit(FRAME, "y", Settings(forced=forced, **settings))


@pytest.mark.parametrize("blanks", ["share", "better_side"])
def test_forcing_each_columns_own_best_split_gives_its_score(blanks):
    for best in engine.explain(fit(blanks=blanks), FRAME, 0).candidates:
        edge = best.groups[0].condition
        given = Forced((), edge.column.name, edge.up_to, edge.values)
        for choice in (given, Forced(column=edge.column.name)):
            root = engine.explain(fit(choice, blanks=blanks), FRAME, 0)
            assert (root.outcome, root.node.branches[0].condition) == ("forced", edge)
            assert root.winner.score == pytest.approx(best.score)
            assert root.winner.split_info == pytest.approx(best.split_info)


def test_a_path_finds_its_node_and_the_rest_regrows():
    first = Forced(column="x", threshold=0.25)
    path = fit(first).path(2)
    tree = fit(first, Forced(path, "b", values=("v",)))
    assert tree.node(2).branches[0].condition.values == ("v",)
    assert (tree.forced, tree.unapplied) == ({0, 2}, ())
    assert tree.depth > 2
    assert engine.explain(fit(first, Forced(path)), FRAME, 2).outcome == "forced_leaf"


@pytest.mark.parametrize(
    "choice",
    [
        Forced((("x", "<= 99"),), "a"),
        Forced(column="gone"),
        Forced(column="x", threshold=99),
        Forced(column="a", threshold=1),
        Forced(column="a", values=("nowhere",)),
        Forced(column="x", values=("p",)),
    ],
)
def test_a_choice_that_does_not_apply_is_reported_and_changes_nothing(choice):
    tree = fit(choice)
    assert tree.unapplied == (choice,)
    assert (tree.n_nodes, tree.forced) == (fit().n_nodes, set())


@pytest.mark.parametrize(
    "pruning", ["cost_complexity", "reduced_error", "pre_validation", "error_based"]
)
def test_pruning_spares_a_split_chosen_by_hand(pruning):
    tree = fit(Forced(column="z", threshold=-1.2), pruning=pruning, alpha=9, confidence=0.001)
    assert tree.node(0).branches[0].condition.up_to == -1.2
