"""Worked arithmetic in a frame of a slide. What does not fit there is in the slide's notes."""

from dataclasses import dataclass

from ..i18n import _
from ..worked.document import Block, Cell, Document, Formula, Table, Text
from . import formulas, shapes
from .shapes import SMALLEST, Frame, Grid, Line, Run, Shape, Words

SPACE = 0.5  # after a block, in font sizes


@dataclass(frozen=True, eq=False)
class _Block:
    """A block with its formulas converted, which is too slow to repeat for each size tried."""

    source: Block
    rows: list[list[Line]]  # a table's cells, or else one line

    @classmethod
    def of(cls, block: Block) -> _Block:
        if isinstance(block, Table):
            return cls(block, [list(map(_line, row)) for row in (block.header, *block.rows)])
        return cls(block, [[_line(block if isinstance(block, Formula) else block.text)]])

    def notes(self) -> list[Line]:
        gap = [Run("   ")] * isinstance(self.source, Table)
        return [[run for cell in row for run in (*cell, *gap)] for row in self.rows]

    def height(self, size: float, frame: Frame) -> float:
        if isinstance(shape := self.shape(size, frame), Grid):
            return sum(shape.heights) + 2 * SPACE * size
        return shapes.height_of(shape.lines[0], size, frame.width) + SPACE * size

    def shape(self, size: float, frame: Frame) -> Words | Grid:
        if not isinstance(self.source, Table):
            return Words(frame, self.rows[0], size)
        header: list[Line] = [[run._replace(bold=True) for run in cell] for cell in self.rows[0]]
        rows = [header, *self.rows[1:]]
        widths = shapes.column_widths(rows, size, frame.width)
        return Grid(frame.left, frame.top, rows, widths, size, self.source.labels)


def within(document: Document, frame: Frame) -> tuple[list[Shape], list[Line]]:
    """The shapes, in the largest type that fits, and the whole document as notes."""
    blocks = list(map(_Block.of, document))
    notes = [line for block in blocks for line in block.notes()]
    for size in (18, 16, 14, SMALLEST):
        heights = {block: block.height(size, frame) for block in blocks}
        if sum(heights.values()) <= frame.height:
            return _stacked(heights, size, frame), notes
    pointer = _Block.of(Text(_("The rest of the working is in this slide's notes.")))
    last = pointer.height(SMALLEST, frame)
    while sum(heights.values()) + last > frame.height:
        del heights[
            max(heights, key=lambda block: (isinstance(block.source, Text), heights[block]))
        ]
    return _stacked({**heights, pointer: last}, SMALLEST, frame), notes


def _stacked(heights: dict[_Block, float], size: float, frame: Frame) -> list[Shape]:
    stacked: list[Shape] = []
    for block, height in heights.items():
        stacked.append(block.shape(size, frame._replace(height=height)))
        frame = frame._replace(top=frame.top + height)
    return stacked


def _line(cell: Cell) -> Line:
    return formulas.line(cell.latex) if isinstance(cell, Formula) else [Run(cell)]
