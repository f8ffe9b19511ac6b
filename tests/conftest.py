import os
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

APP = Path(__file__).parents[1] / "app.py"


@pytest.fixture
def app():
    """`app("criterion", sample="lenses")` is a new visitor on that page."""

    def open_page(page, **query):
        test = AppTest.from_file(APP, default_timeout=120)
        test.query_params.update(query)
        test.switch_page(f"pages/{page}.py").run()
        assert not test.exception
        return test

    return open_page


def pytest_sessionfinish(session):
    """In continuous integration a skip is a failure, so that a missing tool hides no fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        reporter.write_line("\nCI is set, so a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
