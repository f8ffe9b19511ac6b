"""What a visitor can go back to: their recent tables, and the work before each recent change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from views.workspace.state import Work, Workbook

MOST_TABLES, MOST_CHANGES = 8, 30


@dataclass(frozen=True)
class Recent:
    """The work on a table as it was left, and enough to know the table without reading it."""

    work: Work
    columns: tuple[str, ...]
    rows: int
    workbook: Workbook | None


@dataclass(frozen=True)
class Change:
    before: Work
    of_table: bool  # it opened another table, sheet or reading


@dataclass(frozen=True)
class History:
    """Both lists have the newest first."""

    tables: tuple[Recent, ...] = ()
    changes: tuple[Change, ...] = ()

    def with_table(self, left: Recent) -> History:
        return replace(self, tables=(left, *self.without(left.work).tables)[:MOST_TABLES])

    def with_change(self, change: Change) -> History:
        return replace(self, changes=(change, *self.changes)[:MOST_CHANGES])

    def without(self, work: Work) -> History:
        return replace(self, tables=tuple(t for t in self.tables if not t.work.repeats(work)))

    def within(self, most_bytes: int, beside: Work) -> History:
        """The newest entries whose files fit. A file counts once, and not at all if it is open.

        The last table always stays, or one click on a sample could lose it.
        """
        free = set(beside.held)
        kept = {data for table in self.tables[:1] for data in table.work.held} - free

        def fits(files: Iterable[bytes]) -> bool:
            more = set(files) - free - kept
            if more and sum(map(len, kept | more)) > most_bytes:
                return False
            kept.update(more)
            return True

        tables = tuple(table for table in self.tables if fits(table.work.held))
        return History(tables, tuple(takewhile(lambda c: fits(c.before.held), self.changes)))
