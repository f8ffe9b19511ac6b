"""The app as `replay.py` visits it: `?leaves=100` opens a table whose tree has about so many.

With `&chart=1`, the same steps are drawn by `st.graphviz_chart` instead.
"""

import runpy
import sys
from pathlib import Path

import streamlit as st

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

import engine  # noqa: E402
from benchmarks import tables  # noqa: E402
from views import workspace  # noqa: E402


def open_table(rows: int, leaves: int) -> None:
    """A noisy table, grown to the least leaf size that gives no more than `leaves` leaves."""
    frame = tables.numeric(rows).round(4)
    low, high = 1, rows
    while low < high:
        size = (low + high) // 2
        too_many = engine.fit(frame, "y", engine.Settings(min_leaf=size)).n_leaves > leaves
        low, high = (size + 1, high) if too_many else (low, size)
    workspace.open_file("noise.csv", frame.to_csv(index=False).encode())
    workspace.adjust(algorithm="cart", pruning="none", max_depth=None, min_leaf=low, min_split=2)


@st.fragment
def chart(dot: str, nodes: list[int]) -> None:
    st.button("Next")
    step = st.session_state["step"] = st.session_state.get("step", -1) + 1
    st.graphviz_chart(f"{dot.rstrip().removesuffix('}')} {nodes[step]} [penwidth=4] }}")


if "opened" not in st.session_state:
    workspace.resume()
    open_table(int(st.query_params["rows"]), int(st.query_params["leaves"]))
    st.session_state["opened"] = True
if "chart" in st.query_params:
    chart(engine.to_dot(workspace.tree()), workspace.tree().order())
else:
    runpy.run_path(str(ROOT / "app.py"))
