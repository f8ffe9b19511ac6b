"""Time `read_table` against plain `pandas.read_csv` on clean CSV files, and the check-up.

python -m benchmarks.reading [--megabytes 10 100] [--repeats 3]
"""

import argparse
import io
from collections.abc import Callable
from timeit import repeat

import pandas as pd

import engine
from benchmarks import tables


def as_csv(make: Callable[[int], pd.DataFrame], megabytes: int) -> bytes:
    def written(rows: int) -> bytes:
        return make(rows).round(5).to_csv(index=False).encode()

    return written(megabytes * 10**6 * 1000 // len(written(1000)))


def measure(name: str, data: bytes, repeats: int) -> None:
    def best(work: Callable[[], object]) -> float:
        return min(repeat(work, number=1, repeat=repeats))

    frame = engine.read_table(data).frame
    ours, plain = best(lambda: engine.read_table(data)), best(lambda: pd.read_csv(io.BytesIO(data)))
    checking = best(lambda: engine.check_up(frame, frame.columns[-1]))
    print(
        f"| {name} | {len(data) / 1e6:.0f} | {len(frame):,} | {ours:.2f} | {plain:.2f} "
        f"| {ours / plain:.2f} | {checking:.2f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[10, 100])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    print("| Table | MB | Rows | read_table, s | pandas, s | Ratio | check_up, s |")
    print("|---|---|---|---|---|---|---|")
    for make in (tables.numeric, tables.mixed, tables.blanks, tables.repeated_values):
        for megabytes in arguments.megabytes:
            measure(make.__name__, as_csv(make, megabytes), arguments.repeats)


if __name__ == "__main__":
    main()
