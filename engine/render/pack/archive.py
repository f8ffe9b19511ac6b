"""The pack as one ZIP file. The same choices give the same bytes."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pandas as pd

from ...base.messages import InputError, Message
from ...base.numbers import is_whole
from ...base.progress import stage
from ...export.tables import to_csv
from ...teaching.exercises import KINDS, kind_named
from ..exercises import Exercise
from ..i18n import _, language
from . import sheets
from .moodle import to_moodle
from .problems import Problem

MOST_STUDENTS = 200


def homework_pack(
    students: int,
    kinds: Iterable[str] = tuple(KINDS),
    *,
    seed: int,
    address: str = "http://localhost:8501",
) -> bytes:
    """A ZIP file of question sheets, worked keys, a table of answers and Moodle questions.

    Whoever knows `seed` can make the keys, so it has no default. Practice links lead to the app
    at `address`. A student's tables do not depend on the other kinds or the size of the class.
    """
    if not (is_whole(students) and 1 <= students <= MOST_STUDENTS):
        raise InputError(
            "A pack is for 1 to {most} students. For more, make a second pack with another number.",
            most=MOST_STUDENTS,
        )
    if not (is_whole(seed) and seed >= 0):
        raise InputError("A pack's number must be a whole number, from 0 up.")
    if not (chosen := list(dict.fromkeys([kinds] if isinstance(kinds, str) else kinds))):
        raise InputError("Choose at least one kind of exercise.")
    for kind in chosen:
        kind_named(kind)
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in _files(students, chosen, seed, address):
            entry = ZipInfo(name)  # dated 1980, and not today
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return file.getvalue()


def _files(
    students: int, kinds: Sequence[str], seed: int, address: str
) -> Iterator[tuple[str, str | bytes]]:
    by_student, questions = [], []
    for student in range(1, students + 1):
        with stage(Message("Writing the homework"), student - 1, students):
            problems = [Problem(_exercise(seed, student, kind), address) for kind in kinds]
            by_student.append(problems)
            questions.append(sheets.questions(student, problems))
            yield f"students/sheet-{student:03}.html", sheets.sheets(questions[-1:])
            yield f"teacher/key-{student:03}.html", sheets.key(student, problems, seed)
    yield "students/all-sheets.html", sheets.sheets(questions)
    yield "teacher/answers.csv", to_csv(_answers(by_student))
    yield "teacher/moodle.xml", to_moodle(list(zip(*by_student, strict=True)), seed)


def _exercise(seed: int, student: int, kind: str) -> Exercise:
    """Hashed, so that one practice link does not lead to the others."""
    digest = hashlib.sha256(f"{seed} {student} {kind}".encode()).digest()
    return Exercise(kind, int.from_bytes(digest) % 10**9, language())


def _answers(by_student: Sequence[Sequence[Problem]]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            _("Sheet number"): student,
            _("Exercise"): f"{number}. {problem.title}",
            _("Decision"): problem.decision,
            _("Final answer"): float(problem.answer),
            _("Tolerance"): round(problem.tolerance, 3),
            _("Practice link"): problem.link,
        }
        for student, problems in enumerate(by_student, 1)
        for number, problem in enumerate(problems, 1)
    )
