"""The estimators, against scikit-learn's own checks and tools."""

import inspect
import pickle
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

import engine
from engine import TreeClassifier, TreeRegressor

ROOT = Path(__file__).parents[2]


@pytest.fixture
def mixed():
    """Text, dates, blanks, and a column with the target's name."""
    random, rows = np.random.default_rng(0), 150
    X = pd.DataFrame(
        {
            "y": random.normal(size=rows),
            "plan": random.choice(["Pro", "Basic", "免费"], rows),
            "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(rows) % 90, "D"),
            7: random.random(rows) < 0.5,
            "sample_weight": pd.array(random.integers(0, 9, rows), "Int64"),
        },
        index=random.permutation(rows),
    )
    late = (X.plan == "Pro") | (X.joined > "2024-03-01")
    y = pd.Series(np.where(late ^ (random.random(rows) < 0.05), "yes", "no"), name="y")
    return X.mask(random.random(X.shape) < 0.05), y


@parametrize_with_checks(
    [
        TreeClassifier(),
        TreeClassifier(algorithm="j48"),
        TreeRegressor(),
        TreeRegressor(algorithm="id3"),
    ]
)
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check is skipped
    check(estimator)


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_every_setting_is_a_parameter(kind):
    assert set(kind().get_params()) == {"suggested", *(f.name for f in fields(engine.Settings))}
    assert repr(kind(max_depth=2)) == f"{kind.__name__}(max_depth=2)"
    check_dataframe_column_names_consistency(kind.__name__, kind())


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"algorithm": "id3"},
        {"algorithm": "c45", "pruning": "reduced_error", "seed": 3},
        {"algorithm": "j48", "ignore": ("plan",)},
        {"pruning": "cost_complexity", "class_costs": {"yes": 5}, "smoothing": 2},
        {"pruning": "pre_validation", "categorical": ("sample_weight",)},
    ],
    ids=str,
)
def test_it_is_the_engines_tree_and_pickles_after_use(mixed, given):
    X, y = mixed
    model, frame = clone(TreeClassifier(**given)).fit(X, y), engine.as_frame(X, y)
    ours = engine.fit(frame.astype({"y_": "category"}), "y_", engine.Settings(**given))
    expected = ours.predict_proba(frame)[["no", "yes"]]
    np.testing.assert_allclose(model.predict_proba(X), expected)
    assert engine.explain(model.tree_, frame, 0).rows.size
    assert engine.to_page(model.tree_, frame, "Used")
    copy = pickle.loads(pickle.dumps(model))
    assert copy.predict(X).tolist() == model.predict(X).tolist()
    assert engine.to_json(copy.tree_) == engine.to_json(model.tree_)
    importance = dict(zip(map(str, X.columns), model.feature_importances_, strict=True))
    assert importance == pytest.approx(dict.fromkeys(importance, 0) | dict(ours.importance()))


def test_a_used_tree_of_a_file_pickles():
    frame = engine.read_table(ROOT / "sample_data" / "cpu.csv").frame
    tree = engine.fit(frame, frame.columns[-1])
    answers, _ = tree.predict(frame.astype(str)), engine.to_page(tree, frame, "Used")
    assert pickle.loads(pickle.dumps(tree)).predict(frame).equals(answers)


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_compiled_kernels_work_on_what_joblib_maps_read_only(kind, tmp_path):
    def mapped(value, name):
        joblib.dump(value, tmp_path / name)
        return joblib.load(tmp_path / name, mmap_mode="r")

    engine.compile_kernels()
    X, y = load_iris(return_X_y=True)
    X[::7, 2:] = np.nan
    model = kind(algorithm="c45").fit(*mapped((X, y * 1.0, y + 1.0), "rows"))
    expected = model.predict(X).tolist()
    assert mapped(model, "model").predict(X).tolist() == expected


def test_the_bare_regressor_is_scikit_learns():
    X, y = load_diabetes(return_X_y=True)
    weights = np.random.default_rng(0).uniform(1, 2, len(y))
    ours = TreeRegressor(max_depth=3).fit(X, y, weights)
    theirs = DecisionTreeRegressor(max_depth=3).fit(X, y, weights)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert engine.explain(ours.tree_, engine.as_frame(X, y, weights), 1).outcome == "split"


def test_a_model_tree_fits_a_line():
    X = np.arange(40.0)[:, None]
    model = TreeRegressor(algorithm="model_tree").fit(X, 2 * X[:, 0] + 1)
    assert model.predict([[100]]) == pytest.approx([201])


def test_a_parameter_replaces_one_suggested_setting():
    X, y = load_iris(return_X_y=True, as_frame=True)
    settings = TreeClassifier(suggested=True, thresholds="midpoint").fit(X, y).tree_.settings
    suggested = vars(engine.suggest(X.assign(target=y.astype(str)), "target"))
    assert vars(settings) == suggested | {"thresholds": "midpoint"}


def test_lists_and_object_arrays_keep_their_numbers():
    X, y = [[1, "a"], [None, None], [3, "b"], [4, "b"]], [True, True, False, False]
    for rows in X, np.array(X, object):
        model = TreeClassifier().fit(rows, y)
        assert [c.kind for c in model.tree_.columns] == ["number", "category"]
        assert model.predict([[1.5, "a"], [9, "b"]]).tolist() == [True, False]


def test_a_class_of_no_weight_keeps_its_column():
    model = TreeClassifier().fit([[0], [1], [2]], ["c", "a", "b"], [1, 0, 1])
    assert model.predict_proba([[0], [2]]).tolist() == [[0, 0, 1], [0, 1, 0]]
    assert model.predict([[0], [2]]).tolist() == ["c", "b"]


def test_pipelines_and_searches_in_two_processes(mixed):
    X, y = mixed
    grid = {"treeclassifier__algorithm": ["cart", "j48"], "treeclassifier__max_depth": [1, 3]}
    X, pipeline = X.rename(columns=str), make_pipeline(TreeClassifier())
    search = GridSearchCV(pipeline, grid, cv=3, n_jobs=2, scoring="roc_auc", error_score="raise")
    assert search.fit(X, y).best_params_["treeclassifier__max_depth"] == 3
    scores = cross_val_score(search.best_estimator_, X, y, cv=3, scoring="roc_auc")
    assert scores.mean() == pytest.approx(search.best_score_)
    encoded = make_pipeline(OneHotEncoder(), TreeClassifier()).fit(X[["plan"]], X.plan == "Pro")
    assert sparse.issparse(encoded[0].transform(X[["plan"]]))
    assert encoded.score(X[["plan"]], X.plan == "Pro") == 1


@pytest.mark.parametrize(
    ("model", "weights", "said"),
    [
        (TreeClassifier(algorithm="c50"), None, "Choose one of"),
        (TreeClassifier(algorithm="model_tree"), None, "target that is a number"),
        (TreeRegressor(criterion="gini"), None, "score classes"),
        (TreeRegressor(weights="x0"), [1, 1], "not both"),
        (TreeRegressor(), [1, -1], "negative"),
    ],
)
def test_refusals(model, weights, said):
    with pytest.raises(engine.InputError, match=said) as refusal:
        model.fit([[1], [2]], [0, 1], weights)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_the_engine_needs_no_scikit_learn_until_it_is_asked_for():
    script = """
import pydoc, sys
import engine
from engine import *
assert "TreeClassifier" in dir(engine)
assert not {"sklearn", "streamlit", "numba"} & set(sys.modules)
sys.modules["sklearn"] = None
assert "from_sklearn" in pydoc.render_doc(engine, renderer=pydoc.plaintext)
for use in (lambda: engine.TreeRegressor, lambda: from_sklearn(None, None, None)):
    try:
        use()
    except ImportError as error:
        print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert said.count('pip install "scikit-learn') == 2


def test_a_parameter_of_scikit_learns_is_refused_with_our_name_for_it():
    with pytest.raises(TypeError, match=r"TreeClassifier has no .*'random_state'. Use 'seed'"):
        TreeClassifier(random_state=0)


@pytest.mark.parametrize(
    ("model", "cure"),
    [(TreeClassifier(), "pass its tree_"), (DecisionTreeClassifier(), "from_sklearn")],
)
def test_every_function_that_is_given_a_model_says_how_to_get_its_tree(model, cure):
    model.fit([[0], [1]], [0, 1])
    functions = [f for f in vars(engine).values() if inspect.isfunction(f)]
    takers = [f for f in functions if "tree" in inspect.signature(f).parameters]
    assert {engine.explain, engine.to_sql, engine.replay} < {*takers}
    for function in set(takers) - {engine.used_columns}:  # which takes part of a tree
        with pytest.raises(engine.InputError, match=f"not a {type(model).__name__}.*{cure}"):
            function(tree=model)
        assert pickle.loads(pickle.dumps(function)) is function
