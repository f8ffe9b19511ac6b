"""What each export looks like, and what it refuses."""

import csv
import html
import io
import re
import sqlite3
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import engine
from engine import InputError, Settings

SAMPLES = Path(__file__).parents[2] / "sample_data"
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "{=1+1}", "a;=1+1", "a\n=1", "-1+1"]


def fit(columns, **settings):
    return engine.fit(pd.DataFrame(columns), "y", Settings(**settings))


def test_the_fish_dictionary_is_the_books():
    fish = {"no surfacing": [1, 1, 1, 0, 0], "flippers": [1, 1, 0, 1, 1]}
    tree = fit(
        fish | {"y": ["yes", "yes", "no", "no", "no"]}, algorithm="id3", categorical=tuple(fish)
    )
    assert engine.to_dict(tree) == {"no surfacing": {0: "no", 1: {"flippers": {0: "no", 1: "yes"}}}}


def test_one_leaf():
    tree = fit({"x": [1, 2], "y": ["A", "A"]})
    assert engine.to_dict(tree) == "A"
    assert engine.rules_text(tree) == "1. IF any row THEN y = A  [2 rows, confidence 100%]\n"


def test_conditions_on_one_column_are_merged():
    tree = fit({"x": [1, 2, 3], "y": ["small", "medium", "large"]}, algorithm="id3")
    assert engine.rules_table(tree).to_numpy().tolist() == [
        [1, "x ≤ 1.5", "small", 1, 1],
        [2, "1.5 < x ≤ 2.5", "medium", 1, 1],
        [3, "x > 2.5", "large", 1, 1],
    ]


@pytest.mark.parametrize("algorithm", ["id3", "j48", "cart"])
def test_no_rule_claims_an_age_that_is_not_known(algorithm):
    frame = pd.read_csv(SAMPLES / "titanic.csv")
    tree = engine.fit(frame, "survived", Settings(algorithm, max_depth=5))
    rules = {rule.node: rule for rule in engine.to_rules(tree)}
    assert sum(rule.rows for rule in rules.values()) == pytest.approx(1309)
    reached = set(tree.apply(frame[frame["age"].isna()]).node.tolist())
    on_age = [c for node in reached for c in rules[node].conditions if c.column.name == "age"]
    assert on_age
    assert all(condition.blank for condition in on_age)
    assert all(engine.rule_for(tree, node) == rule for node, rule in rules.items())


def test_rules_are_worded_by_the_translator():
    tree = fit({"c": ["p", "q"], "y": ["a", "b"]}, algorithm="id3")
    assert engine.rules_text(tree, lambda message: str(message).upper()).splitlines()[3:5] == [
        "FOR VALUES THAT NO TRAINING ROW BROUGHT THIS WAY:",
        "- IF C IS NONE OF P, Q THEN Y = A  [2 ROWS, CONFIDENCE 50%, TIED WITH B]",
    ]


def test_python_for_a_small_tree_reads_as_the_tree():
    source = engine.to_python(fit({"age": [5, 6, 40, None], "y": list("YYNY")}))
    assert (
        "    if row['age'] is None or row['age'] <= 23:\n"
        "        return 'Y'  # 3 rows\n"
        "    return 'N'  # 1 row\n"
    ) in source
    assert "import" not in source


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        ({"a": [1, 2], "A": [1, 1]}, {}, "cannot tell"),
        ({"x" * 63: [1, 2], "x" * 64: [1, 1]}, {"dialect": "postgres"}, "cannot tell"),
        ({"a": ["p\0", "q"]}, {}, "NUL"),
        ({"a": [1, 2]}, {"table": ""}, "needs a name"),
        ({"a": [1, 2]}, {"dialect": "oracle"}, "Choose one of"),
    ],
)
def test_sql_refuses_what_a_database_cannot_hold(columns, options, cause):
    with pytest.raises(InputError, match=cause):
        engine.to_sql(fit(columns | {"y": ["a", "b"]}), **options)


def test_sqlite_does_not_take_a_missing_column_for_text(sqlite):
    sql = engine.to_sql(fit({"age": [1, 2], "y": ["a", "b"]}))
    with pytest.raises(sqlite3.OperationalError, match="age"):
        sqlite(sql, pd.DataFrame({"other": [1]}))


def test_booleans_typed_as_text_match_a_boolean_column(sqlite, duckdb):
    tree, rows = (
        fit({"f": ["TRUE", "FALSE"], "y": ["go", "stop"]}),
        pd.DataFrame({"f": [False, True]}),
    )
    assert sqlite(engine.to_sql(tree), rows) == ["stop", "go"]
    assert duckdb(engine.to_sql(tree, dialect="duckdb"), rows) == ["stop", "go"]


def test_no_text_in_a_csv_is_a_formula():
    data = engine.to_csv(pd.DataFrame({"=head": FORMULAS}))
    assert data.startswith(b"\xef\xbb\xbf")
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
        assert not [c for row in rows for c in row if c.lstrip().startswith(tuple("=+-@"))]


def test_a_csv_keeps_what_is_harmless():
    frame = pd.DataFrame({"纹理": ["清晰", "-5", "-", 'a,"b"', None], "n": [-1.5, 0.1, 2, 3, None]})
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(engine.to_csv(frame))), frame)


def test_a_workbook_holds_text_as_typed():
    words = [*FORMULAS, "007", "清晰", "https://example.org"]
    data = engine.to_excel(pd.DataFrame({"=head": words, "n": range(len(words))}))
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    cells = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert cells == [["=head", "n"], *([word, n] for n, word in enumerate(words))]
    sheet = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"<hyperlink" not in sheet
    assert f'<autoFilter ref="A1:B{len(words) + 1}"'.encode() in sheet


def test_annotated_rows():
    tree = fit({"c": ["red", "red", "blue"], "y": ["A", "A", "B"]}, algorithm="id3")
    added = engine.annotate(tree, pd.DataFrame({"c": ["blue", "green", None]}, index=[7, 7, 3]))
    assert added.index.tolist() == [7, 7, 3]
    assert added.to_dict("list") == {
        "Prediction": ["B", "A", "A"],
        "Probability of A": pytest.approx([0, 2 / 3, 2 / 3]),
        "Probability of B": pytest.approx([1, 1 / 3, 1 / 3]),
        "Rule": ["c = blue", "c is none of red, blue", "c = red"],
        "Share of the row under this rule": pytest.approx([1, 1, 2 / 3]),
        "Unseen value in": ["", "c", ""],
    }


def passes(answer, value):
    """Read an edge as a person would."""
    if pd.isna(value):
        return answer.endswith("blank") and answer != "not blank"
    sign, _, rest = answer.removesuffix(" or blank").partition(" ")
    if sign in "≤>":
        return (value <= float(rest)) == (sign == "≤")
    return answer == "not blank" or value in answer.removesuffix(" or blank").split(", ")


@pytest.mark.parametrize("algorithm", ["id3", "c45", "j48", "cart"])
def test_following_the_picture_gives_the_prediction(algorithm):
    frame = pd.read_csv(SAMPLES / "titanic.csv")
    tree = engine.fit(frame, "survived", Settings(algorithm))
    dot, edges = engine.to_dot(tree), {}
    titles = dict(re.findall(r"\t(\d+) \[label=<.*? of rows<br/>(?:→ )?(\w+)", dot))
    for parent, child, answer in re.findall(r"(\d+) -> (\d+) \[label=< (.*?) > ", dot):
        edges.setdefault(parent, []).append((child, html.unescape(answer.replace("<br/>", " "))))
    rows = frame if algorithm == "cart" else frame.dropna()
    for row, expected in zip(rows.to_dict("records"), tree.predict(rows), strict=True):
        node = "0"
        while node in edges:
            (node,) = [child for child, answer in edges[node] if passes(answer, row[titles[node]])]
        assert titles[node] == expected


def test_a_shared_row_is_given_a_rule_that_agrees_with_its_prediction():
    tree = fit({"c": list("pppqqrr"), "y": list("AAABBBB")}, algorithm="id3")
    added = engine.annotate(tree, pd.DataFrame({"c": [None]}))
    assert added[["Prediction", "Rule"]].to_numpy().tolist() == [["B", "c = q"]]


def test_merged_labels_stay_merged_in_python_and_sql():
    tree = fit({"plan": ["Pro plan", "Basic", "Basic"], "y": ["stay", "go", "go"]}, algorithm="id3")
    plans, expected = ["PRO PLAN", "proplan ", "basic", "new"], ["stay", "stay", "go", "go"]
    module = {}
    exec(engine.to_python(tree, merged=["plan"]), module)
    assert [module["predict"]({"plan": plan}) for plan in plans] == expected
    database = sqlite3.connect(":memory:")
    pd.DataFrame({"plan": plans}).to_sql("data", database)
    assert [row[0] for row in database.execute(engine.to_sql(tree, merged=["plan"]))] == expected


@pytest.mark.parametrize(
    ("known", "cell"),
    [([1, 9], "$9"), ([1, 9], "1,200"), (pd.to_datetime(["2020-01-01", "2024-01-01"]), "1/2/2024")],
)
def test_sqlite_stops_at_a_cell_that_it_would_misread(known, cell):
    query = engine.to_sql(fit({"x": known, "y": ["low", "high"]}))
    database = sqlite3.connect(":memory:")
    pd.DataFrame({"x": [cell]}).to_sql("data", database)
    with pytest.raises(sqlite3.OperationalError, match=re.escape(cell)):
        database.execute(query).fetchall()


def test_a_table_that_is_wider_than_a_sheet_is_refused_and_not_cut_short():
    with pytest.raises(engine.InputError, match="too large for a workbook"):
        engine.to_excel(pd.DataFrame([range(16_385)]))
