"""What is written about an edited tree, and about round thresholds."""

import pandas as pd
import pytest

import engine
from engine import Forced, Settings, teaching
from engine.render import worked
from engine.render.offline import stories
from engine.render.worked import whole, words
from tests.engine.tables import table
from tests.engine.test_edits import SETTINGS, random_edits, table_for

PAIRS = table("a,b,y / p,u,Y / p,u,Y / p,v,N / q,u,N / q,v,N / q,v,N")


def said(tree, frame, node):
    return " ".join(worked.verdict(tree, engine.explain(tree, frame, node)))


@pytest.mark.parametrize("settings", SETTINGS)
def test_every_node_of_an_edited_tree_is_told_as_it_stands(settings):
    frame = table_for(settings, 0, rows=90)
    edits = random_edits(engine.fit(frame, "y", settings), frame, 4, count=8, spare_root=True)
    *_, (_at, _before, tree) = edits
    for node in tree.order():
        step = engine.explain(tree, frame, node)
        assert words.standing(tree, step) == (tree, node)
        written = worked.to_html(whole.step(tree, step, most=1))
        assert ("That answer was set by hand" in written) == (node in tree.answers)
    before = f"Leaves before: {tree.unedited.n_leaves}. Leaves after: {tree.n_leaves}."
    assert before in worked.to_html(whole.solution(tree, frame, "t"))
    assert before in stories.of(tree, frame, False, "depth")[-1].note


def test_a_kept_question_and_a_new_leaf_say_where_they_came_from():
    frame = pd.DataFrame({"x": range(1, 11), "y": list("aaaabbbbaa")})
    tree = engine.fit(frame, "y", Settings())
    moved = engine.edit_at(tree, frame, 0, "change", threshold=2)
    assert "x ≤ 2 was chosen by hand" in said(moved, frame, 0)
    assert "kept when an edit above changed its rows" in said(moved, frame, 2)
    stump = engine.split_at(tree, frame, 0, "x")
    assert "It could be split further" in said(stump, frame, stump.children(0)[1])


def test_an_answer_set_by_hand_is_not_credited_to_costs():
    tree = engine.fit(PAIRS, "y", Settings("id3", smoothing=1, class_costs={"Y": 2}))
    leaf = tree.children(0)[1]
    assert "“N” has the least expected cost" in worked.to_html(worked.answer(tree, leaf))
    tree = engine.edit_at(tree, PAIRS, leaf, "answer", text="Y")
    written = worked.to_html(worked.answer(tree, leaf)) + said(tree, PAIRS, leaf)
    assert "“Y” was set by hand" in written
    assert "least expected cost" not in written


def test_names_and_answers_reach_the_rules_and_segments():
    tree = engine.fit(PAIRS, "y", Settings("id3"))
    leaf = tree.children(0)[1]
    tree = engine.edit_at(tree, PAIRS, leaf, "answer", text="Y")
    tree = engine.edit_at(tree, PAIRS, leaf, "name", text="Quiet")
    line = "Quiet: IF a = q THEN y = Y  [3 rows, confidence 0%, answer set by hand]"
    assert line in engine.rules_text(tree)
    assert engine.rules_table(tree).iloc[-1].tolist() == [3, "Quiet", "a = q", "Y", 3, 0]
    assert "return 'Y'  # 'Quiet', 3 rows" in engine.to_python(tree)
    segment = engine.segments(tree, PAIRS).set_index("name").loc["Quiet"]
    assert (segment.rate, segment.prediction) == (0, "Y")


def test_a_number_set_by_hand_is_not_called_the_mean():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1.0, 3.0, 10.0, 12.0]})
    tree = engine.fit(frame, "y", Settings(criterion="squared_error", max_depth=1))
    tree = engine.edit_at(tree, frame, 1, "answer", text=7)
    assert worked.whereabouts(tree, engine.explain(tree, frame, 1)).endswith("mean 2")


def test_small_leaves_that_were_cut_by_hand_stay_off_the_offline_page():
    tree = engine.fit(PAIRS, "y", Settings("id3"))
    whole_tree, cut = (
        stories.of(each, PAIRS, False, "depth")[0] for each in (tree, engine.cut_at(tree, 1))
    )
    assert (len(whole_tree.panels), len(cut.panels)) == (5, 3)


def test_ties_the_threshold_table_and_marking_agree_with_round_thresholds():
    frame = pd.DataFrame({"x": [0.36, 0.403, 17.2, 23.9], "y": list("abba")})
    tree = engine.fit(frame, "y", Settings(thresholds="round"))
    root = engine.explain(tree, frame, 0)
    assert root.thresholds("x")["threshold"].tolist() == [0.4, 10, 20]
    assert (root.winner.threshold, root.winner.tied_thresholds) == (0.4, (20,))
    cuts = (0.4, 0.3815, 20, 20.55, 10)
    marks = [teaching.mark_choice(root, Forced(column="x", threshold=cut)).right for cut in cuts]
    assert marks == [True, True, True, True, False]
