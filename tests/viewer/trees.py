"""Trees that are hard to draw, by name."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import engine
from engine import Forced, Settings

SAMPLES = Path(__file__).parents[2] / "sample_data"
HOSTILE = [
    *["<0", '12"', "C:\\", "O'Neil", "![x](y)", "<b>x</b>", "=1+1", "\\N", "&lt;", "a]]>"],
    "<img src=x onerror=f()>",
]


def sample(name, **settings):
    frame = pd.read_csv(SAMPLES / f"{name}.csv")
    return engine.fit(frame, frame.columns[-1], Settings(**settings))


def table(algorithm="cart", **columns):
    return engine.fit(pd.DataFrame(columns), "y", Settings(algorithm))


def noise(rows, **settings):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((rows, 4)), columns=list("abcd"))
    frame["y"] = np.where(frame.a + frame.b + random.normal(0, 0.6, rows) > 1, "up", "down")
    return engine.fit(frame, "y", Settings(**settings))


def hostile():
    frame = pd.DataFrame({"R&D <5": HOSTILE, "<i>$a$</i>": HOSTILE[::-1]})
    return engine.fit(frame, "<i>$a$</i>", Settings("id3"))


RECIPES = {
    "weather": lambda: sample("weather", algorithm="id3"),
    "forced": lambda: sample("weather", algorithm="id3", forced=(Forced((), "humidity"),)),
    "melons": lambda: sample("watermelon_2", algorithm="id3"),
    "iris": lambda: sample("iris"),
    "credit": lambda: sample("credit_g"),
    "pruned": lambda: sample("iris", pruning="cost_complexity", alpha=0.01),
    "raised": lambda: sample("credit_g", algorithm="j48"),
    "regression": lambda: sample("cpu", max_depth=3),
    "model": lambda: sample("cpu", algorithm="model_tree", max_depth=2),
    "leaf": lambda: table(x=["k", "k"], y=["Y", "N"]),
    "deep": lambda: table(x=range(3000), y=["even", "odd"] * 1500),
    "wide": lambda: table("id3", x=[f"v{i}" for i in range(1000)], y=["a", "b"] * 500),
    "large": lambda: noise(3000),
    "huge": lambda: noise(45_000),
    "hostile": hostile,
}


@cache
def named(name):
    return RECIPES[name]()
