"""Making a link or a project file of the visitor's work, and taking one up."""

from urllib.parse import urlencode, urljoin

import engine
from views import samples, workspace
from views.samples import EXERCISE
from views.sharing import packing
from views.sharing.project import Project, from_stored, to_stored

LONGEST_LINK = 8_000
"""Proxies commonly refuse a request line of more than 8 kB."""

_BEST_COMPRESSION = 1_032  # deflate's own limit: anything larger need not be tried


def current() -> Project:
    """The work as it stands, at the page that was last on show."""
    page = workspace.notes().get("page", "data")
    return Project(workspace.choices(), page, workspace.step(), workspace.order())


def project_file(project: Project) -> bytes:
    return packing.pack(*to_stored(project))


def link(project: Project, here: str, unpruned: bool = False) -> str | None:
    """The address that reopens `project`, made from that of any page. None if it is too long."""
    if sum(map(len, project.uploads)) > LONGEST_LINK * _BEST_COMPRESSION:
        return None
    query = _by_name(project) or {"project": packing.to_text(project_file(project))}
    query |= {"unpruned": "1"} if unpruned else {}
    page = "." if project.page == "data" else project.page
    address = f"{urljoin(here, page)}?{urlencode(query)}"
    return address if len(address) <= LONGEST_LINK else None


def open_link(text: str) -> bool:
    def action() -> None:
        if len(text) > LONGEST_LINK:
            raise engine.InputError(
                "This link is longer than any that Splitscope makes. Ask for the project file."
            )
        adopt(unpacked(packing.from_text(text)))

    return workspace.attempt(action)


def open_project(packed: bytes) -> bool:
    return workspace.attempt(lambda: adopt(unpacked(packed)))


def step_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def unpacked(packed: bytes) -> Project:
    return from_stored(*packing.unpack(packed))


def adopt(project: Project) -> None:
    chosen = project.choices
    if chosen.target not in workspace.table_of(chosen.source).frame:
        raise engine.InputError(
            "This link or project predicts “{name}”, but its table has no such column. "
            "Ask for a new one.",
            name=chosen.target,
        )
    workspace.adopt(chosen, new_table=True)
    workspace.set_step(project.step)
    workspace.set_order(project.order)
    workspace.notes()["page"] = project.page


def _by_name(project: Project) -> dict[str, str] | None:
    """A sample as it comes needs only its name, which makes a link that fits on a slide."""
    if project.uploads or project.order != "depth":
        return None
    sample = samples.find(project.choices.source.name)
    if project.choices != workspace.sample_choices(sample):
        return None
    named = {"sample" if sample.seed is None else "exercise": sample.name.removeprefix(EXERCISE)}
    return named | ({} if project.step is None else {"step": str(project.step)})
