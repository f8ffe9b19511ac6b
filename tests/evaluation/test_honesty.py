"""No scored row has a say in its tree, and the verdict claims no more than the rows show."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import engine
from engine import CrossValidation, Forced, HoldOut, SeparateTable, Settings


@pytest.mark.parametrize(
    "settings",
    [
        Settings(pruning="cost_complexity"),
        Settings(pruning="reduced_error"),
        Settings(pruning="pre_validation", validation_rows=tuple(range(0, 120, 2))),
        Settings(pruning="reduced_error", validation_rows=tuple(range(0, 120, 2))),
        Settings("model_tree", pruning="cost_complexity", max_depth=2),
    ],
)
def test_the_scored_rows_targets_do_not_move_their_predictions(table, settings):
    frame = table(120, regression=True)
    before = engine.evaluate(frame, "y", settings, HoldOut(0.4)).details
    frame.loc[before.rows, "y"] *= -5
    after = engine.evaluate(frame, "y", settings, HoldOut(0.4)).details
    assert len(set(before.predicted)) > 1
    np.testing.assert_array_equal(before.predicted, after.predicted)


def test_a_validation_file_that_copies_the_table_does_not_prune_for_the_scored_rows(table):
    frame, settings = table(200, regression=True), Settings(pruning="reduced_error")
    before = engine.evaluate(frame, "y", settings, HoldOut(0.4), validation=frame).details
    frame.loc[before.rows, "y"] *= -5
    after = engine.evaluate(frame, "y", settings, HoldOut(0.4), validation=frame).details
    np.testing.assert_array_equal(before.predicted, after.predicted)


def test_a_validation_file_guides_pruning(table):
    frame, test, settings = table(200), table(100, seed=1), Settings(pruning="reduced_error")
    validation = table(150, seed=2)
    tree = engine.fit(frame, "y", settings, validation)
    result = engine.evaluate(frame, "y", settings, SeparateTable(test), validation)
    assert result.leaves == (tree.n_leaves,) != (engine.fit(frame, "y", settings).n_leaves,)


def test_a_test_file_that_grew_or_pruned_the_tree_is_refused(table, sample):
    frame, other = table(100), table(50, seed=1)
    with pytest.raises(engine.InputError, match="would flatter"):
        engine.evaluate(frame, "y", Settings(pruning="reduced_error"), SeparateTable(other), other)
    for name, target in (("weather", "play"), ("titanic", "survived")):
        with pytest.raises(engine.InputError, match="would flatter"):
            engine.evaluate(sample(name), target, Settings(), SeparateTable(sample(name)))


def test_training_rows_in_a_test_file_are_left_out(table):
    frame, fresh = table(100), table(60, seed=1)
    mixed = engine.evaluate(frame, "y", Settings(), SeparateTable(pd.concat([frame[:40], fresh])))
    assert mixed.score == engine.evaluate(frame, "y", Settings(), SeparateTable(fresh)).score
    assert "on them: 40" in str(mixed.notes)


def test_rows_that_match_by_chance_are_kept(sample):
    titanic = sample("titanic").sample(frac=1, random_state=0)
    result = engine.evaluate(titanic[:900], "survived", Settings(), SeparateTable(titanic[900:]))
    assert result.rows == 409


def test_a_table_entered_twice_is_pointed_out(table):
    twice = engine.evaluate(pd.concat([table(50)] * 2), "y", Settings())
    assert "100% of the rows are identical" in str(twice.notes)
    assert not engine.evaluate(table(100), "y", Settings()).notes


def test_the_luckiest_alpha_cannot_raise_the_score(table):
    frame, scheme = table(150, signal=0.5), CrossValidation(3)
    tuned = engine.evaluate(frame, "y", Settings(pruning="cost_complexity"), scheme)
    fixed = [
        engine.evaluate(frame, "y", Settings(pruning="cost_complexity", alpha=alpha), scheme)
        for alpha in (0, 0.005, 0.01, 0.02, 0.03, 0.05)
    ]
    luckiest = max(fixed, key=lambda result: result.hindsight.kept.value)
    assert luckiest.hindsight.kept.value > tuned.score.value
    assert luckiest.score == tuned.score
    assert luckiest.independent


def test_a_harmful_alpha_is_not_hidden_by_tuning(table):
    result = engine.evaluate(table(100), "y", Settings(pruning="cost_complexity", alpha=1.0))
    assert set(result.leaves) == {1}
    assert result.lead.verdict == "no_better"
    assert result.hindsight.undone.value > 0.75


def test_a_split_picked_in_hindsight_is_not_passed_off_as_independent():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(60, 150))).rename(columns=str)
    frame["y"] = random.choice(["p", "q"], 60)
    root = engine.fit(frame, "y", Settings(max_depth=1)).node(0)
    choice = Forced((), root.column.name, root.branches[0].condition.up_to)

    result = engine.evaluate(frame, "y", Settings(max_depth=1, forced=(choice,)))

    assert result.hindsight.kept.low > 0.55
    assert result.score == engine.evaluate(frame, "y", Settings(max_depth=1)).score
    assert result.lead.verdict != "better"


def test_a_poor_split_by_hand_is_scored_and_marked(table):
    settings = Settings(max_depth=1, forced=(Forced((), "b", 0.0),))
    result = engine.evaluate(table(100), "y", settings)
    assert result.score.value < 0.65
    assert not result.independent
    assert engine.evaluate(table(100), "y", settings, SeparateTable(table(50, seed=1))).independent


@pytest.mark.parametrize("regression", [False, True])
def test_noise_is_seldom_called_better_and_signal_nearly_always(table, regression):
    def verdicts(signal, count):
        tables = (table(100, signal, seed, regression) for seed in range(count))
        results = (
            engine.evaluate(t, "y", Settings(max_depth=2), CrossValidation(3)) for t in tables
        )
        return Counter(result.lead.verdict for result in results)

    assert verdicts(0, 40)["better"] <= 2
    assert verdicts(3, 10)["better"] == 10


def test_the_interval_usually_holds_the_true_score(table):
    world, settings, hits = table(3000, seed=999, regression=True), Settings(max_depth=2), 0
    for seed in range(60):
        frame, test = table(100, 2, seed, True), table(150, 2, 100 + seed, True)
        score = engine.evaluate(frame, "y", settings, SeparateTable(test)).score
        misses = engine.fit(frame, "y", settings).predict(world) - world["y"]
        hits += score.low <= (misses**2).mean() ** 0.5 <= score.high
    assert 52 <= hits < 60


def test_verdicts_on_the_samples(sample):
    assert engine.evaluate(sample("weather"), "play").lead.verdict == "too_small"
    assert engine.evaluate(sample("penguins"), "species").lead.verdict == "better"
    assert engine.evaluate(sample("credit_g"), "class", Settings("id3")).lead.verdict == "no_better"


def test_guessing_is_not_made_to_look_bad_on_a_balanced_table():
    frame = pd.DataFrame({"x": range(10), "y": list("ab") * 5})
    assert engine.evaluate(frame, "y").guess_score.value == 0.5
