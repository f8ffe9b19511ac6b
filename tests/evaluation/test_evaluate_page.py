from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

import engine
from views import sharing


def work(test):
    return test.session_state["visitor"].work


def adjusted(test, **changes):
    visitor, chosen = test.session_state["visitor"], work(test).choices
    chosen = replace(chosen, settings=replace(chosen.settings, **changes))
    visitor.work = replace(visitor.work, choices=chosen)
    return test.run()


def figures(test):
    assert not test.exception
    return {each.label: each.value for each in test.metric}


def test_homework_shows_its_own_tree_and_nothing_unasked(app):
    test = app("evaluate", sample="weather")
    assert list(figures(test).items())[2:] == [
        ("Training accuracy", "100.0%"),
        ("Your tree's leaves", "5"),
    ]
    assert not test.select_slider
    assert "Hold rows out" not in [group.label for group in test.button_group]


def test_homework_is_offered_a_forest_only_after_the_other_algorithms(app):
    test = app("evaluate", sample="weather")
    assert [toggle.label for toggle in test.toggle] == ["Large type"]
    (compare,) = test.button
    compare.click().run().toggle("score a forest").set_value(True).run()
    assert "A forest of 100 trees scores" in test.info[-1].value


def test_the_cut_off_moves_without_a_fit(app, monkeypatch):
    test = app("evaluate", sample="lending_club")
    assert "The top 10% of rows hold 24% of the “bad” rows" in test.success[0].value
    monkeypatch.setattr("engine.learn.fitting.grow", None)
    test.select_slider("cut-off").set_value(0.0).run()
    assert [figures(test)[name] for name in ("Flagged", "Found", "Missed")] == ["9,857", "517", "0"]


def test_the_algorithms_are_compared_by_the_leading_measure(app):
    test = adjusted(app("evaluate", sample="titanic"), positive="yes")
    next(button for button in test.button if "Compare" in button.label).click().run()
    assert test.table[0].value["AUC"].iloc[0] == figures(test)["Held-out AUC"]


@pytest.mark.parametrize("sample", ["titanic", "lending_club", "cpu"])
def test_one_leaf_is_not_told_to_prune(app, sample):
    test = adjusted(app("evaluate", sample=sample), max_depth=0)
    assert "single leaf" in test.warning[0].value
    assert "prune" not in test.warning[0].value


def test_a_forest_is_grown_only_on_request_and_only_once(app, monkeypatch):
    test = app("evaluate", sample="cpu")
    assert not test.info
    said = test.toggle("score a forest").set_value(True).run().info[0].value
    assert "lead over guessing in RMSE" in said
    monkeypatch.setattr(engine, "against_forest", None)
    assert test.run().info[0].value == said


def test_a_refused_forest_leaves_the_page_and_is_not_tried_again(app, monkeypatch):
    test = app("evaluate", sample="iris")
    before = figures(test)
    monkeypatch.setattr("engine.learn.growth.budget._current_deadline", lambda: 0.0)
    test.toggle("score a forest").set_value(True).run()
    monkeypatch.setattr(engine, "against_forest", None)
    assert figures(test.run()) == before
    assert "too large for a forest" in test.error[0].value


def test_a_group_is_announced_and_travels_in_a_link(app):
    test = app("evaluate", sample="penguins")
    test.button_group("scoring by").set_value("group").run()
    assert not test.metric
    test.selectbox("scoring column").set_value("island").run()
    assert test.number_input("scoring folds").value == 3
    assert any("could not ask" in each.value for each in test.caption)

    link = sharing.link(work(test), "http://127.0.0.1/share")
    again = app("evaluate", **dict(parse_qsl(urlsplit(link).query)))
    assert work(again).table_state.method == work(test).table_state.method
    assert figures(again) == figures(test)

    assert (
        "only 3 different" in test.number_input("scoring folds").set_value(4).run().error[0].value
    )
