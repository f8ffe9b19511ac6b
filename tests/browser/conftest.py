"""A real server on loopback, and visitors to it in real Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

APP = Path(__file__).parents[2] / "app.py"
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(log, app=APP, port=None, **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", app]
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with log.open("w") as output:
        process = subprocess.Popen(
            command + options, stdout=output, stderr=output, env=os.environ | environment
        )
    try:
        _wait_for(port, process, log)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
    assert "Uncaught app" not in log.read_text(), log.read_text()


def _wait_for(port, process, log):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail(f"The server did not start:\n{log.read_text()}")


@pytest.fixture(scope="session")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (path := next(found, None)):
        pytest.skip("Browser tests need Chromium on PATH: `sudo apt-get install chromium`.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The address of a server that all tests share."""
    with serving(tmp_path_factory.mktemp("server") / "log") as address:
        yield address


@pytest.fixture
def cold_server(browser, tmp_path):
    """The address of a server that nobody has visited."""
    with serving(tmp_path / "cold.log") as address:
        yield address


@pytest.fixture
def serve(browser, tmp_path):
    """`with serve(app=path, NAME="value") as address`: a server with its own script or settings."""
    return lambda **options: serving(tmp_path / "own.log", **options)


@pytest.fixture(scope="session")
def settle():
    """`settle(page)` waits until the script has finished, and no rerun has followed."""

    def wait(page):
        idle = page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]')
        while True:
            idle.wait_for()
            page.wait_for_timeout(300)
            if idle.count():
                return

    return wait


@pytest.fixture
def visit(browser, settle, request):
    """`visit(path_or_url, **context_options)` gives a new visitor's page.

    The test fails if a page asks anything of another origin, shows a traceback or throws.
    """
    pages, faults = [], []

    def open_page(path="/", **options):
        url = path if "://" in path else request.getfixturevalue("server") + path
        page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}, **options})
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)

        def elsewhere(address):
            return urlsplit(address).netloc not in ("", urlsplit(url).netloc)

        def refuse(route):
            faults.append(f"A request left the server: {route.request.url}")
            route.abort()

        page.context.route(elsewhere, refuse)
        page.on("pageerror", lambda error: faults.append(f"JavaScript threw: {error}"))
        page.goto(url)
        page.get_by_test_id("stElementContainer").first.wait_for(state="attached")
        settle(page)
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults


@pytest.fixture
def open_file(browser, tmp_path):
    """`open_file(html, **context_options)` opens a page from disk, with the network off.

    The test fails on any other request, and on any error or breach of the page's own policy.
    """
    pages, faults = [], []

    def open_page(text, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(text, "utf-8")
        page = browser.new_page(
            offline=True, **{"viewport": {"width": 1366, "height": 768}, **options}
        )
        pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        own = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("console", lambda said: said.type != "error" or faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(f"JavaScript threw: {error}"))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not faults
