"""A server of the benchmark's own on loopback, and what it costs the machine."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
PATIENCE = 120  # seconds for any one answer


@dataclass(frozen=True)
class Server:
    address: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        """So far, with the children that have ended."""
        used = self.process.cpu_times()
        return float(used.user + used.system + used.children_user + used.children_system)

    def rest(self) -> None:
        """Wait until it is idle. After its first page it loads the kernels in the background."""
        for _ in range(2 * PATIENCE):
            before = self.cpu_seconds()
            time.sleep(0.5)
            if self.cpu_seconds() - before < 0.03 and not self.process.children():
                return

    def megabytes(self) -> float:
        """Resident now, with its children. A child just forked is still the parent's memory."""
        total = self.process.memory_info().rss
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if child.cmdline() != self.process.cmdline():
                    total += child.memory_info().rss
        return float(total / 1e6)


@contextmanager
def serving(app: Path = ROOT / "app.py", *flags: str, **environment: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(app), "--logger.level=warning", *flags]
    command += [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    env = os.environ | environment
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, env=env) as process:
        try:
            _wait_for(port)
            yield Server(f"http://127.0.0.1:{port}", process)
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError("The server did not start.")
