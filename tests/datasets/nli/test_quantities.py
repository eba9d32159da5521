import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from augment.datasets.nli.quantities import Quantity, Relation, agreed_label, cells, infer
from augment.formats.nli import read_nli

FITS = {Relation.MORE: operator.gt, Relation.EXACTLY: operator.eq, Relation.LESS: operator.lt}


def brute_force(premise, hypothesis, parts):
    values = (Fraction(step, parts) for step in range(12 * parts))
    fitting = [value for value in values if FITS[premise.relation](value, premise.number)]
    holds = [FITS[hypothesis.relation](value, hypothesis.number) for value in fitting]
    return "entailment" if all(holds) else "neutral" if any(holds) else "contradiction"


def test_labels_agree_with_brute_force():
    quantities = [Quantity(*each) for each in product(Relation, range(2, 9))]
    for premise, hypothesis in product(quantities, repeat=2):
        whole, real = (brute_force(premise, hypothesis, parts) for parts in (1, 5))
        assert infer(premise, hypothesis, integers=True) == whole
        assert infer(premise, hypothesis) == real
        assert agreed_label(premise, hypothesis) == (real if real == whole else None)


def test_labels_agree_with_every_published_example(shared):
    def quantity(text):
        words, number = re.search(r"(more than |less than |)(\d+)", text).groups()
        return Quantity(Relation(words.strip() or "exactly"), int(number))

    pairs = read_nli(shared / "nli" / "Nr_S1_2_R30-50.txt")
    assert len(pairs) == 949
    for pair in pairs:
        assert infer(quantity(pair.context), quantity(pair.hypothesis)) == pair.label


def test_the_cells_are_the_published_22():
    counts = Counter(cell.label for cell in cells())
    assert counts == {"entailment": 4, "neutral": 6, "contradiction": 12}


@pytest.mark.parametrize("numbers", [range(2, 7), range(3, 10)])
def test_every_number_of_a_cell_has_its_label_in_integers_and_reals(numbers):
    for cell in cells():
        assert cell.premise_numbers(numbers)
        for first in cell.premise_numbers(numbers):
            assert numbers[0] < first < numbers[-1]
            assert cell.hypothesis_numbers(first, numbers)
            for second in cell.hypothesis_numbers(first, numbers):
                pair = Quantity(cell.premise, first), Quantity(cell.hypothesis, second)
                assert second in numbers
                assert brute_force(*pair, 1) == brute_force(*pair, 2) == cell.label
