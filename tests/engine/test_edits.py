"""Edits by hand: what stays put, and that an edited tree is as sound as a grown one."""

import random

import numpy as np
import pandas as pd
import pytest

import engine
from engine import InputError, Settings
from engine.learn.policies.thresholds import simplest
from tests.engine.tables import random_table, table

SETTINGS = [
    Settings("id3", max_depth=3),
    Settings("j48"),
    Settings(max_leaves=9, smoothing=2, class_costs={"A": 3}, thresholds="round"),
    Settings(split="one_vs_rest", blanks="share", pruning="reduced_error"),
    Settings(criterion="squared_error", max_leaves=8),
    Settings("model_tree", max_depth=2),
]


def table_for(settings, seed, rows):
    return random_table(seed, rows=rows, regression=settings in SETTINGS[-2:])


def random_edits(tree, frame, seed, count, spare_root=False):
    """Edit until the tree has `count` edits. Yields each node, and the trees before and after."""
    chance = random.Random(seed)
    while len(tree.settings.edits) < count:
        try:
            at, after = edited_at_random(tree, frame, chance)
        except InputError:
            continue
        if at or not spare_root:
            yield at, tree, after
            tree = after


def edited_at_random(tree, frame, chance):
    node = tree.node(chance.choice(tree.order()))
    action = chance.choice(["cut", "split", "split", "grow", "change", "change", "name", "answer"])
    column = node.column.name if action == "change" and node.column else chance.choice("axbz")
    cell = chance.choice(frame[column].dropna().tolist())
    values = [cell, chance.choice(frame[column].dropna().tolist())]
    cut = {"values": values} if isinstance(cell, str) else {"threshold": cell}
    cut = cut if action == "change" or chance.random() < 0.5 else {}
    text = chance.choice(tree.classes or [1.5])
    return node.id, engine.edit_at(tree, frame, node.id, action, column, text=text, **cut)


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("seed", range(3))
def test_an_edit_changes_its_subtree_alone_and_leaves_a_sound_tree(settings, seed):
    frame = table_for(settings, seed, rows=120)
    for at, before, tree in random_edits(engine.fit(frame, "y", settings), frame, seed, 12):
        outside = [node for node in before.order() if at not in before.lineage(node)]
        assert [tree.path(node) for node in outside] == [before.path(node) for node in outside]
        assert tree.summaries.value[outside] == pytest.approx(before.summaries.value[outside])
        reached = [engine.rows_at(tree, frame, node).sum() for node in tree.order()]
        assert reached == pytest.approx(tree.weight[tree.order()])

    for node in map(tree.node, tree.order()):
        step = engine.explain(tree, frame, node.id)
        if node.id in tree.edited:
            groups = step.winner.groups if step.winner else ()
            assert [g.condition for g in groups] == [b.condition for b in node.branches]
    again, loaded = engine.fit(frame, "y", tree.settings), engine.from_json(engine.to_json(tree))
    assert not again.unapplied_edits
    for other in (again, loaded):
        assert other.predict(frame).tolist() == pytest.approx(tree.predict(frame).tolist())
        assert [*map(other.names.get, other.order())] == [*map(tree.names.get, tree.order())]
    module = {}
    exec(engine.to_python(tree), module)
    said = [module["predict"](row) for row in frame.to_dict("records")]
    assert said == pytest.approx(tree.predict(frame).tolist())


def test_a_moved_threshold_keeps_the_questions_and_the_edits_below():
    frame = random_table(1, rows=300, regression=True, blanks=0)
    tree = engine.fit(frame, "y", Settings(max_leaves=8, forced=[engine.Forced(column="z")]))
    inner = next(node for node in tree.order("level")[1:] if not tree.is_leaf[node])
    tree = engine.edit_at(engine.cut_at(tree, inner), frame, inner, "name", text="Regulars")
    moved = engine.edit_at(tree, frame, 0, "change", threshold=tree.splits.threshold[0] + 0.1)
    assert moved.order() == tree.order()
    assert moved.weight[1] == (frame.z <= moved.splits.threshold[0]).sum() != tree.weight[1]
    assert engine.fit(frame, "y", moved.settings).names == {inner: "Regulars"}


def test_an_edit_that_no_longer_fits_is_listed_and_the_others_are_made():
    frame = table("a,b,y / p,u,Y / p,v,N / q,u,N / q,v,N")
    gone, name = engine.Edit((("b", 0),), "cut"), engine.Edit((), "name", text="All")
    tree = engine.fit(frame, "y", Settings("id3", edits=(gone, name)))
    assert (tree.unapplied_edits, tree.names, tree.n_leaves) == ((gone,), {0: "All"}, 3)


@pytest.mark.parametrize(
    ("below", "above", "threshold"),
    [
        (1971.2, 1972.63, 1972),
        (3, 4, 3),
        (0.36, 0.403, 0.4),
        (-0.2, 0.7, 0),
        (0.1, 0.2, 0.1),
        (95, 180, 100),
    ],
)
def test_a_round_threshold(below, above, threshold):
    frame = pd.DataFrame({"x": [below, above], "y": ["a", "b"]})
    assert engine.fit(frame, "y", Settings(thresholds="round")).splits.threshold[0] == threshold


def test_no_number_in_the_gap_has_fewer_figures():
    ends = np.sort(np.random.default_rng(0).integers(-3000, 3000, (400, 2)))
    for low, high in ends[ends[:, 0] < ends[:, 1]]:
        (ours,) = simplest(np.array([low / 100]), np.array([high / 100]))
        zeros = {n: len(str(n)) - len(str(n).rstrip("0")) if n else 9 for n in range(low, high)}
        assert low / 100 <= ours < high / 100
        assert zeros[round(ours * 100)] == max(zeros.values())


@pytest.mark.parametrize("algorithm", ["cart", "j48"])
def test_round_thresholds_part_the_training_rows_as_the_usual_ones_do(algorithm):
    frame = random_table(2, rows=150)
    usual, rounded = (
        engine.fit(frame, "y", Settings(algorithm, pruning="none", thresholds=rule))
        for rule in ("midpoint", "round")
    )
    assert np.array_equal(usual.summaries.value, rounded.summaries.value)
    assert not np.array_equal(usual.splits.threshold, rounded.splits.threshold, equal_nan=True)


@pytest.mark.parametrize("settings", SETTINGS)
def test_an_answer_is_removed_and_later_edits_stay(settings):
    frame = table_for(settings, 0, rows=120)
    tree = engine.fit(frame, "y", settings)
    leaf = tree.order()[-1]
    other = tree.classes[tree.labels[leaf] - 1] if tree.classes else 99
    answered = engine.edit_at(tree, frame, leaf, "answer", text=other)
    named = engine.edit_at(answered, frame, leaf, "name", text="Last")
    removed = engine.edit_at(named, frame, leaf, "answer")
    assert answered.predict(frame).tolist() != tree.predict(frame).tolist()
    assert removed.predict(frame).tolist() == pytest.approx(tree.predict(frame).tolist())
    assert (removed.answers, removed.names) == ({}, {leaf: "Last"})
    with pytest.raises(InputError, match="no answer"):
        engine.edit_at(removed, frame, leaf, "answer")


def test_regrouping_many_branches_keeps_the_questions_below():
    frame = table(
        "a,b,y / p,u,Y / p,v,N / q,u,N / q,v,Y / q,v,Y / r,u,N / s,u,Y / s,v,N / t,u,Y / t,v,Y"
    )
    tree = engine.fit(frame, "y", Settings("id3", forced=[engine.Forced(column="a")]))

    def branches(tree):
        return {
            "".join(b.condition.values): (tree.weight[b.child], tree.leaves_below[b.child])
            for b in tree.node(0).branches
        }

    others = {"p": (2, 2), "s": (2, 2), "t": (2, 1)}
    joined = engine.edit_at(tree, frame, 0, "change", values=["r", "q"])
    assert branches(joined) == others | {"qr": (4, 2)}
    parted = engine.edit_at(joined, frame, 0, "change", values=["r"])
    assert branches(parted) == others | {"q": (3, 2), "r": (1, 1)}
    for again in (
        engine.fit(frame, "y", parted.settings),
        engine.from_json(engine.to_json(parted)),
    ):
        assert again.predict(frame).tolist() == frame["y"].tolist()
    with pytest.raises(InputError, match="does not part"):
        engine.edit_at(tree, frame, 0, "change", values=list("pqrst"))
