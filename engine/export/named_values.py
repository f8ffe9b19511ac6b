"""What an export may tell about the columns: only the values that the tree's answers name."""

from collections import defaultdict
from dataclasses import replace

from ..data import writing
from ..data.columns import Column, Label, Spelling, fold
from ..data.spelling import stored_number
from ..tree import Tree
from ..tree.arrays import STAYS

_ANY_DAY = 978_307_200  # the first of January 2001
_ANY_TIME = 3_661


def as_named(tree: Tree) -> tuple[Column, ...]:
    """The tree's columns with only those values. Each cell still takes the same branch."""
    named = _named_codes(tree)
    return tuple(_with_only(column, named[i]) for i, column in enumerate(tree.columns))


def _named_codes(tree: Tree) -> dict[int, set[int]]:
    splits, named = tree.splits, defaultdict[int, set[int]](set)
    for node in tree.ids[(splits.n_values[tree.ids] > 0) & ~tree.is_leaf[tree.ids]]:
        column, first = int(splits.column[node]), splits.first_value[node]
        listed = slice(first, first + splits.n_values[node])
        named[column].update(splits.code[listed][splits.branch[listed] != splits.other[node]])
        if tree.is_homework and splits.other[node] == STAYS:  # its picture has empty branches
            named[column].update(range(len(tree.columns[column].values)))
    return named


def _with_only(column: Column, codes: set[int]) -> Column:
    # Without its look-alike 7 in the list, a cell 7 would be taken for the named 007.
    gists = {_gist(column.values[code]) for code in codes}
    values = tuple(value for value in column.values if _gist(value) in gists) if gists else ()
    spelling = column.spelling and replace(
        column.spelling,
        aliases=tuple(alias for alias in column.spelling.aliases if _gist(alias) in gists),
        example=_made_up_example(column.spelling),
    )
    return replace(column, values=values, spelling=spelling)


def _gist(label: Label) -> str | float:
    """The same for any two labels that a reader could take for each other."""
    text = fold(label)
    number = stored_number({"true": "1", "false": "0"}.get(text, text))
    return text if number is None else number


def _made_up_example(spelling: Spelling) -> str:
    """A date or time in the same form, which is no row's."""
    if not spelling.example:
        return ""
    day = _ANY_DAY if spelling.kind == "date" else 86_400 * ("day" in spelling.example)
    return writing.like(day + _ANY_TIME * (":" in spelling.example), spelling)
