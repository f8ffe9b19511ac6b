"""The trees and names that a database cannot hold, each refused with its cure."""

import math
from collections import Counter

from sqlglot import exp

from ...base.messages import InputError, Message
from ...tree import Tree
from ..cases import Program
from .databases import Database
from .terms import Sql

MAX_TERMS = 900  # SQLite and DuckDB stop at expressions 1,000 deep

TOO_LARGE = Message(
    "This tree is too large for one query in this database. Prune it, leave out columns,"
    " or take the Python export."
)


def check_names(tree: Tree, used: list[str], table: list[str], db: Database) -> None:
    def as_read(word: str) -> bytes:
        spelt = db.column_name(word).encode()[: db.name_bytes]
        return spelt if db.names_have_case else spelt.lower()

    if not all([*table, *used]):
        raise InputError(
            "SQL needs a name for the table and for each column. Fill in the empty one."
        )
    names = Counter(as_read(column.name) for column in tree.columns)
    if twins := [name for name in used if names[as_read(name)] > 1]:
        raise InputError(
            "This database cannot tell the column “{name}” from another with nearly the same"
            " name. Rename one of them.",
            name=twins[0],
        )


def check_tree(tree: Tree, program: Program, db: Database) -> None:
    # A shared row's weight nests one more case, and the WITH around it costs SQLite's parser as
    # much again. SQL Server counts an equation's COALESCE as a case.
    if program.shares_blanks:
        more = 2 if db.dialect == "sqlite" else 1
    else:
        more = int(bool(tree.fills) and db.dialect == "tsql")
    if program.cases.nesting + more > db.max_nesting or len(tree.fills or ()) > MAX_TERMS:
        raise InputError(TOO_LARGE.template)
    for column in program.tested if db.pads_text else ():
        trimmed = Counter(value.rstrip(" ") for value in ("", *column.codes))
        if twins := [value for value in column.codes if trimmed[value.rstrip(" ")] > 1]:
            raise InputError(
                "{database} ignores spaces at the end of text, so it cannot tell “{text}” from"
                " another value of “{name}”. Trim that column.",
                database=db.title,
                text=twins[0],
                name=column.name,
            )


def check_size(select: Sql, sql: str, db: Database) -> None:
    def terms(column: Sql) -> int:
        return sum(1 for _ in column.find_all(exp.Column, exp.Literal, exp.National))

    columns = select.find_all(exp.Alias) if db.max_terms < math.inf else ()
    if len(sql) > db.max_length or any(terms(column) > db.max_terms for column in columns):
        raise InputError(TOO_LARGE.template)
