"""The `splitscope [FILE]` command of the installed package."""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="splitscope", description="Watch a decision tree grow from your table."
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table to open")
    parser.add_argument("--port", type=int, help="8501 by default, or the next one that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    asked = parser.parse_args()
    if asked.file:
        if not (asked.file.is_file() and os.access(asked.file, os.R_OK)):
            parser.error(f"cannot read the file {asked.file}")
        os.environ["SPLITSCOPE_OPEN"] = str(asked.file.resolve())

    # Flags outrank any setting that would show FILE to the network, or to a web page that
    # points its own name at this machine.
    flags = ["--server.address=127.0.0.1"]
    flags += [f"--server.allowedHosts={host}" for host in ("127.0.0.1", "localhost")]
    flags += [f"--server.port={asked.port}"] if asked.port else []
    flags += ["--server.headless=true"] if asked.no_browser else []

    from streamlit.web import cli

    cli.main(["run", str(Path(__file__).with_name("app.py")), *flags], prog_name="splitscope")
