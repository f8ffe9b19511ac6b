"""Slides as a .pptx file. Only this module knows python-pptx."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_LINE
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Pt

from .. import palette
from ..i18n import language
from ..picture.cards import wrap
from . import shapes
from .shapes import Box, Connector, Grid, Line, Run, Slide, Words

_TITLE_ONLY = 5  # among the template's layouts
_TOP, _LEFT, _BOTTOM, _RIGHT = range(4)  # a rectangle's connection sites
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LOCALES = {"en": "en-US", "zh": "zh-CN"}


def write(slides: Sequence[Slide]) -> bytes:
    deck = _widescreen(slides[0].title)
    for slide in slides:
        page = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        _title(page.shapes.title, slide.title)
        boxes: dict[str, Any] = {}
        for shape in slide.shapes:
            match shape:
                case Box():
                    boxes[shape.name] = _box(page, shape)
                case Connector():
                    _connector(page, shape, boxes[shape.parent], boxes[shape.child])
                case Words():
                    _words(page, shape)
                case Grid():
                    _table(page, shape)
        if slide.notes:
            _write(page.notes_slide.notes_text_frame, slide.notes, shapes.SMALLEST)
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _widescreen(title: str) -> Any:
    """python-pptx's template, stretched from 4:3 to 16:9, and without its author's details."""
    deck: Any = Presentation()
    stretch = Pt(shapes.WIDTH) / deck.slide_width
    deck.slide_width, deck.slide_height = Pt(shapes.WIDTH), Pt(shapes.HEIGHT)
    deck.element.sldSz.attrib.pop("type", None)
    for layout in [deck.slide_master, *deck.slide_layouts]:
        for shape in layout.placeholders:
            if shape.element.xfrm is not None:  # the others inherit their place
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    about = deck.core_properties
    about.title, about.last_modified_by, about.comments = _clean(title)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    return deck


def _title(placeholder: Any, title: str) -> None:
    frame = shapes.TITLE
    placeholder.left, placeholder.top, placeholder.width, placeholder.height = map(Pt, frame)
    width = 1.05 * shapes.width_of([Run(title, bold=True)]) or 1
    size = min(max(int(frame.width / width), 18), 26)
    shown = " ".join(wrap(title, 2, frame.width / size / 1.1)) if size == 18 else title
    _write(placeholder.text_frame, [[Run(shown, bold=True)]], size)


def _box(page: Any, box: Box) -> Any:
    shape = page.shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *map(Pt, box.frame))
    shape.name, shape.adjustments[0] = box.name, 5 / min(box.frame.width, box.frame.height)
    _flatten(shape)
    _fill(shape, box.fill)
    accent = box.outline == "accent"
    shape.line.color.rgb = _colour(palette.ACCENT if accent else palette.MUTED)
    shape.line.width = Pt(2.5 if accent else 1)
    if box.outline == "dashed":
        shape.line.dash_style = MSO_LINE.DASH
    _centre(shape.text_frame, box.lines, box.size)
    return shape


def _connector(page: Any, edge: Connector, parent: Any, child: Any) -> None:
    line = page.shapes.add_connector(MSO_CONNECTOR.ELBOW, 0, 0, 0, 0)
    line.begin_connect(parent, _RIGHT if edge.sideways else _BOTTOM)
    line.end_connect(child, _LEFT if edge.sideways else _TOP)
    line.line.color.rgb, line.line.width = _colour(palette.MUTED), Pt(edge.width)
    _flatten(line)
    line.element.spPr.prstGeom.rewrite_guides([("adj1", round(100_000 * edge.bend))])
    if not edge.sideways:  # an elbow sets out horizontally, so one that descends is turned
        goes_right, turn = line.end_x > line.begin_x, (line.width - line.height) // 2
        line.left, line.top = line.left + turn, line.top - turn
        line.width, line.height = line.height, line.width
        line.element.flipH, line.rotation = goes_right, 270 if goes_right else 90


def _words(page: Any, words: Words) -> None:
    shape = page.shapes.add_textbox(*map(Pt, words.frame))
    if words.is_label:
        _fill(shape, shapes.PAPER)
        _centre(shape.text_frame, words.lines, words.size)
    else:
        _write(shape.text_frame, words.lines, words.size)


def _table(page: Any, grid: Grid) -> None:
    heights = grid.heights
    frame = map(Pt, (grid.left, grid.top, sum(grid.widths), sum(heights)))
    table = page.shapes.add_table(len(heights), len(grid.widths), *frame).table
    for column, width in zip(table.columns, grid.widths, strict=True):
        column.width = Pt(width)
    for i, (row, lines) in enumerate(zip(table.rows, grid.rows, strict=True)):
        row.height = Pt(heights[i])
        for j, (cell, line) in enumerate(zip(row.cells, lines, strict=True)):
            _fill(cell, palette.mix(shapes.PAPER, palette.MUTED, 0.1 * (i % 2 == 0) if i else 0.3))
            cell.margin_left = cell.margin_right = Pt(shapes.CELL_PADDING)
            cell.margin_top = cell.margin_bottom = Pt(shapes.CELL_PADDING / 2)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            side = PP_ALIGN.LEFT if j < grid.labels else PP_ALIGN.RIGHT
            _paragraph(cell.text_frame.paragraphs[0], line, grid.size, side)


def _centre(frame: Any, lines: Sequence[Line], size: float) -> None:
    _write(frame, lines, size, PP_ALIGN.CENTER)
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE


def _write(frame: Any, lines: Sequence[Line], size: float, side: PP_ALIGN = PP_ALIGN.LEFT) -> None:
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for i, line in enumerate(lines):
        _paragraph(frame.add_paragraph() if i else frame.paragraphs[0], line, size, side)


def _paragraph(paragraph: Any, line: Line, size: float, side: PP_ALIGN) -> None:
    paragraph.alignment, paragraph.line_spacing = side, Pt(size * shapes.LEADING)
    for text, bold, colour, rise in line:
        run = paragraph.add_run()
        run.text, font = _clean(text), run.font
        font.name, font.size, font.bold, font.color.rgb = "Arial", Pt(size), bold, _colour(colour)
        font._element.set("lang", _LOCALES.get(language(), language()))
        if rise:
            font._element.set("baseline", str(rise * 28_000))


def _flatten(shape: Any) -> None:
    """Without the template's gradient and shadow."""
    shape.element.remove(shape.element.xpath("p:style")[0])


def _fill(shape: Any, colour: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = _colour(colour)


def _colour(code: str) -> Any:
    return RGBColor.from_string(code.removeprefix("#"))  # type: ignore[no-untyped-call]


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
