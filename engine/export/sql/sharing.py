"""Rows with a blank go down several branches at once, which a CASE cannot do.

Each such row is paired with every node where a row can end, and each pair is given the weight
that gets there. Window functions add up a row's parts and pick its main one, so the query needs
no recursion, and never groups by a kept column.
"""

from collections.abc import Iterator

from sqlglot import exp

from ...data.columns import Column
from ...tree.nodes import Node
from ..cases import Cases, Program
from .answers import Answers
from .databases import Database
from .terms import Sql, double, filled, is_blank, number, passes, switch

Row = dict[str, float]

NUDGE = 1e-12  # more than rounding errors come to, so that a tie goes to the earlier of two

# {p} starts the query's own names. The bare words are slots.
_QUERY = """
WITH {p}cells AS (SELECT 1),
{p}ends AS (SELECT 1),
{p}rows AS (SELECT {p}cells.*, any_blank AS {p}blank FROM {p}cells),
{p}parts AS (
  SELECT {p}rows.*, {p}ends.*, part_weight AS {p}weight
  FROM {p}rows CROSS JOIN {p}ends WHERE {p}blank = 1
),
{sums},
{p}ranked AS (
  SELECT {p}shared.*, ROW_NUMBER() OVER (
    PARTITION BY {p}row ORDER BY {dissent} {p}weight * (1 - {nudge} * {p}turn) DESC
  ) AS {p}rank
  FROM {p}shared
),
{p}answers AS (
  /* The tree itself. The parts above serve only rows with a blank, which take several branches. */
  SELECT {carried} FROM {p}rows WHERE {p}blank = 0
  UNION ALL
  SELECT {carried} FROM {p}ranked WHERE {p}rank = 1
)
SELECT 1 FROM {p}answers ORDER BY {p}row
"""

_VOTE = """
{p}votes AS (
  SELECT {p}parts.*,
    SUM({p}weight * {p}share) OVER (PARTITION BY {p}row, {p}class) AS {p}total,
    SUM({p}weight * {p}vote) OVER (PARTITION BY {p}row, {p}class) AS {p}stake
  FROM {p}parts WHERE {p}weight > 0
),
{p}shared AS (
  SELECT {p}votes.*,
    FIRST_VALUE({p}class) OVER (PARTITION BY {p}row ORDER BY {stake} DESC) AS {p}answer,
    {probability} AS {p}chance
  FROM {p}votes
)"""
_STAKE = "{p}stake * (1 - {nudge} * {p}class)"
_OF_PREDICTED = "FIRST_VALUE({p}total) OVER (PARTITION BY {p}row ORDER BY {stake} DESC)"
_OF_POSITIVE = "MAX(CASE {p}class WHEN {k} THEN {p}total ELSE 0 END) OVER (PARTITION BY {p}row)"
_DISSENT = "CASE {p}label WHEN {p}answer THEN 0 ELSE 1 END,"

_AVERAGE = """
{p}shared AS (
  SELECT {p}parts.*, SUM({p}weight * part_value) OVER (PARTITION BY {p}row) AS {p}answer
  FROM {p}parts WHERE {p}weight > 0
)"""


def with_shared_blanks(
    answers: Answers, program: Program, rows: Sql, kept: list[str], whole: dict[str, Sql], p: str
) -> Sql:
    """A SELECT from `kept` and the columns of `whole`, which hold for rows without blanks.

    Those columns' names get the prefix `p`.
    """
    tree, db = answers.tree, answers.db
    place, answer = exp.column(f"{p}end"), exp.column(f"{p}answer")
    ends = list(_ends(program.cases))
    slots = {
        "any_blank": switch(
            None, ((is_blank(c, db), exp.convert(1)) for c in program.tested), exp.convert(0)
        ),
        "part_weight": _Weights(program, ends, place, db).case(program.cases),
    }
    if tree.classes:
        named = ((exp.convert(k), label) for k, label in enumerate(answers.labels))
        answer = switch(answer, named)
    else:
        values = ((exp.convert(i), answers.prediction(node)) for i, node in enumerate(ends))
        slots["part_value"] = switch(place, values)
    shared = {
        "prediction": answer,
        "probability": exp.column(f"{p}chance"),
        "segment": filled(f"NULLIF({p}leaf, 0)", db),
    }
    if answers.names:
        names = ((exp.convert(answers.segments[i]), x.copy()) for i, x in answers.names.items())
        shared["segment_name"] = switch(exp.column(f"{p}leaf"), names)

    select = filled(_template(answers, kept, p), db)
    for slot in [column for column in select.find_all(exp.Column) if column.name in slots]:
        slot.replace(slots[slot.name])  # too large to copy
    cells, table, *_, both = select.ctes
    numbered = exp.alias_(filled(db.row_number, db), f"{p}row")
    cells.set("this", rows.select(numbered, copy=False))
    _fill(table, list(_table(answers, ends)), p, db)
    for half, columns in ((both.this.left, whole), (both.this.right, shared)):
        half.select(*(exp.alias_(columns[x], p + x, copy=False) for x in whole), copy=False)
    return select


def _template(answers: Answers, kept: list[str], p: str) -> str:
    tree, stake = answers.tree, _STAKE.format(p=p, nudge=NUDGE)
    probability = _OF_PREDICTED if tree.positive is None else _OF_POSITIVE
    probability = probability.format(p=p, stake=stake, k=tree.positive)
    return _QUERY.format(
        p=p,
        nudge=NUDGE,
        carried=", ".join([f"{p}row", *kept]),
        sums=(_VOTE if tree.classes else _AVERAGE).format(
            p=p, stake=stake, probability=probability
        ),
        dissent=_DISSENT.format(p=p) if tree.classes else "",
    )


def _ends(cases: Cases) -> Iterator[Node]:
    for _, then in cases.tests:
        yield from _ends(then)
    yield cases.node


def _table(answers: Answers, ends: list[Node]) -> Iterator[Row]:
    """A row for each end, or for each class that is possible there."""
    tree = answers.tree
    turns = {node: turn for turn, node in enumerate(tree.order("level"))}
    for i, node in enumerate(ends):
        end: Row = {"end": i, "turn": turns[node.id], "leaf": answers.segments.get(node.id, 0)}
        if not tree.classes:
            yield end
        for k, share in enumerate(node.summary.probabilities):
            if (vote := float(tree.votes[node.id, k])) or share:
                label = int(tree.labels[node.id])
                yield end | {"label": label, "class": k, "share": share, "vote": vote}


def _fill(cte: Sql, rows: list[Row], p: str, db: Database) -> None:
    names = [exp.to_identifier(p + title) for title in rows[0]]
    tuples = [exp.Tuple(expressions=[number(x, db) for x in row.values()]) for row in rows]
    values = exp.Values(expressions=tuples)
    if db.dialect == "sqlite":  # only a CTE can name the columns of its VALUES
        cte.args["alias"].set("columns", names)
    else:
        values.set("alias", exp.TableAlias(this=exp.to_identifier(f"{p}values"), columns=names))
    cte.set("this", exp.select("*").from_(values, copy=False))


class _Weights:
    """How much of a row gets to the end with the number `place`."""

    def __init__(self, program: Program, ends: list[Node], place: Sql, db: Database) -> None:
        self.db, self.place = db, place
        self.places = {node.id: i for i, node in enumerate(ends)}
        nodes = program.nodes.values()
        self.ways_in = {b.child: (node.id, b) for node in nodes for b in node.branches}

    def case(self, cases: Cases, *first: tuple[Sql, Sql]) -> Sql:
        """Go towards the end, and give 0 as soon as a known value goes another way.

        A test of a blank is neither true nor false, so a blank never does.
        """
        pairs = list(first)
        for test, then in cases.tests:
            last = exp.convert(self.places[then.node.id])
            fails = exp.Not(this=exp.Paren(this=passes(test, self.db)))
            towards = exp.LTE(this=self.place.copy(), expression=last)
            below = self.case(then, (fails, exp.convert(0)))
            pairs.append((towards, self._shared(below, cases.start, then.start)))
            pairs.append((passes(test, self.db), exp.convert(0)))
        if column := cases.node.column:  # an unseen value stops at an inner node, but no blank does
            pairs.append((is_blank(column, self.db), exp.convert(0)))
        return switch(None, pairs, self._shared(double(exp.convert(1)), cases.start, cases.node))

    def _shared(self, weight: Sql, upper: Node, lower: Node) -> Sql:
        """The weight times the shares that the row's blanks have between these two nodes."""
        at, columns, shares = lower.id, dict[str, Column](), dict[str, float]()
        while at != upper.id:
            at, branch = self.ways_in[at]
            column = branch.condition.column
            columns[column.name] = column
            shares[column.name] = shares.get(column.name, 1.0) * branch.share
        for name, share in shares.items():
            if_blank = (is_blank(columns[name], self.db), number(share, self.db))
            weight = exp.Mul(this=weight, expression=switch(None, [if_blank], exp.convert(1)))
        return weight
