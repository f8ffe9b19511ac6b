"""Parquet. A tiny file can hold one long value in every row, so text is measured first."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ....base.limits import limits
from ....base.messages import InputError
from ..cells import Cells, Texts, check_unpacked, most_unpacked, unusable
from ..options import ReadOptions
from .foreign import unreadable


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and b"\x00" in data


def read_parquet(data: bytes, options: ReadOptions) -> Cells:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        schema = file.schema_arrow
        table = _read(data, file, [field.name for field in schema if _is_flat(field.type)])
        names, columns, size = [], [], 0
        for name, column in zip(table.column_names, table.columns, strict=True):
            if (texts := _as_text(column)) is not None:
                check_unpacked(size := size + texts.nbytes)
                names.append(name)
                columns.append(texts)
        coded = [field for field in schema if pa.types.is_dictionary(field.type)]
        ordered = [field.name for field in coded if field.type.ordered and field.name in names]
        orders = {name: _order(table[table.column_names.index(name)]) for name in ordered}
    except InputError:
        raise
    except pa.ArrowException, OSError, ValueError:
        raise unreadable() from None
    if not names:
        raise InputError("No column of this file holds text, numbers or dates.")
    notes = [unusable(name) for name in schema.names if name not in names]
    declared: Any = {field.name: "category" for field in coded}
    declared |= {field.name: "time" for field in schema if pa.types.is_duration(field.type)}
    return Cells("parquet", names, columns, options, tuple(notes), declared=declared, orders=orders)


def _is_flat(kind: Any) -> bool:
    kind = getattr(kind, "storage_type", kind)
    return not pa.types.is_nested(kind)


def _read(data: bytes, file: Any, names: list[str]) -> Any:
    """These columns, unless they would unpack to more than the limit."""
    about = file.metadata
    groups = [about.row_group(i) for i in range(about.num_row_groups)]
    rows = max(about.num_rows, sum(group.num_rows for group in groups))
    limits().check_size(rows, len(file.schema_arrow))
    check_unpacked(sum(group.total_byte_size for group in groups))

    size, as_dictionaries = 0, []
    for place, column in enumerate(map(file.schema.column, range(about.num_columns))):
        chunks = [group.column(place) for group in groups]
        if column.path not in names:
            continue
        if column.physical_type == "FIXED_LEN_BYTE_ARRAY":
            check_unpacked(size := size + rows * column.length)
        elif not any("DELTA" in name for chunk in chunks for name in chunk.encodings):
            as_dictionaries.append(column.path)
        elif column.physical_type == "BYTE_ARRAY":
            for more in _delta_sizes(file, column.path, chunks):
                check_unpacked(size := size + more)
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=as_dictionaries)
    table = file.read(list(dict.fromkeys(names)))
    check_unpacked(size + sum(_coded_size(chunk) for column in table for chunk in column.chunks))
    return table


def _delta_sizes(file: Any, name: str, chunks: list[Any]) -> Iterator[int]:
    """Here a value may repeat the one before it for free, but none is longer than its chunk."""
    for group, chunk in enumerate(chunks):
        rows = most_unpacked() // 4 // max(chunk.total_uncompressed_size, 1)
        for batch in file.iter_batches(min(rows + 1, 2**16), [group], [name], use_threads=False):
            yield batch.nbytes


def _coded_size(chunk: Texts) -> int:
    """A dictionary stores a long text once, however many rows will hold it."""
    if not pa.types.is_dictionary(chunk.type):
        return 0
    lengths = pc.binary_length(chunk.dictionary.cast(pa.large_binary()))
    return pc.sum(lengths.take(chunk.indices)).as_py() or 0


def _as_text(column: Texts) -> Texts | None:
    if isinstance(column.type, pa.UuidType):
        return None
    try:
        if pa.types.is_timestamp(column.type) and column.type.tz:
            column = pc.local_timestamp(column)
        if pa.types.is_duration(column.type):  # Arrow would write a count with no unit
            column = pa.chunked_array([column.to_pandas().astype("str")])
        return pc.utf8_trim_whitespace(column.cast(pa.string())).fill_null("")
    except pa.ArrowInvalid, pa.ArrowNotImplementedError:
        return None


def _order(column: Texts) -> tuple[str, ...]:
    if not pa.types.is_dictionary(column.type):
        return ()
    labels = (label for chunk in column.chunks for label in chunk.dictionary.to_pylist())
    return tuple(dict.fromkeys(str(label).strip() for label in labels))
