"""A tree's score on rows that had no say in it, beside the score of always guessing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from ..base.display import Displayed
from ..base.messages import InputError, Message
from ..base.progress import stage
from ..data.columns import Label
from ..data.dataset import Dataset
from ..learn.advice import suggest
from ..learn.fitting import Learner, prepare
from ..learn.growth.budget import one_time_limit
from ..settings import Settings
from ..tree import Tree
from . import notes
from .answers import Answers, answer, answers_of
from .metrics import ClassDetails, NumberDetails, class_details
from .overlap import found_in, overlaps
from .question import Question
from .ranking import Ranking
from .schemes import Scheme, SeparateTable, default_scheme
from .scores import Lead, Measure, Score, Scores
from .trials import Trials, encode_test

Measures = Mapping[Measure, Scores]


@dataclass(frozen=True)
class Hindsight:
    """A fixed alpha, and splits and edits made by hand, were chosen with the scored rows in view.

    Keeping them in every fold may flatter the tree. So may undoing them, if they made it worse.
    So both versions are scored, and the evaluation is that of the worse.
    """

    if_kept: Measures
    if_undone: Measures  # without the splits and edits, and with alpha tuned inside each fold
    forced: bool  # there were splits or edits made by hand, and not only a fixed alpha
    edited: bool  # some of those were edits

    @property
    def kept(self) -> Score:
        return _accuracy_or_rmse(self.if_kept).tree

    @property
    def undone(self) -> Score:
        return _accuracy_or_rmse(self.if_undone).tree


@dataclass(frozen=True, eq=False)
class Evaluation(Displayed):
    settings: Settings  # as scored
    scheme: Scheme
    rows: int  # that were scored
    measures: Measures
    measure: Measure  # the one that the question needs, and the verdict follows
    guess: Label  # the table's class of least expected cost, or its mean
    leaves: tuple[int, ...]  # of each scored tree
    details: ClassDetails | NumberDetails
    ranking: Ranking | None
    notes: tuple[Message, ...] = ()
    hindsight: Hindsight | None = None

    def __repr__(self) -> str:
        both = self.measures[self.measure]
        scores = f"{self.measure} {both.tree.value:.4g}, guessing {both.guess.value:.4g}"
        return f"<Evaluation on {self.rows} rows: {scores}>"

    @property
    def score(self) -> Score:
        """Accuracy for classes, or the root mean squared error for numbers."""
        return _accuracy_or_rmse(self.measures).tree

    @property
    def guess_score(self) -> Score:
        return _accuracy_or_rmse(self.measures).guess

    @property
    def lead(self) -> Lead:
        return self.measures[self.measure].lead

    @property
    def regression(self) -> bool:
        return isinstance(self.details, NumberDetails)

    @property
    def independent(self) -> bool:
        """Whether the scored rows had no say in the splits or in alpha."""
        return self.hindsight is None or self.measures is self.hindsight.if_undone


def _accuracy_or_rmse(measures: Measures) -> Scores:
    return measures.get("accuracy") or measures["rmse"]


@one_time_limit()
def evaluate(
    frame: pd.DataFrame,
    target: str,
    settings: Settings | None = None,
    scheme: Scheme | None = None,
    validation: pd.DataFrame | None = None,
) -> Evaluation:
    """Score what `fit` does with these arguments, by stratified cross-validation by default.

    The whole fit is repeated without each fold, so pruning is never tuned on a scored row.
    """
    settings, scheme = settings or suggest(frame, target), scheme or default_scheme(frame, target)
    if isinstance(scheme, SeparateTable):
        return _on_test_table(*prepare(frame, target, settings, validation), scheme)

    if scheme.group is not None and scheme.group not in settings.ignore:
        settings = replace(settings, ignore=(*settings.ignore, scheme.group))
    learner, data = prepare(frame, target, settings, validation)
    trials, question = trials_of(frame, learner, data, scheme), Question(data, settings)
    fixed_alpha = learner.parts.pruning == "cost_complexity" and settings.alpha is not None

    edited = any(edit.action != "name" for edit in settings.edits)
    by_hand = edited or bool(settings.forced)
    remarks: list[Message] = []  # on the choices by hand, whichever version is shown

    def run(version: Settings) -> Evaluation:
        answers = answer(trials, replace(learner, settings=version), question.positive)
        remarks.extend(notes.about_unapplied(answers))
        return _summarise(answers, Question(data, version), data, scheme)

    if by_hand or fixed_alpha:
        with stage(Message("Scoring the tree as you set it"), 0, 2):
            kept = run(settings)
        with stage(Message("Scoring it without the choices made by hand"), 1, 2):
            undone = run(replace(settings, forced=(), edits=(), alpha=None))
        measure = question.leading(kept.measures, undone.measures)
        worse = min(undone, kept, key=lambda each: _merit(each.measures, measure))
        hindsight = Hindsight(kept.measures, undone.measures, by_hand, edited)
        result = replace(worse, measure=measure, hindsight=hindsight)
    else:
        result = run(settings)
    return replace(
        result, notes=(*remarks, *result.notes, *notes.about_repeats(trials.data, scheme))
    )


def _merit(measures: Measures, first: Measure) -> tuple[float, float]:
    """Setting a leaf's answer does not change the AUC, so cost or accuracy breaks a tie."""
    return measures[first].lead.value, (
        measures.get("cost") or _accuracy_or_rmse(measures)
    ).lead.value


class TrainingScores(NamedTuple):
    scores: dict[Measure, float]
    measure: Measure  # the one that the question needs


def training_scores(tree: Tree, frame: pd.DataFrame) -> dict[Measure, float]:
    """What the tree scores on the rows that grew it, by each measure that `evaluate` has."""
    return score_on_training_rows(tree, frame).scores


def score_on_training_rows(tree: Tree, frame: pd.DataFrame) -> TrainingScores:
    question = Question(tree.encode(frame), tree.settings)
    answers = answers_of(tree, tree.training_data(frame), question.positive)
    measures = question.measures(answers, question.ranking(answers))
    values = {measure: scores.tree.value for measure, scores in measures.items()}
    return TrainingScores(values, question.leading(measures))


def trials_of(frame: pd.DataFrame, learner: Learner, data: Dataset, scheme: Scheme) -> Trials:
    if isinstance(scheme, SeparateTable):
        return _on_new_rows(encode_test(scheme.frame, data, learner.settings), learner, data)
    return Trials.within(frame, data, scheme, learner.settings.seed)


def _on_new_rows(test: Dataset, learner: Learner, data: Dataset) -> Trials:
    """Of a test table, only the rows that neither grow nor prune the tree are scored."""
    for seen in filter(None, (data, learner.validation)):
        if overlaps(test, seen):
            test = test.weighted(~found_in(test, seen))
        if not len(test):
            raise InputError(
                "Every row of the test file was used to grow or prune the tree, so a score on it "
                "would flatter the tree. Choose a file of new rows, or cross-validation."
            )
    return Trials(data, test)


def _on_test_table(learner: Learner, data: Dataset, scheme: SeparateTable) -> Evaluation:
    """The score of the very tree that `fit` gives."""
    every_row = encode_test(scheme.frame, data, learner.settings)
    trials, question = _on_new_rows(every_row, learner, data), Question(data, learner.settings)
    ((_, test),) = trials
    answers = answer(trials, learner, question.positive)
    result = _summarise(answers, question, test, scheme)
    result = replace(result, notes=(*notes.about_unapplied(answers), *result.notes))
    if copies := len(every_row) - len(test):
        note = Message(
            "Test rows left out because the tree was grown or pruned on them: {count:,}.",
            count=copies,
        )
        return replace(result, notes=(note, *result.notes))
    return result


def _summarise(answers: Answers, question: Question, scored: Dataset, scheme: Scheme) -> Evaluation:
    classes = scored.target.values
    remarks: list[Message] = []
    ranking = question.ranking(answers)
    measures = question.measures(answers, ranking)
    measure = question.leading(measures)
    details: ClassDetails | NumberDetails
    if classes:
        details = class_details(answers, classes, ranking)
        remarks += notes.about_classes(details, answers, question.data)
    else:
        weight = answers.sample.weight
        details = NumberDetails(answers.row, answers.actual, answers.predicted, weight)
    return Evaluation(
        question.settings,
        scheme,
        rows=len(answers.row),
        measures=measures,
        measure=measure,
        guess=classes[int(question.guess)] if classes else question.guess,
        leaves=answers.leaves,
        details=details,
        ranking=ranking,
        notes=tuple(remarks),
    )
