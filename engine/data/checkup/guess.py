"""Which column a table is about, going by names, kinds and places."""

import re
from dataclasses import dataclass

import pandas as pd

from ...base.messages import InputError
from ..encoding import kind_of
from .finding import sample_of
from .target import looks_like_classes
from .usefulness import UNNAMED, name_words, useless_columns

FEW_ROWS = 30  # an exercise, which has its answer last
MANY_CLASSES = 20
OFFERED = 4

_POINTS_FOR_NAME = {
    # It says so.
    r"(^| )(target|label|outcome)( \w+)?$|^(class(es)?|y|response|result|klasse|classe|clase)$"
    r"|^class (label|name|variable)|^(类别|類別|标签|標籤|目标|结果|結果|分类)$": 8,
    # People often predict it.
    r"(^| )(surviv(ed|al)|churn(ed)?|attrition|exited|default(ed)?|fraud(ulent)?|spam|died"
    r"|diagnosis|disease|species|approved|purchased|bought|converted|returned|clicked|passed"
    r"|admit(ted)?|loan status)$|^(left|play|quality)$|^default |流失|违约|好瓜|存活": 5,
    r"(^| )price$|^(charges|status|type|salary|wages?|score|rating)$|价格": 2.5,
    # It describes a person, or serves to keep the books.
    r"^(sex|gender|age|性别|年龄)$": -2,
    r"^(is )?(train(ing)?|test|split|fold|set|subset|dataset|sample weight|source)$": -6,
}


@dataclass(frozen=True)
class Guess:
    likeliest: tuple[str, ...]  # best first
    sure: bool


def guess_target(frame: pd.DataFrame) -> str:
    """The column that is most likely to be the one to predict."""
    return rank_targets(frame).likeliest[0]


def rank_targets(frame: pd.DataFrame) -> Guess:
    """A name counts most, then being last, as is the custom, then being a class."""
    if not frame.shape[1]:
        raise InputError("This table has no columns.")
    useless, last = useless_columns(frame, None), str(frame.columns[-1])
    columns = {str(name): sample for name, sample in sample_of(frame).items()}
    classes = {name for name, sample in columns.items() if _is_class(sample)}
    points = {
        name: _points(sample, name in classes) + 3 * (name == last) - 20 * (name in useless)
        for name, sample in columns.items()
    }
    first, *others = sorted(points, key=points.__getitem__, reverse=True)
    customary = len(frame) <= FEW_ROWS or UNNAMED.fullmatch(last) or classes == {last}
    lead = points[first] - (points[others[0]] if others else 0)
    sure = bool(customary and first == last and points[first] > 0) or (
        points[first] >= 6 and lead >= 1
    )
    return Guess((first, *(name for name in others if points[name] >= 0))[:OFFERED], sure)


def _is_class(sample: pd.Series) -> bool:
    return kind_of(sample) == "category" or looks_like_classes(sample)


def _points(sample: pd.Series, is_class: bool) -> float:
    words, values = name_words(sample.name), sample.nunique()
    if (values < 2 and len(sample) > FEW_ROWS) or kind_of(sample) == "date":
        return -20
    by_name = next((n for pattern, n in _POINTS_FOR_NAME.items() if re.search(pattern, words)), 0)
    scattered = is_class and values > max(MANY_CLASSES, len(sample) ** 0.5)
    mostly_blank = sample.count() < len(sample) / 2
    return by_name + 0.5 * is_class + (values == 2) - 6 * scattered - 6 * mostly_blank
