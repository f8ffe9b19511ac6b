import gc
import weakref
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from streamlit.runtime.scriptrunner import StopException

import engine
from views import progress, workspace
from views.workspace.cache import MOST_ENTRIES, Cache
from views.workspace.state import Method

pytestmark = pytest.mark.usefixtures("session")

SMALL = b"size,colour,y\n1,red,a\n2,blue,a\n3,red,b\n4,blue,b\n"


def explanation(node_id):
    return workspace.explanation(workspace.tree(), node_id)


def spy_on(monkeypatch, name, **behaviour):
    spy = Mock(wraps=getattr(engine, name), **behaviour)
    monkeypatch.setattr(engine, name, spy)
    return spy


def test_an_upload_has_suggested_settings_until_the_visitor_chooses():
    assert workspace.open_file("small.csv", SMALL)
    assert (workspace.target(), workspace.tree().node(0).column.name) == ("y", "size")
    assert workspace.adjust(ignore=("size",))
    assert workspace.choices().suggested
    assert [column.name for column in workspace.tree().columns] == ["colour"]
    assert workspace.adjust(max_depth=1)
    assert not workspace.choices().suggested
    assert workspace.use_suggested()
    assert (workspace.settings().max_depth, workspace.settings().ignore) == (None, ("size",))


@pytest.mark.parametrize(
    "change",
    [
        lambda: workspace.open_file("empty.csv", b""),
        lambda: workspace.open_sample("nothing"),
        lambda: workspace.set_target("nothing"),
        lambda: workspace.adjust(algorithm="model_tree"),
        lambda: workspace.adjust(confidence=2),
        lambda: workspace.adjust(validation_rows=(99,)),
        lambda: workspace.reread(data=b""),
        lambda: workspace.choose(
            replace(workspace.choices(), validation=workspace.Source("empty.csv", b""))
        ),
    ],
)
def test_a_refused_change_loses_nothing_and_is_told_once(change):
    workspace.set_step(3)
    before = workspace.choices(), workspace.tree(), workspace.step()
    assert not change()
    assert (workspace.choices(), workspace.tree(), workspace.step()) == before
    assert isinstance(workspace.take_refusal(), engine.InputError)
    assert workspace.take_refusal() is None


def test_a_trees_state_ends_with_its_choices_and_a_tables_with_the_table():
    workspace.set_table_state(method=Method(folds=3))
    workspace.set_tree_state(step=2, pruning_step=4)
    workspace.set_order("level")
    before = workspace.work()
    assert workspace.choose(workspace.choices())
    assert workspace.work() == before
    assert workspace.adjust(max_depth=1)
    assert (workspace.tree_state(), workspace.table_state().method.folds) == (
        workspace.TreeState(),
        3,
    )
    assert workspace.open_sample("lenses")
    assert (workspace.table_state(), workspace.order()) == (workspace.TableState(), "level")


def test_a_table_opens_even_if_its_last_column_cannot_be_predicted(monkeypatch):
    monkeypatch.setenv("SPLITSCOPE_MAX_CLASSES", "2")
    assert workspace.open_file("names.csv", b"x,y,who\n1,a,p\n2,a,q\n3,b,r\n4,b,p\n")
    assert workspace.set_target("y")
    assert workspace.tree().classes == ("a", "b")


def test_a_new_target_keeps_the_settings_that_suit_it():
    workspace.open_sample("penguins")
    assert workspace.set_target("island")
    assert (workspace.settings().max_depth, workspace.choices().suggested) == (3, False)
    workspace.adjust(algorithm="id3")
    assert workspace.set_target("body_mass_g")
    assert workspace.parts().regression
    assert workspace.choices().suggested


def test_a_new_target_drops_the_other_trees_choices_by_hand():
    steered = engine.Settings("id3", forced=(engine.Forced(column="windy"),))
    assert workspace.choose(replace(workspace.choices(), rival=steered))
    assert workspace.set_target("humidity")
    assert workspace.choices().rival == engine.Settings("id3")


def test_a_coded_target_is_classified_until_the_visitor_says_otherwise():
    workspace.open_file("coded.csv", b"id,x,y\nD1,1,0\nD2,2,0\nD3,3,1\nD4,4,1\n")
    assert (workspace.parts().regression, workspace.settings().ignore) == (False, ("id",))
    assert workspace.adjust(categorical=())
    assert (workspace.parts().regression, workspace.settings().ignore) == (True, ("id",))


def test_edited_cells_keep_the_settings():
    workspace.open_file("small.csv", SMALL)
    workspace.adjust(algorithm="c45", ignore=("colour",))
    assert workspace.reread(data=b"size,y\n1,a\n2,b\n")
    assert (workspace.settings().algorithm, workspace.settings().ignore) == ("c45", ())
    assert len(workspace.frame()) == 2


def test_moving_alpha_does_not_grow_the_tree_again(monkeypatch):
    workspace.open_sample("titanic")
    workspace.adjust(pruning="cost_complexity", alpha=0.0)
    workspace.tree()
    alphas = (0.3, 0.01, 0.0)
    expected = [
        engine.fit(
            workspace.frame(),
            "survived",
            engine.Settings(max_depth=3, min_leaf=10, pruning="cost_complexity", alpha=a),
        ).n_leaves
        for a in alphas
    ]
    fit = spy_on(monkeypatch, "fit")
    leaves = [workspace.adjust(alpha=alpha) and workspace.tree().n_leaves for alpha in alphas]
    assert leaves == expected == sorted(set(expected))
    fit.assert_not_called()


@pytest.mark.parametrize("rule", ["minimum", "one_se"])
def test_handing_alpha_to_cross_validation_gives_the_engines_own_tree(monkeypatch, rule):
    workspace.open_sample("iris")
    workspace.adjust(pruning="cost_complexity", alpha=0.4)
    wanted = replace(workspace.tree().settings, alpha=None, alpha_rule=rule)
    expected = engine.fit(workspace.frame(), "class", wanted)
    fit = spy_on(monkeypatch, "fit")
    workspace.adjust(alpha=None, alpha_rule=rule)
    assert engine.to_json(workspace.tree()) == engine.to_json(expected)
    assert workspace.tree().pruning.alpha == expected.pruning.alpha
    fit.assert_not_called()


def test_a_change_that_a_click_interrupts_is_made_in_the_next_run(monkeypatch):
    read = spy_on(monkeypatch, "read_table", side_effect=StopException)
    with pytest.raises(StopException):
        workspace.open_file("small.csv", SMALL)
    read.side_effect = None
    workspace.resume()
    assert workspace.choices().source.name == "small.csv"


def test_a_change_that_crashes_is_not_tried_again(monkeypatch):
    read = spy_on(monkeypatch, "read_table", side_effect=MemoryError)
    with pytest.raises(MemoryError):
        workspace.open_file("small.csv", SMALL)
    workspace.resume()
    assert read.call_count == 1


def test_an_upload_is_freed_when_it_is_replaced_and_when_the_visitor_leaves(session):
    for leave in (lambda: workspace.open_sample("fish"), session.clear):
        workspace.open_file("small.csv", SMALL)
        held = [weakref.ref(x) for x in (workspace.frame(), workspace.tree(), explanation(0))]
        leave()
        gc.unfreeze()  # the app's collector may have run meanwhile
        gc.collect()
        assert [reference() for reference in held] == [None] * 3


def test_the_cache_is_bounded_in_bytes_and_in_entries():
    cache, made = Cache(megabytes=8), []
    for key in range(20):
        made.append(weakref.ref(cache.get(key, lambda: np.zeros(2**20, np.uint8))))
    assert [key for key, array in enumerate(made) if array() is not None] == list(range(12, 20))
    for key in range(MOST_ENTRIES + 1):
        cache.get(("small", key), lambda: None)
    assert cache.get(("small", 1), lambda: "again") is None
    assert cache.get(("small", 0), lambda: "again") == "again"


def test_a_long_replay_does_not_crowd_out_the_tree():
    workspace.open_sample("credit_g")
    workspace.adjust(pruning="none", min_split=2, min_leaf=1)
    tree = workspace.tree()
    first = weakref.ref(explanation(0))
    for node in tree.order()[1 : MOST_ENTRIES + 1]:
        workspace.remember_briefly(("step", node), lambda: None)
    assert workspace.tree() is tree
    assert first() is None


def test_running_out_of_budget_is_not_repeated(monkeypatch):
    workspace.open_sample("lenses")
    monkeypatch.setenv("SPLITSCOPE_MAX_NODES", "5")
    fit = spy_on(monkeypatch, "fit")
    for _try in range(2):
        with pytest.raises(engine.BudgetError):
            workspace.tree()
    assert fit.call_count == 1


@pytest.mark.parametrize(("quiet_seconds", "drawn"), [(3600, False), (0, True)])
def test_only_long_work_shows_progress(monkeypatch, quiet_seconds, drawn):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr("streamlit._event", event := Mock())
    workspace.tree()
    slot = event.container().empty()
    assert slot.progress.called == slot.empty.called == drawn


def test_the_visitors_own_table_outlasts_samples_and_comes_back_with_its_choices():
    assert not workspace.visitor().history.tables
    workspace.open_file("small.csv", SMALL)
    workspace.adjust(ignore=("size",), max_depth=1)
    workspace.set_table_state(method=Method(folds=3))
    workspace.set_step(2)
    own = workspace.work()
    assert workspace.open_sample("weather")
    assert workspace.open_sample("lenses")
    workspace.go_back()
    assert (workspace.work(), workspace.visitor().history.tables) == (own, ())


def test_going_back_from_another_own_table_keeps_that_one_in_turn():
    workspace.open_file("first.csv", SMALL)
    workspace.open_file("second.csv", SMALL + b"5,red,b\n")
    for name in ("first.csv", "second.csv"):
        workspace.go_back()
        assert workspace.choices().source.name == name
