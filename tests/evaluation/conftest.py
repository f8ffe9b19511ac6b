from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine

SAMPLES = Path(__file__).parents[2] / "sample_data"


@pytest.fixture(scope="session", autouse=True)
def compiled():
    engine.compile_kernels()


@pytest.fixture(scope="session")
def sample():
    return lambda name: pd.read_csv(SAMPLES / f"{name}.csv")


@pytest.fixture(scope="session")
def table():
    """`table(rows, signal)`: the first of three columns decides `y`, as far as `signal` says."""

    def make(rows, signal=2.0, seed=0, regression=False):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(rows, 3)), columns=["a", "b", "c"])
        y = signal * frame["a"] + random.normal(size=rows)
        return frame.assign(y=y if regression else np.where(y > 0, "yes", "no"))

    return make
