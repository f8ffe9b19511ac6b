"""Growing a tree: `search` scores every column, `choice` picks winners, `grower` repeats."""
