import numpy as np
import pytest

import engine
from views.pruning import alpha, row_numbers


def test_rows_are_read_back_as_written():
    random = np.random.default_rng(0)
    for share in (0, 0.2, 0.8, 1):
        rows = tuple(np.flatnonzero(random.random(50) < share).tolist())
        assert row_numbers.read(row_numbers.write(rows), 50) == rows


def test_rows_can_be_typed_loosely():
    assert row_numbers.read(" 9、２，4 – 6;5 ", 9) == (1, 3, 4, 5, 8)


@pytest.mark.parametrize("typed", ["0", "10", "5-3", "1.5", "-2", "1-2-3", "9" * 5000])
def test_what_names_no_row_is_refused(typed):
    with pytest.raises(engine.InputError, match="from 1 to 9"):
        row_numbers.read(typed, 9)


def test_a_long_sequence_is_thinned_but_keeps_its_ends_and_the_neighbours():
    stops = alpha.stops(50_000, 20_000)
    assert len(stops) < 250
    assert {0, 19_999, 20_000, 20_001, *range(49_990, 50_000)} <= set(stops)
    assert stops == sorted(set(stops))
    assert stops[-1] == 49_999
