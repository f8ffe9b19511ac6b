"""What is wrong with a table's columns for growing a tree, and the change that mends it."""

import pandas as pd

from ..dataset import column_named
from ..reading.kinds import merge_labels
from .finding import Finding, sample_of
from .guess import guess_target, rank_targets
from .labels import near_labels, stray_words
from .target import leak, looks_like_classes, missing_targets
from .usefulness import codes, constant, left_out_by_default, numbering, useless_columns

__all__ = [
    "Finding",
    "check_up",
    "guess_target",
    "left_out_by_default",
    "looks_like_classes",
    "rank_targets",
]


def check_up(frame: pd.DataFrame, target: str) -> tuple[Finding, ...]:
    sample = sample_of(frame)
    useless = useless_columns(frame, target)
    answers = column_named(sample, target)
    if any(near_labels(answers)):  # or "yes" beside "Yes" would hide a leak
        answers = merge_labels(answers.astype("category"))
    findings = [*useless.values(), *missing_targets(column_named(frame, target))]
    for name, series in frame.items():
        if str(name) in useless:
            continue
        sampled = sample[name]
        found = [*stray_words(sampled, series), *near_labels(series)]
        if str(name) != target:
            found += [*constant(sampled, series), *numbering(sampled), *codes(sampled)]
            found = found or list(leak(sampled, answers))
        findings += found
    return tuple(findings)
