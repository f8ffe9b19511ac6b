"""Working arrays are freed when the work ends, and do not wait for the garbage collector."""

import gc

import pytest

import engine
from engine import Settings
from engine.data.dataset import Dataset
from tests.engine.tables import customers

FRAME = customers(0, [0.02, 0.1, 0.4], rows=300)

WORK = {
    "suggested": lambda: engine.fit(FRAME, "y"),
    "j48": lambda: engine.fit(FRAME, "y", Settings("j48")),
    "forest": lambda: engine.fit_forest(FRAME, "y", 3).predict(FRAME),
    "evaluation": lambda: engine.evaluate(FRAME, "y", Settings(max_depth=3)),
    "firmness": lambda: engine.firmness(engine.fit(FRAME, "y", Settings(max_depth=2)), FRAME),
    "explanation": lambda: engine.explain(engine.fit(FRAME, "y", Settings(max_depth=2)), FRAME, 0),
}


@pytest.mark.parametrize("name", WORK)
def test_no_dataset_is_left_in_a_reference_cycle(name):
    def datasets():
        return {id(each) for each in gc.get_objects() if type(each) is Dataset}

    engine.compile_kernels()
    gc.disable()
    try:
        before = datasets()
        WORK[name]()
        assert datasets() <= before
    finally:
        gc.enable()
