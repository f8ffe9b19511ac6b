"""Past a limit comes a refusal, and it comes before the memory runs out."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import engine

FRAME = pd.DataFrame({"a": range(30), "b": 1, "c": "some words " * 5000})


def xlsx(cells):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for row, column, value in cells:
            sheet.write(row, column, value)
    return file.getvalue()


FILES = {
    "csv": lambda: FRAME.to_csv(index=False).encode(),
    "spaces": lambda: FRAME.to_csv(index=False, sep=" ").encode(),
    "parquet": FRAME.to_parquet,
    "xlsx": lambda: xlsx((r, c, f"{r} {c}" * 4000) for r in range(31) for c in range(3)),
}


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize(("limit", "most"), [("ROWS", 30), ("COLUMNS", 3), ("CELLS", 90)])
def test_a_size_limit_is_exact(monkeypatch, form, limit, most):
    data = xlsx((r, c, r or "abc"[c]) for r in range(31) for c in range(3))
    data = data if form == "xlsx" else FILES[form]()
    monkeypatch.setenv(f"SPLITSCOPE_MAX_{limit}", str(most))
    assert engine.read_table(data).frame.shape == (30, 3)
    monkeypatch.setenv(f"SPLITSCOPE_MAX_{limit}", str(most - 1))
    with pytest.raises(engine.InputError, match="too large"):
        engine.read_table(data)


@pytest.mark.parametrize(
    ("form", "limit"), [("csv", "FILE_MB"), ("parquet", "UNPACKED_MB"), ("xlsx", "UNPACKED_MB")]
)
def test_limits_in_megabytes(monkeypatch, form, limit):
    monkeypatch.setenv(f"SPLITSCOPE_MAX_{limit}", "1")
    with pytest.raises(engine.InputError, match="limit of 1 MB"):
        engine.read_table(FILES[form]())


def one_text_in_every_row():
    column = pa.DictionaryArray.from_arrays(np.zeros(10**6, np.int32), ["x" * 10**5])
    file = io.BytesIO()
    pq.write_table(pa.table({"a": column}), file, store_schema=False, write_statistics=False)
    return file.getvalue()


HUGE = {
    "rows": lambda: b"a,b\n" + b"1,2\n" * 10**7,
    "columns": lambda: b"1," * 10**7,
    "empty lines": lambda: b"a," * 1500 + b"b\n" + b"1," * 1500 + b"2" + b"\n" * 10**7,
    "far corners": lambda: xlsx([(0, 0, "a"), (1_048_575, 16_383, "b")]),
    "shared text": one_text_in_every_row,
}
CAPPED = """
import resource, sys, engine
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for path in sys.argv[1:]:
    try:
        print(engine.read_table(path).frame.shape)
    except engine.InputError as error:
        print(error)
"""


def test_huge_files_are_refused_under_a_memory_cap(tmp_path):
    for name, make in HUGE.items():
        (tmp_path / name).write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *(tmp_path / name for name in HUGE)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"},  # the others reserve gigabytes
        capture_output=True,
        text=True,
    )
    refusals = [line for line in done.stdout.splitlines() if "too large" in line or "limit" in line]
    assert len(refusals) == len(HUGE), done.stdout + done.stderr
