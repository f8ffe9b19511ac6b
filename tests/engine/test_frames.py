"""DataFrames from elsewhere work, or are refused with the column's name."""

import io
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import engine

WEATHER = Path(__file__).parents[2] / "sample_data" / "weather.csv"
Y = ["a", "a", "b", "b"]
DAYS = pd.date_range("2024-01-01", periods=4)
ODD = {
    "bands": pd.cut(pd.Series([1, 2, 8, 9]), 2),
    "period": DAYS.to_period("D"),
    "duration": pd.to_timedelta([1, 2, 30, 40], "h"),
    "clock": [x.time() for x in pd.date_range("06:00", periods=4, freq="h")],
    "day": DAYS.date,
    "zoned": DAYS.tz_localize("Asia/Shanghai"),
    "nanoseconds": DAYS.as_unit("ns") + pd.Timedelta(999),
    "float32": np.array([0.1, 0.7, 0.9, 1.1], np.float32),
    "decimal": list(map(Decimal, "1234")),
    "flag": [True, True, False, None],
    "text": ["p", "p", "q", ""],
}


def fit(frame, target="y", **settings):
    return engine.fit(frame, target, engine.Settings("cart", **settings))


def test_the_weather_file_however_it_is_read():
    ours, theirs = engine.read_table(WEATHER).frame, pd.read_csv(WEATHER)
    shouted = pd.read_parquet(io.BytesIO(theirs.rename(columns=str.title).to_parquet()))
    for training in (ours, theirs):
        for rows in (ours, theirs, shouted):
            assert fit(training, "play").predict(rows).tolist() == theirs["play"].tolist()


def test_a_name_matches_in_another_case_only_if_nothing_else_does():
    tree = fit(pd.DataFrame({"x": [1, 2, 3, 4], "X": 0, "y": Y}))
    for names in (["X"], ["x ", " x"]):
        with pytest.raises(engine.InputError, match="no column “x”"):
            tree.predict(pd.DataFrame(1, [0], names))


def test_a_script_may_change_the_frame_that_it_read():
    options = engine.ReadOptions(number_blanks=("-9",))
    frame = engine.read_table(b"c,n,y\np,1,a\np,2,a\n?,-9,b\n?,-9,b", options).frame
    frame = frame.astype({"c": "str"}).fillna({"c": "?", "n": -9})
    for name in ("c", "n"):
        tree = engine.fit(frame[[name, "y"]], "y", engine.Settings("id3"))
        assert tree.predict(frame).tolist() == Y
        module = {}
        exec(engine.to_python(tree), module)
        assert [module["predict"](row) for row in frame.to_dict("records")] == Y


@pytest.mark.parametrize("arrow", [False, True])
@pytest.mark.parametrize("name", ODD)
def test_odd_columns_fit_predict_and_download(name, arrow):
    frame = pd.DataFrame({"x": ODD[name], "y": Y})
    if arrow:
        stored = frame.astype({"x": "str"}) if name in ("bands", "period") else frame
        frame = pd.read_parquet(io.BytesIO(stored.to_parquet()), dtype_backend="pyarrow")
    tree = engine.from_json(engine.to_json(engine.fit(frame, "y", engine.Settings("cart"))))
    assert tree.predict(frame).tolist() == Y
    assert engine.fit(frame, "y").predict(frame).isin(Y).all()
    engine.check_up(frame, "y")
    module = {}
    exec(engine.to_python(tree), module)
    assert [module["predict"](row) for row in frame.to_dict("records")] == Y
    for download in (engine.to_csv, engine.to_excel):
        assert engine.read_table(download(frame)).frame["y"].tolist() == Y


@pytest.mark.parametrize(
    ("frame", "named"),
    [
        (pd.DataFrame({"tags": [[1], [2], [], {}], "y": Y}), "“tags”"),
        (pd.DataFrame({"tags": [[1], [2], [], [3]], "y": Y}).to_parquet(), "“tags”"),
        (pd.DataFrame({"x": range(4), "y": [[1], [2], [1], [2]]}), "“y”"),
        (pd.DataFrame([[1, 2, y] for y in Y], columns=["x", "x", "y"]), "“x”"),
        (pd.DataFrame([[1, 2, y] for y in Y], columns=[1, "1", "y"]), "“1”"),
        (pd.DataFrame({("size", "cm"): range(4), ("y", ""): Y}), "size"),
        (pd.DataFrame({"x": range(40), "y": np.arange(40) * 1e200}), "“y”"),
    ],
    ids=["lists", "arrow lists", "target", "twins", "twins as text", "levels", "enormous"],
)
@pytest.mark.parametrize("call", [engine.fit, engine.evaluate, fit])
def test_refusals_name_the_column(frame, named, call):
    if isinstance(frame, bytes):
        frame = pd.read_parquet(io.BytesIO(frame), dtype_backend="pyarrow")
    with pytest.raises(engine.InputError, match=named):
        call(frame, "y")


def test_excel_gets_as_text_what_it_would_change():
    cells = {
        "long": [1234567890123456789, 12],
        "old": pd.to_datetime(["1850-06-01", "2024-01-02"]),
        "band": pd.cut(pd.Series([1, 9]), [0, 5, 10]),
        "month": pd.period_range("2024-01", periods=2, freq="M"),
        "lasts": pd.to_timedelta(["36h", "-1h"]),
    }
    book = CalamineWorkbook.from_filelike(io.BytesIO(engine.to_excel(pd.DataFrame(cells))))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:] == [
        ["1234567890123456789", "1850-06-01 00:00:00", "(0, 5]", "2024-01", pd.Timedelta("36h")],
        [12, pd.Timestamp("2024-01-02").date(), "(5, 10]", "2024-02", "-1 days +23:00:00"],
    ]


def test_settings_take_the_collections_of_numpy_and_pandas():
    given = engine.Settings(
        ignore=pd.Index(["a", "b"]), validation_rows=np.array([0]), class_costs=pd.Series({"x": 5})
    )
    assert given == engine.Settings(ignore=("a", "b"), validation_rows=(0,), class_costs={"x": 5})
