"""Kernels give the same trees plain and compiled, and small tables never meet numba."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import engine
from engine import Settings
from engine.base import jit
from engine.learn.kernels.nodes import find_winners
from tests.engine.tables import random_table


def test_a_small_table_imports_neither_numba_nor_streamlit():
    script = (
        "import sys, pandas, engine; frame = pandas.read_csv('sample_data/iris.csv');"
        "tree = engine.fit(frame, 'class'); tree.predict(frame); engine.explain(tree, frame, 0);"
        "sys.exit('numba' in sys.modules or 'streamlit' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode
        == 0
    )


@pytest.mark.parametrize("algorithm", list(engine.ALGORITHMS))
def test_plain_and_compiled_kernels_agree(algorithm, monkeypatch):
    frame = random_table(9, rows=70, regression=algorithm == "model_tree")
    engine.compile_kernels()
    compiled = engine.fit(frame, "y", Settings(algorithm))
    answers = compiled.predict(frame).tolist()
    monkeypatch.setattr(jit, "_compiled", {})
    monkeypatch.setattr(jit, "_plain_work", 0)
    plain = engine.fit(frame, "y", Settings(algorithm))
    assert [plain.path(n) for n in plain.order()] == [compiled.path(n) for n in compiled.order()]
    assert plain.predict(frame).tolist() == pytest.approx(answers)
    assert not jit._compiled


def test_a_loop_has_each_kernels_first_call_checked():
    engine.compile_kernels()
    scores, tolerance = np.array([[1.0, 4.0], [2.0, 3.0]]), np.zeros(2)
    best, winner = np.empty(2), np.zeros(2, np.int64)
    with jit.same_types():
        for _ in range(2):  # a refused call does not count as the first
            with pytest.raises(TypeError):
                find_winners(scores.T, tolerance, best, winner)
        for sign, expected in ((1, [1, 0]), (-1, [0, 1])):
            find_winners(sign * scores, tolerance, best, winner)
            assert winner.tolist() == expected
    with pytest.raises(TypeError):
        find_winners(scores.T, tolerance, best, winner)
