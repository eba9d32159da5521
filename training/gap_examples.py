"""Examples from GAP: chains from the right rewrites, and names from GAP's own labels."""

from collections.abc import Iterator
from random import Random

from augment.edits import Edited, apply_edits
from augment.models.protocols import Query
from augment.parse import Parse
from augment.pronouns import Gender
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.rewriter import pronoun_query
from training.examples import Example
from training.gold import GoldRow
from training.swaps import FirstNames, swap


def chain_example(gold: GoldRow, version: Edited, task: str = "chain") -> Example:
    """The build's own question, asked of a version of the passage."""
    names, others = (map(version.move, gold.row.names(coreferent=c)) for c in (True, False))
    target = version.move(gold.row.pronoun.span)
    query = pronoun_query(version.text, target, names=names, others=others)
    return _labelled(gold, version, task, query)


def name_example(gold: GoldRow, version: Edited) -> Example:
    """Every pronoun, from the true antecedent alone."""
    names = tuple(map(version.move, gold.row.names(coreferent=True)))
    candidates = tuple(find_pronouns(version.text)) if names else ()
    return _labelled(gold, version, "name", Query(version.text, names, candidates))


def gap_examples(
    gold: GoldRow, parse: Parse, names: FirstNames, random: Random
) -> Iterator[Example]:
    """One epoch's examples from a row. Some have no candidates, and are of no use."""

    def version() -> Edited:
        draw = random.random()
        if draw < 0.35:
            return apply_edits(parse.text, ())
        return swap(parse, list(Gender) if draw < 0.75 else (), names, random)

    yield chain_example(gold, version())
    if len({gender_of(span.of(parse.text)) for span in find_pronouns(parse.text)}) == 2:
        # A he and a she are surely two people: with one gender they make a hard, true example.
        yield chain_example(
            gold, swap(parse, [random.choice(list(Gender))], names, random), "merged"
        )
    if random.random() < 0.15:
        yield name_example(gold, version())
    if random.random() < 0.1:
        yield _wrong_name_example(gold, version(), random)


def _labelled(gold: GoldRow, version: Edited, task: str, query: Query) -> Example:
    chain = set(map(version.move, gold.chain))
    return Example(gold.row.id, task, query, tuple(span in chain for span in query.candidates))


def _wrong_name_example(gold: GoldRow, version: Edited, random: Random) -> Example:
    """The chain is not the false candidate's. Of the other pronouns nothing is known."""
    name = version.move(random.choice(gold.row.names(coreferent=False)))
    chain = tuple(sorted(map(version.move, gold.chain)))
    return Example(gold.row.id, "name", Query(version.text, (name,), chain), (False,) * len(chain))
