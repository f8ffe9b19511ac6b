"""How well the tree does on rows that it has not seen, beside always guessing."""

import streamlit as st

import engine
from views import navigation, titles, workspace
from views.data import checkup
from views.evaluation import details, forest, headline, method, rivals

navigation.guard()

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container():
        titles.show(*titles.method())
    tree = workspace.tree()
    wants_forest = not tree.is_homework and forest.switch()
checkup.leaks(tree)
if scoring := method.choose():
    scheme = method.scheme(scoring)
    result = workspace.remember(
        ("evaluation", workspace.choices(), scoring),
        lambda: engine.evaluate(
            workspace.frame(),
            workspace.target(),
            workspace.settings(),
            scheme,
            workspace.validation() if workspace.parts().needs_validation else None,
        ),
    )
    with st.container():  # always there, so that the elements below keep their place
        yardstick = forest.show(result, scoring) if wants_forest else None
    headline.show(result, yardstick)
    details.show(result)
    rivals.show(result, scoring)
    if tree.is_homework:
        forest.for_homework(result, scoring)
