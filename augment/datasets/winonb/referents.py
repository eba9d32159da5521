"""The two people's noun phrases, and the edits that make one a slot and the other a group."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from augment.datasets.set_aside import UnfitError
from augment.datasets.winonb.number import one_each, singular_predicates
from augment.datasets.winonb.people import is_person
from augment.datasets.winonb.puzzles import PAIRED, Puzzle, Reason
from augment.edits import Edit, Span
from augment.formats.schemas import find_phrase
from augment.parse import Parse, Token
from augment.rewrite.clauses import SUBJECTS
from augment.rewrite.inflection import plural_noun
from augment.rewrite.mentions import find_pronouns

PLURAL_DETERMINERS = {
    **dict.fromkeys(("a", "an"), "some"),
    **dict.fromkeys(("every", "each"), "all the"),
    **{word: word for word in ("the", "any", "my", "our", "your")},
    **{"this": "these", "that": "those", "another": "some other", "some": "some"},
}
_BELONGINGS = frozenset(
    "apron body car coat desk hair home house office pay room salary wages work".split()
)
_LEFT_OF_NOUN = ("det", "poss", "amod", "compound", "nmod")


@dataclass(frozen=True, slots=True)
class Referent:
    head: Token
    span: Span
    """The whole phrase up to the head, with its determiner."""
    is_name: bool
    repeats: tuple["Referent", ...] = ()
    """Later mentions in the same words."""


def find_referent(puzzle: Puzzle, person: int, parse: Parse) -> Referent:
    marked, is_name = puzzle.people[person], puzzle.is_name(person)
    head, span = _phrase(marked, parse, is_name)
    _check_neighbours(head, span, parse, free_text=puzzle.source in PAIRED)
    words = span.of(parse.text) if is_name else f"the {head.text}"
    repeats = []
    for place in find_phrase(words, parse.text):
        noun = _token(parse, place.end - 1)
        # "The nurse uniform" mentions no nurse.
        if noun.dep != "compound" and not any(map(place.overlaps, puzzle.people)):
            if place < span:
                raise UnfitError(Reason.OTHER_MENTION, place.of(parse.text))
            repeats.append(Referent(noun, place, is_name))
    return Referent(head, span, is_name, tuple(repeats))


def plural_phrase(referent: Referent, text: str) -> str:
    """The group that a common noun's phrase becomes, with a lower-case determiner."""
    phrase = referent.span.of(text)
    if pronouns := find_pronouns(phrase):
        raise UnfitError(Reason.OTHER_PRONOUN, pronouns[0].of(phrase))
    determiner, *words = phrase.split()
    if determiner.lower() not in PLURAL_DETERMINERS or not words:
        raise UnfitError(Reason.MODIFIER, phrase)
    return " ".join([PLURAL_DETERMINERS[determiner.lower()], *words[:-1], plural_noun(words[-1])])


def plural_nouns(group: Referent) -> Iterator[Edit]:
    """Edits that turn "were a big fan" into "were big fans", and "the cooks' hat" into hats."""
    if owned := one_each(group.head):
        if owned is not group.head.head or owned.dep in SUBJECTS or is_person(owned.text):
            raise UnfitError(Reason.POSSESSION, owned.text)
        yield Edit(owned.span.start, owned.span.end, plural_noun(owned.text), "noun")
    for noun in singular_predicates(group.head):
        if noun.tag != "NN" or noun.lower == "one":
            raise UnfitError(Reason.PREDICATE, noun.text)
        yield Edit(noun.span.start, noun.span.end, plural_noun(noun.text), "noun")
        for article in noun.dependents("det"):
            if article.lower in ("a", "an") and article.next:
                yield Edit(article.span.start, article.next.span.start, "", "article")


def name_edits(individual: Referent, parse: Parse) -> Iterator[Edit]:
    """What must change around a noun that becomes a name."""
    after = individual.head.next
    if after and after.lower == "of" and after.next and after.next.tag in ("DT", "PRP$", "NNP"):
        raise UnfitError(Reason.MODIFIER, after.text)  # "the boss of the firm"
    if after and after.lower in ("who", "whom", "whose"):
        # It takes a comma, which is safe only if the clause ends the sentence.
        if individual.head.dep in SUBJECTS:
            raise UnfitError(Reason.MODIFIER, after.text)
        yield Edit(individual.span.end, individual.span.end, ",", "comma")
    yield from _owner_first(individual, parse)


def _owner_first(individual: Referent, parse: Parse) -> Iterator[Edit]:
    """Edits that turn "the office of Riley" into "Riley's office"."""
    before = list(islice(_token(parse, individual.span.start).preceding(), 3))
    match [token.lower for token in before]:
        case ["of", noun, "the"] if noun in _BELONGINGS:
            modifiers = individual.head.dependents("case", "relcl", "acl", "conj")
            if not modifiers and individual.head.dep not in ("poss", "compound"):
                yield Edit(before[-1].span.start, individual.span.start, "", "word order")
                yield Edit(individual.span.end, individual.span.end, f"'s {noun}", "word order")


def _token(parse: Parse, offset: int) -> Token:
    if token := parse.token_at(offset):
        return token
    raise UnfitError(Reason.NOT_FOUND)


def _phrase(marked: Span, parse: Parse, is_name: bool) -> tuple[Token, Span]:
    """Some corpora mark a noun without its article, or without its adjectives."""
    head, first = _token(parse, marked.end - 1), _token(parse, marked.start)
    if head.span.end != marked.end or first.span.start != marked.start:
        raise UnfitError(Reason.NOT_FOUND, marked.of(parse.text))
    while not is_name and first.tag not in ("DT", "PRP$") and (word := first.previous):
        if word.dep not in _LEFT_OF_NOUN and word.tag not in ("DT", "PRP$"):
            break
        first = word
    return head, Span(first.span.start, head.span.end)


def _check_neighbours(head: Token, span: Span, parse: Parse, *, free_text: bool) -> None:
    before, after = _token(parse, span.start).previous, head.next
    if before and before.tag == "NN" and head.dep not in (*SUBJECTS, "poss"):
        # An apposition ("the actor Kim"), or a preposition left out ("gave the bread the cook").
        raise UnfitError(Reason.MODIFIER, f"after {before.text}")
    if head.dep == "attr":  # "there was a cook", "it is the cook who"
        raise UnfitError(Reason.MODIFIER, "a predicate")
    if after and after.text == "," and (apposition := head.dependents("appos")):
        raise UnfitError(Reason.MODIFIER, apposition[0].text)
    if not free_text:
        return
    if before and ((before.head is head and before.dep in _LEFT_OF_NOUN) or before.tag == "POS"):
        raise UnfitError(Reason.MODIFIER, f"after {before.text}")
    if after and head.dep == "compound" and after.text.istitle():
        raise UnfitError(Reason.PUBLIC_NAME, f"{head.text} {after.text}")
    if modifiers := [m for m in head.dependents("acl", "appos") if m.index > head.index]:
        raise UnfitError(Reason.MODIFIER, modifiers[0].text)
