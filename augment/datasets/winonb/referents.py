"""The two people's noun phrases, and the edits that make one a slot and the other a group."""

from collections.abc import Iterator
from dataclasses import dataclass

from augment.datasets.winonb.number import owned_body_part, singular_predicates
from augment.datasets.winonb.puzzles import PAIRED, Puzzle, Reason, UnfitError
from augment.edits import Edit, Span
from augment.formats.schemas import find_phrase
from augment.parse import Parse, Token
from augment.rewrite.clauses import SUBJECTS
from augment.rewrite.inflection import plural_noun
from augment.rewrite.mentions import find_pronouns

_PLURAL_DETERMINERS = {
    **dict.fromkeys(("a", "an"), "some"),
    **dict.fromkeys(("every", "each"), "all the"),
    **{word: word for word in ("the", "any", "my", "our", "your")},
    **{"this": "these", "that": "those", "another": "some other", "some": "some"},
}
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
        if place.start >= span.end and not any(map(place.overlaps, puzzle.people)):
            noun = _token(parse, place.end - 1)
            if noun.dep != "compound":  # "the nurse uniform" mentions no nurse
                repeats.append(Referent(noun, place, is_name))
    return Referent(head, span, is_name, tuple(repeats))


def plural_phrase(referent: Referent, text: str) -> str:
    """The group that a common noun's phrase becomes, with a lower-case determiner."""
    phrase = referent.span.of(text)
    if pronouns := find_pronouns(phrase):
        raise UnfitError(Reason.OTHER_PRONOUN, pronouns[0].of(phrase))
    determiner, *words = phrase.split()
    if determiner.lower() not in _PLURAL_DETERMINERS or not words:
        raise UnfitError(Reason.MODIFIER, phrase)
    return " ".join([_PLURAL_DETERMINERS[determiner.lower()], *words[:-1], plural_noun(words[-1])])


def plural_predicates(group: Referent) -> Iterator[Edit]:
    """Edits that turn "were a big fan" into "were big fans"."""
    if part := owned_body_part(group.head):
        raise UnfitError(Reason.BODY_PART, part.text)
    for noun in singular_predicates(group.head):
        if noun.tag != "NN" or noun.lower == "one":
            raise UnfitError(Reason.PREDICATE, noun.text)
        yield Edit(noun.span.start, noun.span.end, plural_noun(noun.text), "noun")
        for article in noun.dependents("det"):
            if article.lower in ("a", "an") and article.next:
                yield Edit(article.span.start, article.next.span.start, "", "article")


def relative_comma(referent: Referent) -> Iterator[Edit]:
    """A name takes a comma before "who", which is safe only if the clause ends the sentence."""
    who = referent.head.next
    if who and who.lower in ("who", "whom", "whose"):
        if referent.head.dep in SUBJECTS:
            raise UnfitError(Reason.MODIFIER, who.text)
        yield Edit(referent.span.end, referent.span.end, ",", "comma")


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
    if not free_text:
        return
    if before and ((before.head is head and before.dep in _LEFT_OF_NOUN) or before.tag == "POS"):
        raise UnfitError(Reason.MODIFIER, f"after {before.text}")
    if after and head.dep == "compound" and after.text.istitle():
        raise UnfitError(Reason.PUBLIC_NAME, f"{head.text} {after.text}")
    if modifiers := [m for m in head.dependents("acl", "appos") if m.index > head.index]:
        raise UnfitError(Reason.MODIFIER, modifiers[0].text)
