"""The criterion page's parts: the controls for the settings, and the criteria compared."""
