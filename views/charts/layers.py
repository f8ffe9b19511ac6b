"""The kind of chart that every page shows."""

from typing import Any

import altair as alt
from altair.utils.schemapi import disable_debug_mode

disable_debug_mode()  # in which Altair checks each part of a chart as it is made


class Layers(alt.LayerChart):
    """Checked against Vega-Lite's schema only on request, since that doubles a chart's cost."""

    def to_dict(self, validate: bool = False, **options: Any) -> dict[str, Any]:
        return super().to_dict(validate, **options)
