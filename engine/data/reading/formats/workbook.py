"""Workbooks: xlsx, xls and ods."""

import io
import zipfile
from collections.abc import Collection
from dataclasses import replace

from ....base.limits import limits
from ....base.messages import InputError, Series
from ..cells import Cells, check_unpacked
from ..options import ReadOptions
from .apart import DamagedError, convert
from .delimited import read_delimited
from .foreign import no_workbook, refuse_zip, unreadable

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, options: ReadOptions, expected: Collection[str]) -> Cells:
    if data.startswith(_ZIP):
        _check_members(data)
    most, filling = limits(), options.fill_merged is not False
    job = (options.sheet, options.decimal or ".", filling, most.cells + most.columns)
    try:
        about, text = convert("sheet_to_csv", data, *job)
    except DamagedError:
        raise no_workbook(data) from None
    if options.sheet not in (None, about["sheet"]):
        raise InputError(
            "This workbook has no sheet “{name}”. Its sheets are: {sheets}.",
            name=options.sheet,
            sheets=Series(about["sheets"]),
        )
    height, width = about["size"]
    most.check_size(height - 1, width)
    cells = read_delimited(
        text, replace(options, separator=",", quote='"', bare_na=False), expected
    )
    found = replace(
        cells.options,
        sheet=about["sheet"],
        fill_merged=filling if about["merged"] else None,
        separator=None,
        quote=None,
        bare_na=None,
    )
    return replace(cells, format="workbook", sheets=tuple(about["sheets"]), options=found)


def _check_members(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        raise unreadable() from None
    refuse_zip(member.filename for member in members)
    check_unpacked(sum(member.file_size for member in members))
