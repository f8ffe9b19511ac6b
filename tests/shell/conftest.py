import pytest


@pytest.fixture
def session(monkeypatch):
    """One visitor's state, without a server, so that a test can call the workspace directly."""
    state = {}
    monkeypatch.setattr("streamlit.session_state", state)
    return state
