"""A held-out score: its spread, the classes that it confuses, and its residuals."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ...data.columns import Column, as_text
from ...evaluation import ClassDetails, Measure, NumberDetails, Roc, Score
from .. import palette
from ..i18n import _
from .layers import Layers
from .scales import along, ticks

HEIGHT = 270
MOST_CLASSES = 20
MOST_POINTS = 1_500

GUIDE: dict[str, Any] = {"color": palette.MUTED, "strokeDash": [4, 4], "tooltip": None}


def intervals(
    scores: Mapping[str, Score], measure: Measure, target: Column | None = None
) -> Layers:
    """A row for each score: its value, its interval and its folds. The first is in colour."""
    rows = pd.DataFrame([{"name": name, **vars(score)} for name, score in scores.items()])
    rows["colour"] = [palette.ACCENT, *[palette.MUTED] * (len(rows) - 1)]
    folds = rows[rows["by_fold"].map(len) > 1].explode("by_fold").astype({"by_fold": float})
    rows = rows.drop(columns="by_fold")
    title, form, from_zero = {
        "accuracy": (_("Accuracy"), ".1~%", False),
        "auc": (_("AUC"), ".3~f", False),
        "cost": (_("Cost per row (lower is better)"), ",.4~r", True),
        "rmse": (_("RMSE (lower is better)"), ",.4~r", True),
    }[measure]
    scale = alt.Scale(zero=from_zero, padding=0 if from_zero else 10)
    axis = alt.Axis(format=form, tickCount=5)
    if measure == "rmse" and target:
        axis = alt.Axis(**ticks(target, 0, max(rows["high"].max(), *folds["by_fold"], 0)))

    def across(field: str) -> alt.X:
        return alt.X(field, type="quantitative", title=title, scale=scale, axis=axis)

    names = alt.Axis(title=None, ticks=False, domain=False, labelLimit=190, labelPadding=8)
    row = alt.Y("name:N", sort=list(scores), axis=names)
    colour = alt.Color("colour:N", scale=None)
    tips = {"value": title, "low": _("At least"), "high": _("At most")}
    tooltip = [alt.Tooltip(f"{f}:Q", title=name, format=form) for f, name in tips.items()]
    base = alt.Chart(rows).encode(row, colour, tooltip=tooltip)
    band = base.mark_bar(height=16, opacity=0.3, cornerRadius=8).encode(
        across("low"), x2=alt.X2("high")
    )
    fold_marks = alt.Chart(folds).mark_tick(size=10, thickness=1.5, tooltip=None)
    dot = base.mark_circle(size=150, opacity=1).encode(across("value"))
    return Layers(
        layer=[band, fold_marks.encode(across("by_fold"), row, colour), dot], height=alt.Step(36)
    )


def confusion(details: ClassDetails) -> Layers:
    """Rows by actual and predicted class, shaded by their share of the actual class."""
    shown = details.largest(MOST_CLASSES)
    names = [as_text(details.classes[i]) for i in shown]
    counts, support = details.confusion[np.ix_(shown, shown)], details.support[shown, None]
    cells = pd.DataFrame(
        {
            "actual": np.repeat(names, len(names)),
            "predicted": np.tile(names, len(names)),
            "rows": counts.ravel().round(0 if counts.max() >= 100 else 2),
            "share": (counts / np.where(support > 0, support, 1)).ravel(),
        }
    )
    cells["colour"] = np.where(cells["actual"] == cells["predicted"], palette.ACCENT, palette.MUTED)
    labels = {"ticks": False, "domain": False, "labelLimit": 110, "labelOverlap": False}
    slant = 0 if sum(map(len, names)) <= 30 else -45
    base = alt.Chart(cells).encode(
        alt.X("predicted:N", sort=names, title=_("Predicted"), axis=labels | {"labelAngle": slant}),
        alt.Y("actual:N", sort=names, title=_("Actual"), axis=labels),
        tooltip=[
            alt.Tooltip("actual:N", title=_("Actual")),
            alt.Tooltip("predicted:N", title=_("Predicted")),
            alt.Tooltip("rows:Q", title=_("Rows"), format=","),
        ],
    )
    boxes = base.mark_rect(cornerRadius=3).encode(
        alt.Color("colour:N", scale=None),
        alt.Opacity("share:Q", scale={"domain": [0, 1], "range": [0.06, 0.7]}, legend=None),
    )
    few = len(names) <= 6
    figures = base.mark_text(fontSize=15 if few else 10, color=palette.INK).encode(
        alt.Text("rows:Q", format=",")
    )
    return Layers(
        layer=[boxes, figures if few else figures.transform_filter("datum.rows > 0")],
        height=max(HEIGHT, 20 * len(names) + 120),
        config={"scale": {"rectBandPaddingInner": 0.04}},
    )


def roc(curve: Roc) -> Layers:
    points = pd.DataFrame({"x": curve.false_positive_rate, "y": curve.true_positive_rate})
    points = points.round(3).drop_duplicates().reset_index()
    axis = {"format": "%", "tickCount": 4}
    x = alt.X("x:Q", title=_("False positive rate"), axis=axis)
    y = alt.Y("y:Q", title=_("True positive rate"), axis=axis)
    chance = alt.Chart(pd.DataFrame({"x": [0, 1], "y": [0, 1]})).mark_line(**GUIDE)
    line = alt.Chart(points).mark_line(color=palette.ACCENT, strokeWidth=2.5, tooltip=None)
    return Layers(
        layer=[chance.encode(x, y), line.encode(x, y, order=alt.Order("index:Q"))], height=HEIGHT
    )


def predictions(details: NumberDetails, target: Column) -> Layers:
    """Actual against predicted values. A perfect tree's rows would lie on the dashed line."""
    points = _points(details)
    ends = _padded(points[["actual", "predicted"]].to_numpy())
    x, y = _channel(target, _("Predicted"), ends), _channel(target, _("Actual"), ends)
    return _scatter(points, "actual", x, y, guide=(ends, ends))


def residuals(details: NumberDetails, target: Column) -> Layers:
    points = _points(details)
    ends, reach = _padded(points["predicted"].to_numpy()), points["residual"].abs().max()
    x = _channel(target, _("Predicted"), ends)
    y = _channel(target, _("Actual − predicted"), _padded(np.array([-reach, reach])))
    return _scatter(points, "residual", x, y, guide=(ends, [0.0, 0.0]))


def _points(details: NumberDetails) -> pd.DataFrame:
    """A seeded sample of a large table's rows, which keeps the worst misses."""
    points = pd.DataFrame(
        {
            "row": details.rows + 1,
            "actual": details.actual,
            "predicted": details.predicted,
            "residual": details.residuals,
        }
    )
    if len(points) <= MOST_POINTS:
        return points
    worst = points.loc[points["residual"].abs().nlargest(10).index]
    return pd.concat([worst, points.drop(worst.index).sample(MOST_POINTS - 10, random_state=0)])


def _padded(values: np.ndarray) -> list[float]:
    margin = np.ptp(values) / 25 or 1
    return [values.min() - margin, values.max() + margin]


def _channel(target: Column, title: str, ends: list[float]) -> dict[str, object]:
    return along(target, *ends) | {"title": title}


def _scatter(
    points: pd.DataFrame,
    field: str,
    x: dict[str, object],
    y: dict[str, object],
    guide: tuple[list[float], list[float]],
) -> Layers:
    place = {"x": {"field": "predicted", **x}, "y": {"field": field, **y}}
    line = pd.DataFrame({"predicted": guide[0], field: guide[1]})
    tips = {"row": _("Row"), "actual": _("Actual"), "predicted": _("Predicted")}
    size = 50 if len(points) < 300 else 18
    dots = alt.Chart(points).mark_circle(color=palette.ACCENT, opacity=0.55, size=size)
    tooltip = [alt.Tooltip(f"{f}:Q", title=name, format=",.7~r") for f, name in tips.items()]
    return Layers(
        layer=[
            alt.Chart(line).mark_line(**GUIDE).encode(**place),
            dots.encode(**place, tooltip=tooltip),
        ],
        height=HEIGHT,
    )
