"""The app as `replay.py` visits it: `?rows=1000&min_leaf=4` opens a table and sets its tree.

With `&chart=1`, the same steps are drawn by `st.graphviz_chart` instead.
"""

import runpy
import sys
from pathlib import Path

import streamlit as st

ROOT = Path(__file__).parents[1]
if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))

import engine  # noqa: E402
from benchmarks import tables  # noqa: E402
from views import workspace  # noqa: E402


def open_table(rows: int, min_leaf: int) -> None:
    """At alpha 0 by impurity nothing is cut, and the prune page has the whole sequence to show."""
    workspace.open_file("noise.csv", tables.as_csv(tables.numeric(rows)))
    settings = engine.Settings(
        min_leaf=min_leaf, pruning="cost_complexity", cost="impurity", alpha=0.0
    )
    workspace.adjust(**vars(settings))


@st.fragment
def chart(dot: str, nodes: list[int]) -> None:
    st.button("Next")
    step = st.session_state["step"] = st.session_state.get("step", -1) + 1
    st.graphviz_chart(f"{dot.rstrip().removesuffix('}')} {nodes[step]} [penwidth=4] }}")


if "opened" not in st.session_state:
    open_table(int(st.query_params["rows"]), int(st.query_params["min_leaf"]))
    st.session_state["opened"] = True
if "chart" in st.query_params:
    chart(engine.to_dot(workspace.tree()), workspace.tree().order())
else:
    runpy.run_path(str(ROOT / "app.py"))
