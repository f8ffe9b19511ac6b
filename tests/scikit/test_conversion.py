"""A converted tree answers as scikit-learn's does, and its explanations are true of the model."""

import io
import re
import sqlite3

import duckdb
import numpy as np
import pandas as pd
import pptx
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

import engine
from engine.render import i18n, worked
from engine.tree import wording

MODELS = [
    DecisionTreeClassifier(),
    DecisionTreeClassifier(criterion="entropy", class_weight="balanced", min_samples_leaf=4),
    DecisionTreeClassifier(criterion="log_loss", max_leaf_nodes=7, class_weight={"b": 0.3}),
    DecisionTreeClassifier(ccp_alpha=0.02, max_features=2),
    DecisionTreeClassifier(min_samples_split=0.2, min_weight_fraction_leaf=0.05),
    DecisionTreeRegressor(max_depth=4, min_impurity_decrease=0.02),
    DecisionTreeRegressor(criterion="poisson", max_depth=3),
    ExtraTreeRegressor(max_depth=4),
    RandomForestClassifier(2, class_weight="balanced"),
    RandomForestClassifier(2, class_weight="balanced_subsample", max_samples=40),
    RandomForestRegressor(2, min_samples_leaf=5),
    ExtraTreesClassifier(2, class_weight="balanced", max_depth=4),
    ExtraTreesRegressor(2, bootstrap=True, max_depth=4),
]


def fitted(model, seed):
    """Odd seeds have blanks, and every third has weights. Returns the model's tree and ours."""
    random, rows = np.random.default_rng(seed), 70
    X = pd.DataFrame(
        {
            "wide": random.normal(size=rows) * 10.0 ** random.integers(-3, 9),
            "tenths": random.integers(-20, 20, rows) / 10,
            "count": random.integers(0, 4, rows),
            "fine": 1 + random.integers(0, 12, rows) * 5e-8,  # mostly beyond float32
            "flag": random.random(rows) < 0.5,
        }
    )
    signal = X.tenths + X["count"] + X.flag + (X.fine - 1) * 4e6 + random.normal(size=rows)
    if seed % 2:
        X.loc[signal > 5, "wide"] = np.nan
        X.loc[random.random(rows) < 0.2, "tenths"] = np.nan
    y = np.array(["c", "a", "b"])[np.digitize(signal, [2, 4])] if is_classifier(model) else signal
    y = pd.Series(y if is_classifier(model) else abs(y), name="goal")
    weights = None if seed % 3 else random.choice([0, 0.1, 1, 2.5], rows)
    model = clone(model).set_params(random_state=seed).fit(X, y, weights)
    index = 1 if hasattr(model, "estimators_") else None
    tree = engine.from_sklearn(model, X, y, weights, index=index)
    return (model[1] if index else model), tree, X, y


def probes(theirs, tree, X):
    """Training rows, and at each split a row that is moved to all sides of its threshold."""
    cells = X.to_numpy(float)
    rows, paths = [cells], theirs.decision_path(cells).toarray()
    for node in np.flatnonzero(theirs.tree_.feature >= 0):
        cuts = np.array([theirs.tree_.threshold[node], tree.splits.threshold[node]])
        cuts = cuts[np.isfinite(cuts)]
        near = [np.nan, 1e30, -1e30, *cuts, *cuts.round(2)]
        for x in cuts, cuts.astype(np.float32):
            near += [*np.nextafter(x, np.inf), *np.nextafter(x, -np.inf)]
        moved = np.tile(cells[paths[:, node].argmax()], (len(near), 1))
        moved[:, theirs.tree_.feature[node]] = near
        rows.append(moved)
    return np.concatenate(rows)


pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")
every_model = pytest.mark.parametrize("model", MODELS, ids=range(len(MODELS)))


@every_model
@pytest.mark.parametrize("seed", range(6))
def test_every_row_gets_the_models_answer(model, seed):
    theirs, tree, X, y = fitted(model, seed)
    rows = probes(theirs, tree, X)
    for ours in tree, engine.from_json(engine.to_json(tree)):
        assert ours.imported == tree.imported
        assert ours.apply(rows).node.tolist() == theirs.apply(rows).tolist()
        assert ours.apply(X).node.tolist() == theirs.apply(rows[: len(X)]).tolist()
        if is_classifier(model):
            shares = theirs.predict_proba(rows)
            np.testing.assert_allclose(ours.predict_proba(rows), shares, atol=1e-9)
            assert ours.predict(rows).tolist() == np.unique(y)[shares.argmax(axis=1)].tolist()
        else:
            assert ours.predict(rows).tolist() == theirs.predict(rows).tolist()
    np.testing.assert_allclose(tree.summaries.weight, theirs.tree_.weighted_n_node_samples)
    if theirs.criterion != "poisson":
        np.testing.assert_allclose(tree.importance(), theirs.feature_importances_, atol=1e-8)


@every_model
@pytest.mark.parametrize("seed", [2, 3])
def test_every_node_is_explained_truly(model, seed):
    theirs, tree, X, y = fitted(model, seed)
    frame = engine.as_frame(X, y)
    for at in tree.order():
        node = engine.explain(tree, frame, at)
        said = worked.to_markdown(worked.step(tree, node))
        assert "by hand" not in said
        assert "first in the table" not in said
        assert len(node.rows) == theirs.tree_.n_node_samples[at]
        assert not node.departure or node.departure.cause != "rounding"
        assert not node.departure or "scikit-learn" in " ".join(worked.verdict(tree, node))
        if node.winner:
            assert node.winner.column.name == X.columns[theirs.tree_.feature[at]]
            sizes = theirs.tree_.weighted_n_node_samples[tree.children(at)]
            assert [g.summary.weight for g in node.winner.groups] == pytest.approx(sizes)
            is_beaten = any(c.score > node.winner.score + 1e-6 for c in node.candidates)
            assert node.departure or not is_beaten


@pytest.mark.parametrize(("model", "seed"), [(MODELS[0], 1), (MODELS[8], 3), (MODELS[7], 5)])
def test_the_exports_send_rows_the_models_way(model, seed):
    theirs, tree, X, y = fitted(model, seed)
    rows = pd.DataFrame(probes(theirs, tree, X), columns=X.columns)
    expected, program = tree.predict(rows).tolist(), {}
    expected = expected if tree.classes else pytest.approx(expected)
    exec(engine.to_python(tree), program)
    assert [program["predict"](row) for row in rows.to_dict("records")] == expected
    assert [program["predict"](row) for row in X.to_dict("records")] == tree.predict(X).tolist()
    rows.to_sql("data", lite := sqlite3.connect(":memory:"), index=False)
    for dialect, db in ("sqlite", lite), ("duckdb", duckdb.connect().register("data", rows)):
        query = engine.to_sql(tree, dialect=dialect, table="data")
        assert [row[-1] for row in db.execute(query).fetchall()] == expected
    for node in map(tree.node, tree.order()):
        if node.column and (cut := node.branches[0].condition.up_to):
            assert float(wording.threshold(node.column, cut).replace(",", "")) == cut
    frame = engine.as_frame(X, y)
    assert len(engine.to_rules(tree)) == len(engine.segments(tree, frame)) == theirs.get_n_leaves()
    assert "by hand" not in engine.to_svg(tree) + engine.rules_text(tree)
    assert "scikit-learn chose" in engine.to_page(tree, frame, "Model")


def test_slides_do_not_score_another_tree():
    _, tree, X, y = fitted(MODELS[2], 2)
    frame = engine.as_frame(X, y)
    slides = pptx.Presentation(io.BytesIO(engine.to_slides(tree, frame, "Model"))).slides
    assert any("score the model there" in getattr(s, "text", "") for s in slides[1].shapes)
    lecture = pptx.Presentation(io.BytesIO(engine.to_lecture(tree, frame, "Model")))
    assert len(lecture.slides) == tree.n_nodes + 2


IRIS = load_iris(return_X_y=True, as_frame=True)
STEPS = [[0], [1], [2], [3]], [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("options", "table", "at", "cause", "said"),
    [
        ({}, IRIS, 0, "tie", "ties with petal"),
        ({"max_features": 1, "random_state": 1}, IRIS, 2, "max_features", "random 1 of the 4"),
        ({"splitter": "random"}, IRIS, 2, "random_thresholds", "drawn at random"),
        ({"max_leaf_nodes": 2}, IRIS, 2, "limits", "max_leaf_nodes=2"),
        ({"ccp_alpha": 0.3}, IRIS, 2, "limits", "ccp_alpha=0.3"),
        ({"min_impurity_decrease": 0.3}, IRIS, 2, "min_impurity_decrease", "of 0.3"),
        ({}, ([[1], [1 + 1e-9]], [0, 1]), 0, "float32", "cannot tell apart"),
        ({}, ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]), 0, "no_gain", "does not stop"),
        ({"min_samples_leaf": 2, "class_weight": {0: 5}}, STEPS, 0, "min_samples_leaf", "than 2"),
        ({"min_samples_split": 5, "class_weight": {0: 5}}, STEPS, 0, "min_samples_split", "has 4"),
    ],
)
def test_a_departure_names_its_cause_in_both_languages(options, table, at, cause, said):
    model = DecisionTreeClassifier(**{"random_state": 0} | options).fit(*table)
    tree = engine.from_sklearn(model, *table)
    node = engine.explain(tree, engine.as_frame(*table), at)
    assert node.departure.cause == cause
    assert said in " ".join(worked.verdict(tree, node))
    with i18n.speaking("zh"):
        assert all(re.search("[一-鿿]", sentence) for sentence in worked.verdict(tree, node))


def test_a_tree_out_of_its_forest_gets_its_rows_and_classes_back():
    X, y = IRIS[0], IRIS[1].map({0: "z", 1: "x", 2: "y"})
    forest = RandomForestClassifier(3, random_state=0, max_samples=0.8).fit(X, y)
    alone, by_index = (
        engine.from_sklearn(forest[2], X, y),
        engine.from_sklearn(forest, X, y, index=2),
    )
    assert engine.to_json(alone) == engine.to_json(by_index)
    codes = forest[2].predict(X.to_numpy()).astype(int)
    assert alone.predict(X).tolist() == forest.classes_[codes].tolist()


def test_a_tie_that_rounding_settled_goes_the_models_way():
    X, y, weights = [[0]] * 3, ["a", "b", "b"], [0.3, 0.1, 0.2]
    model = DecisionTreeClassifier().fit(X, y, weights)
    tree = engine.from_json(engine.to_json(engine.from_sklearn(model, X, y, weights)))
    assert tree.predict(np.array(X)).tolist() == model.predict(X).tolist() == ["b"] * 3


@pytest.mark.parametrize("seed", [1, 2, 4, 5])
def test_short_thresholds_move_no_training_row(seed):
    theirs, exact, X, y = fitted(MODELS[0], seed)
    short = engine.from_sklearn(theirs, X, y, exact=False)
    assert short.apply(X).node.tolist() == theirs.apply(X).tolist()
    assert len(engine.rules_text(short)) < len(engine.rules_text(exact))


def test_friedman_mse_is_squared_error():
    model = DecisionTreeRegressor(max_depth=2).fit(*IRIS)
    model.criterion = "friedman_mse"  # the constructor has deprecated it
    tree = engine.from_sklearn(model, *IRIS)
    assert tree.predict(IRIS[0]).tolist() == model.predict(IRIS[0]).tolist()


def test_the_solution_names_the_model_and_its_pruning():
    tree = engine.from_sklearn(DecisionTreeClassifier(ccp_alpha=0.3).fit(*IRIS), *IRIS)
    settings = dict(worked.solution(tree, engine.as_frame(*IRIS), "Iris")[1].rows)
    assert settings["Algorithm"] == "scikit-learn DecisionTreeClassifier"
    assert settings["Pruning"] == "ccp_alpha=0.3"


def test_a_converted_tree_can_be_edited():
    tree = engine.from_sklearn(DecisionTreeClassifier(max_depth=1).fit(*IRIS), *IRIS)
    frame = engine.as_frame(*IRIS)
    edited = engine.split_at(tree, frame, 2)
    assert edited.n_leaves == 3
    assert "by hand" in worked.verdict(edited, engine.explain(edited, frame, 2))[0]


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (DecisionTreeRegressor(criterion="absolute_error"), "absolute_error"),
        (DecisionTreeRegressor(monotonic_cst=[1, 0, 0, 0]), "monotonic_cst"),
        (RandomForestRegressor(2), "index from 0 to 1"),
        (GradientBoostingRegressor(n_estimators=1), "not a scikit-learn decision tree"),
    ],
)
def test_a_model_that_cannot_be_explained_is_refused(model, said):
    with pytest.raises(engine.InputError, match=said):
        engine.from_sklearn(model.fit(*IRIS), *IRIS)


def test_other_rows_and_several_targets_are_refused():
    X, y = IRIS
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    others = [(X[1:], y[1:]), (X, y[::-1]), (X, y + 1), (X.iloc[:, ::-1], y), (X, y, y + 1)]
    for rows in others:
        with pytest.raises(engine.InputError, match="not fitted to these rows"):
            engine.from_sklearn(model, *rows)
    with pytest.raises(engine.InputError, match="X has other columns"):
        engine.from_sklearn(model, X.assign(species=y), "species")
    with pytest.raises(engine.InputError, match="several targets"):
        engine.from_sklearn(model.fit(X, np.c_[y, y]), X, np.c_[y, y])


@pytest.mark.parametrize("model", [MODELS[1], MODELS[9]], ids=["class weights", "draws"])
@pytest.mark.parametrize("seed", [2, 3])
def test_segments_count_rows_as_the_model_did_and_the_picture_says_so(model, seed):
    source, tree, X, y = fitted(model, seed)
    found = engine.segments(tree, engine.as_frame(X, y))
    assert found.rows.tolist() == pytest.approx(source.tree_.weighted_n_node_samples[found.node])
    assert found.rate.tolist() == pytest.approx(source.tree_.value[found.node, 0].max(axis=1))
    assert "rows are weighted" in engine.to_dot(tree)
