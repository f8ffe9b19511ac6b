"""How much Splitscope takes on. `SPLITSCOPE_MAX_ROWS=100000` and the like suit a small host."""

import os
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Limits:
    file_mb: int = 200
    unpacked_mb: int = 1_000
    rows: int = 2_000_000
    columns: int = 2_000
    cells: int = 50_000_000
    classes: int = 500
    nodes: int = 500_000
    seconds: int = 120
    threads: int = min(os.cpu_count() or 1, 4)


def limits() -> Limits:
    """The limits in force: the defaults, less what the environment overrides."""
    given = {f.name: os.environ.get(f"SPLITSCOPE_MAX_{f.name.upper()}") for f in fields(Limits)}
    return Limits(**{name: int(value) for name, value in given.items() if value})
