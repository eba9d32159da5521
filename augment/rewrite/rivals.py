"""Who else a doubtful pronoun could stand for, and how their claim weighs against the person's."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from augment.edits import Span
from augment.grouping import grouped
from augment.pronouns import Gender
from augment.rewrite.cast import Character
from augment.rewrite.mentions import outside

# Outside these chances, a rival's claim seldom turns the answer.
LEAST_OPEN, MOST_OPEN = 0.25, 0.95
# The claim that leaves the person's chance as it is, and what the odds of another one weigh.
USUAL_CLAIM = 0.27
CLAIM_WEIGHT = 0.7
SLIGHTEST = 0.005

Rival = Sequence[Span]
"""Where someone else is named, in order."""


class Rivals:
    def __init__(self, characters: Sequence[Character], own: Sequence[Span]) -> None:
        """`own` are the person's names. A character who has mostly those is the person."""
        everyone = [name.span for character in characters for name in character.names]
        foreign = set(outside(everyone, own))
        rivals = grouped(
            (character.gender, spans)
            for character in characters
            if (spans := [name.span for name in character.names if name.span in foreign])
            and 2 * len(spans) > len(character.names)
        )
        self._turns = {gender: list(_turns(group)) for gender, group in rivals.items() if gender}

    def before(self, pronoun: Span, gender: Gender) -> Sequence[Rival]:
        """At most two: whoever was named last, and the one named most, or else last but one."""
        turns = self._turns.get(gender, [])
        number = bisect_left(turns, pronoun, key=lambda turn: turn[0])
        return turns[number - 1][1] if number else ()


def _turns(rivals: Sequence[Rival]) -> Iterator[tuple[Span, list[Rival]]]:
    """Each mention, with the rivals from there on."""
    main: Rival = ()
    latest: Rival = ()
    previous: Rival = ()
    mentions = ((span, rival) for rival in rivals for span in rival)
    for span, rival in sorted(mentions, key=lambda mention: mention[0]):
        if rival is not latest:
            previous, latest = latest, rival
        main = max(main, rival, key=len)
        second = previous if main is latest else main
        yield span, [latest, second] if second else [latest]


def is_open(chance: float) -> bool:
    return LEAST_OPEN <= chance < MOST_OPEN


def against(chance: float, claim: float) -> float:
    """The person's chance, given the best of the rivals'."""
    odds: float = _odds(chance) * (_odds(USUAL_CLAIM) / _odds(claim)) ** CLAIM_WEIGHT
    return odds / (1 + odds)


def _odds(chance: float) -> float:
    return max(chance, SLIGHTEST) / max(1 - chance, SLIGHTEST)
