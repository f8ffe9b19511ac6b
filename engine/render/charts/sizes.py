"""Scores against the size of the tree, along the cost-complexity sequence."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import pandas as pd

from ...data.columns import Column
from .. import palette
from ..i18n import _
from .layers import Layers
from .scales import ticks

MOST_DOTS = 40
LINEAR_UP_TO = 25  # leaves; beyond, a logarithmic axis keeps the small trees apart
SHAPES = {"near_best": "triangle-up", "minimum": "circle", "one_se": "diamond"}

Picks = Mapping[str, int]
"""The subtree that each rule picks, and under "now" the one on show, as labels of the index."""

_HOVER_AREA: Any = {"type": "circle", "size": 250, "opacity": 0}


def errors(
    subtrees: pd.DataFrame, picks: Picks, title: str, form: str, unit: Column | None = None
) -> Layers:
    """Training and cross-validated error. `subtrees` are rows of an AlphaCurve's table.

    With the target as `unit`, mean squared errors are drawn as their roots, which are in its unit.
    """
    training, held_out = _("Training"), _("Cross-validated, ± one standard error")
    points = subtrees.assign(
        low=(subtrees["cv_error"] - subtrees["cv_se"]).clip(lower=0),
        high=subtrees["cv_error"] + subtrees["cv_se"],
    )
    x, axis = _leaves(int(points["leaves"].max())), {}
    if unit:
        drawn = ["error", "cv_error", "low", "high"]
        points[drawn] **= 0.5
        points["cv_se"] = (points["high"] - points["low"]) / 2
        axis = ticks(unit, points[drawn].to_numpy().min(), points["high"].max())

    def y(field: str) -> alt.Y:
        return _score(field, title, form, **axis)

    def line(field: str, name: str, **look: Any) -> alt.Chart:
        colour = alt.Color(
            "line:N",
            scale={"domain": [training, held_out], "range": [palette.MUTED, palette.ACCENT]},
            legend={"orient": "top", "title": None, "offset": 2, "labelLimit": 0},
        )
        return _line(points.assign(line=name), **look).encode(x, y(field), colour)

    tips = [
        alt.Tooltip("leaves:Q", title=_("Leaves"), format=","),
        alt.Tooltip("error:Q", title=training, format=form),
        alt.Tooltip("cv_error:Q", title=_("Cross-validated"), format=form),
        alt.Tooltip("cv_se:Q", title=_("Standard error"), format=form),
    ]
    band: Any = {"type": "area", "color": palette.ACCENT, "opacity": 0.15}
    limit = _at(points, picks["minimum"], type="rule", color=palette.ACCENT, strokeDash=[2, 3])
    layers = [
        alt.Chart(points, mark=band).encode(x, y("low"), y2=alt.Y2("high")),
        limit.encode(y("high")),
        line("error", training, strokeDash=[5, 2]),
        line("cv_error", held_out),
        *_marks(points, picks, x, y("cv_error")),
        alt.Chart(points, mark=_HOVER_AREA).encode(x, y("cv_error"), tooltip=tips),
    ]
    return Layers(layer=layers, height=200, padding={"bottom": 0, "top": 0})


def held_out(subtrees: pd.DataFrame, picks: Picks, field: str, title: str) -> Layers:
    """One cross-validated score, for the subtrees that have it."""
    points = subtrees.dropna(subset=field)
    x, y = _leaves(int(points["leaves"].max())), _score(field, title, ".3~f")
    tips = [
        alt.Tooltip("leaves:Q", title=_("Leaves"), format=","),
        alt.Tooltip(f"{field}:Q", title=title, format=".4f"),
    ]
    layers = [
        _line(points, color=palette.ACCENT).encode(x, y),
        *_marks(points, picks, x, y),
        alt.Chart(points, mark=_HOVER_AREA).encode(x, y, tooltip=tips),
    ]
    return Layers(layer=layers, height=170, padding={"bottom": 0, "top": 4})


def _line(points: pd.DataFrame, **look: Any) -> alt.Chart:
    dots = {"size": 22, "color": palette.ACCENT} if "color" in look else {"size": 22}
    mark: Any = {"type": "line", "point": len(points) <= MOST_DOTS and dots, **look}
    return alt.Chart(points, mark=mark)


def _marks(points: pd.DataFrame, picks: Picks, x: alt.X, y: alt.Y) -> list[alt.Chart]:
    look = {"type": "point", "filled": True, "color": palette.INK, "opacity": 1, "size": 90}
    now = picks["now"]
    return [
        _at(points, now, type="rule", color=palette.INK).encode(x),
        _at(points, now, type="text", color=palette.INK, text=_("now"), y=0, dy=-6).encode(x),
        *(_at(points, picks[rule], **look, shape=s).encode(x, y) for rule, s in SHAPES.items()),
    ]


def _at(points: pd.DataFrame, position: int, **mark: Any) -> alt.Chart:
    return alt.Chart(points[points.index == position], mark=alt.MarkDef(**mark))


def _score(field: str, title: str, form: str, **more: Any) -> alt.Y:
    axis = {"format": form, "tickCount": 4, "titlePadding": 8, "labelPadding": 6, **more}
    return alt.Y(f"{field}:Q", title=title, scale={"zero": False}, axis=axis)


def _leaves(most: int) -> alt.X:
    """Large trees on the left, so that the chart runs the same way as alpha and its slider."""
    return leaves_axis(most, reverse=True, labelPadding=4)


def leaves_axis(most: int, reverse: bool = False, **look: Any) -> alt.X:
    scale = {"domain": [1, max(most, 2)], "nice": False, "reverse": reverse}
    axis: dict[str, Any] = {"format": ",d", "grid": False, "tickMinStep": 1, "titlePadding": 2}
    if most > LINEAR_UP_TO:
        scale["type"] = "log"
        axis["values"] = [k * 10**power for power in range(len(str(most))) for k in (1, 2, 5)]
    return alt.X("leaves:Q", title=_("Leaves"), scale=scale, axis=axis | look)
