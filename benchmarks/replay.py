"""How soon a replay step is on the screen, in real Chromium: `python -m benchmarks.replay`.

Both times start at the key press. "tree" ends once the next frame is painted, so it includes
the wait for that frame. "panel" ends at the last change to the page around the viewer.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

HERE = Path(__file__).parent
SIZES = [(1_000, 100), (10_000, 1_000), (100_000, 10_000)]  # rows and leaves
PATIENCE_MS = 300_000

WATCH = """() => {
  window.timing = {};
  const since = () => performance.now() - timing.start;
  document.addEventListener("keydown", (event) => {
    window.timing = { start: event.timeStamp };
    requestAnimationFrame(() => setTimeout(() => (timing.tree = since())));
  }, true);
  const everything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(() => (timing.panel = since()))
    .observe(document.querySelector("[data-testid=stMain]"), everything);
}"""
SETTLED = """(quiet) => performance.now() - timing.start - timing.panel > quiet
  && document.querySelector("[data-test-script-state=notRunning]")"""


@contextmanager
def serving(app: Path, **environment: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = f"--server.port={port} --server.address=127.0.0.1 --server.headless=true"
    flags += " --browser.gatherUsageStats=false --server.fileWatcherType=none"
    command = [sys.executable, "-m", "streamlit", "run", str(app), *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment) as run:
        try:
            while run.poll() is None and not listening(port):
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            run.kill()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def visiting(browser: Browser, url: str, ready: str) -> Iterator[Page]:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        page.locator(ready).first.wait_for()
        yield page


def time_steps(page: Page, key: str, steps: int, quiet_ms: int) -> tuple[float, float]:
    """The median milliseconds to the tree and to the panel, after two steps to warm up."""
    page.wait_for_timeout(2_000)
    page.evaluate(WATCH)
    timings = []
    for _ in range(2 + steps):
        page.keyboard.press(key)
        page.wait_for_function(SETTLED, arg=quiet_ms, polling=100)
        timings.append(page.evaluate("timing"))
    return median(t["tree"] for t in timings[2:]), median(t["panel"] for t in timings[2:])


def cold_start(browser: Browser) -> float:
    """Seconds from starting a server with no compiled kernels to a sample's tree."""
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        with (
            serving(HERE.parent / "app.py", NUMBA_CACHE_DIR=empty) as address,
            visiting(browser, f"{address}/steps?sample=weather", "[data-node]"),
        ):
            return time.perf_counter() - start


def report(browser: Browser, sizes: list[tuple[int, int]], steps: int) -> None:
    print(f"Cold start to a sample's tree: {cold_start(browser):.1f} s\n")
    print("| Drawn by | Rows | Nodes | Tree, ms | Panel, ms |\n|---|--:|--:|--:|--:|")
    with serving(HERE / "replay_app.py") as address:
        for rows, leaves in sizes:
            query = f"?rows={rows}&leaves={leaves}"
            with visiting(browser, f"{address}/steps{query}", "[data-node]") as page:
                nodes = page.locator(".viewer input").get_attribute("max")
                tree, panel = time_steps(page, "ArrowRight", steps, 500)
                print(f"| viewer | {rows:,} | {nodes} | {tree:.0f} | {panel:.0f} |", flush=True)
            if (rows, leaves) == sizes[0]:
                with visiting(browser, f"{address}/{query}&chart=1", ".stGraphVizChart g") as page:
                    page.get_by_role("button", name="Next").focus()
                    _, drawn = time_steps(page, "Enter", 5, 5_000)
                    print(f"| st.graphviz_chart | {rows:,} | {nodes} | {drawn:.0f} | |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the smallest tree")
    quick = parser.parse_args().quick
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        report(browser, SIZES[:1] if quick else SIZES, 10 if quick else 40)


if __name__ == "__main__":
    main()
