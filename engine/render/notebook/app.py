"""The whole app on a DataFrame, in a process of its own.

The table goes down a pipe, so it is never on disk. The server ends when that pipe closes, so it
cannot outlive this process.
"""

import atexit
import os
import pickle
import socket
import subprocess
import sys
import tempfile
import time
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from ...base.messages import InputError
from ...data.dataset import column_named
from ...data.reading import ReadOptions, read_table
from ...data.reading.frames import OPTIONS, as_parquet
from ..i18n import _
from .output import output

HOST = "127.0.0.1"

_ROOT = Path(__file__).parents[3]


@dataclass(frozen=True)
class App:
    """A running app. It stops at `close()`, at the end of a `with` block, or with Python."""

    address: str
    _process: subprocess.Popen[bytes]

    def __repr__(self) -> str:
        return f"<Splitscope at {self.address}>"

    def _repr_html_(self) -> str:
        link = f'<a href="{self.address}" target="_blank">{self.address}</a>'
        return output(f"<p>{_('Splitscope is running at {address}', address=link)}</p>")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError), self._process:  # closes the pipe, and waits
            atexit.unregister(self.close)


def open_app(
    frame: pd.DataFrame,
    target: str | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    wait: bool | None = None,
) -> App:
    """Open the app on a copy of `frame`, for this machine alone. With no `target`, it guesses one.

    A script waits here until Ctrl+C, while a notebook or a prompt goes on. `wait` overrides that.
    """
    data = as_parquet(frame)
    names = read_table(data, ReadOptions(**OPTIONS)).frame.columns  # refusals belong in the cell
    if target is not None:
        target = names[[*map(str, frame)].index(str(column_named(frame, target).name))]
    app = _start(_free(port), (data, OPTIONS, target))
    if browser:
        webbrowser.open(app.address)
    interactive = hasattr(sys, "ps1") or sys.flags.interactive
    if (not interactive) if wait is None else wait:
        print(_("Splitscope is running at {address}", address=app.address), flush=True)
        with app, suppress(KeyboardInterrupt):
            app._process.wait()
    return app


def _free(port: int | None) -> int:
    try:
        with socket.create_server((HOST, port or 0)) as probe:
            return int(probe.getsockname()[1])
    except OSError, OverflowError:
        raise InputError("The port {port} is not free. Choose another.", port=port) from None


def _start(port: int, table: tuple[bytes, dict[str, Any], str | None]) -> App:
    paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import cli; cli.serve_piped({port})"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,  # so that interrupting a cell leaves it running
        )
        app = App(f"http://{HOST}:{port}", process)
        atexit.register(app.close)  # which also keeps the pipe open if the caller drops the app
        try:
            assert process.stdin
            with suppress(BrokenPipeError):  # the log says why
                pickle.dump(table, process.stdin)
                process.stdin.flush()
            while not _is_listening(port):
                if process.poll() is not None:
                    log.seek(0)
                    raise RuntimeError(
                        f"The app did not start:\n{log.read().decode(errors='replace')}"
                    )
                time.sleep(0.05)
        except BaseException:
            app.close()
            raise
    return app


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
