from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import engine
from views import samples

APP = Path(__file__).parents[2] / "app.py"


@pytest.fixture(scope="session")
def grown():
    """`grown("weather", algorithm="c45")` is that sample's tree and its table."""

    def grow(name, **changes):
        sample = samples.find(name)
        frame = engine.read_table(sample.data, sample.options).frame
        return engine.fit(frame, sample.target, replace(sample.settings, **changes)), frame

    return grow


@pytest.fixture
def app():
    def open_page(page, **query):
        test = AppTest.from_file(APP, default_timeout=120)
        test.query_params.update(query)
        test.switch_page(f"pages/{page}.py").run()
        assert not test.exception
        return test

    return open_page
