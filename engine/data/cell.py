"""The one rule for reading a cell. A function raises `ValueError` for a cell that it cannot read.

The reader and `predict` call these functions, and the Python export copies those that it needs.
So each uses only the standard library and what comes before it, and has no comment to translate.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from unicodedata import normalize

SPACES = " \t\r\n\xa0\u2009\u202f\u3000\u200b\ufeff\x1a"

NUMBER_BLANKS = (
    *("NA", "N/A", "n.a.", "NaN", "NaT", "null", "None", "missing", "-", "--", "–", "—", "."),
    *("#DIV/0!", "#VALUE!", "#NUM!", "#REF!"),
)
NO_NUMBER = {word.lower() for word in NUMBER_BLANKS}

CURRENCY = r"US\$|R\$|[$¢-¥֏؋৳฿៛\u20a0-\u20c0元円]|EUR|USD|GBP|CHF|CNY|RMB|kr|zł"
UNIT = r"[°/]?[^\W\d_]{1,12}[23]?(?:[/· ][^\W\d_]{1,12}[23]?)?"
AMOUNT = re.compile(
    rf"([-+(]?)({CURRENCY})? *([-+(]?)([.,]?[0-9](?:[0-9.,'’]| (?=[0-9]))*|-)(?:[eE]([-+]?\d+))?"
    rf"(\)?) *([%°]|{CURRENCY}|{UNIT})?([-)]?)"
)
DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(([, '’]\d\d)*[, '’]\d{3})+)(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(([. '’]\d\d)*[. '’]\d{3})+)(,\d*)?"),
}

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
DAY = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\.\d\d?\.\d{4}"
    r"|\d\d\.\d\d\.\d\d|\d\d?[- ][A-Za-z]{3,9}[- ]\d\d(?:\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
    r"|\d{4}[-/]\d\d|\d{4}年\d\d?月|\d\d?/\d{4}|[A-Za-z]{3,9}[- ]\d{4})(?:(?:T|,? )(\d\d?:.+))?"
)
FIELD = re.compile(r"\d+|[A-Za-z]+")
CLOCK = re.compile(
    r"(?:(-?\d{1,6}) days?,? ?)?(?:([-+]?)(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d{1,6})?)\d*)?"
    r"\s?([AaPp][Mm])? ?(Z|UTC|[-+]\d\d(?::?\d\d)?)?)?"
)


def as_text(value: object) -> str:
    """A category's or number's exact spelling. Categories match by it, so 1, 1.0 and "1" agree."""
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")
    return str(value)


def fold(value: object) -> str:
    """What is left of a label or a name without its case and spaces."""
    return "".join(normalize("NFKC", as_text(value)).strip(SPACES).split()).lower()


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value == ""
    return value is None or str(value).lower() in ("nan", "nat", "<na>")


def find(name: str, names: Collection[Any]) -> Any:
    """The name itself, or else the only one that differs from it just in case or spaces."""
    alike = [name] if name in names else [other for other in names if fold(other) == fold(name)]
    return alike[0] if len(alike) == 1 else name


def cell(read: Callable[..., Any], blanks: Collection[str], value: object, **how: Any) -> Any:
    """A cell of a file, which is trimmed first. It is None if it is a word for blank."""
    if isinstance(value, str):
        value = normalize("NFC", value.strip(SPACES))
    return None if as_text(value) in ("", *blanks) else read(value, **how)


def label(value: object, labels: Mapping[Any, str], key: Callable[[Any], Any] = as_text) -> str:
    """The category that a cell stands for. `labels` are by `key`."""
    try:
        return labels.get(key(value), as_text(value))
    except ValueError:
        return as_text(value)


def amount(text: str, decimal: str) -> tuple[str, str]:
    """A number as Python writes it, and its currency or unit. In accounts, "$ -" is 0."""
    if parts := AMOUNT.fullmatch(normalize("NFKC", text).replace("−", "-")):
        first, currency, second, digits, power, close, unit, last = parts.groups("")
        signs = first + second + close + last
        if digits == "-" and not signs and re.fullmatch(CURRENCY, currency + unit):
            return "0", currency + unit
        sound = signs in ("", "+", "-", "()") and not (currency and unit)
        if sound and DIGITS[decimal].fullmatch(digits):
            digits = re.sub(rf"[^\d{decimal}]", "", digits).replace(",", ".")
            return "-" * (signs in ("-", "()")) + digits + (power and "e" + power), currency + unit
    raise ValueError(f"not a number: {text!r}")


def quantity(digits: str, unit: str, units: Collection[str]) -> float:
    """A column with no units of its own takes any currency."""
    if not unit or unit in units or (not units and re.fullmatch(CURRENCY, unit)):
        return float(digits)
    if unit == "%":
        return float(digits + "e-2")
    raise ValueError(f"not this column's unit: {digits} {unit}")


def number(value: object, decimal: str = ".", units: Collection[str] = ()) -> float | None:
    """Whatever the decimal mark, a number may also be written as programs write it."""
    text = as_text(value)
    if text.lower() in NO_NUMBER:
        return None
    if isinstance(value, str):
        with suppress(ValueError):
            return quantity(*amount(text, decimal), units)
    return float(text)


def clock(text: str) -> tuple[timedelta, int | None]:
    """A time of day or a duration, and the minutes by which its zone is ahead, if it has one."""
    parts = CLOCK.fullmatch(text)
    if not parts or (parts[6] and int(parts[3]) > 23):
        raise ValueError(f"not a time: {text!r}")
    days, sign, hours, minutes, seconds, half, zone = parts.groups("0")
    hour = int(hours) if half == "0" else int(hours) % 12 + 12 * (half.lower() == "pm")
    span = timedelta(hours=hour, minutes=int(minutes), seconds=float(seconds))
    span = timedelta(int(days)) + (-span if sign == "-" else span)
    if zone in ("0", "Z", "UTC"):
        return span, None if zone == "0" else 0
    return span, int(zone[:3]) * 60 + int(zone[0] + (zone[3:].lstrip(":") or "0"))


def on_clock(span: timedelta, ahead: int | None, zone: int | None) -> float:
    """In seconds on the column's own clock. A column with no zone takes each clock as it is."""
    shift = 0 if ahead is None or zone is None else zone - ahead
    return (span + timedelta(minutes=shift)).total_seconds()


def time(value: object, zone: int | None = None) -> float | None:
    """Seconds since midnight, or the seconds that something lasts."""
    return None if str(value).lower() in NO_NUMBER else on_clock(*clock(str(value)), zone)


def time_of_day(text: str, zone: int | None) -> float:
    span, ahead = clock(text)
    if span > timedelta(1):
        raise ValueError(f"not a time of day: {text!r}")
    return on_clock(span, ahead, zone)


def roles(fields: Sequence[str], order: str | None) -> str:
    """Which of a date's fields is its year, its month and its day."""
    if fields[0].isdigit() and len(fields[0]) == 4:
        return "ymd"
    if len(fields) == 2:
        return "my"
    return "mdy" if fields[0].isalpha() else "dmy" if fields[1].isalpha() else order or ""


def date(
    value: object, order: str | None = None, last_year: int = 2039, zone: int | None = None
) -> float | None:
    """Seconds since 1970. A year of two digits is one of the hundred that end in `last_year`."""
    if (text := str(value)).lower() in NO_NUMBER:
        return None
    if not (parts := DAY.fullmatch(text)):
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
        return (moment - datetime(1970, 1, 1)).total_seconds()
    fields = FIELD.findall(parts[1])
    field = dict(zip(roles(fields, order), fields, strict=False))
    if not field:
        raise ValueError(f"the day or the month may come first: {text!r}")
    year, month = int(field["y"]), field["m"].lower()
    if len(field["y"]) == 2:
        year = last_year - (last_year - year) % 100
    month = next((i for i, name in enumerate(MONTHS, 1) if name.startswith(month)), month)
    day = datetime(year, int(month), int(field.get("d", 1)))
    later = timedelta(seconds=time_of_day(parts[2] or "0:00", zone))
    return (day - datetime(1970, 1, 1) + later).total_seconds()
