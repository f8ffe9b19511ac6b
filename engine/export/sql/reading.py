"""A cell as the tree reads it, however it is stored: text, a double, or seconds."""

import math
import re
from collections.abc import Callable

from sqlglot import exp

from ...data.columns import Column, Spelling, fold
from . import spelt
from .databases import Database
from .steps import Steps
from .terms import Sql, double, filled, number, switch, text

_WHOLE = r"-?(0|[1-9]\d{0,14})"
_FOLDED = "LOWER(REPLACE(t, ' ', ''))"


def reading(column: Column, stored: Sql, steps: Steps) -> Sql:
    db, spelling = steps.db, column.spelling
    whole = filled(db.text, db, x=stored)
    trimmed = filled(db.trimmed, db, t=whole) if spelling else whole
    words = [*spelling.blanks] if spelling else []
    if spelling and spelling.is_formatted:
        words.append("-")  # a bare dash is blank, although "$ -" is 0
    words += [f"{word}.0" for word in words if re.fullmatch(_WHOLE, word)]
    blanks = [text(word, db) for word in dict.fromkeys(["", *words])]
    blank = exp.In(this=filled(db.exact, db, t=trimmed), expressions=blanks)

    def known(value: Sql) -> Sql:
        return switch(None, [(blank.copy(), exp.Null())], value)

    if column.written_as == "category":
        label = _label(column, trimmed, db)
        return known(label) if spelling else label
    if column.written_as == "time" or (spelling and spelling.is_formatted):
        value = _formatted(column, stored, known(trimmed), known, steps)
    else:
        value = _plain(column, stored, trimmed, db)
        value = known(value) if spelling else value
    if column.kind != "category":
        return value
    labels = ((number(x, db), text(label, db)) for x, label in column.by_value.items())
    unseen = known(filled(db.exact, db, t=trimmed))
    return filled(db.exact, db, t=switch(steps.let("value", "x", x=value), labels, unseen))


def _plain(column: Column, stored: Sql, t: Sql, db: Database) -> Sql:
    template = db.number if column.written_as == "number" else db.date
    value = filled(template, db, x=stored, t=t)
    if column.kind != "number" or column.spelling or not db.is_single:
        return value
    # A tree from a DataFrame knows such floats by their values, and one from a file by their text.
    exactly = filled("NULLIF(CAST(x AS DOUBLE), CAST('NaN' AS DOUBLE))", db, x=stored)
    return switch(None, [(filled(db.is_single, db, x=stored), exactly)], value)


def _formatted(
    column: Column, stored: Sql, t: Sql, known: Callable[[Sql], Sql], steps: Steps
) -> Sql:
    db, spelling = steps.db, column.spelling or Spelling()
    if column.written_as != "number":
        read = spelt.date if column.written_as == "date" else spelt.time
        return steps.let("seconds", "x", x=read(steps.let("text", "t", t=t), spelling, steps))
    is_text = filled(db.is_text, db, x=stored)
    written = spelt.number(steps.let("text", "t", t=switch(None, [(is_text, t)])), spelling, steps)
    plain = known(_plain(column, stored, filled(db.text, db, x=stored), db))
    return steps.let("number", "x", x=switch(None, [(is_text.copy(), written)], plain))


def _label(column: Column, trimmed: Sql, db: Database) -> Sql:
    """SQL folds less than `fold` does, so each spelling that the table had is listed too."""
    exact = filled(db.exact, db, t=trimmed)
    label = switch(exact, _other_spellings(column, db), filled("NULLIF(t, '')", db, t=exact))
    if not (column.spelling and column.spelling.merged):
        return label
    winners = {fold(value): value for value in column.codes}
    alike = (
        (filled(_FOLDED, db, t=text(word, db)), text(winners[fold(word)], db))
        for word in (*column.codes, *column.spelling.aliases)
        if fold(word) in winners
    )
    return switch(filled(db.exact, db, t=filled(_FOLDED, db, t=trimmed)), alike, label)


def _other_spellings(column: Column, db: Database) -> list[tuple[Sql, Sql]]:
    """What other programs make of the labels, and how a database writes those that are doubles."""
    labels = {value: value for value in column.codes} | column.stored_as
    doubles = {f"{x}.0": label for x, label in labels.items() if re.fullmatch(_WHOLE, x)}
    pairs = [(text(x, db), label) for x, label in (doubles | labels).items() if x != label]
    for x, label in zip(column.values, column.codes, strict=True):
        if isinstance(x, float) and math.isfinite(x) and not re.fullmatch(_WHOLE, label):
            pairs.append((filled(db.text, db, x=double(number(x, db))), label))
    return [(stored, text(label, db)) for stored, label in pairs]
