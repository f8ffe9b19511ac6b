"""Names, values and tests in SQL. People's text enters a query only through here."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Any

from sqlglot import exp, parse_one

from ...base.messages import InputError
from ...data.columns import Column, Label, as_text
from ...tree.nodes import Condition
from .databases import Database

Sql = Any  # any node of sqlglot's syntax trees

_parse = cache(parse_one)


def filled(template: str, db: Database, dialect: str | None = None, /, **slots: Sql) -> Sql:
    """A fixed piece of SQL, with each column that is named in `slots` replaced."""
    root = exp.Paren(this=_parse(template, read=dialect or db.dialect).copy())
    for column in list(root.find_all(exp.Column)):
        if column.name in slots:
            column.replace(slots[column.name].copy())
    return root.this.pop()


def name(words: str, db: Database) -> Sql:
    if len(words) > db.max_name:
        raise InputError(
            "{database} takes names of up to {limit} characters. Shorten “{name}”.",
            database=db.title,
            limit=db.max_name,
            name=words,
        )
    return exp.Identifier(this=_writable(words, db.not_in_names, db), quoted=True)


def column_name(words: str, db: Database) -> Sql:
    return name(db.column_name(words), db)


def cell(column: Column, db: Database) -> Sql:
    """A column once it is read. SQLite drops the names true and false."""
    suffix = "_cell" if column.name.lower() in ("true", "false") else ""
    return exp.Column(this=column_name(column.name + suffix, db))


def text(value: Label, db: Database) -> Sql:
    words = _writable(as_text(value), db.not_in_text, db)
    return exp.National(this=words) if db.dialect == "tsql" else exp.Literal.string(words)


def number(value: float, db: Database) -> Sql:
    """A literal that this database reads as exactly this double."""
    digits = as_text(float(value))
    if db.dialect not in ("sqlite", "postgres") and "e" not in digits and "." in digits:
        digits += "e0"  # or it would be a DECIMAL, rounded to fit its neighbours
    if db.dialect == "sqlite" and abs(Decimal(digits) - Decimal(value)) > 0.499 * math.ulp(value):
        digits = f"{value:.17e}"  # SQLite rounds twice, so it misreads these near-ties
    return exp.Literal(this=digits, is_string=False)


def double(value: Sql) -> Sql:
    return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type.DOUBLE))


def labels(classes: tuple[Label, ...], db: Database) -> list[Sql]:
    """Each class as a literal. A result column has one type, so mixed is text."""
    kinds = set(map(type, classes))
    if kinds == {float} and all(math.isfinite(float(x)) for x in classes):
        return [number(float(x), db) for x in classes]
    if kinds == {bool} and db.dialect == "tsql":  # it has no TRUE or FALSE
        return [exp.convert(int(x)) for x in classes]
    return [exp.convert(x) if kinds in ({bool}, {int}) else text(x, db) for x in classes]


def switch(subject: Sql, pairs: Iterable[tuple[Sql, Sql]], otherwise: Sql = None) -> Sql:
    """CASE [subject] WHEN … THEN … [ELSE otherwise] END."""
    whens = [exp.If(this=when, true=then) for when, then in pairs]
    return exp.Case(this=subject, ifs=whens, default=otherwise) if whens else otherwise


def is_blank(column: Column, db: Database) -> Sql:
    return exp.Is(this=cell(column, db), expression=exp.Null())


def passes(condition: Condition, db: Database) -> Sql:
    """A comparison with NULL is never true, so only a branch that takes blanks names them."""
    if not condition.known:
        return is_blank(condition.column, db)
    known = _known(condition, db) or exp.Not(this=is_blank(condition.column, db))
    if condition.blank:
        return exp.Or(this=known, expression=is_blank(condition.column, db))
    return known


def _known(condition: Condition, db: Database) -> Sql:
    x = cell(condition.column, db)
    if values := [text(value, db) for value in condition.values or condition.excluded]:
        if len(values) == 1:
            return (exp.EQ if condition.values else exp.NEQ)(this=x, expression=values[0])
        listed = exp.In(this=x, expressions=values)
        return listed if condition.values else exp.Not(this=listed)
    for compare, bound in ((exp.GT, condition.above), (exp.LTE, condition.up_to)):
        if bound is not None:
            threshold = number(bound, db)
            if condition.column.kind != "number":
                threshold.add_comments([condition.column.exact(bound)])
            return compare(this=x, expression=threshold)
    return None


def _writable(words: str, forbidden: str, db: Database) -> str:
    if "\0" in words:
        raise InputError(
            "SQL cannot hold the hidden NUL character in “{text}”. Remove it from the table.",
            text=words.replace("\0", "␀"),
        )
    if found := forbidden and re.search(forbidden, words):
        raise InputError(
            "{database} would misread the “{mark}” in “{text}”. Rename it, or take the Python"
            " export.",
            database=db.title,
            mark=found[0].replace("\n", "↵"),
            text=words,
        )
    return words
