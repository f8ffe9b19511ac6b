"""Time a move of alpha against growing the tree again, as a ratio within one run.

python -m benchmarks.pruning [--rows 100000] [--repeats 5]
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

import engine
from benchmarks import tables
from benchmarks.measuring import seconds

CREDIT = Path(__file__).parents[1] / "sample_data" / "credit_g.csv"


def replayable(tree: engine.Tree, alpha: float) -> object:
    """A move of alpha, and what the replay then asks: the step at which each node goes."""
    moved = engine.with_alpha(tree, alpha)
    return moved.pruning and moved.pruning.removed_at


def compare(name: str, frame: pd.DataFrame, target: str, repeats: int) -> None:
    settings = engine.Settings(pruning="cost_complexity", alpha=0.0)
    tree = engine.fit(frame, target, settings)
    assert tree.pruning
    assert tree.pruning.sequence is not None
    alphas = np.quantile(tree.pruning.sequence["alpha"], np.linspace(0.1, 0.9, repeats)).tolist()

    def timed(work: Callable[[float], object]) -> float:
        return median(seconds(partial(work, alpha)) for alpha in alphas)

    def regrow(alpha: float) -> engine.Tree:
        return engine.fit(frame, target, replace(settings, alpha=alpha))

    if regrow(alphas[0]).order() != engine.with_alpha(tree, alphas[0]).order():
        raise SystemExit(f"{name}: moving alpha and regrowing gave different trees.")
    grow = timed(regrow)
    move, replay = (timed(partial(work, tree)) for work in (engine.with_alpha, replayable))
    print(
        f"| {name} | {tree.grown.n_leaves:,} | {len(tree.pruning.steps):,} | {1000 * grow:,.1f} "
        f"| {1000 * move:,.1f} | {grow / move:,.1f} | {1000 * replay:,.1f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    engine.compile_kernels()
    print("| Table | Leaves | Steps | Regrow, ms | Move alpha, ms | Ratio | With its replay, ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    compare("credit_g", pd.read_csv(CREDIT), "class", options.repeats)
    for make in (tables.numeric, tables.regression):
        name = f"{make.__name__}, {options.rows:,} rows"
        compare(name, make(options.rows), "y", options.repeats)


if __name__ == "__main__":
    main()
