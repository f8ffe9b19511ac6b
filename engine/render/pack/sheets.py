"""Question sheets and their keys, as pages to print.

A sheet holds no link and no seed, since the app would give the answers for either.
"""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..i18n import _
from ..worked import Table, Text, to_html
from ..worked.html import page
from ..worked.whole import notation
from .problems import Problem

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")


def questions(student: int, problems: Sequence[Problem]) -> str:
    """One student's part of a page of `sheets`."""
    title = _("Decision trees: sheet {number}", number=student)
    name, answer = _line(_("Name:")), _line(_("Answer:"))
    parts = [f"<header><h1>{escape(title)}</h1>{name}</header>"]
    for number, problem in enumerate(problems, 1):
        asked = f"<p>{escape(problem.question)}</p>{answer}"
        parts.append(
            f'<section class="question">{_exercise(student, number, problem, asked)}</section>'
        )
    return f"<article>{''.join(parts)}</article>"


def sheets(parts: Sequence[str]) -> str:
    return page("\n".join(parts), _("Decision trees"), _STYLE)


def key(student: int, problems: Sequence[Problem], seed: int) -> str:
    title = _("Key to sheet {number} of pack {seed}", number=student, seed=seed)
    rows = [[f"{n}. {p.title}", p.decision, p.answer] for n, p in enumerate(problems, 1)]
    summary = Table([_("Exercise"), _("Decision"), _("Final answer")], rows, labels=2)
    parts = [f"<h1>{escape(title)}</h1>", to_html([summary, Text(notation())])]
    for number, problem in enumerate(problems, 1):
        link = escape(problem.link)
        answered = (
            f"<p>{escape(problem.question)} <b>{problem.answer}</b></p>"
            f'<p><b>{escape(problem.decision)}</b></p><p><a href="{link}">{link}</a></p>'
        )
        parts.append(
            f'<section class="key">{_exercise(student, number, problem, answered)}</section>'
        )
        parts.append(to_html(problem.working()))
    return page("\n".join(parts), title, _STYLE)


def _exercise(student: int, number: int, problem: Problem, ending: str) -> str:
    """The heading names the sheet, so that a loose page can be put back."""
    sheet = escape(_("Sheet {number}", number=student))
    given = "".join(f"<div>{piece}</div>" for piece in problem.given)
    return (
        f"<h2>{number}. {escape(problem.title)} <small>{sheet}</small></h2>"
        f'<div class="given">{given}<div class="task"><p>{escape(problem.task)}</p>{ending}</div>'
        "</div>"
    )


def _line(label: str) -> str:
    return f'<p class="line">{escape(label)}</p>'
