"""A visitor's choices written down, as a link or as a project file, and opened again."""

from views.sharing.links import LONGEST_LINK, current, link, open_link, open_project, project_file
from views.sharing.project import Project

__all__ = [
    "LONGEST_LINK",
    "Project",
    "current",
    "link",
    "open_link",
    "open_project",
    "project_file",
]
