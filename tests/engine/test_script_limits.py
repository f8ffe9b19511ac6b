"""A script's own table is free of the limits that protect a server, and the app never is."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.base import limits
from tests.engine.tables import random_table

ROOT = Path(__file__).parents[2]
TIGHT = [{"rows": 10}, {"columns": 2}, {"cells": 100}, {"nodes": 3}, {"seconds": -1}]


@pytest.fixture
def script(monkeypatch):
    """`script(rows=10)` makes this a script, on a machine with those default limits."""
    monkeypatch.setenv(limits.SERVER, "")
    return lambda **most: monkeypatch.setattr(limits, "fitting", lambda _: engine.Limits(**most))


@pytest.mark.parametrize("most", TIGHT, ids=str)
def test_a_default_limit_stops_a_server_and_not_a_script(script, most):
    frame, settings = random_table(0, rows=200), engine.Settings()
    leaves = engine.fit(frame, "y", settings).n_leaves
    script(**most)
    assert engine.fit(frame, "y", settings).n_leaves == leaves
    assert engine.evaluate(frame, "y", settings, engine.HoldOut()).rows
    limits.serve()
    with pytest.raises(engine.InputError):
        engine.fit(frame, "y", settings)


@pytest.mark.parametrize("most", TIGHT, ids=str)
def test_a_script_keeps_to_a_limit_that_it_sets(script, monkeypatch, most):
    [(name, value)] = most.items()
    monkeypatch.setenv(f"SPLITSCOPE_MAX_{name.upper()}", str(value))
    with pytest.raises(engine.InputError):
        engine.fit(random_table(0, rows=200), "y", engine.Settings())


def test_a_script_reads_files_within_the_limits(script):
    saved = engine.to_json(engine.fit(random_table(0), "y", engine.Settings()))
    script(rows=10, nodes=3)
    with pytest.raises(engine.InputError, match="too large"):
        engine.read_table(ROOT / "sample_data" / "iris.csv")
    with pytest.raises(engine.InputError, match="larger than"):
        engine.from_json(saved)


def test_the_app_has_its_limits_in_every_thread_and_process():
    probe = "from engine.base.limits import *; print(learning_limits(10**9) == limits())"
    program = f"""
import subprocess, sys, threading
exec({probe!r})
import views
exec({probe!r})
thread = threading.Thread(target=exec, args=({probe!r}, {{}}))
thread.start(), thread.join()
subprocess.run([sys.executable, "-c", {probe!r}])
"""
    clean = os.environ | {limits.SERVER: "", "SPLITSCOPE_MAX_THREADS": "1"}
    said = subprocess.check_output([sys.executable, "-uc", program], cwd=ROOT, env=clean, text=True)
    assert said.split() == ["False", "True", "True", "True"]
    for page in [ROOT / "app.py", *(ROOT / "pages").glob("*.py")]:
        assert "\nfrom views" in page.read_text("utf-8"), page
