"""Splitscope grows the same trees as Weka, rpart and scikit-learn."""

from dataclasses import replace

import pytest

import engine
from engine import Settings


def fitted(reference, known, settings):
    frame, _ = reference.table(known["data"])
    settings = replace(settings, categorical=known["settings"]["categorical"])
    tree = engine.fit(frame, known["target"], settings)
    reference.assert_same(tree, known["tree"])
    if "train_predictions" in known:
        assert tree.predict(frame).tolist() == pytest.approx(known["train_predictions"])
    return tree, frame


def test_weka_id3(reference, id3_file):
    fitted(reference, reference.json(id3_file), Settings("id3"))


def test_weka_j48(reference, j48_file):
    known = reference.json(j48_file)
    settings = Settings("j48", pruning=None if known["settings"]["pruned"] else "none")
    tree, frame = fitted(reference, known, settings)
    probabilities = tree.predict_proba(frame)
    for row, expected in known.get("probabilities_of_rows_with_blanks", {}).items():
        assert probabilities.iloc[int(row)].tolist() == pytest.approx(expected, abs=1e-8)


def test_rpart(reference, rpart_file):
    known = reference.json(rpart_file)
    frame, _ = reference.table(known["data"])
    cp, per_row = known["settings"]["cp"], known["root_risk"] / len(frame)
    settings = Settings(
        min_split=20, min_leaf=7, max_depth=30, pruning="cost_complexity", alpha=cp * per_row
    )
    tree, _ = fitted(reference, known, settings)

    expected = known.get("exact_cp_table", known["cp_table"])
    ours = tree.pruning.sequence.query("leaves <= @tree.n_leaves")[::-1]
    assert (ours.leaves - 1).tolist() == [row["nsplit"] for row in expected]
    assert (ours.error / per_row).tolist() == pytest.approx([row["rel_error"] for row in expected])
    assert (ours.alpha / per_row).clip(lower=cp).tolist() == pytest.approx(
        [row["cp"] for row in expected]
    )


def test_scikit_learn(reference, sklearn_file):
    known = reference.json(sklearn_file)
    theirs = known["settings"]
    settings = Settings(
        criterion={"entropy": "gain"}.get(theirs["criterion"], theirs["criterion"]),
        max_depth=theirs["max_depth"],
        min_leaf=theirs["min_samples_leaf"],
        ignore=theirs["ignored_columns"],
        cost="impurity",
    )
    tree, _ = fitted(reference, known, settings)

    path = {step["leaves_just_above"]: step for step in known["pruning_path"]}
    ours = engine.with_alpha(tree, 0).pruning.sequence
    assert ours.leaves.tolist() == list(path)
    assert ours.alpha.tolist() == pytest.approx([s["ccp_alpha"] for s in path.values()], abs=1e-9)
    assert ours.cost.tolist() == pytest.approx([s["impurity"] for s in path.values()], abs=1e-9)
    for alpha, leaves in zip(ours.alpha, ours.leaves, strict=True):
        assert engine.with_alpha(tree, alpha).n_leaves == leaves
