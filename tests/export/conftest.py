"""Real databases for the SQL export. Each fixture is `run(sql, frame, table) -> predictions`."""

import csv
import io
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import duckdb
import pandas as pd
import pytest


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def create_table(frame, table):
    types = {"b": "BOOLEAN", "i": "BIGINT", "f": "DOUBLE PRECISION", "M": "TIMESTAMP"}
    columns = (f"{quoted(name)} {types.get(x.dtype.kind, 'TEXT')}" for name, x in frame.items())
    return f"CREATE TEMP TABLE {quoted(table)} ({', '.join(columns)})"


def records(frame):
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [[str(x) if isinstance(x, pd.Timestamp) else x for x in row] for row in cells]


def embedded(connection, sql, frame, table):
    connection.execute(create_table(frame, table))
    slots = ", ".join([f"({', '.join('?' * frame.shape[1])})"] * len(frame))
    cells = [x for row in records(frame) for x in row]
    connection.execute(f"INSERT INTO {quoted(table)} VALUES {slots}", cells)
    cursor = connection.execute(sql)
    assert [column[0] for column in cursor.description] == ["prediction"]
    answers = [answer for (answer,) in cursor.fetchall()]
    connection.close()
    return answers


@pytest.fixture(scope="session")
def sqlite():
    return lambda sql, frame, table="data": embedded(sqlite3.connect(":memory:"), sql, frame, table)


@pytest.fixture(scope="session", name="duckdb")
def duckdb_():
    return lambda sql, frame, table="data": embedded(duckdb.connect(), sql, frame, table)


@pytest.fixture(scope="session")
def postgres():
    """A throwaway cluster that listens only on a Unix socket in its own folder."""
    initdb = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=0
    )
    if not initdb:
        pytest.skip("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    programs, user = Path(initdb).resolve().parent, "nobody" if os.geteuid() == 0 else None
    folder = tempfile.mkdtemp(prefix="splitscope-pg-")
    if user:  # PostgreSQL does not run as root
        shutil.chown(folder, user)

    def call(program, *arguments, script=None):
        command = [programs / program, *arguments]
        done = subprocess.run(
            command, input=script, capture_output=True, encoding="utf-8", user=user, cwd=folder
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def run(sql, frame, table="data"):
        data = io.StringIO()
        csv.writer(data, lineterminator="\n").writerows(records(frame))
        names = ", ".join(map(quoted, frame))
        load = f"COPY {quoted(table)} FROM STDIN (FORMAT csv, FORCE_NULL ({names}));"
        script = f"{create_table(frame, table)};\n{load}\n{data.getvalue()}\\.\n{sql};"
        options = ["-h", folder, "-U", "test", "-d", "dbname=postgres client_encoding=UTF8"]
        output = call("psql", *options, "-qX", "--csv", "-v", "ON_ERROR_STOP=1", script=script)
        header, *answers = csv.reader(io.StringIO(output))
        assert header == ["prediction"]
        return [answer for (answer,) in answers]

    call("initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
    options = f"-c listen_addresses='' -k {folder} -c fsync=off -c jit=off"
    call("pg_ctl", "-D", "data", "-o", options, "-l", "log", "-w", "start")
    yield run
    call("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")
    shutil.rmtree(folder)
