"""What a cell shows, as IPython itself formats it."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

import engine
from engine.render import i18n
from views.samples import FOLDER

HAN = "[\u4e00-\u9fff]"
KINDS = ["tree", "explanation", "evaluation", "pruning", "segments"]
HOSTILE = "<img src=x>**$a$"


def sample(name):
    return engine.read_table(FOLDER / f"{name}.csv").frame


def shown(value):
    """The output's elements, without its style."""
    soup = BeautifulSoup(DisplayFormatter().format(value)[0]["text/html"], "html.parser")
    soup.style.decompose()
    return soup


def drawn(tree):
    source = shown(tree).img["src"].partition(",")[2]
    return " ".join(ElementTree.fromstring(base64.b64decode(source)).itertext())


def cells(table):
    return [[cell.text for cell in row.select("td")] for row in table.select("tbody tr")]


def values(frame, target, settings):
    tree = engine.fit(frame, target, settings)
    return {
        "tree": tree,
        "explanation": engine.explain(tree, frame, 0),
        "evaluation": engine.evaluate(frame, target, settings, engine.HoldOut()),
        "pruning": tree.pruning,
        "segments": engine.segments(tree, frame),
    }


@pytest.fixture(scope="module")
def titanic():
    return values(sample("titanic"), "survived", engine.Settings(max_leaves=6, min_leaf=10))


@pytest.fixture
def chinese():
    engine.set_language("zh")
    yield
    engine.set_language("en")


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_the_plain_repr_is_one_short_line(titanic, kind):
    assert re.fullmatch(rf"<{kind.title()} .{{10,70}}>", repr(titanic[kind]))


@pytest.mark.parametrize("kind", KINDS)
def test_the_language_is_that_in_force_when_it_is_shown(titanic, kind, chinese):
    assert re.search(HAN, shown(titanic[kind]).text)
    assert not re.search(r"\b(the|and|rows|leaves)\b", shown(titanic[kind]).text)
    with i18n.speaking("en"):
        assert not re.search(HAN, shown(titanic[kind]).text)


def test_the_picture_is_translated_too(titanic, chinese):
    assert re.search(HAN, drawn(titanic["tree"]))


def test_an_unknown_language_is_refused():
    with pytest.raises(engine.InputError, match="en, zh"):
        engine.set_language("Chinese")
    assert i18n.language() == "en"


def test_an_explanation_has_quinlans_gains():
    frame = sample("weather")
    node = engine.explain(engine.fit(frame, "play", engine.Settings("id3")), frame, 0)
    assert [row[-1] for row in cells(shown(node).table)] == ["0.247", "0.152", "0.048", "0.029"]
    assert shown(node).details.math
    assert shown(node).strong
    assert not shown(node.under("gini")).strong  # no verdict, since it decided nothing


def test_an_evaluation_has_its_own_figures(titanic):
    result, page = titanic["evaluation"], shown(titanic["evaluation"])
    assert page.strong.text == "Better than guessing"
    assert page.b.text == f"{result.score.value:.1%}"
    matrix = [list(map(int, row[1:])) for row in cells(page.details)]
    assert matrix == result.details.confusion.tolist()


@pytest.mark.parametrize(
    ("name", "target", "settings"),
    [
        ("titanic", "survived", None),
        ("credit_g", None, engine.Settings("j48")),
        ("penguins", "species", engine.Settings(pruning="reduced_error")),
        ("penguins", "body_mass_g", engine.Settings(pruning="pre_validation")),
        ("penguins", "body_mass_g", engine.Settings("model_tree", pruning="cost_complexity")),
        ("weather", "play", engine.Settings(pruning="cost_complexity", max_depth=0)),
    ],
)
def test_every_kind_of_tree_shows(name, target, settings):
    frame = sample(name)
    made = values(frame, target or frame.columns[-1], settings)
    tree = made["tree"]
    outcome = f"Leaves before: {tree.grown.n_leaves}. Leaves after: {tree.n_leaves}."
    assert outcome in shown(made["pruning"]).text
    assert all(shown(value).select(".splitscope") for value in made.values())
    for node in tree.order()[-3:]:
        assert shown(engine.explain(tree, frame, node)).strong.text


def test_the_segments_are_numbers_that_show_as_words(titanic):
    found = titanic["segments"]
    assert isinstance(found, pd.DataFrame)
    assert found["rate"].dtype == float
    best = cells(shown(found))[0]
    assert best[:4] == ["1", found["rule"][0], f"{found['rows'][0]:.0f}", f"{found['rate'][0]:.0%}"]
    assert type(found[found["lift"] > 1]) is pd.DataFrame


def test_changed_segments_show_as_they_now_are():
    frame = sample("weather")
    found = engine.segments(engine.fit(frame, "play", engine.Settings("id3")), frame)
    found["budget"] = 12345
    assert "12345" in shown(found).text


def test_users_text_stays_text():
    frame = pd.DataFrame({HOSTILE: [HOSTILE, "b"] * 50, HOSTILE + "y": [HOSTILE, "n"] * 50})
    made = values(frame, HOSTILE + "y", engine.Settings(max_leaves=2, positive=HOSTILE))
    for kind in KINDS:
        page = shown(made[kind])
        assert not page.select('img[src="x"]')
        assert {"tex2jax_ignore", "mathjax_ignore"} <= {*page.div["class"]}
        assert kind == "pruning" or HOSTILE in page.text
    assert HOSTILE in drawn(made["tree"])
    replay = engine.replay(made["tree"], frame)
    assert shown(replay).iframe["srcdoc"] == replay.page


def test_a_huge_tree_shows_small():
    frame = pd.DataFrame(np.random.default_rng(0).random((3000, 3)), columns=[*"aby"])
    made = values(frame, "y", engine.Settings(pruning="cost_complexity", alpha=0))
    assert made["tree"].n_nodes > 5000
    for value in made.values():
        assert len(str(DisplayFormatter().format(value)[0])) < 150_000
    assert f"of the {made['tree'].n_nodes:,} nodes" in shown(made["tree"]).text
    assert len(engine.replay(made["tree"], frame).page) < 1_500_000


def test_a_replay_holds_rows_only_if_asked():
    frame = sample("weather").assign(name=[f"guest-{i}" for i in range(14)])
    tree = engine.fit(frame, "play", engine.Settings(split="one_vs_rest", max_depth=1))
    assert tree.node(0).column.name == "outlook"
    assert "guest-13" not in engine.replay(tree, frame)._repr_html_()
    assert "guest-13" in engine.replay(tree, frame, rows=True)._repr_html_()


def test_an_unknown_criterion_is_refused_with_the_known_ones():
    frame = sample("weather")
    with pytest.raises(engine.InputError, match="gain_ratio"):
        engine.explain(engine.fit(frame, "play"), frame, 0).under("entropy")


def test_edits_are_named_even_if_the_score_without_them_is_shown():
    frame = sample("iris")
    tree = engine.edit_at(
        engine.fit(frame, "class", engine.Settings(max_depth=1)), frame, 2, "split"
    )
    result = engine.evaluate(frame, "class", tree.settings, engine.CrossValidation(3))
    assert result.independent
    assert "You edited the tree" in shown(result).text


def test_a_fixed_alpha_is_explained():
    settings = engine.Settings(pruning="cost_complexity", alpha=0.02)
    result = engine.evaluate(sample("iris"), "class", settings, engine.CrossValidation(3))
    assert "pruned by a fixed amount" in shown(result).text
