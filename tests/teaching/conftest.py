from dataclasses import replace

import pytest

import engine
from views import samples


@pytest.fixture(scope="session")
def grown():
    """`grown("weather", algorithm="c45")` is that sample's tree and its table."""

    def grow(name, **changes):
        sample = samples.find(name)
        frame = engine.read_table(sample.data, sample.options).frame
        return engine.fit(frame, sample.target, replace(sample.settings, **changes)), frame

    return grow
