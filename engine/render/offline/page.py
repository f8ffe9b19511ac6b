"""The file itself: the viewer's script and style, a scene for each story, and a panel a step."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

import pandas as pd

from ...tree import Order, Tree
from .. import worked
from ..i18n import _, language, sentences
from ..picture import assets
from ..worked import redaction, whole
from . import panels, stories

_WEB = Path(__file__).parent / "web"


def to_page(
    tree: Tree, frame: pd.DataFrame, title: str, *, rows: bool = False, order: Order = "depth"
) -> str:
    """The table's rows, and the figures that would give them away, are there only with `rows`."""
    return written(tree, frame, title, rows, order, stories.MOST_STEPS)


def written(
    tree: Tree, frame: pd.DataFrame, title: str, rows: bool, order: Order, steps: int
) -> str:
    """The page, with at most so many steps in each replay."""
    told = stories.of(tree, frame, rows, order, steps)
    script = f"{assets.script()}\n{_read('page.js')}"
    style = "\n".join([assets.style(), worked.STYLE, _read("page.css")])
    scenes = json.dumps({story.key: story.scene for story in told}, ensure_ascii=False)
    return Template(_read("page.html")).substitute(
        language=language(),
        title=escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        scenes=scenes.replace("<", r"\u003c"),  # so that no text can end its element
        switch="".join(map(_choice, told)),
        switch_label=escape(_("What to show")),
        panel_label=escape(_("Arithmetic")),
        no_script=escape(_("This page needs JavaScript. Open it in a web browser.")),
        footnote=escape(sentences(whole.notation(), "" if rows else _without_rows())),
        table=panels.table(tree, frame) if rows else "",
        panels="\n".join(map(_templates, told)),
    )


def _without_rows() -> str:
    return _(
        "This file holds none of the table's rows. Where a losing candidate's values would stand "
        "for fewer than {least} rows, they are shown as “…”.",
        least=redaction.SMALLEST_GROUP,
    )


def _choice(story: stories.Story) -> str:
    radio = f'<input type="radio" name="story" value="{story.key}">'
    return f"<label>{radio}{escape(story.title)}</label>"


def _templates(story: stories.Story) -> str:
    note = f'<template id="{story.key}-note">{escape(story.note)}</template>'
    steps = (f'<template id="{story.key}-{k}">{p}</template>' for k, p in story.panels.items())
    return "\n".join([note, *steps])


def _read(name: str) -> str:
    return (_WEB / name).read_text("utf-8")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
