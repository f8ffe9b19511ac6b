"""Bytes to text."""

import unicodedata

import chardet

from ....base.messages import InputError
from .foreign import unreadable

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "gb18030": "GB18030",
    "big5": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "cp949": "EUC-KR",
    **{f"cp{page}": f"Windows-{page}" for page in (*range(1250, 1259), 874)},
    "iso8859_2": "ISO-8859-2",
    "iso8859_15": "ISO-8859-15",
    "koi8_r": "KOI8-R",
    "cp850": "DOS-850",
    "mac_roman": "Mac Roman",
}
"""Python's name for each encoding that the page offers, and the name that people know."""

# A short file fits many encodings, so the rare ones are offered but never guessed.
_GUESSED = (
    *("ascii", "utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5hkscs"),
    *("cp932", "cp949", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
)
_OFFERED_AS = {"ascii": "utf_8", "utf_8_sig": "utf_8"}


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    name = encoding or _guess(data)
    if name == "utf_8" and data.isascii():  # which saves two copies of a large file
        return data, name
    try:
        text = data.decode(name)
        return unicodedata.normalize("NFC", text.removeprefix("\ufeff")).encode(), name
    except UnicodeError, LookupError:
        if not encoding:
            raise unreadable() from None
        raise InputError(
            "This file is not in the encoding {name}. Choose another.",
            name=ENCODINGS.get(name, name),
        ) from None


def _guess(data: bytes) -> str:
    guesses = chardet.detect_all(
        data.removesuffix(b"\x1a"),  # which old programs put at the end of a text file
        ignore_threshold=True,
        include_encodings=_GUESSED,
        max_bytes=len(data) + 1,
        compat_names=False,
        prefer_superset=False,
    )
    # A few accents or a pound sign fit Windows-1250 as well as the far commoner Windows-1252.
    best = max(
        guesses, key=lambda guess: guess["confidence"] * (1 + (guess["encoding"] == "cp1252"))
    )
    name = (best["encoding"] or "utf_8").replace("-", "_")
    return _OFFERED_AS.get(name, name)
