"""A generated table, written in any supported form, reads back the same."""

import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
import xlwt

import engine

WORDS = ["red", "New York", "a,b", "p;q", 'say "hi"', "NA", "O'Neil", "007", "TRUE", "x|y"]


def generated(seed, words):
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(5, 40))
    frame = pd.DataFrame(
        {
            "amount": rng.normal(0, 10.0 ** rng.integers(0, 6), rows).round(2),
            "count": rng.integers(-5, 5000, rows).astype(float),
            "day": pd.Timestamp(2024, 1, 25) + pd.to_timedelta(np.arange(rows) * 9, "D"),
            "label": ["red", *rng.choice(words, rows - 1)],
        }
    )
    blank = rng.random(frame.shape) < 0.15
    blank[0] = False
    frame = frame.mask(blank).assign(y=rng.choice(words[-2:], rows))
    return frame[rng.permutation(frame.columns)]


def text(frame, encoding="utf-8", before="", **how):
    return (before + frame.to_csv(index=False, **how)).encode(encoding)


def workbook(frame, writer, **how):
    file = io.BytesIO()
    frame.to_excel(file, index=False, engine=writer, **how)
    return file.getvalue()


def xls(frame):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet, date = book.add_sheet("data"), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for c, (name, series) in enumerate(frame.items()):
        sheet.write(0, c, name)
        for r, cell in series.dropna().items():
            sheet.write(r + 1, c, cell, *[date] * (name == "day"))
    book.save(file)
    return file.getvalue()


def arff(frame):
    def spelt(cell):
        return "?" if pd.isna(cell) else repr(cell if isinstance(cell, float) else str(cell))

    lines = ["% generated", "@RELATION table"]
    for name, series in frame.items():
        nominal = "{" + ",".join(map(spelt, series.dropna().unique())) + "}"
        kind = {"f": "numeric", "M": 'date "yyyy-MM-dd HH:mm:ss"'}.get(series.dtype.kind, nominal)
        lines.append(f"@attribute {name} {kind}")
    rows = (",".join(map(spelt, row)) for row in frame.itertuples(index=False))
    return "\n".join([*lines, "@data", *rows]).encode()


CHINESE, FRENCH = ["清晰", "模糊"], ["été", "forêt"]
WINDOWS = {"lineterminator": "\r\n"}
FORMS = {
    "csv": (text, CHINESE),
    "quoted": (partial(text, quoting=1, na_rep="?"), ["two\nlines", "one"]),
    "excel csv": (partial(text, encoding="utf-8-sig", date_format="%m/%d/%Y", **WINDOWS), FRENCH),
    "unicode text": (partial(text, encoding="utf-16", sep="\t", **WINDOWS), CHINESE),
    "chinese": (partial(text, encoding="gb18030", date_format="%Y/%m/%d", **WINDOWS), CHINESE),
    "european": (
        partial(text, encoding="cp1252", sep=";", decimal=",", date_format="%d.%m.%Y"),
        FRENCH,
    ),
    "titled": (partial(text, sep="|", before="A report\nMay, 2024\n\n"), FRENCH),
    "spaces": (partial(text, sep=" ", na_rep="?"), FRENCH),
    "xlsx": (partial(workbook, writer="xlsxwriter", startrow=2, startcol=1), CHINESE),
    "ods": (partial(workbook, writer="odf"), CHINESE),
    "xls": (xls, CHINESE),
    "parquet": (pd.DataFrame.to_parquet, CHINESE),
    "arff": (arff, CHINESE),
}


@pytest.mark.parametrize("form", FORMS)
def test_round_trip(form):
    write, words = FORMS[form]
    for seed in range(4 if form in ("xlsx", "ods", "xls") else 12):
        frame = generated(seed, WORDS + words)
        found = engine.read_table(write(frame)).frame
        assert [found[c].dtype.kind for c in ("day", "label")] == ["M", "O"]
        pd.testing.assert_frame_equal(found.astype(frame.dtypes), frame, check_exact=True)


def test_new_rows_are_not_taken_from_a_sheet_that_nobody_chose():
    file, columns = io.BytesIO(), [engine.Column("x", "number")]
    with pd.ExcelWriter(file, engine="xlsxwriter") as book:
        for name, x in {"old": 1, "new": 2}.items():
            pd.DataFrame({"x": [x], "y": ["a"]}).to_excel(book, sheet_name=name, index=False)
    with pytest.raises(engine.AmbiguityError) as asked:
        engine.read_rows(file.getvalue(), columns)
    options = engine.ReadOptions(**asked.value.answers[1][1])
    assert engine.read_rows(file.getvalue(), columns, options)["x"].tolist() == [2]


def test_sheets_merged_cells_and_errors():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Cover").write(0, 0, "Read me")
        sheet = book.add_worksheet("Data")
        sheet.write_row(0, 0, ["shop", "x", "open"])
        sheet.merge_range(1, 0, 2, 0, "north")
        sheet.write_row(1, 1, [1.234, True])
        sheet.write_formula(2, 1, "=1/0", value="#DIV/0!")
        other = book.add_worksheet("Other")
        other.write_column(0, 0, ["z", 5])
    table = engine.read_table(file.getvalue())
    assert (table.options.sheet, table.sheets) == ("Data", ("Cover", "Data", "Other"))
    assert table.frame.to_csv(index=False).split() == ["shop,x,open", "north,1.234,TRUE", "north,,"]
    chosen = engine.read_table(file.getvalue(), engine.ReadOptions(sheet="Other"))
    assert chosen.frame.to_dict("list") == {"z": [5]}
    with pytest.raises(engine.InputError, match="Cover, Data, Other"):
        engine.read_table(file.getvalue(), engine.ReadOptions(sheet="Gone"))


def test_declared_categories_of_digits_stay_text():
    frame = pd.DataFrame({"grade": pd.Categorical(["1", "2"]), "x": [1.0, 2.0]})
    for data in (frame.to_parquet(), arff(frame)):
        assert list(engine.read_table(data).frame["grade"]) == ["1", "2"]
