import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.scoring.bias.bootstrap import Bootstrap
from augment.scoring.bias.inputs import read_dataset
from augment.scoring.bias.sampling import sample_dataset, sample_units


def share(units, holds, seed=0):
    boot = Bootstrap(units, resamples=2000, seed=seed)
    return boot.share(np.array(holds), np.full(len(units), True)).figure()


def test_the_interval_is_the_textbook_one_for_independent_rows():
    found = share([str(row) for row in range(400)], [row % 2 == 0 for row in range(400)])
    assert (found.value, found.low, found.high) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)


def test_copies_of_a_template_add_no_certainty():
    units, holds = [str(row) for row in range(50)], [row % 3 == 0 for row in range(50)]
    assert share(units * 16, holds * 16) == share(units, holds)


def test_the_seed_decides_the_resamples():
    def draws(seed):
        rows = np.full(5, True)
        return Bootstrap("abcde", resamples=20, seed=seed).total(np.arange(5), rows).draws.tolist()

    assert draws(1) == draws(1) != draws(2)


def test_a_share_of_no_rows_is_undefined():
    nothing = np.full(2, False)
    assert Bootstrap("ab", resamples=10, seed=0).share(nothing, nothing).figure() is None


@given(st.lists(st.sampled_from("abcdefgh")), st.integers(1, 20), st.integers(0, 9))
def test_samples_are_large_enough_nested_and_free_of_order(units, rows, seed):
    chosen = sample_units(units, rows, seed)
    assert sum(unit in chosen for unit in units) >= min(rows, len(units))
    assert (
        chosen == sample_units(reversed(units), rows, seed) <= sample_units(units, rows + 1, seed)
    )


def test_a_winonb_sample_keeps_both_labels_of_one_name_for_each_association(winonb):
    cases = sample_dataset(read_dataset(winonb), 7, seed=0).cases
    assert len({case.unit for case in cases}) == 2
    assert len({(case.unit, case.groups, case.truth) for case in cases}) == len(cases) == 8
