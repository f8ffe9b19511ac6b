"""Weights and costs in the scores, against scikit-learn's `sample_weight`."""

import numpy as np
import pytest
from sklearn import metrics

import engine
from engine import CrossValidation, SeparateTable, Settings


def weighted(frame):
    return frame.assign(w=np.random.default_rng(5).exponential(size=len(frame)))


def test_classes_with_weights_and_costs(table):
    frame, test = weighted(table(400, 1)), weighted(table(300, 1, seed=1))
    settings = Settings(max_depth=3, weights="w", positive="yes", class_costs={"yes": 4})
    tree = engine.fit(frame, "y", settings)
    said, chance, by = (
        tree.predict(test),
        tree.predict_proba(test)["yes"],
        {"sample_weight": test.w},
    )
    result = engine.evaluate(frame, "y", settings, SeparateTable(test))
    details, labels, yes = result.details, list(result.details.classes), test.y == "yes"

    assert result.score.value == pytest.approx(metrics.accuracy_score(test.y, said, **by))
    assert details.confusion == pytest.approx(
        metrics.confusion_matrix(test.y, said, labels=labels, **by)
    )
    np.testing.assert_allclose(
        [details.precision, details.recall, details.f1, details.support],
        metrics.precision_recall_fscore_support(test.y, said, labels=labels, average=None, **by),
    )
    area = metrics.roc_auc_score(yes, chance, **by)
    assert (details.roc.area, result.measures["auc"].tree.value) == pytest.approx((area, area))
    flagged = result.ranking.at(0.3)
    assert flagged.precision == pytest.approx(metrics.precision_score(yes, chance >= 0.3, **by))
    assert result.ranking.captured(flagged.share) == pytest.approx(
        metrics.recall_score(yes, chance >= 0.3, **by)
    )
    cost, price = result.measures["cost"], np.where(yes, 4, 1)
    assert cost.tree.value == pytest.approx(np.average(price * (said != test.y), weights=test.w))
    assert cost.guess.value == pytest.approx(np.average(~yes, weights=test.w))


def test_numbers_with_weights(table):
    frame, test = (weighted(table(300, 1, seed, regression=True)) for seed in (0, 1))
    settings = Settings(max_depth=3, weights="w")
    pair, by = (test.y, engine.fit(frame, "y", settings).predict(test)), {"sample_weight": test.w}
    result = engine.evaluate(frame, "y", settings, SeparateTable(test))
    assert result.score.value == pytest.approx(metrics.root_mean_squared_error(*pair, **by))
    assert result.details.mae == pytest.approx(metrics.mean_absolute_error(*pair, **by))
    assert result.details.r2 == pytest.approx(metrics.r2_score(*pair, **by))
    assert result.guess == pytest.approx(np.average(frame.y, weights=frame.w))


def test_the_guess_is_the_class_of_least_expected_cost(sample):
    def guess(cost):
        settings = Settings(max_depth=1, class_costs={"bad": cost})
        return engine.evaluate(sample("credit_g"), "class", settings).guess

    assert (guess(2), guess(3)) == ("good", "bad")  # 700 are good, and 300 bad


@pytest.mark.parametrize("regression", [False, True])
def test_large_weights_give_no_more_certainty_and_uneven_ones_give_less(table, regression):
    frame = table(400, regression=regression)

    def widths(weight):
        result = engine.evaluate(frame.assign(w=weight), "y", Settings(max_depth=2, weights="w"))
        each = [x for both in result.measures.values() for x in (both.tree, both.lead)]
        return np.array([x.high - x.low for x in each])

    assert widths(1024.0) == pytest.approx(widths(1.0))
    assert (widths(np.where(frame.index % 10, 1.0, 100.0)) > 1.5 * widths(1.0)).all()


def test_a_few_heavy_rows_are_too_few_to_tell(table):
    frame = table(400, signal=5).assign(w=[1e6] * 20 + [1] * 380)
    result = engine.evaluate(frame, "y", Settings(max_depth=1, weights="w"))
    assert result.lead.verdict == "too_small"


def test_the_other_algorithms_are_asked_the_same_question(table):
    own = Settings("id3", weights="w", positive="no", class_costs={"no": 2})
    contenders = engine.compare_algorithms(weighted(table(90)), "y", own, CrossValidation(2))
    assert {(c.settings.question(), c.result.measure) for c in contenders} == {
        (own.question(), "auc")
    }
