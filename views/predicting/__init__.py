"""The parts of the predict page: which tree, one row, and many rows."""
