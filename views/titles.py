"""What the pages call the table and the tree on show."""

import streamlit as st

from engine import Tree
from engine.render import names
from engine.render.i18n import _, ngettext
from engine.render.picture.cards import wrap
from engine.render.text import escape
from views import workspace


def table() -> str:
    """The sample's title, or the file's name."""
    sample = workspace.sample()
    return sample.title if sample else workspace.choices().source.name


def headline() -> str:
    """What is on show, as a file's title: "Weather · predicts play · ID3 · Information gain"."""
    return " · ".join([table(), *question(), *method()])


def show(*about: str) -> None:
    """A page's heading: the table, what is predicted from it, and then what the page adds."""
    rest = escape(" · ".join([*question(), *about]))
    st.markdown(f"**{escape(table())}** :small[· {rest}]", width="stretch")


def question() -> list[str]:
    """The target, cut short if it is a whole sentence, and what is at stake."""
    return [_("predicts {target}", target=wrap(workspace.target(), 1, 20)[0]), *_stakes()]


def method(unedited: bool = False) -> list[str]:
    """Which tree this is."""
    settings, scored_by = workspace.settings(), workspace.parts().criterion
    edits = [_("Before your edits") if unedited else _("Edited by hand")] * bool(settings.edits)
    return [names.algorithm(settings.algorithm), names.criterion(scored_by), *edits]


def size(tree: Tree) -> str:
    return ngettext(
        "{n} leaf, depth {depth}", "{n} leaves, depth {depth}", tree.n_leaves, depth=tree.depth
    )


def _stakes() -> list[str]:
    """The weights and the costs, if any are in force."""
    settings, said = workspace.settings(), []
    if settings.weights is not None:
        said.append(_("Weighted by {column}", column=settings.weights))
    if settings.class_costs:
        said.append(_("Costs: {costs}", costs=names.costs(settings)))
    return said
