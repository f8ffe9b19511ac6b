"""Stored work opens with the table that it was made with, however the reader has changed since."""

from contextlib import suppress
from dataclasses import replace

import engine
from views import workspace
from views.sharing.format_1 import as_read_then
from views.workspace import Choices, Source


def from_format_1(chosen: Choices) -> Choices:
    """The choices with the readings that format 1 did not store."""
    source, validation = chosen.source, chosen.validation
    with suppress(engine.InputError):  # opening the work will say what is wrong
        source = replace(source, resolved=as_read_then(workspace.bytes_of(source), source.options))
        if validation and validation.data and source.resolved:
            names = dict(source.resolved.kinds)
            then = as_read_then(validation.data, validation.options, names)
            validation = replace(validation, resolved=then)
    return replace(chosen, source=source, validation=validation)


def as_stored(chosen: Choices) -> Choices:
    """A stored reading becomes the visitor's own options only where today's reading differs."""
    if not _same_table(chosen.source):
        chosen = replace(chosen, source=_pinned(chosen.source))
    if chosen.validation and not _same_rows(chosen, chosen.validation):
        chosen = replace(chosen, validation=_pinned(chosen.validation))
    return chosen


def _pinned(file: Source) -> Source:
    return replace(file, options=file.resolved or file.options)


def _same_table(source: Source) -> bool:
    with suppress(engine.InputError):
        if source.resolved in (None, workspace.resolved_of(source)):
            return True
        today, then = (workspace.table_of(file) for file in (source, _pinned(source)))
        return today.columns == then.columns and today.frame.equals(then.frame)
    return False


def _same_rows(chosen: Choices, file: Source) -> bool:
    with suppress(engine.InputError):
        today = workspace.validation_of(chosen)
        then = workspace.validation_of(replace(chosen, validation=_pinned(file)))
        return today is not None and then is not None and today.equals(then)
    return False
