"""A visitor's work written down, as a link or as a project file, and opened again."""

from views.sharing.links import link, note_if_local, open_link, open_project, project_file

__all__ = ["link", "note_if_local", "open_link", "open_project", "project_file"]
