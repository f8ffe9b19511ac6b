"""Notes on the table that a reader needs in order to judge its score."""

from collections.abc import Iterator

import numpy as np

from ..base.messages import Message
from ..data.dataset import Dataset
from ..tree.wording import listing
from .answers import Answers
from .metrics import ClassDetails
from .overlap import share_with_twin
from .schemes import CrossValidation, HoldOut

RARE = 5  # rows
MANY_COPIES = 0.1  # of the rows; fewer copies are still held out together, without a note
MANY_TWINS = 0.2
LISTED = 5


def about_classes(details: ClassDetails, answers: Answers, data: Dataset) -> Iterator[Message]:
    in_table, scored = (
        np.bincount(y.astype(np.int64), minlength=len(details.classes))
        for y in (data.y, answers.actual)
    )

    def names(chosen: np.ndarray) -> Message:
        return listing([details.classes[i] for i in np.flatnonzero(chosen)], LISTED)

    if (new := (in_table == 0) & (scored > 0)).any():
        yield Message(
            "Found only in the test file: {classes}. The tree cannot name a class that it has "
            "never seen, so those rows count as wrong.",
            classes=names(new),
        )
    if (rare := (in_table > 0) & (scored < RARE)).any():
        yield Message(
            "Fewer than {count} scored rows belong to: {classes}. Precision and recall say little "
            "about so rare a class.",
            count=RARE,
            classes=names(rare),
        )
    if (missed := (details.recall == 0) & (in_table > 0) & ~rare).any():
        yield Message("The tree never gets these right: {classes}.", classes=names(missed))


def about_repeats(data: Dataset, scheme: CrossValidation | HoldOut) -> Iterator[Message]:
    """What was done about rows that belong together, or might."""
    if scheme.group is not None:
        yield Message(
            "Rows with the same “{name}” were held out together. The scored trees could not ask "
            "about that column, since it says nothing about a new group.",
            name=scheme.group,
        )
    elif data.groups is not None:
        if (share := float((np.bincount(data.groups)[data.groups] > 1).mean())) >= MANY_COPIES:
            yield Message(
                "{share:.0%} of the rows are identical to another. They were held out together, "
                "in case they are copies.",
                share=share,
            )
    elif data.columns and (share := share_with_twin(data)) >= MANY_TWINS:
        yield Message(
            "{share:.0%} of the rows are identical to another. That is harmless if they are "
            "different cases. If they were entered twice, the score is too high: remove them.",
            share=share,
        )


def about_unapplied(answers: Answers) -> Iterator[Message]:
    if answers.missed_splits:
        yield Message(
            "One of your splits found no place in {count} of the {trees} scored trees.",
            count=answers.missed_splits,
            trees=len(answers.leaves),
        )
    if answers.missed_edits:
        yield Message(
            "Your edits could not all be repeated in {count} of the {trees} scored trees. Those "
            "were scored with the edits that did fit.",
            count=answers.missed_edits,
            trees=len(answers.leaves),
        )
