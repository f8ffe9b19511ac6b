import pytest

import engine
from engine import CrossValidation, HoldOut, Settings


def test_all_are_scored_on_the_same_folds_and_columns(table):
    frame = table(90)
    frame = frame.assign(y=(frame["y"] == "yes") * 1, answer=frame["y"])
    own = Settings("id3", ignore=("answer",), seed=4)
    contenders = engine.compare_algorithms(frame, "y", own, CrossValidation(4))

    guess = engine.evaluate(frame, "y", own, CrossValidation(4)).guess_score
    assert [c.settings.algorithm for c in contenders] == ["cart", "id3", "c45", "j48", "cart"]
    assert [c.suggested for c in contenders] == [True, False, False, False, False]
    for contender in contenders:
        assert contender.settings.seed == 4
        assert contender.result.guess_score == guess
        assert 0.6 < contender.result.score.value < 1


def test_linear_leaves_win_on_a_line(table):
    frame = table(150, signal=10, regression=True)
    contenders = engine.compare_algorithms(frame, "y", Settings(), CrossValidation(3))
    assert len({c.result.details.rows.tobytes() for c in contenders}) == 1
    assert min(contenders, key=lambda c: c.result.score.value).settings.algorithm == "model_tree"


def test_one_refusal_does_not_stop_the_others(table):
    frame = table(40, regression=True)
    frame = frame.assign(**{f"x{i}": frame["b"] * i for i in range(50)})
    *scored, refused = engine.compare_algorithms(frame, "y", Settings(), HoldOut())
    assert "up to 50" in str(refused.result)
    assert [c.result.rows for c in scored] == [8, 8]


@pytest.mark.parametrize(
    ("rows", "scheme"), [(14, CrossValidation(10)), (5000, CrossValidation(5)), (20000, HoldOut())]
)
def test_a_larger_table_takes_fewer_trees(table, rows, scheme):
    assert engine.evaluate(table(rows), "y", Settings(max_depth=1)).scheme == scheme


def test_progress_runs_through_the_folds_and_a_listener_can_stop_it(table):
    heard = []

    def listen(what, done):
        heard.append(str(what))
        if done >= 0.5:
            raise TimeoutError

    with engine.reporting(listen), pytest.raises(TimeoutError):
        engine.evaluate(table(100), "y")
    assert heard[0] == "Scoring fold 1 of 10"
    assert heard[-1] in ("Scoring fold 5 of 10", "Scoring fold 6 of 10")


def test_the_suggested_settings_are_recognisable_among_the_contenders(table):
    frame = table(20)
    suggested = engine.suggest(frame, "y")
    contenders = engine.compare_algorithms(frame, "y", suggested, HoldOut())
    assert [c.settings for c in contenders if c.settings.algorithm == "id3"] == [suggested]
