"""Time each export of a 10,000-leaf tree, and batch prediction on a million rows.

python -m benchmarks.exports [--leaves 10000] [--rows 1000000]
"""

import argparse
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import Any

import duckdb
import numpy as np
import pandas as pd

import engine

RUN_ROWS = 20_000  # for running the exported code, and for the workbook


def table(rows: int, seed: int) -> pd.DataFrame:
    """Eight number columns, one of them 2% blank, two category columns and a noisy class."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 8)).round(3), columns=[f"x{i}" for i in range(8)])
    frame["y"] = np.where(frame["x0"] * frame["x1"] + rng.normal(size=rows) > 0, "yes", "no")
    for name in ("c0", "c1"):
        frame[name] = rng.choice(list("abcde"), rows)
    frame.loc[rng.random(rows) < 0.02, "x2"] = np.nan
    return frame


def tree_of(leaves: int, algorithm: Any) -> engine.Tree:
    """The shallowest tree with at least this many leaves."""
    frame = table(12 * leaves, seed=0)
    for depth in range(1, 200):
        tree = engine.fit(frame, "y", engine.Settings(algorithm, max_depth=depth))
        if tree.n_leaves >= leaves:
            break
    return tree


def timed[T](name: str, work: Callable[[], T]) -> T:
    start = perf_counter()
    result = work()
    print(f"| {name} | {perf_counter() - start:.2f} |", flush=True)
    return result


def time_exports(tree: engine.Tree) -> None:
    for export in (
        engine.to_rules,
        engine.rules_table,
        engine.rules_text,
        engine.to_python,
        engine.to_dict,
        engine.to_dot,
    ):
        timed(export.__name__, partial(export, tree))
    for dialect in engine.DIALECTS:
        try:
            timed(f"to_sql, {dialect}", partial(engine.to_sql, tree, dialect=dialect))
        except engine.InputError:
            print(f"| to_sql, {dialect} | too large |")
    timed("from_json", partial(engine.from_json, timed("to_json", partial(engine.to_json, tree))))


def time_prediction(tree: engine.Tree, rows: pd.DataFrame) -> None:
    timed(f"predict, {len(rows):,} rows", partial(tree.predict, rows))
    added = timed("annotate: probabilities and rules too", partial(engine.annotate, tree, rows))
    both = pd.concat([rows, added], axis=1)
    timed("to_csv of all that", partial(engine.to_csv, both))
    timed(f"to_excel, {RUN_ROWS:,} rows", partial(engine.to_excel, both[:RUN_ROWS]))


def time_exported_code(tree: engine.Tree, rows: pd.DataFrame) -> None:
    """Run what was exported, and check that it agrees with the tree."""
    expected, size = tree.predict(rows).tolist(), f"{len(rows):,} rows"
    module: dict[str, Any] = {}
    timed("loading the Python", partial(exec, engine.to_python(tree), module))
    records = rows.to_dict("records")
    assert timed(f"the Python, {size}", lambda: list(map(module["predict"], records))) == expected
    with closing(sqlite3.connect(":memory:")) as lite, duckdb.connect() as duck:
        rows.to_sql("data", lite)
        duck.register("data", rows)
        for name, cursor, sql in (
            ("SQLite", lite.cursor(), engine.to_sql(tree)),
            ("DuckDB", duck, engine.to_sql(tree, dialect="duckdb")),
        ):
            assert timed(f"the SQL in {name}, {size}", partial(fetch, cursor, sql)) == expected


def fetch(cursor: Any, sql: str) -> list[object]:
    return [answer for (answer,) in cursor.execute(sql).fetchall()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leaves", type=int, default=10_000)
    parser.add_argument("--rows", type=int, default=1_000_000)
    asked = parser.parse_args()
    engine.compile_kernels()
    rows = table(asked.rows, seed=1)
    for algorithm in ("cart", "id3"):
        tree = tree_of(asked.leaves, algorithm)
        print(f"\n| {algorithm}, {tree.n_leaves:,} leaves | Seconds |\n|---|---|")
        time_exports(tree)
        time_prediction(tree, rows)
        time_exported_code(tree, rows[:RUN_ROWS])


if __name__ == "__main__":
    main()
