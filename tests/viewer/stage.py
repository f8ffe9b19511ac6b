"""An app with nothing but viewers: `?tree=deep&use=growth`. What Python hears is printed."""

import json
import sys
from pathlib import Path

import streamlit as st

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.viewer.trees import named
from views import viewer

st.set_page_config(layout="wide")
query = st.query_params
options = json.loads(query.get("options", "{}"))
if "lit" in options:
    options["lit"] = dict(options["lit"])
USES = {"browse": viewer.browse, "growth": viewer.replay_growth, "pruning": viewer.replay_pruning}


@st.fragment
def show(name):
    more = {"revealed": [0] if st.checkbox("Reveal") else []} if "hide_answer" in options else {}
    heard = USES[query.get("use", "browse")](named(name), key=name, **options, **more)
    st.text(f"{name}: {heard}")
    st.button("Go to step 5", key=f"go {name}", on_click=viewer.go_to, args=(name, 5))


names = query.get_all("tree")
for name, column in zip(names, st.columns(len(names)), strict=True):
    with column:
        show(name)
