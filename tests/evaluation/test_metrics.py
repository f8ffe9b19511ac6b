"""Every figure against scikit-learn's, on predictions made with `fit` and `predict`."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import engine
from engine import CrossValidation, HoldOut, SeparateTable, Settings
from engine.data.dataset import encode
from engine.learn.resampling import folds


def by_hand(frame, target, settings, regression):
    """Each fold's tree, and the rows that it has not seen.

    A tied leaf goes to the class that appears first, which in a fold's own frame may be another
    than in the whole table. The trees below have no such leaf.
    """
    held = folds(encode(frame, target, settings, regression), 5, settings.seed)
    return [(engine.fit(frame[~rows], target, settings), frame[rows]) for rows in held]


@pytest.mark.parametrize(
    ("name", "target", "settings"),
    [
        ("titanic", "survived", Settings("j48")),
        ("penguins", "species", Settings(max_depth=2)),
        ("credit_g", "class", Settings(min_leaf=40, max_depth=3)),
    ],
)
def test_classes(sample, name, target, settings):
    frame = sample(name)
    trials = by_hand(frame, target, settings, regression=False)
    actual = pd.concat(rows[target] for _, rows in trials)
    predicted = pd.concat(tree.predict(rows) for tree, rows in trials)

    result = engine.evaluate(frame, target, settings, CrossValidation(5))
    details, labels = result.details, list(result.details.classes)

    assert result.score.value == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert result.score.by_fold == pytest.approx(
        [(tree.predict(rows) == rows[target]).mean() for tree, rows in trials]
    )
    wilson = binomtest(int((actual == predicted).sum()), len(actual)).proportion_ci(0.95, "wilson")
    assert (result.score.low, result.score.high) == pytest.approx(tuple(wilson))
    assert result.leaves == tuple(tree.n_leaves for tree, _ in trials)
    assert result.guess == frame[target].mode()[0]
    assert result.guess_score.value == pytest.approx(frame[target].value_counts(True).max())
    assert (details.confusion == metrics.confusion_matrix(actual, predicted, labels=labels)).all()
    np.testing.assert_allclose(
        [details.precision, details.recall, details.f1, details.support],
        metrics.precision_recall_fscore_support(actual, predicted, labels=labels, average=None),
    )
    assert details.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(actual, predicted)
    )
    if len(labels) > 2:
        assert details.roc is None
        return
    roc = details.roc
    assert roc.positive == frame[target].value_counts().idxmin()
    chance = pd.concat(tree.predict_proba(rows)[roc.positive] for tree, rows in trials).round(10)
    false, true, _ = metrics.roc_curve(actual == roc.positive, chance, drop_intermediate=False)
    np.testing.assert_allclose([roc.false_positive_rate, roc.true_positive_rate], [false, true])
    assert roc.area == pytest.approx(metrics.roc_auc_score(actual == roc.positive, chance))


@pytest.mark.parametrize(
    "settings",
    [
        Settings(pruning="cost_complexity"),
        Settings(pruning="reduced_error"),
        Settings("model_tree", max_depth=2),
    ],
)
def test_numbers(table, settings):
    frame = table(200, regression=True)
    frame.loc[::9, "b"] = np.nan
    trials = by_hand(frame, "y", settings, regression=True)
    actual = pd.concat(rows["y"] for _, rows in trials)
    predicted = pd.concat(tree.predict(rows) for tree, rows in trials)

    result = engine.evaluate(frame, "y", settings, CrossValidation(5))

    np.testing.assert_allclose(result.details.predicted, predicted)
    assert result.details.rows.tolist() == actual.index.tolist()
    assert result.score.value == pytest.approx(metrics.root_mean_squared_error(actual, predicted))
    assert result.details.mae == pytest.approx(metrics.mean_absolute_error(actual, predicted))
    assert result.details.r2 == pytest.approx(metrics.r2_score(actual, predicted))
    assert result.guess_score.value == pytest.approx(frame["y"].std(ddof=0))


def test_a_test_table_scores_the_tree_that_fit_gives(table):
    frame, test = table(300), table(200, seed=1)
    tree = engine.fit(frame, "y")
    result = engine.evaluate(frame, "y", scheme=SeparateTable(test[test.columns[::-1]]))
    assert result.score.value == pytest.approx((tree.predict(test) == test["y"]).mean())
    assert result.leaves == (tree.n_leaves,)


def test_a_hold_out_keeps_the_classes_shares(sample):
    result = engine.evaluate(sample("credit_g"), "class", Settings(max_depth=1), HoldOut(0.3))
    assert result.details.support.tolist() == [210, 90]


def test_a_class_that_only_the_test_table_has(sample):
    iris = sample("iris")
    target = iris.columns[-1]
    result = engine.evaluate(iris[:100:2], target, Settings(), SeparateTable(iris[1::2]))
    assert result.details.confusion.tolist() == [[25, 0, 0], [0, 25, 0], [0, 25, 0]]
    assert np.isnan(result.details.precision[2])
    assert result.details.roc is None
    assert f"only in the test file: {iris[target].iloc[-1]}" in str(result.notes)


def test_a_class_of_one_row(table):
    frame = table(100)
    frame.loc[7, "y"] = "odd"
    result = engine.evaluate(frame, "y", Settings(max_depth=2))
    assert result.rows == 100
    assert result.details.recall[result.details.classes.index("odd")] == 0
    assert "belong to: odd" in str(result.notes)


def test_rows_without_a_target_are_not_scored(table):
    frame = table(50, regression=True)
    frame.loc[:9, "y"] = np.nan
    assert sorted(engine.evaluate(frame, "y").details.rows) == list(range(10, 50))


@pytest.mark.parametrize("value", ["a", 0.1])
def test_a_target_that_never_varies(value):
    frame = pd.DataFrame({"x": range(40), "y": value})
    result = engine.evaluate(frame, "y", Settings())
    assert result.lead.verdict == "no_better"
    assert result.score.value == result.guess_score.value


@pytest.mark.parametrize(
    "chosen",
    [Settings(max_depth=2), Settings(pruning="cost_complexity", alpha_rule="one_se"), None],
)
def test_enormous_targets_keep_a_finite_interval(table, chosen):
    frame = table(60, regression=True)
    result = engine.evaluate(frame.assign(y=frame["y"] * 1e140), "y", chosen)
    plain = engine.evaluate(frame, "y", chosen)
    assert result.score.high == pytest.approx(plain.score.high * 1e140)


@pytest.mark.parametrize(
    ("scheme", "words"),
    [
        (lambda _: CrossValidation(1), "from 2 to"),
        (lambda _: CrossValidation(2.5), "whole number"),
        (lambda _: HoldOut(1), "between 0 and 1"),
        (lambda test: SeparateTable(test.drop(columns="y")), "no column “y”"),
        (lambda test: SeparateTable(test.drop(columns="a")), "no column “a”"),
        (lambda test: SeparateTable(test[:0]), "No row has a value"),
        (lambda test: SeparateTable(test.assign(y=test["y"].str.upper())), "Spell the classes"),
    ],
)
def test_refusals(table, scheme, words):
    with pytest.raises(engine.InputError, match=words):
        engine.evaluate(table(40), "y", Settings(), scheme(table(40, seed=1)))


def test_one_row_is_refused_and_two_are_scored(table):
    with pytest.raises(engine.InputError, match="Add rows"):
        engine.evaluate(table(1), "y")
    assert engine.evaluate(table(2), "y").leaves == (1, 1)
