"""An untidy file gets the same answers from the reader, a saved tree, the Python and the SQL."""

import csv
import io

import pandas as pd
import pytest

import engine

FILE = """plan,shop,age,y
Été,north,20,a
Été,north ,21,a
ÉTÉ, north,22,a
été ,south,20,b
Été,south\u3000,23,b
Été,?,20,c
Pro plan,north,20,d
Pro plan,north,n/a,e
PRO\u3000PLAN,north,-999,e
proplan,north,tbc,e
Pro plan,north, 70 ,f
Pro plan,north,71,f
Pro plan,north, ,e
Basic,north,20,g
"""
NEW = FILE + "pRo pLan,#N/A,?,\nGold,east,20,\n"
RAW = pd.DataFrame(csv.DictReader(io.StringIO(NEW)), dtype="str")
OPTIONS = engine.ReadOptions(merged=("plan",), kinds=(("age", "number"),), number_blanks=("-999",))


@pytest.fixture(params=["cart", "id3"])
def case(request):
    """The tree for export, and what the Predict page answers."""
    table = engine.read_table(FILE.encode(), OPTIONS)
    tree = engine.fit(table.frame, "y", engine.Settings(request.param))
    expected = tree.predict(engine.read_rows(NEW.encode(), tree.columns, like=table)).tolist()
    assert expected[: len(table.frame)] == tree.predict(table.frame).tolist()
    return tree.read_like(table), expected


def test_a_saved_tree(case):
    tree, expected = case
    loaded = engine.from_json(engine.to_json(tree))
    assert loaded.predict(engine.read_rows(NEW.encode(), loaded.columns)).tolist() == expected
    assert engine.to_sql(loaded) == engine.to_sql(tree)


def test_python(case):
    tree, expected = case
    module = {}
    exec(engine.to_python(tree), module)
    assert [module["predict"](row) for row in RAW.to_dict("records")] == expected
    stored = {"plan": "Pro plan", "shop": "north", "age": -999.0}
    assert module["predict"](stored) == expected[8]


@pytest.mark.parametrize("dialect", engine.DIALECTS)
def test_sql(case, dialect, request):
    tree, expected = case
    run, query = request.getfixturevalue(dialect), engine.to_sql(tree, dialect=dialect)
    assert run(query, RAW) == expected
    stored = pd.DataFrame({"plan": ["Pro plan"], "shop": ["north"], "age": [-999.0]})
    assert run(query, stored) == [expected[8]]


def test_cells_read_with_no_labels_to_match_stay_as_typed():
    table = engine.read_table(FILE.encode(), OPTIONS)
    rows = engine.read_rows(FILE.encode(), [engine.Column("plan", "category")], like=table)
    assert rows["plan"][:3].tolist() == ["Été", "Été", "ÉTÉ"]
