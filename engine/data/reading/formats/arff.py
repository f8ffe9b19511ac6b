"""ARFF, read as Weka reads it: https://waikato.github.io/weka-wiki/formats_and_processing/arff/"""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import pyarrow.compute as pc

from ....base.messages import InputError, Message
from ...columns import Kind, as_text
from ..cells import HEAD_BYTES, Cells, Roles, columns_of, no_rows, unusable
from ..options import ReadOptions
from .java_dates import in_iso, order_of

# Commas and spaces part the values alike, and % begins a comment unless it ends a percentage.
_TOKEN = re.compile(
    r"""%.*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]|[^\s,{}%]+(?:(?<=\d)%(?=[,}]|\s*$))?"""
    r"|(?<![^,])(?=\s*(?:,|$))"  # nothing between two commas
)
_ESCAPE = re.compile(r"\\([0-7]{1,3}|u[0-9A-Fa-f]{4}|.)")
_DEFAULT_DATES = "yyyy-MM-dd'T'HH:mm:ss"


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: Kind | None
    read: Callable[[str], str] | None  # None for one that holds whole tables
    omitted: str = ""  # its value where a sparse row does not mention it
    pattern: str = ""  # of a date


class _Lines:
    """The tokens of each line that has any. It knows its place, for the sake of a refusal."""

    def __init__(self, data: bytes) -> None:
        self.text = io.TextIOWrapper(io.BytesIO(data), "utf-8")
        self.number = 0

    def __iter__(self) -> Iterator[list[str]]:
        for line in self.text:
            self.number += 1
            tokens = [token for token in _TOKEN.findall(line.strip()) if token[:1] != "%"]
            if any(tokens):
                yield tokens


def is_arff(data: bytes) -> bool:
    return bool(re.search(rb"(?im)(^|\r)[ \t]*@relation\s", data[:HEAD_BYTES]))


def read_arff(data: bytes, options: ReadOptions) -> Cells:
    lines, overlong = _Lines(data), list[int]()
    try:
        attributes = list(_attributes(lines, options))
        *columns, weights = columns_of(_rows(lines, attributes, overlong), len(attributes) + 1)
    except InputError:
        raise
    except ValueError, LookupError:
        raise InputError(
            "This ARFF file breaks the format's rules at line {line}. Correct it, or save the "
            "table as CSV.",
            line=lines.number,
        ) from None
    usable = [(a, column) for a, column in zip(attributes, columns, strict=True) if a.read]
    if not usable:
        raise no_rows()
    names, columns = [a.name for a, _ in usable], [column for _, column in usable]
    notes = [unusable(attribute.name) for attribute in attributes if not attribute.read]
    if overlong:
        notes.append(
            Message(
                "Rows whose extra values are left out: {count:,}, the first on line {line:,}.",
                count=len(overlong),
                line=overlong[0],
            )
        )
    roles = Roles()
    if pc.any(pc.not_equal(weights, "1")).as_py():
        name = "weight"
        while name in names:
            name = f"row {name}"
        names, columns, roles = [name, *names], [weights, *columns], Roles(weights=name)
    orders = {order_of(attribute.pattern) for attribute in attributes} - {None}
    if len(orders) == 1 and not options.date_order:
        options = replace(options, date_order=orders.pop())
    declared = {attribute.name: attribute.kind for attribute in attributes if attribute.kind}
    return Cells("arff", names, columns, options, tuple(notes), declared=declared, roles=roles)


def _attributes(lines: _Lines, options: ReadOptions) -> Iterator[_Attribute]:
    inside = None  # the attribute whose own attributes are being listed
    for tokens in lines:
        keyword, *rest = filter(None, tokens)
        match keyword.lower(), list(map(_unquoted, rest)):
            case "@data", _:
                return
            case "@end", [name] if name == inside:
                inside = None
            case "@attribute", [name, kind, *details] if not inside:
                attribute = _attribute(name, kind.lower(), details, options)
                inside = None if attribute.read else name
                yield attribute
            case other, _ if other != "@relation" and not inside:
                raise ValueError


def _attribute(name: str, kind: str, details: list[str], options: ReadOptions) -> _Attribute:
    match kind.partition("[")[0]:  # Weka ignores a range, as in `integer [0,9]`
        case "numeric" | "real" | "integer":
            return _Attribute(name, "number", _number, "0")
        case "string":
            return _Attribute(name, None, str.strip)
        case "relational":
            return _Attribute(name, None, None)
        case "{":
            values = {value: value for value in details[: details.index("}")]}
            return _Attribute(name, "category", values.__getitem__, next(iter(values), ""))
        case "date":
            pattern = details[0] if details else _DEFAULT_DATES
            contrary = len({order_of(pattern), options.date_order} - {None}) == 2
            overruled = contrary or dict(options.kinds).get(name, "date") != "date"
            if overruled or "y" not in pattern:  # then it is read as any cell is
                return _Attribute(name, None, str.strip)
            return _Attribute(name, "date", partial(in_iso, pattern), "1970-01-01", pattern)
    raise ValueError


def _rows(lines: _Lines, attributes: list[_Attribute], overlong: list[int]) -> Iterator[list[str]]:
    """Each row's values, and then its weight."""
    width = len(attributes)
    for with_gaps in lines:
        tokens, weight = list(filter(None, with_gaps)), "1"
        if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
            tokens, weight = tokens[:-3], _number(tokens[-2])
        if tokens[0] == "{":
            row = [attribute.omitted for attribute in attributes]
            pairs = tokens[1 : tokens.index("}")]
            for place, token in zip(map(int, pairs[::2]), pairs[1::2], strict=True):
                if place < 0:
                    raise ValueError
                row[place] = _value(attributes[place], token)
        else:
            if len(tokens) > width:
                overlong.append(lines.number)
            values = tokens[:width] if len(tokens) >= width else with_gaps
            row = [_value(*pair) for pair in zip(attributes, values, strict=True)]
        yield [*row, weight]


def _value(attribute: _Attribute, token: str) -> str:
    return "" if token in ("?", "") or not attribute.read else attribute.read(_unquoted(token))


def _number(text: str) -> str:
    return as_text(float(text))


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError
    return _ESCAPE.sub(_unescaped, token[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}.get(code, code)
