"""The quick test that spares cuts from being scored never turns the winner away."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

import engine
from engine.learn.kernels.bounds import removes, squares_needed
from engine.settings.criteria import ENTROPY, GINI, SQUARES


def loss(y, weight, measure):
    mean = np.average(y, weights=weight)
    if measure == SQUARES:
        return weight @ (y - mean) ** 2
    shares = np.array([mean, 1 - mean]).clip(0)
    return weight.sum() * (1 - shares @ shares if measure == GINI else entropy(shares, base=2))


@pytest.mark.parametrize("measure", [ENTROPY, GINI, SQUARES])
@pytest.mark.parametrize("rate", [0.03, 0.5, 0.9])
def test_a_cut_passes_at_its_own_fall_in_loss_and_fails_far_above_it(measure, rate):
    random = np.random.default_rng(0)
    weight, y = (
        random.uniform(0.1, 5, 200),
        1.0 * (random.random(200) < rate * np.linspace(0, 2, 200)),
    )
    y += random.normal(size=200) * (measure == SQUARES)
    mean = np.average(y, weights=weight)
    for cut in range(1, 200):
        sides = loss(y[:cut], weight[:cut], measure) + loss(y[cut:], weight[cut:], measure)
        fall = loss(y, weight, measure) - sides
        sums = weight[:cut].sum(), weight[:cut] @ y[:cut], weight.sum(), mean
        assert removes(squares_needed(fall - 1e-9, mean, measure), *sums)
        assert not removes(squares_needed(30 * fall, mean, measure), *sums)


@pytest.mark.parametrize("criterion", ["gini", "gain", "squared_error"])
def test_an_earlier_column_still_wins_a_tie_with_one_that_was_searched_first(criterion):
    """Sorted columns are searched before coded ones, wherever they stand in the table."""
    random = np.random.default_rng(0)
    many = random.normal(size=3000)
    y = (many > 0) ^ (random.random(3000) < 0.02)
    y[np.argsort(abs(many))[:100]] = many[np.argsort(abs(many))[:100]] > 0
    frame = pd.DataFrame({"few": np.sign(many), "many": many, "w": random.uniform(1, 2, 3000)})
    frame["y"] = y * 1.0 if criterion == "squared_error" else y
    tree = engine.fit(frame, "y", engine.Settings(criterion=criterion, max_depth=1, weights="w"))
    first, second = engine.explain(tree, frame, 0).candidates
    assert first.score == pytest.approx(second.score, rel=1e-12)
    assert tree.node(0).column.name == "few"
