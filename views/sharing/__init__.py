"""A visitor's choices written down, as a link or as a project file, and opened again."""

from urllib.parse import urlencode, urljoin

import engine
from views import samples, workspace
from views.samples import EXERCISE
from views.sharing import packing
from views.sharing.project import Project, from_stored, to_stored

__all__ = ["LONGEST_LINK", "Project", "link", "open_link", "open_project", "project_file"]

LONGEST_LINK = 8_000
"""Proxies commonly refuse a request line of more than 8 kB."""

_BEST_COMPRESSION = 1_032  # deflate's own limit: anything larger need not be tried


def project_file(project: Project) -> bytes:
    return packing.pack(*to_stored(project))


def link(project: Project, here: str) -> str | None:
    """The address that reopens `project`, made from that of any page. None if it is too long."""
    if sum(map(len, project.uploads)) > LONGEST_LINK * _BEST_COMPRESSION:
        return None
    query = _by_name(project) or {"project": packing.to_text(project_file(project))}
    page = "." if project.page == "data" else project.page
    address = f"{urljoin(here, page)}?{urlencode(query)}"
    return address if len(address) <= LONGEST_LINK else None


def open_link(text: str) -> bool:
    def action() -> None:
        if len(text) > LONGEST_LINK:
            raise engine.InputError(
                "This link is longer than any that Splitscope makes. Ask for the project file."
            )
        _adopt(packing.from_text(text))

    return workspace.attempt(action)


def open_project(packed: bytes) -> bool:
    return workspace.attempt(lambda: _adopt(packed))


def _adopt(packed: bytes) -> None:
    project = from_stored(*packing.unpack(packed))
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
