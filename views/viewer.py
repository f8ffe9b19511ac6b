"""The viewer as a Streamlit component.

The browser owns the step, the selection and the folds, and reports them. They stay out of the
scene, so that a step sends no tree back. Each instance of the viewer has a unique name, so that
a late report about an earlier tree is ignored.
"""

import uuid
import weakref
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace

import streamlit as st

from engine import Tree
from engine.render.picture import assets, folding, rates, scenes, spreads
from engine.render.picture.sheets import Json
from engine.tree import Order
from views import workspace

TALLEST = 1400  # pixels that a frame may grow to: enough for a list of 30 leaves


@dataclass(frozen=True)
class Position:
    step: int
    node: int


@dataclass(frozen=True)
class _Instance:
    tree: weakref.ref[Tree]
    subject: Hashable
    start: Json
    name: str


def browse(
    tree: Tree,
    *,
    key: str,
    height: int = 520,
    flagged: int | None = None,
    lit: Mapping[int, float] | None = None,
    start: int | None = None,
    whole: bool = False,
    shaky: Collection[int] = (),
) -> int:
    """Show a tree to explore, and return the selected node.

    `flagged` marks one node. `lit` maps the nodes where a row ends to its weight there.
    `start` is the node that is selected when the tree is new.
    With `whole`, the frame grows taller sooner than fold the tree.
    The `shaky` splits are marked.
    """
    ends = dict(lit or {})
    first = start or flagged or 0
    best = folding.near_the_top(tree, rates.best_segment(tree))
    focus = int(first or max(ends, key=ends.__getitem__, default=best))
    opened = [start] if start else []
    at: Json = {"selected": first, "depth": None, "focus": focus, "opened": opened, "folded": []}
    instance, state = _state(key, tree, (flagged, tuple(ends.items())), at)
    depth = state["depth"] or min(folding.levels_within(tree, 0, folding.AT_FIRST), 10)
    folds = folding.Folds(
        depth, state["focus"], frozenset(state["opened"]), frozenset(state["folded"])
    )
    scene = scenes.browsing(tree, folds, flagged, {int(node): ends[node] for node in ends})
    scene = scenes.with_shaky(scene, shaky) | {"tallest": TALLEST * whole}
    _mount(key, height, instance, scene, tree)
    return int(state["selected"])


def replay_growth(
    tree: Tree,
    *,
    key: str,
    order: Order = "depth",
    start: int = 1,
    height: int = 520,
    hide_answer: bool = False,
    revealed: Collection[int] = (),
    last: int | None = None,
) -> Position:
    """Replay growth, a node to a step. `start` counts only when the tree or the order is new.

    With `hide_answer`, the active node stays undecided unless it is among the `revealed`.
    The replay ends at step `last`, if that is given.
    """
    practice = {"hideAnswer": hide_answer, "revealed": sorted(map(int, revealed))}
    return _replay(scenes.Replay(tree, order), key, start, height, practice, last)


def replay_pruning(tree: Tree, *, key: str, start: int = 1, height: int = 520) -> Position:
    """Replay a pruned tree's comparisons, of which there must be one, on the tree as grown."""
    return _replay(scenes.Replay(tree, "pruning"), key, start, height, {})


def go_to(key: str, step: int) -> None:
    """Move a replay. Call it before the replay is drawn, as in a widget's callback."""
    _restart(key, {"step": step})


def select(key: str, node: int) -> None:
    """Select a node of a browsed tree, unfold the way to it and scroll to the picture.

    Like `go_to`, it belongs in a widget's callback.
    """
    _restart(key, {"selected": node, "focus": node, "folded": [], "summoned": True})


def _restart(key: str, changes: Json) -> None:
    if instance := st.session_state.get(f"{key} instance"):
        start = _reported(key, instance) | changes
        st.session_state[f"{key} instance"] = replace(instance, start=start, name=uuid.uuid4().hex)


def _replay(
    replay: scenes.Replay, key: str, start: int, height: int, extra: Json, last: int | None = None
) -> Position:
    instance, state = _state(key, replay.tree, replay.story, {"step": start})
    count = len(replay.nodes[:last])
    step = min(max(int(state["step"]), 1), count)
    nearby = (step - scenes.BLOCK // 2, step, step + scenes.BLOCK // 2)  # sent before they are due
    _mount(key, height, instance, replay.scene(nearby) | extra | {"count": count}, replay.drawn)
    return Position(step, replay.nodes[step - 1])


def _state(key: str, tree: Tree, subject: Hashable, start: Json) -> tuple[_Instance, Json]:
    """The instance, which is new if the tree or the subject is, and its state."""
    instance: _Instance | None = st.session_state.get(f"{key} instance")
    on_page = key in st.session_state
    if not (on_page and instance and instance.tree() is tree and instance.subject == subject):
        instance = _Instance(weakref.ref(tree), subject, start, uuid.uuid4().hex)
        st.session_state[f"{key} instance"] = instance
    return instance, _reported(key, instance)


def _reported(key: str, instance: _Instance) -> Json:
    """The browser's last report on the instance, or else its starting state."""
    report = st.session_state.get(key, {}).get("report")
    return report if report and report["name"] == instance.name else instance.start


def _spreads(key: str, tree: Tree, scene: Json) -> Json:
    """Whether there are rows enough for histograms, and those if the visitor asked for them."""
    if tree.training_rows is None or tree.is_homework:
        return {}
    report = st.session_state.get(key, {}).get("report") or {}
    if not report.get("choices", {}).get("spread"):
        return {"hasRows": True}
    items = (item for sheet in scene["sheets"] for item in sheet["items"])
    nodes = frozenset(item["id"] for item in items if item["kind"] in ("split", "leaf"))
    found = workspace.remember(
        ("spreads", tree, nodes), lambda: spreads.of(tree, workspace.frame(), nodes)
    )
    return {"hasRows": True, "spreads": found}


def _mount(key: str, height: int, instance: _Instance, scene: Json, tree: Tree) -> None:
    component = st.components.v2.component(
        "tree_viewer", js=assets.script("streamlit"), css=assets.style()
    )
    data = scene | _spreads(key, tree, scene)
    data |= {"name": instance.name, "start": instance.start, "height": height}
    component(key=key, data=data, default={"report": None}, on_report_change=lambda: None)
