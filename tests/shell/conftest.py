from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

APP = Path(__file__).parents[2] / "app.py"


@pytest.fixture
def session(monkeypatch):
    """One visitor's state, without a server, so that a test can call the workspace directly."""
    state = {}
    monkeypatch.setattr("streamlit.session_state", state)
    return state


@pytest.fixture
def app():
    """`app("criterion", sample="lenses")` is a new visitor on that page."""

    def open_page(page, **query):
        test = AppTest.from_file(APP, default_timeout=60)
        test.query_params.update(query)
        test.switch_page(f"pages/{page}.py").run()
        assert not test.exception
        return test

    return open_page
