"""`engine.data.cell` once more, in SQL: numbers, dates and times as people write them.

SQLite has no regular expressions, so this uses only the text functions that every database has.
Each function takes a trimmed cell `t`, which is NULL if it is blank.
"""

from collections.abc import Iterable
from unicodedata import normalize

from sqlglot import exp

from ...data.cell import MONTHS
from ...data.spelling import Spelling
from .steps import Steps
from .terms import Sql, filled, switch, text

# Where the marks of thousands are dropped, by the decimal mark. Any that stay stop the query.
_DIGITS = {
    ".": "CASE WHEN t LIKE '%,___%' AND t NOT LIKE '%.%,%' THEN REPLACE(t, ',', '') ELSE t END",
    ",": """CASE WHEN t LIKE '%,%.%' THEN t
        WHEN t LIKE '%,%' THEN REPLACE(REPLACE(t, '.', ''), ',', '.')
        WHEN REPLACE(t, '%', '') LIKE '%_.___' AND REPLACE(t, '-', '') NOT LIKE '0%'
          AND STRPOS(REPLACE(t, '-', ''), '.') <= 4 THEN REPLACE(t, '.', '') ELSE t END""",
}
_SIGNED = """CASE WHEN t = '-' THEN '0' WHEN t LIKE '%-' THEN '-' || REPLACE(t, '-', '')
    ELSE REPLACE(t, '%', 'e-2') END"""
_WIDTH = 20  # spaced so widely, each field of a date lies in a stretch of its own


def number(t: Sql, spelling: Spelling, steps: Steps) -> Sql:
    usual = ((mark, normalize("NFKC", mark).replace("−", "-")) for mark in spelling.marks)
    t = steps.let("text", "t", t=_replaced(t, [(a, b) for a, b in usual if a != b], steps))
    dropped = [
        *sorted(spelling.units, key=len, reverse=True),
        " ",
        ")",
        *(mark for mark in "'’" if mark in spelling.marks),
    ]
    t = steps.let("bare", "t", t=_replaced(t, [("(", "-"), *((x, "") for x in dropped)], steps))
    t = steps.let("digits", _DIGITS[spelling.decimal or "."], t=t)
    return _number(steps.let("signed", _SIGNED, t=t), steps)


def date(t: Sql, spelling: Spelling, steps: Steps) -> Sql:
    colon = steps.sql("STRPOS(t, ':')", t=t)
    day = steps.sql("CASE WHEN c > 3 THEN SUBSTRING(t, 1, c - 3) ELSE t END", t=t, c=colon)
    marks = [*"-/.,", *(x for x in "年月日" if x in spelling.marks), *"T" * (not spelling.months)]
    day = _replaced(
        day, [*((mark, " ") for mark in marks), ("  ", " "), (" ", " " * _WIDTH)], steps
    )
    day = steps.let("day", "LOWER(t)", t=day)
    a, b, c = (
        steps.let("field", f"TRIM(SUBSTRING(t, {i * _WIDTH + 1}, {_WIDTH}))", t=day)
        for i in range(3)
    )
    year_first = "a LIKE '____' AND a < 'a'"
    month_first = "b < 'a'" if spelling.order == "mdy" else "a >= 'a' OR c = ''"
    day_first = "" if spelling.order else " WHEN b < 'a' THEN '?'"  # or it stops the query
    year, month, day = (
        steps.let(word, f"CASE WHEN {year_first} THEN {cases} END", a=a, b=b, c=c)
        for word, cases in [
            ("year", "a WHEN c = '' THEN b ELSE c"),
            ("month", f"b WHEN {month_first} THEN a{day_first} ELSE b"),
            ("day", f"c WHEN c = '' THEN c WHEN {month_first} THEN b ELSE a"),
        ]
    )
    if spelling.months:
        names = ((text(x[:3], steps.db), text(str(i), steps.db)) for i, x in enumerate(MONTHS, 1))
        month = steps.let(
            "month", "m", m=switch(steps.sql("SUBSTRING(m, 1, 3)", m=month), names, month)
        )
    century, last = divmod(spelling.last_year or 2039, 100)
    iso = steps.let(
        "iso",
        f"""CASE WHEN y NOT LIKE '__' THEN '' WHEN y <= '{last:02}' THEN '{century}'
            ELSE '{century - 1}' END || y || CASE WHEN m LIKE '_' THEN '-0' ELSE '-' END || m
            || CASE WHEN d = '' THEN '-01' WHEN d LIKE '_' THEN '-0' ELSE '-' END || d""",
        y=year,
        m=month,
        d=day,
    )
    hour = steps.sql("CASE WHEN c > 3 THEN SUBSTRING(t, c - 2, 2) END", t=t, c=colon)
    seconds = filled(steps.db.date, steps.db, x=iso, t=iso)
    return _clock(seconds, steps.let("hour", "h", h=hour), t, spelling, steps)


def time(t: Sql, spelling: Spelling, steps: Steps) -> Sql:
    head = steps.let("head", "SUBSTRING(t, 1, STRPOS(t || ':', ':') - 1)", t=t)
    days = steps.let("days", "SUBSTRING(h, 1, STRPOS(h || ' day', ' day') - 1)", h=head)
    hour = steps.let(
        "hour",
        "CASE WHEN h LIKE '% day%' THEN SUBSTRING(h, STRPOS(h, ' day') + 5, 20) ELSE h END",
        h=head,
    )
    hour = steps.let("hour", "TRIM(REPLACE(h, ',', ''))", h=hour)
    whole = "CASE WHEN h LIKE '% day%' THEN 86400 * d WHEN h <> '' THEN 0 END"
    return _clock(steps.sql(whole, h=head, d=_number(days, steps)), hour, t, spelling, steps)


def _clock(start: Sql, hour: Sql, t: Sql, spelling: Spelling, steps: Steps) -> Sql:
    """`start` plus the clock in `t`. Whole microseconds are added up, so the sum is exact."""
    rest = steps.let("rest", "UPPER(SUBSTRING(t, STRPOS(t || ':', ':') + 1, 40))", t=t)
    rest = steps.let(
        "rest", "t", t=_replaced(rest, [("UTC", "+00"), ("Z", "+00"), ("\u202f", " ")], steps)
    )
    sign = steps.let("sign", "STRPOS(REPLACE(r, '-', '+') || '+', '+')", r=rest)
    seconds = steps.sql("CASE WHEN r LIKE '__:%' THEN SUBSTRING(r, 4, z - 4) END", r=rest, z=sign)
    seconds = _replaced(seconds, [("AM", ""), ("PM", ""), (" ", "")], steps)
    texts = {
        "h": hour,
        "m": steps.let("minute", "SUBSTRING(r, 1, 2)", r=rest),
        "s": steps.let("second", "SUBSTRING(s, 1, 9)", s=seconds),
    }
    shift = ""
    if spelling.zone is not None:
        zone = steps.let("zone", "REPLACE(SUBSTRING(r, z, 6), ':', '')", r=rest, z=sign)
        texts["zh"] = steps.let("hour", "SUBSTRING(z, 2, 2)", z=zone)
        texts["zm"] = steps.let("minute", "SUBSTRING(z, 4, 2)", z=zone)
        shift = f""" + CASE WHEN r LIKE '%-%' THEN {spelling.zone * 60} + 3600 * zh + 60 * zm
            WHEN r LIKE '%+%' THEN {spelling.zone * 60} - 3600 * zh - 60 * zm ELSE 0 END"""
    parts = {x: steps.let("part", "COALESCE(n, 0)", n=_number(y, steps)) for x, y in texts.items()}
    return steps.sql(
        f"""((start{shift}) * 1000000 + CASE WHEN hour_text LIKE '-%' THEN -1 ELSE 1 END * (
            (ABS(h) + CASE WHEN r LIKE '%AM%' AND h = 12 THEN -12
              WHEN r LIKE '%PM%' AND h < 12 THEN 12 ELSE 0 END) * 3600000000
            + m * 60000000 + FLOOR(s * 1000000 + 0.5))) / 1000000""",
        start=steps.let("start", "x", x=start),
        hour_text=hour,
        r=rest,
        **parts,
    )


def _number(t: Sql, steps: Steps) -> Sql:
    return filled(steps.db.number, steps.db, x=t, t=t)


def _replaced(t: Sql, pairs: Iterable[tuple[str, str]], steps: Steps) -> Sql:
    for count, (old, new) in enumerate(pairs, 1):
        t = exp.Replace(
            this=t.copy(), expression=text(old, steps.db), replacement=text(new, steps.db)
        )
        if count % 12 == 0:  # SQLite's parser takes few more, one inside the other
            t = steps.let("text", "t", t=t)
    return t
