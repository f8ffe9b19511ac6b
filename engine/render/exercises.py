"""An exercise in one language, and the name by which a link asks for it."""

import re
from dataclasses import dataclass

from ..base.messages import InputError, Series
from ..teaching.exercises import KINDS, PLAIN, Kind
from ..teaching.paper import Row
from .i18n import N_, _, languages, speaking

# Links name tables that hold these words, so a translation of them must never change.
_WORDS = (
    N_(
        "ripe yes no colour red green yellow size small medium large skin smooth rough smell "
        "sweet none"
    ),
    N_("farm north south east west central weight days price"),
)
_NAME = re.compile(r"(?:([a-z]+)-)?(\d{1,9})(?:-(\w+))?")


@dataclass(frozen=True)
class Exercise:
    kind_name: str  # a key of `KINDS`, or empty for the plain kind
    seed: int
    language: str = "en"  # of its table: part of its name, so that all see the same one

    @classmethod
    def named(cls, name: str) -> Exercise:
        """Such as 7, ratio-7, or ratio-7-zh for that table in Chinese."""
        if found := _NAME.fullmatch(name):
            kind, seed, language = found[1] or "", int(found[2]), found[3] or "en"
            if kind in ("", *KINDS) and language in languages():
                return cls(kind, seed, language)
        raise InputError(
            "There is no exercise “{name}”. Give a whole number of up to nine digits, alone or "
            "after a kind, as in ratio-7. The kinds are: {kinds}.",
            name=name[:80],
            kinds=Series(KINDS),
        )

    @property
    def name(self) -> str:
        return f"{self.kind_name}-{self.seed}-{self.language}".lstrip("-").removesuffix("-en")

    @property
    def kind(self) -> Kind:
        return KINDS.get(self.kind_name, PLAIN)

    @property
    def target(self) -> str:
        return self._words()[self.kind.target]

    def table(self) -> list[Row]:
        words = self._words()
        return [tuple(words.get(cell, cell) for cell in row) for row in self.kind.table(self.seed)]

    def _words(self) -> dict[str, str]:
        with speaking(self.language):
            translated = " ".join(map(_, _WORDS))
        return dict(zip(" ".join(_WORDS).split(), translated.split(), strict=True))
