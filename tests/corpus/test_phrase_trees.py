import re

import pytest

from augment.formats.coref.constituents import dependencies
from augment.formats.coref.formats import read_corpus

LEAF = re.compile(r"((?:\([A-Z]+ )*?)\(([^\s()]+) ([^\s()]+)\)(\)*)")


def ontonotes(tree):
    """A document from a bracketed tree, in which every form of she is one entity."""
    rows = []
    for n, (opened, tag, word, closed) in enumerate(LEAF.findall(f"(TOP {tree})")):
        cell = "(1)" if word.lower() in ("she", "her") else "-"
        rows.append(f"d  0  {n}  {word}  {tag}  {opened.replace(' ', '')}*{closed}  -  *  {cell}\n")
    return "#begin document (d); part 0\n" + "".join(rows) + "\n#end document\n"


def says(inner, outer):
    return (
        "(S (NP (PRP She)) (VP (VP (VBZ says) (SBAR (S (NP (NNP Kim)) "
        f"(VP (VP (VBZ sings)){inner})))){outer}) (. .))"
    )


DANCES = " (CC and) (VP (VBZ dances))"


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (says(DANCES, ""), "They say Kim sings and dances ."),
        (says("", DANCES), "They say Kim sings and dance ."),
        (
            "(SQ (VBZ Does) (RB n't) (NP (PRP she)) (VP (VB know)) (. ?))",
            "Do n't they know ?",
        ),
        (
            "(S (NP (NN Today)) (NP (PRP she)) (VP (VBZ has) (VP (VBN sold) "
            "(NP (PRP$ her) (NN car)))))",
            "Today they have sold their car",
        ),
        (
            "(S (NP (PRP I)) (VP (VBD gave) (NP (PRP her)) (NP (NN dog) (NN food))))",
            "I gave them dog food",
        ),
        (
            "(S (NP (PRP She)) (VP (VBZ is) (NP (NP (NP (DT the) (NN king) (POS 's)) "
            "(NN daughter)) (PP (IN by) (NP (DT a) (NN waitress))))))",
            "They are the king 's child by a waitress",
        ),
    ],
)
def test_gold_trees_decide_and_no_parser_runs(augment, tree, expected):
    target, report = augment(ontonotes(tree), neutral_nouns=True)
    assert " ".join(next(read_corpus(target)).words) == expected
    assert report.sentences_parsed == 0


@pytest.mark.parametrize(
    "bits", [["*", "*"], ["(S*", "*"], ["(S*))", "*"], ["(S*)", "(S*)"], ["-", "-"]]
)
def test_bits_that_make_no_tree_give_none(bits):
    assert dependencies(["She", "left"], ["PRP", "VBD"], bits) is None
