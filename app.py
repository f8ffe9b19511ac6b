"""Splitscope: `streamlit run app.py`."""

from views import navigation
from views.i18n import _

navigation.run(
    [
        navigation.page("data", _("Data"), "table"),
        navigation.page("criterion", _("Criterion"), "function"),
        navigation.page("steps", _("Steps"), "play_circle"),
        navigation.page("tree", _("Tree"), "account_tree"),
        navigation.page("prune", _("Prune"), "content_cut"),
        navigation.page("evaluate", _("Evaluate"), "fact_check"),
        navigation.page("predict", _("Predict"), "online_prediction"),
        navigation.page("share", _("Share"), "share"),
    ]
)
