"""The one place that words conditions, numbers and equations, for pictures, panels and rules."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..base.messages import Message, Series
from ..data import writing
from ..data.columns import Column, Label, as_text
from .nodes import Condition, Equation, Summary

Say = Callable[[Message], str]
"""Turns a message into text: `str` for English, or a translator."""

_WHOLE_PART = re.compile(r"^(\D*)(\d{4,})")
_YEAR = re.compile(r"(?i:(?<![a-z])(year|yr))|Year|Yr|年")


def answer(condition: Condition, most: int | None = None, *, plain: bool = False) -> Message:
    """What an edge says: "≤ 2.45", "sunny, rainy", "not red", "> 30 or blank".

    A list of more than `most` values is cut short, and says how many are left out. A `plain`
    answer is for programs, and has its thresholds as bare numbers.
    """
    if not condition.known:
        return Message("blank")
    known = _known_answer(condition, most, plain)
    if known is None:
        return Message("anything") if condition.blank else Message("not blank")
    return Message("{answer} or blank", answer=known) if condition.blank else known


def clause(condition: Condition, most: int | None = None) -> Message:
    """The same with the column's name: "age ≤ 30", "outlook = sunny", "age is blank"."""
    column = condition.column.name
    if not condition.known:
        return Message("{column} is blank", column=column)
    known = _known_clause(condition, most)
    if known is None and condition.blank:
        return Message("{column} is anything", column=column)
    if known is None:
        return Message("{column} is not blank", column=column)
    return Message("{answer} or blank", answer=known) if condition.blank else known


def listing(values: Sequence[Label], most: int | None = None) -> Message:
    """Values with commas between. One that holds a comma itself is quoted."""
    shown = values if len(values) - 1 == most else values[:most]  # "and 1 more" saves no room
    texts = [f"“{t}”" if "," in t or "、" in t else t for t in map(as_text, shown)]
    if left_out := len(values) - len(texts):
        return Message("{values} and {count} more", values=Series(texts), count=left_out)
    return Message("{values}", values=Series(texts))


def rows(weight: float) -> Message:
    """A row count, which is fractional where blanks were shared out."""
    count = amount(weight)
    return Message("1 row") if count == "1" else Message("{count} rows", count=count)


def amount(weight: float) -> str:
    """A weight: "1,309", "3.75", and never "0" for a sliver of a row."""
    if 0 < weight < 0.01:
        return f"{weight:.1g}"
    return f"{weight:,.2f}".rstrip("0").rstrip(".")


def number(value: float, digits: int | None = 4, column: Column | None = None) -> str:
    """A number for people, with grouped digits and the `column`'s unit: "$180,796", "12.5%".

    It has `digits` significant digits, but its whole part is never rounded. With None it is exact.
    """
    if column and column.kind != "number":
        return column.text(value)
    written = as_text(float(value)) if digits is None else _rounded(value, digits)
    spelling = column.spelling if column else None
    if spelling and spelling.kind == "number" and spelling.is_formatted and math.isfinite(value):
        written = writing.like(float(written), replace(spelling, decimal="."))
    if column and _YEAR.search(column.name) and 1000 <= value < 3000:
        return written
    return _WHOLE_PART.sub(lambda found: f"{found[1]}{int(found[2]):,}", written)


def mean(value: float, among: Summary, target: Column) -> str:
    """A value of the target: four digits, and more if the rows all share their first ones."""
    spread = among.impurity**0.5
    shared = len(f"{abs(value) / spread:.0f}") - 1 if spread else 6
    return number(value, min(4 + shared, 15), target)


def threshold(column: Column, value: float) -> str:
    """Exact, so that it sends every row the way that the tree does."""
    return number(value, None, column)


def equation(model: Equation, digits: int = 4, *, plain: bool = False) -> list[str]:
    """A linear model's right-hand side, term by term: ["3.469", "+ 1.185 × x"]."""
    write = _rounded if plain else number
    terms = [
        f"{'−' if t.coefficient < 0 else '+'} {write(abs(t.coefficient), digits)} × {t.column.name}"
        for t in model.terms
    ]
    return [write(model.intercept, digits), *terms]


def _rounded(value: float, digits: int) -> str:
    whole = len(f"{abs(value):.0f}")
    return f"{value + 0.0:.{max(digits, whole) if whole < 16 else digits}g}"


def _known_answer(condition: Condition, most: int | None, plain: bool) -> Message | None:
    if not plain and (count := _count(condition)):
        return count
    low, high = _bounds(condition, Column.text if plain else threshold)
    if condition.values:
        return listing(condition.values, most)
    if condition.excluded:
        return Message("not {values}", values=listing(condition.excluded, most))
    if low and high:
        return Message("> {low} and ≤ {high}", low=low, high=high)
    if high:
        return Message("≤ {high}", high=high)
    return Message("> {low}", low=low) if low else None


def _known_clause(condition: Condition, most: int | None) -> Message | None:
    column = condition.column.name
    if count := _count(condition):
        return Message("{column} is {count}", column=column, count=count)
    low, high = _bounds(condition, threshold)
    match condition.values, condition.excluded:
        case (value,), _:
            return Message("{column} = {value}", column=column, value=as_text(value))
        case (), (value,):
            return Message("{column} ≠ {value}", column=column, value=as_text(value))
        case values, _ if values:
            return Message("{column} is one of {a}", column=column, a=listing(values, most))
        case _, values if values:
            return Message("{column} is none of {a}", column=column, a=listing(values, most))
    if low and high:
        return Message("{low} < {column} ≤ {high}", column=column, low=low, high=high)
    if high:
        return Message("{column} ≤ {high}", column=column, high=high)
    return Message("{column} > {low}", column=column, low=low) if low else None


def _bounds(condition: Condition, write: Callable[[Column, float], str]) -> list[str]:
    bounds = (condition.above, condition.up_to)
    return ["" if bound is None else write(condition.column, bound) for bound in bounds]


def _count(condition: Condition) -> Message | None:
    """The whole numbers that pass, if the column is a count and some do."""
    above, up_to = condition.above, condition.up_to
    if not condition.column.is_count or (above is None and up_to is None):
        return None
    least = 0 if above is None else math.floor(above) + 1
    if up_to is None:
        return Message("{count} or more", count=least)
    most = math.floor(up_to)
    if least >= most:
        return Message("{values}", values=least) if least == most else None
    if above is None:
        return Message("{count} or fewer", count=most)
    return Message("{low} to {high}", low=least, high=most)
