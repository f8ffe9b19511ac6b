"""The query's kept columns, details and schema, and what is peculiar to each database."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pymysql
import pytest
import sqlglot
from sqlglot import exp

import engine
from engine import InputError, Settings
from engine.export.sql.databases import DATABASES

every_dialect = pytest.mark.parametrize("dialect", engine.DIALECTS)

SCORED = {
    "rare": (Settings("cart", max_depth=4, smoothing=10, class_costs={"b": 3}), "ab"),
    "stops": (Settings("id3", max_depth=3, blanks="better_side"), "abc"),
    "shared": (Settings("id3", max_depth=3, smoothing=2, class_costs={"c": 2.5}), "abc"),
    "positive": (Settings("c45", max_depth=3, positive="c", class_costs={"b": 2}), "abc"),
    "equations": (Settings("model_tree", max_depth=2, blanks="share"), None),
}


def fit(columns, algorithm="id3"):
    return engine.fit(pd.DataFrame(columns), "y", Settings(algorithm))


@cache
def scored(name):
    """A tree grown from weighted rows, and new rows with blanks and unseen values."""
    (settings, classes), rng, n = SCORED[name], np.random.default_rng(1), 150
    rows = pd.DataFrame(
        {"x": rng.normal(size=n), "c": rng.choice(list("pqr"), n), "d": rng.choice(list("st"), n)}
    )
    y = rows["x"] * (rows["d"] == "s") + (rows["c"] == "p") + rng.normal(size=n) / 2
    y = pd.cut(y, len(classes), labels=list(classes)).astype(str) if classes else y
    frame = rows.mask(rng.random(rows.shape) < 0.05).assign(y=y, w=rng.uniform(0.5, 3, n))
    tree = engine.fit(frame, "y", Settings(**vars(settings) | {"weights": "w"}))
    rows.loc[::9, "c"] = "new"
    return tree, frame, rows.mask(rng.random(rows.shape) < 0.25).assign(id=range(n))


def numbers(column):
    return column.map(float, na_action="ignore").astype(float).to_numpy()


@every_dialect
@pytest.mark.parametrize("name", ["rare", "shared", "equations"])
def test_answers_and_names_set_by_hand_reach_the_query(name, dialect, request):
    plain, frame, rows = scored(name)
    leaf = max(engine.to_rules(plain), key=lambda rule: rule.rows)
    other = next((c for c in plain.classes if c != leaf.summary.prediction), 40)
    tree = engine.edit_at(plain, frame, leaf.node, "answer", text=other)
    tree = engine.edit_at(tree, frame, leaf.node, "name", text="Bob's 老客户 --")
    sql = engine.to_sql(tree, "t", dialect, details=True)
    result = request.getfixturevalue(dialect).select(sql, rows, "t")
    changed = tree.predict(rows) != plain.predict(rows)
    is_shared = np.bincount(tree.apply(rows).row) > 1
    assert changed[is_shared].any() if name != "rare" else changed.any()
    said = result["prediction"] if tree.classes else numbers(result["prediction"])
    assert said.tolist() == pytest.approx(tree.predict(rows).tolist())
    names = engine.annotate(tree, rows)["Segment name"]
    assert set(names) == {"", "Bob's 老客户 --"}
    assert result["segment_name"].fillna("").tolist() == names.tolist()


@every_dialect
@pytest.mark.parametrize("name", SCORED)
def test_details_agree_with_the_tree_and_its_segments(name, dialect, request):
    tree, frame, rows = scored(name)
    sql = engine.to_sql(tree, "t", dialect, schema="my shop", keep=("id",), details=True)
    result = request.getfixturevalue(dialect).select(sql, rows, "t", "my shop")
    assert list(result) == ["id", "prediction", *["probability"] * bool(tree.classes), "segment"]
    assert numbers(result["id"]).tolist() == rows["id"].tolist()
    predicted = tree.predict(rows)
    if tree.classes:
        assert result["prediction"].tolist() == predicted.tolist()
        told = predicted if tree.positive is None else [tree.classes[tree.positive]] * len(rows)
        shares = tree.predict_proba(rows)
        expected = [shares.loc[i, label] for i, label in enumerate(told)]
        assert numbers(result["probability"]) == pytest.approx(expected, abs=1e-12)
    else:
        assert numbers(result["prediction"]) == pytest.approx(predicted.to_numpy())
    segments = engine.segments(tree, frame).set_index("rule")["segment"]
    expected = engine.annotate(tree, rows)["Rule"].astype(str).map(segments)
    np.testing.assert_array_equal(numbers(result["segment"]), expected)


def test_the_scored_cases_reach_what_is_hard():
    tree, _, rows = scored("stops")
    assert not tree.is_leaf[tree.apply(rows).node].all()
    tree, _, rows = scored("shared")
    assert (tree.predict(rows) != tree.predict_proba(rows).idxmax(axis=1)).any()  # costs tell
    parts = pd.DataFrame(tree.apply(rows)._asdict())
    heaviest = parts["node"][parts.groupby("row")["weight"].idxmax()]
    assert (np.array(tree.classes)[tree.labels[heaviest]] != tree.predict(rows)).any()
    assert not tree.is_leaf[heaviest].all()


@every_dialect
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_kept_columns_come_back_untouched(algorithm, dialect, request):
    tree = fit({"age": [1, 2, 8, 9], "y": list("aabb")}, algorithm)
    rows = pd.DataFrame({"age": ["01.0", "9e0", None, "01.0"], "Prediction": list("wxyw")})
    rows = rows.assign(tree_row="r", segment="s", true="t")
    sql = engine.to_sql(tree, dialect=dialect, keep=list(rows), details=True)
    result = request.getfixturevalue(dialect).select(sql, rows)
    assert list(result) == [*rows, "prediction_2", "probability", "segment_2"]
    pd.testing.assert_frame_equal(result[list(rows)].astype("str"), rows)
    assert result["prediction_2"].tolist() == list("abaa")


@pytest.mark.parametrize(
    ("dialect", "path"),
    [
        ("bigquery", "`my-org`.`sales`.`a b`"),
        ("snowflake", '"my-org"."sales"."a b"'),
        ("tsql", "[my-org].[sales].[a b]"),
        ("mysql", "`my-org.sales`.`a b`"),
    ],
)
def test_a_schema_may_name_its_database(dialect, path):
    tree = fit({"x": [1, 2], "y": ["a", "b"]})
    assert f"FROM {path} AS source" in engine.to_sql(tree, "a b", dialect, schema="my-org.sales")


def test_a_table_is_one_name(duckdb):
    sql = engine.to_sql(fit({"x": [1, 2], "y": ["a", "b"]}), "my.table", "duckdb")
    assert duckdb(sql, pd.DataFrame({"x": [2]}), "my.table") == ["b"]


@pytest.mark.parametrize("dialect", [x for x in engine.DIALECTS if x != "tsql"])
def test_labels_that_a_collation_would_confuse(dialect, request):
    words = ["e", "E", "é", "e ", " ", "😀", "😁", "\\", "\\'", "\\n", "\n"]
    frame = pd.DataFrame({"c": words, "y": [f"{word}!" for word in words]})
    sql = engine.to_sql(fit(frame), dialect=dialect)
    assert request.getfixturevalue(dialect)(sql, frame) == frame["y"].tolist()


@pytest.mark.parametrize(
    ("known", "cell"),
    [
        *(([1, 9], cell) for cell in ("$9", "1,200", "9 kg", ".")),
        *((pd.to_datetime(["2020", "2024"]), cell) for cell in ("14/01/24", "2024-13-01")),
    ],
)
def test_mysql_stops_at_a_cell_that_it_would_misread(known, cell, mysql):
    sql = engine.to_sql(fit({"x": known, "y": ["low", "high"]}), dialect="mysql")
    with pytest.raises(pymysql.OperationalError, match=r"not a number|not an ISO date"):
        mysql(sql, pd.DataFrame({"x": [cell]}))


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        ({"a": ["${env:HOME}", "q"]}, {"dialect": "spark"}, "would misread"),
        ({"a": ["p\\\nq", "q"]}, {"dialect": "tsql"}, "would misread"),
        ({"a": ["p", "p "]}, {"dialect": "tsql"}, "Trim that column"),
        ({"a": ["p" * 2**20, "q"]}, {"dialect": "bigquery"}, "too large"),
        ({"a": [1, 2]}, {"schema": "shop.", "dialect": "duckdb"}, "needs a name"),
        ({"a.b": [1, 2], "a/b": [1, 1]}, {"dialect": "bigquery"}, "cannot tell"),
        ({"a": [1, 2]}, {"keep": [""]}, "needs a name"),
    ],
)
def test_what_a_database_would_get_wrong_is_refused(columns, options, cause):
    with pytest.raises(InputError, match=cause):
        engine.to_sql(fit(columns | {"y": ["a", "b"]}), **options)


@pytest.mark.parametrize(
    ("dialect", "limit"), [("mysql", 64), ("tsql", 128), ("snowflake", 255), ("bigquery", 300)]
)
def test_a_name_may_be_as_long_as_the_database_allows(dialect, limit, request):
    frame = pd.DataFrame({"问" * limit: [1, 2], "y": ["a", "b"]})
    sql = engine.to_sql(fit(frame), dialect=dialect)
    assert request.getfixturevalue(dialect)(sql, frame) == ["a", "b"]
    with pytest.raises(InputError, match=f"up to {limit} characters"):
        engine.to_sql(fit({"q" * (limit + 1): [1, 2], "y": ["a", "b"]}), dialect=dialect)


def test_bigquery_gets_only_the_signs_that_its_names_hold():
    tree = fit({"月费（元） e-é #1 ($)": [1, 2], "y": ["a", "b"]})
    assert "source.`月费_元_ e-é #1 ___`" in engine.to_sql(tree, dialect="bigquery")


def test_sql_server_gets_no_expression_with_more_terms_than_it_holds(monkeypatch):
    monkeypatch.setitem(DATABASES, "tsql", replace(DATABASES["tsql"], max_terms=40))
    assert engine.to_sql(balanced(3, "better_side"), dialect="tsql")
    with pytest.raises(InputError, match="Prune it"):
        engine.to_sql(balanced(5, "better_side"), dialect="tsql")


def balanced(depth, blanks):
    x = np.arange(2.0**depth)
    return engine.fit(pd.DataFrame({"x": x, "y": x}), "y", Settings("cart", blanks=blanks))


@pytest.mark.parametrize(("blanks", "depth"), [("better_side", 10), ("share", 9)])
def test_sql_server_gets_ten_nested_cases_and_no_more(blanks, depth):
    def nesting(node):
        return node and isinstance(node, exp.Case) + (nesting(node.parent) or 0)

    query = sqlglot.parse_one(engine.to_sql(balanced(depth, blanks), dialect="tsql"), read="tsql")
    assert max(map(nesting, query.find_all(exp.Case))) == 10
    with pytest.raises(InputError, match="Prune it"):
        engine.to_sql(balanced(depth + 1, blanks), dialect="tsql")
