"""What the pages share: the workspace, the tree viewer, charts, wording and the theme."""
