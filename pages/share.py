"""Pass the work on: as a link, as a project file, or as rules, code and pictures."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

import engine
from engine.render.i18n import _, sentences
from engine.render.text import escape
from views import feedback, navigation, offline, sharing, slides, titles, viewer, worked, workspace
from views.downloads import downloads
from views.sharing import needed

navigation.guard()

file_stem = PurePath(workspace.choices().source.name).stem


def choose_place() -> workspace.Work:
    """The work as it stands, and the page and step at which it is to reopen."""
    offered = {name: page.title for name, page in navigation.pages().items() if name != "share"}
    if workspace.table_state().page not in offered:
        workspace.set_table_state(page=navigation.HOME)
    page = workspace.table_state().page
    with st.container(horizontal=True):
        st.selectbox(
            _("Opens on the page"),
            list(offered),
            format_func=offered.__getitem__,
            **workspace.bound("share_page", page, lambda new: workspace.set_table_state(page=new)),
        )
        if page == "steps":
            choose_step(workspace.step() or 1, workspace.set_step)
        elif page == "prune" and (step := workspace.tree_state().pruning_step):
            choose_step(step, lambda new: workspace.set_tree_state(pruning_step=new))
    return workspace.work()


def choose_step(step: int, change: Callable[[int], None]) -> None:
    bound = workspace.bound("share_step", step, change)
    st.number_input(_("At step"), min_value=1, max_value=10**9, width=160, **bound)


def show_carried(work: workspace.Work) -> None:
    """Say what a link gives away of the visitor's table."""
    carried, ignored = needed.columns(work), work.choices.settings.ignore
    said = [
        _(
            "This link holds every row of the columns in use, {count:,} of {total:,}, and nothing "
            "else of your file. Anyone who has the link can read them.",
            count=len(carried),
            total=workspace.frame().shape[1],
        )
    ]
    if work.table_state.method.column in set(carried) & set(ignored):
        name = work.table_state.method.column
        said.append(_("One of them is “{name}”, by which rows are held out.", name=name))
    st.warning(escape(sentences(*said)), icon=":material/visibility:")


def show_link(work: workspace.Work) -> None:
    # The key makes the visitor agree again for each new file.
    if work.uploads and not st.checkbox(
        _("Put my data in the link"), key=f"consent_{hash(work.uploads)}"
    ):
        st.caption(_("The server keeps no copy of your file, so a link would have to carry it."))
        return
    here = st.context.url or "/"
    try:
        link = workspace.remember(("link", work, here), lambda: sharing.link(work, here))
    except engine.InputError as refusal:
        feedback.show(refusal)
        return
    if link is None:
        st.warning(_("This is too much for a link, which holds 8 kB. Send the project file."))
        return
    st.code(link, language=None)
    if work.uploads:
        show_carried(work)
    else:
        st.caption(_("It names the sample and holds your settings. The server stores nothing."))
    sharing.note_if_local(link)


def show_project(work: workspace.Work) -> None:
    st.download_button(
        _("Save the project, with my whole file") if work.uploads else _("Save the project"),
        partial(sharing.project_file, work),
        f"{file_stem}.splitscope",
        "application/octet-stream",
        on_click=workspace.mark_saved,
        icon=":material/download:",
    )
    about = _("One file with your data, your settings and the splits that you chose by hand.")
    whole = _("It includes the columns that you left out, and every sheet of a workbook.")
    st.caption(sentences(about, whole) if work.uploads else about)
    if file := st.file_uploader(_("Open a project"), key=f"project_{workspace.revision()}"):
        opened, pages = sharing.open_project(file.getvalue()), navigation.pages()
        if opened and (page := pages.get(workspace.table_state().page)):
            st.switch_page(page)
        st.rerun()


def show_files(tree: engine.Tree) -> None:
    """An analyst wants slides first, and a student last."""
    for_slides = [(_("Slides"), slides.offer)]
    for_study = [(_("Replay to keep"), offline.offer), (_("Worked solution"), worked.downloads)]
    for title, offer in for_study + for_slides if tree.is_homework else for_slides + for_study:
        st.subheader(title, anchor=False)
        offer(tree, file_stem)


heading = st.container()
passing_on, exporting = st.columns([2, 3], gap="large")
with passing_on:
    st.subheader(_("Link"), anchor=False)
    work = choose_place()
    show_link(work)
    st.subheader(_("Project"), anchor=False)
    show_project(work)
with exporting, feedback.refusals():
    tree = workspace.tree()
    with heading:
        titles.show(*titles.method())
    with passing_on:
        show_files(tree)
    st.subheader(_("Picture"), anchor=False)
    viewer.browse(tree, key="share", height=380 if tree.is_homework else 500, whole=True)
    st.subheader(_("Rules and code"), anchor=False)
    downloads(tree, file_stem)
