"""Every tab of the steps page opens for every kind of tree, column and node."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

APP = Path(__file__).parents[2] / "app.py"
SHOWS = {
    "Arithmetic": "markdown",
    "Thresholds": "vega_lite_chart",
    "Rows": "dataframe",
    "Plot": "vega_lite_chart",
    "LaTeX": "code",
}


def steps_page(**query):
    app = AppTest.from_file(APP, default_timeout=60)
    app.query_params.update(query)
    return app.switch_page("pages/steps.py").run()


def open_tab(app, title):
    app.session_state["steps-tab"] = title
    app.run()
    assert not app.exception
    assert not app.error
    return next(tab for tab in app.tabs if tab.label == title)


@pytest.mark.parametrize("sample", ["watermelon_2a", "iris", "cpu", "piecewise"])
def test_only_the_open_tab_has_content(sample):
    app = steps_page(sample=sample)
    for title, element in SHOWS.items():
        assert open_tab(app, title).get(element), title
        assert [tab.label for tab in app.tabs if tab.children] == [title]


def test_a_leaf_has_no_candidates_but_has_its_rows():
    app = steps_page(sample="weather", step="3")
    assert not app.radio
    assert open_tab(app, "Rows").dataframe[0].value.index.tolist() == [1, 2, 8]
    assert "no split" in open_tab(app, "Thresholds").caption[0].value


def test_a_candidate_far_down_the_ranking_can_be_opened():
    app = steps_page(sample="vote")
    app.selectbox(key="steps-others").select("immigration").run()
    assert app.radio[0].value == "immigration"
    assert "immigration = " in app.tabs[0].markdown[0].value


def test_the_tree_before_pruning_can_be_replayed():
    app = steps_page(sample="watermelon_pruning", step="2")
    assert any("Pruning cut the split" in text.value for text in app.markdown)
    app.toggle(key="unpruned").set_value(True).run()
    assert not any("Pruning cut the split" in text.value for text in app.markdown)


@pytest.mark.parametrize(
    "table",
    [
        "x,y / 1,A / 2,A",
        "x,y / k,Y / k,N",
        "x,y / 1,a / 2,a / ,b / ,b",
        "x,y / 0,a / 1e-8,b",
        "flag,y / TRUE,FALSE / FALSE,TRUE",
        "day,Weight,y / 2024-01-01,1,0.5 / 2024-02-01,,1.25 / ,3,7.5 / 2024-03-01,3,-2.5",
        "c,y / p,0.5 / q,1.25 / ,7.5 / p,-2.5",
    ],
)
def test_odd_tables_open_in_every_tab(table, tmp_path, monkeypatch):
    path = tmp_path / "odd.csv"
    path.write_text(table.replace(" / ", "\n"))
    monkeypatch.setenv("SPLITSCOPE_OPEN", str(path))
    app = steps_page()
    assert "odd.csv" in app.markdown[0].value
    for title in SHOWS:
        assert open_tab(app, title).children
