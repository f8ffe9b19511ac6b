"""Every number that a lesson states, in its order, is worked out again by the engine."""

import json
import re
from dataclasses import replace

import pytest

import engine
from engine import teaching
from engine.render.text import escape
from views.teaching import lessons


class Seen:
    """What the engine makes of one stage."""

    def __init__(self, grown, stage, **changes):
        self.tree, self.frame = grown(stage.sample, **{**stage.changes, **changes})
        self.node = engine.explain(self.tree, self.frame, self.tree.order()[(stage.step or 1) - 1])
        self.ranked = {c.column.name: c for c in self.node.candidates}
        self.score = {name: c.score for name, c in self.ranked.items()}
        self.winner = self.node.winner.column.name

    def evaluation(self):
        return engine.evaluate(self.frame, self.tree.target.name, self.tree.settings)

    def against_forest(self, **changes):
        target, settings = self.tree.target.name, replace(self.tree.settings, **changes)
        evaluation = engine.evaluate(self.frame, target, settings)
        return engine.against_forest(evaluation, self.frame, target)

    def fit(self):
        return 100 * (self.tree.predict(self.frame) == self.frame[self.tree.target.name]).mean()


def assert_states(stage, *figures):
    stated = re.findall(r"\d+(?:\.\d+)?", stage.says)
    places = [len(number.partition(".")[2]) for number in stated]
    assert stated == [f"{x:.{n}f}" for x, n in zip(figures, places, strict=True)]


def test_outlook(grown):
    first, second = lessons.OUTLOOK.stages
    root, sunny = Seen(grown, first), Seen(grown, second)
    overcast = root.node.winner.groups[1]
    assert list(root.ranked)[:2] == ["outlook", "humidity"]
    assert (overcast.condition.values, overcast.summary.counts) == (("overcast",), (0, 4))
    assert_states(
        first, root.score["outlook"], root.node.summary.impurity, root.score["humidity"], 4
    )
    assert sunny.tree.path(sunny.node.node.id) == (("outlook", "= sunny"),)
    assert sunny.score["humidity"] == pytest.approx(sunny.node.summary.impurity)
    assert_states(second, sunny.node.summary.weight, sunny.score["humidity"])


def test_identifier(grown):
    fooled, cured, uncured = lessons.IDENTIFIER.stages
    day, still = Seen(grown, fooled), Seen(grown, uncured)
    gain, ratio = Seen(grown, cured), Seen(grown, cured, criterion="gain_ratio")
    assert [x.winner for x in (day, gain, ratio, still)] == ["day", "court", "outlook", "day"]
    assert day.score["day"] == pytest.approx(day.node.summary.impurity)
    assert_states(fooled, day.score["day"], day.tree.n_leaves)
    scores = (
        gain.score["court"],
        gain.score["outlook"],
        ratio.score["outlook"],
        ratio.score["court"],
    )
    assert_states(cured, gain.frame["court"].nunique(), *scores)
    assert_states(uncured, still.node.winner.split_info, still.score["day"], still.score["outlook"])


def test_xor(grown):
    stumbles, forced = lessons.XOR.stages
    greedy, by_hand = Seen(grown, stumbles), Seen(grown, forced)
    rows = greedy.frame
    assert ((rows["upstairs"] != rows["downstairs"]) == (rows["light"] == "lit")).all()
    assert (greedy.winner, greedy.score["upstairs"], greedy.score["downstairs"]) == ("coin", 0, 0)
    assert_states(stumbles, greedy.score["upstairs"], greedy.score["coin"])
    assert (by_hand.tree.importance()["coin"], by_hand.fit()) == (0, 100)
    assert teaching.first_parting(greedy.tree, by_hand.tree, rows) == (0, 0)
    assert_states(forced, by_hand.tree.n_leaves, greedy.tree.n_leaves)


def test_overfitting(grown):
    first, second = lessons.OVERFITTING.stages
    full, small = Seen(grown, first), Seen(grown, second)
    scored = full.evaluation()
    assert (scored.guess, len(full.frame)) == ("good", 1000)
    shares = 100 * scored.score.value, 100 * scored.guess_score.value
    assert_states(first, full.tree.n_leaves, full.fit(), *shares)
    unseen = 100 * small.evaluation().score.value
    assert_states(second, small.tree.depth, small.tree.n_leaves, small.fit(), unseen)


def test_rare_class(grown):
    useless, ranked, priced = lessons.RARE_CLASS.stages
    plain, costed = Seen(grown, useless), Seen(grown, priced).evaluation()
    scored, bad = plain.evaluation(), plain.frame["status"] == "bad"
    assert scored.score == scored.guess_score
    assert set(plain.tree.predict(plain.frame)) == {"good"}
    assert f"{scored.score.value:.0%}" in lessons.RARE_CLASS.question
    assert_states(useless, 100 * scored.score.value, bad.sum())
    flagged = scored.ranking.at(bad.mean())
    assert_states(ranked, 100 * bad.mean(), 100 * flagged.share, 100 * flagged.recall)
    cost = costed.measures["cost"].tree.value
    assert_states(priced, 10, 100 * costed.score.value, 10 * bad.mean(), cost)


def test_model_tree(grown):
    stages = lessons.MODEL_TREE.stages
    for fitted, scored, linear in zip(stages[::2], stages[1::2], (False, True), strict=True):
        seen = Seen(grown, fitted)
        assert (seen.tree.parts.linear, scored.changes) == (linear, fitted.changes)
        assert_states(fitted, seen.tree.n_leaves)
        assert_states(scored, seen.evaluation().score.value)


def test_instability(grown):
    few, spread, many = lessons.INSTABILITY.stages
    days, cpu, loans = (Seen(grown, stage) for stage in (few, spread, many))
    root = engine.firmness(days.tree, days.frame)[0]
    assert_states(few, root.wins["outlook"], root.resamples, root.wins["humidity"])
    root = engine.firmness(cpu.tree, cpu.frame)[0]
    assert_states(spread, root.wins["MMAX"], root.resamples)
    assert engine.resampled(cpu.tree, cpu.frame, spread.resample).node(0).column.name != "MMAX"
    root, *below = engine.firmness(loans.tree, loans.frame).values()
    assert_states(many, root.same, root.resamples)
    assert sum(split.is_shaky for split in below) > len(below) / 2


def accuracies(yardstick):
    return {size: 100 * each["accuracy"].tree.value for size, each in yardstick.by_size.items()}


def test_voting(grown):
    votes, enough = lessons.VOTING.stages
    crabs, titanic = Seen(grown, votes), Seen(grown, enough)
    assert_states(votes, *(x for pair in accuracies(crabs.against_forest()).items() for x in pair))
    for seed in (1, 2, 3):  # the lesson is not the luck of one seed
        one, five, hundred = accuracies(crabs.against_forest(seed=seed)).values()
        assert one < five < hundred
    both = titanic.against_forest()
    alone = 100 * both.evaluation.score.value
    assert_states(enough, titanic.tree.n_leaves, alone, both.n_trees, accuracies(both)[100])


FIGURE = re.compile(r"\d+(?:\.\d+)?%?")


def opened(app, stage):
    test = app("lessons")
    next(button for button in test.button if button.label == stage.label).click().run()
    assert not test.exception
    return test.switch_page(f"pages/{stage.page}.py")


def banner(test):
    assert not test.exception
    stages = (stage for lesson in lessons.LESSONS for stage in lesson.stages)
    shown = " ".join(each.value for each in test.markdown)
    return [stage for stage in stages if escape(stage.says) in shown]


@pytest.mark.parametrize(
    "stage",
    [stage for lesson in lessons.LESSONS for stage in lesson.stages],
    ids=lambda stage: stage.label,
)
def test_a_figure_that_is_quoted_is_on_the_page(app, stage):
    test = opened(app, stage)
    assert banner(test) == [stage]
    shown = [f"{each.value} {each.delta}" for each in test.metric]
    shown += [each.value for each in (*test.caption, *test.latex, *test.info)]
    shown += [each.value for each in test.markdown if escape(stage.says) not in each.value]
    shown += [each.value.to_string() for each in test.dataframe]
    for table in (each.proto for each in test.get("bidi_component")):
        if table.component_name == "sortable":
            shown += [
                cell for column in json.loads(table.json)["columns"] for cell in column["cells"]
            ]
    shown += [each.format_func(each.value) for each in test.select_slider]
    shown += [option for each in test.radio for option in each.options]
    page = " ".join(shown).replace("\\", "")
    assert set(FIGURE.findall(stage.says)) <= set(FIGURE.findall(page))


@pytest.mark.parametrize(
    ("stage", "change"),
    [
        (
            lessons.OVERFITTING.stages[0],
            lambda t: t.button_group("scoring kind").set_value("share"),
        ),
        (lessons.MODEL_TREE.stages[1], lambda t: t.number_input("scoring folds").set_value(3)),
        (lessons.RARE_CLASS.stages[1], lambda t: t.select_slider("cut-off").set_value(0.1)),
        (lessons.XOR.stages[0], lambda t: t.toggle("practising").set_value(True)),
        (lessons.XOR.stages[1], lambda t: t.number_input("right depth").set_value(1)),
        (lessons.VOTING.stages[0], lambda t: t.toggle("score a forest").set_value(False)),
        (lessons.INSTABILITY.stages[0], lambda t: t.toggle("firmness").set_value(False)),
    ],
    ids=["scoring", "folds", "cut-off", "practice", "other tree", "forest", "firmness"],
)
def test_the_banner_goes_when_the_pages_own_controls_change_its_figures(app, stage, change):
    test = opened(app, stage)
    assert banner(test.run()) == [stage]
    assert banner(change(test).run()) == []
