import gc
import json
import weakref
from itertools import combinations

import pytest

from engine.render.picture import folding, layout, scenes, sheets
from engine.render.picture.folding import Folds
from engine.render.picture.rates import cards_for
from tests.viewer.trees import named, table


def items_of(tree):
    return sheets.worded(cards_for(tree, str), folding.unfolded(tree, Folds(99)))


@pytest.mark.parametrize("name", ["melons", "credit", "model", "hostile", "wide"])
def test_nothing_overlaps_and_branches_keep_their_order(name):
    items = items_of(named(name))
    position = {item["id"]: i for i, item in enumerate(items)}
    boxes = [
        layout.Box(40 + 9 * len(item["title"][0]), 50, position.get(item["parent"]))
        for item in items
    ]
    xs, ys = zip(*layout.place(boxes), strict=True)
    for a, b in combinations(range(len(boxes)), 2):
        if ys[a] == ys[b]:
            assert xs[b] - xs[a] >= (boxes[a].width + boxes[b].width) / 2
    assert all(y > ys[box.parent] for y, box in zip(ys[1:], boxes[1:], strict=True))


@pytest.mark.parametrize("name", ["deep", "wide", "large"])
def test_every_node_can_be_reached_by_unfolding_and_by_signposts(name):
    tree, seen, waiting = named(name), set(), [0]
    while waiting:
        focus = waiting.pop()
        shown = folding.unfolded(tree, Folds(1, focus, frozenset([focus])))
        assert focus in shown
        assert len(shown) <= folding.MOST
        new, seen = shown - seen, seen | shown
        for node in new | {focus}:
            children = [b.child for b in tree.node(node).branches]
            if children and not shown.intersection(children):
                assert node != focus
                waiting.append(node)
        siblings = [b.child for b in tree.node(0).branches]
        if 0 in shown and new:
            waiting += [child for child in siblings if child not in seen][:1]
    assert len(seen) == tree.n_nodes


def test_no_more_than_the_limit_is_laid_out():
    assert 400 < len(folding.unfolded(named("large"), Folds(99))) <= folding.MOST


def test_signposts_count_the_branches_left_out():
    tree = named("wide")
    sheet = scenes.browsing(tree, Folds(1, focus=500), None, {})["sheets"][0]
    signs = [item["title"] for item in sheet["items"] if item["kind"] == "sign"]
    assert signs == [["492 more branches"], ["496 more branches"]]


@pytest.mark.parametrize("name", ["deep", "wide", "large"])
@pytest.mark.parametrize("order", ["depth", "level"])
def test_each_step_of_a_large_tree_is_on_a_bounded_sheet(name, order):
    tree = named(name)
    nodes = tree.order(order)
    for start in range(0, len(nodes), scenes.BLOCK):
        shown = folding.around(tree, block := nodes[start : start + scenes.BLOCK])
        assert set(block) <= shown
        assert len(shown) <= folding.MOST
    (sheet,) = json.loads(json.dumps(scenes.Replay(tree, order).scene([777])))["sheets"]
    assert sheet["active"][777 - sheet["first"]] == nodes[776]
    assert [item["id"] for item in sheet["items"] if item["at"] == 777] == [nodes[776]]


@pytest.mark.parametrize("name", ["pruned", "raised"])
def test_the_pruning_replay_ends_with_the_pruned_trees_leaves(name):
    tree = named(name)
    (sheet,) = scenes.Replay(tree, "pruning").scene([1])["sheets"]
    kept = [item for item in sheet["items"] if "bar" in item and not item["removedAt"]]
    assert sum(item["kind"] == "leaf" or bool(item["leafAt"]) for item in kept) == tree.n_leaves
    assert sheet["items"][0]["leaves"].startswith(f"{tree.grown.n_leaves} → {tree.n_leaves} lea")


def test_a_lit_row_is_unfolded_to_and_its_weights_add_up():
    tree = named("weather")
    leaves = [node for node in tree.order() if tree.depths[node] == 2]
    scene = scenes.browsing(tree, Folds(1), None, {leaves[0]: 0.25, leaves[-1]: 0.75})
    assert scene["ends"] == [leaves[0], leaves[-1]]
    assert scene["lit"][0] == "100.0%"
    assert scene["lit"][tree.parent[leaves[-1]]] == "75.0%"


def test_sheets_do_not_keep_a_tree_alive():
    tree = table(x=[1, 2], y=["a", "b"])
    scenes.Replay(tree, "depth").scene([1])
    reference = weakref.ref(tree)
    del tree
    gc.collect()
    assert reference() is None
