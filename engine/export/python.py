"""A tree as a Python module that needs only the standard library.

People's text reaches the code through `repr` alone, and never as a name or in a comment.
"""

from collections.abc import Collection, Iterator
from string import Template

from ..base.arrays import TOLERANCE
from ..base.messages import Message
from ..data.columns import Column, as_text
from ..data.spelling import READERS
from ..tree import Tree, wording
from ..tree.nodes import Condition, Node, Summary
from .cases import Cases, Program, can_end_at, program_for
from .excerpts import excerpt, source_of

# The docstrings of the functions below, kept apart so that they can be translated.
_DOCS = {
    "predict": Message(
        "Predict for one row, given as a dictionary by column. None, NaN and '' are blank."
    ),
    "as_text": Message('Categories match by their spelling, so 1, 1.0 and "1" agree.'),
    "cell": Message("Trim a cell and read it, unless it is a word for blank."),
    "number": Message("A number, which may be written as it was in the training table."),
    "date": Message('A date, or ISO text such as "2024-03-01", as seconds since 1970.'),
    "time": Message('A time or a duration, such as "13:45", in seconds.'),
    "ends": Message(
        "Each node where a part of the row ends, with its weight. A blank takes every branch."
    ),
    "vote": Message(
        "Add up the probabilities where the row ends. A tie goes to the earlier class."
    ),
    "average": Message("Average the answers where the row ends."),
}

_PREDICT = '''\
def predict(row: dict):
    """$predict"""'''
_FIND = "    row = {c: row[find(c, row)] for c in COLUMNS}"
_READ = "    row = {c: None if is_blank(row[c]) else read(row[c]) for c, read in COLUMNS.items()}"

_FILL = """\
def fill(value, mean):
    return mean if value is None else value"""

_ENDS = '''\
def ends(row):
    """$ends"""
    waiting = [(0, 1.0)]
    while waiting:
        node, weight = waiting.pop()
        column, branches = BRANCHES.get(node, (None, []))
        taken = [
            (child, weight * share if row[column] is None else weight)
            for child, share, passes in branches
            if row[column] is None or passes(row[column])
        ]
        waiting += taken
        if not taken:
            yield node, weight'''

_VOTE = f'''\
def share_out(row):
    """$vote"""
    total = [0.0] * len(CLASSES)
    for node, weight in ends(row):
        for k, probability in ANSWERS[node].items():
            total[k] += weight * probability
    best = max(total)
    return next(label for label, p in zip(CLASSES, total) if p >= best - {TOLERANCE})'''

_AVERAGE = '''\
def share_out(row):
    """$average"""
    return sum(weight * ANSWERS[node](row) for node, weight in ends(row))'''


def to_python(tree: Tree, say: wording.Say = str, merged: Collection[str] = ()) -> str:
    """The source of a module whose `predict(row: dict)` agrees with `tree.predict`.

    Labels in the `merged` columns match whatever their case and spaces.
    """
    program = program_for(tree, merged)
    readers = [f"    {column.name!r}: {_reader(column)}," for column in program.columns]
    columns = "\n".join(["COLUMNS = {", *readers, "}"])
    docs = {name: say(doc) for name, doc in _DOCS.items()}
    from_file = any(column.spelling for column in program.columns)
    start = [_documented(_PREDICT, say), *[_FIND] * from_file, _READ]
    imports, helpers = excerpt("\n".join([*start, columns]), docs)
    if "partial(" in columns:
        imports = sorted([*imports, "from functools import partial"], key=_import_order)
    heading = '"""' + say(Message("A decision tree, exported from Splitscope.")) + '"""'
    body = _body(tree, program.cases, program.shares_blanks, say)
    parts = [
        "\n".join([heading, "", *imports]).rstrip(),
        "\n".join([*start, *_guard(program), *body]),
        *helpers,
        *([_FILL] if tree.parts.linear else []),
        columns,
        *(_sharing(tree, program, say) if program.shares_blanks else []),
    ]
    return "\n\n\n".join(parts) + "\n"


def _import_order(line: str) -> tuple[bool, str]:
    return line.startswith("from"), line


def _reader(column: Column) -> str:
    if column.spelling or column.kind == "category":
        return source_of(column.reader)
    return "float" if column.kind == "number" else column.kind


def _documented(source: str, say: wording.Say) -> str:
    return Template(source).substitute({name: say(doc) for name, doc in _DOCS.items()})


def _guard(program: Program) -> list[str]:
    if not program.shares_blanks:
        return []
    return ["    if None in row.values():", "        return share_out(row)"]


def _body(
    tree: Tree, cases: Cases, all_known: bool, say: wording.Say, indent: str = "    "
) -> Iterator[str]:
    for condition, then in cases.tests:
        value = f"row[{condition.column.name!r}]"
        yield f"{indent}if {_known(condition, value) if all_known else _test(condition, value)}:"
        yield from _body(tree, then, all_known, say, indent + "    ")
    rows = say(wording.rows(cases.node.summary.weight))
    if cases.node.is_leaf and (name := tree.names.get(cases.node.id)):
        rows = f"{name!r}, {rows}"  # quoted, so that it cannot end the comment
    yield f"{indent}return {_answer(cases.node.summary)}  # {rows}"


def _test(condition: Condition, value: str) -> str:
    known = _known(condition, value)
    if not condition.known:
        return f"{value} is None"
    if condition.blank:
        return f"{value} is None or {known}"
    if condition.values:
        return known
    return f"{value} is not None and {known}".removesuffix(" and True")


def _known(condition: Condition, value: str) -> str:
    """The test that a value which is not blank must pass."""
    if texts := tuple(map(as_text, condition.values)):
        return f"{value} == {texts[0]!r}" if len(texts) == 1 else f"{value} in {texts!r}"
    if texts := tuple(map(as_text, condition.excluded)):
        return f"{value} != {texts[0]!r}" if len(texts) == 1 else f"{value} not in {texts!r}"
    bounds = [
        f"{value} {sign} {_threshold(condition.column, bound)}"
        for sign, bound in ((">", condition.above), ("<=", condition.up_to))
        if bound is not None
    ]
    return " and ".join(bounds) or str(condition.known)


def _threshold(column: Column, bound: float) -> str:
    text = column.exact(bound)
    if column.kind != "number" and READERS[column.kind](text) == bound:
        return f"{column.kind}({text!r})"
    return as_text(bound)


def _answer(summary: Summary) -> str:
    if not summary.equation:
        return repr(summary.prediction)
    terms = (
        f" + {term.coefficient!r} * fill(row[{term.column.name!r}], {term.fill!r})"
        for term in summary.equation.terms
    )
    return repr(summary.equation.intercept) + "".join(terms)


def _sharing(tree: Tree, program: Program, say: wording.Say) -> list[str]:
    """The tree once more, as tables, for rows that go down several branches at once."""
    key = Message("node: (column, [(child, share of a blank, test of a known value), ...])")
    branches = [f"# {say(key)}", "BRANCHES = {"]
    answers = [f"CLASSES = {tree.classes!r}"] if tree.classes else []
    answers += ["ANSWERS = {"]
    for node in program.nodes.values():
        if node.column:
            ways = ", ".join(
                f"({b.child}, {b.share!r}, lambda x: {_known(b.condition, 'x')})"
                for b in node.branches
            )
            branches.append(f"    {node.id}: ({node.column.name!r}, [{ways}]),")
        if can_end_at(node):
            answers.append(f"    {node.id}: {_shared_answer(tree, node)},")
    functions = (_documented(f, say) for f in (_VOTE if tree.classes else _AVERAGE, _ENDS))
    return [*functions, "\n".join([*branches, "}", *answers, "}"])]


def _shared_answer(tree: Tree, node: Node) -> str:
    """The node's votes by class, or the function that gives its number."""
    if tree.classes:
        return repr({k: vote for k, vote in enumerate(tree.votes[node.id].tolist()) if vote})
    return f"lambda row: {_answer(node.summary)}"
