"""From the corpora's files to the ways in which their schemas may become templates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

from augment.datasets.errata import Amendment, pinned_errata
from augment.datasets.set_aside import SetAside, UnfitError
from augment.datasets.winonb.people import GENDERED, is_person
from augment.datasets.winonb.puzzles import Puzzle, Reason
from augment.datasets.winonb.recipe import CORPORA
from augment.datasets.winonb.referents import PLURAL_DETERMINERS
from augment.datasets.winonb.templates import Template, read_templates
from augment.edits import Span
from augment.errors import InputError
from augment.formats import winobias, winogender
from augment.formats.dpr import read_dpr
from augment.formats.schemas import Schema, find_phrase
from augment.formats.table import has_columns
from augment.formats.winobias import WinoBiasSentence
from augment.formats.wsc import read_wsc
from augment.pronouns import HE, Gender
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.versions import digest, file_checksum

_DETERMINER = rf"\b(?:{'|'.join(PLURAL_DETERMINERS)}) "
_PHRASE = re.compile(rf"(?i){_DETERMINER}(?!{_DETERMINER})(?=(\w+)(?: (\w+))?)")

Casting = tuple[Puzzle, int]
"""A puzzle, and which of its two people becomes the group."""


@dataclass(frozen=True, slots=True)
class Unit:
    """Schemas that stand or fall together. The first plan whose castings all work is kept."""

    plans: tuple[tuple[Casting, ...], ...]
    spare: tuple[Puzzle, ...] = ()
    """Twins that need no plan of their own."""

    @property
    def puzzles(self) -> list[Puzzle]:
        planned = (puzzle for plan in self.plans for puzzle, _ in plan)
        return list(dict.fromkeys([*planned, *self.spare]))


@dataclass(slots=True)
class Sources:
    units: list[Unit] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    """Those that the user wrote."""
    rejected: list[SetAside] = field(default_factory=list)
    amendments: dict[str, Amendment] = field(default_factory=dict)
    """What the errata say of each schema, by its source id."""


def read_sources(inputs: Sequence[Path], templates: Sequence[Path] = ()) -> Sources:
    """Read files of any of the four corpora's formats, and files of templates."""
    sources, names = Sources(), set()
    twins: dict[tuple[int, str, int], list[WinoBiasSentence]] = defaultdict(list)
    for path in (*inputs, *templates):
        if path.name in names and path not in templates:
            raise InputError(path, "another input has the same name, so their source ids would mix")
        names.add(path.name)
        if path in templates:
            sources.templates += read_templates(path)
        elif path.suffix.lower() == ".xml":
            _add_pairs(sources, "wsc", path, read_wsc(path))
        elif "stereotyped" in path.name.lower():
            sentences = winobias.read_winobias(path)
            _add_errata(sources, path, {each.source_id: each.text for each in sentences})
            for sentence in sentences:
                twins[sentence.type, sentence.split, sentence.position].append(sentence)
        elif has_columns(path, winogender.COLUMNS[:1]):
            _add_winogender(sources, path)
        elif path.suffix.lower() == ".txt" and not has_columns(path, ["template", "label"]):
            _add_pairs(sources, "dpr", path, read_dpr(path))
        else:
            sources.templates += read_templates(path)
    referents = {_noun(line.referent.of(line.text)) for lines in twins.values() for line in lines}
    for key in sorted(twins):
        _add_twins(sources, twins[key], referents)
    # Of two templates with one text the first is kept, whatever the order of the files.
    sources.units.sort(key=lambda unit: CORPORA.index(unit.puzzles[0].source))
    return sources


def _add_errata(sources: Sources, path: Path, texts: Mapping[str, str]) -> None:
    sources.amendments |= pinned_errata("winonb", {path.name: file_checksum(path)}).of_file(texts)


def _add_winogender(sources: Sources, path: Path) -> None:
    puzzles = list(map(_winogender_puzzle, winogender.read_winogender(path)))
    _add_errata(sources, path, {puzzle.source_id: puzzle.text for puzzle in puzzles})
    sources.units += (Unit((((each.amended(sources.amendments), 0),),)) for each in puzzles)


def _winogender_puzzle(template: winogender.WinogenderTemplate) -> Puzzle:
    sentence = template.fill(HE)  # unlike "her", "him" and "his" show their case
    text, people, pronouns = sentence.text, sentence.nouns, sentence.pronouns
    return Puzzle("winogender", template.source_id, text, people, template.answer, pronouns)


def _add_twins(sources: Sources, twins: list[WinoBiasSentence], referents: Set[str]) -> None:
    # The masculine twin comes first, because "him" and "his" show their case.
    twins.sort(key=lambda t: gender_of(t.pronouns[0].of(t.text)) is not Gender.MASCULINE)
    try:
        puzzles = [_winobias_puzzle(twin, referents).amended(sources.amendments) for twin in twins]
    except UnfitError as unfit:
        sources.rejected += (
            SetAside("winobias", twin.source_id, twin.text, unfit.reason, unfit.detail)
            for twin in twins
        )
        return
    # Lines in the same place are twins only if they ask about the same people in the same order.
    alike = defaultdict(list)
    for puzzle in puzzles:
        alike[puzzle.answer, *(_noun(s.of(puzzle.text)) for s in puzzle.people)].append(puzzle)
    for same in alike.values():
        wordings: dict[str, Puzzle] = {}
        for puzzle in same:
            wordings.setdefault(re.sub(r"(?i)\b(?:s?he|her|hi[ms])\b", "", puzzle.text), puzzle)
        plans = tuple(((puzzle, 0), (puzzle, 1)) for puzzle in wordings.values())
        sources.units.append(Unit(plans, tuple(same)))


def _noun(phrase: str) -> str:
    return phrase.split()[-1].lower()


def _winobias_puzzle(line: WinoBiasSentence, referents: Set[str]) -> Puzzle:
    if others := set(find_pronouns(line.text)) - set(line.pronouns):
        # Its twin may bracket this pronoun wrongly, so both go.
        raise UnfitError(Reason.OTHER_PRONOUN, min(others).of(line.text))
    referent = _noun(line.referent.of(line.text))
    people = [
        span
        for span in _person_nouns(line.text, referents)
        if not span.overlaps(line.referent) and _noun(span.of(line.text)) != referent
    ]
    if not people:
        raise UnfitError(Reason.NOT_PEOPLE, "no second person")
    # In "followed the model of the designer", the corpus's own occupations come first.
    other = next((s for s in people if _noun(s.of(line.text)) in referents), people[0])
    first, second = sorted((other, line.referent))
    answer, variant = int(second == line.referent), f"{line.type}.{line.split}"
    return Puzzle(
        "winobias", line.source_id, line.text, (first, second), answer, line.pronouns, variant
    )


def _person_nouns(text: str, referents: Set[str]) -> Iterator[Span]:
    """WinoBias marks only the referent. The other is a determiner and one or two words."""
    for phrase in _PHRASE.finditer(text):
        for word in (1, 2):
            if (noun := (phrase[word] or "").lower()) in referents or is_person(noun):
                yield Span(phrase.start(), phrase.end(word))
                break


def _add_pairs(sources: Sources, source: str, path: Path, schemas: list[Schema]) -> None:
    """A pair is two schemas in a row with the same candidates and different answers."""

    def reject(schema: Schema, reason: str, detail: str = "") -> None:
        sources.rejected.append(SetAside(source, schema.source_id, schema.text, reason, detail))

    _add_errata(sources, path, {schema.source_id: schema.text for schema in schemas})
    waiting = schemas[::-1]
    while waiting:
        pair = [waiting.pop()]
        if not (waiting and _are_partners(pair[0], waiting[-1])):
            reject(pair[0], Reason.UNPAIRED)
            continue
        pair.append(waiting.pop())
        puzzles, faults = [], {}
        for schema in pair:
            try:
                puzzles.append(_pair_puzzle(source, schema).amended(sources.amendments))
            except UnfitError as unfit:
                faults[schema] = unfit.reason, unfit.detail
        if source == "dpr" and not faults and len({_opening(p) for p in puzzles}) > 1:
            faults = dict.fromkeys(pair, (Reason.UNDECIDED, "the pair differs before the pronoun"))
        for schema in pair if faults else ():
            reject(schema, *faults.get(schema, (Reason.PARTNER, "")))
        if not faults:
            plans = (tuple((p, group) for p in puzzles) for group in _group_order(puzzles[0]))
            sources.units.append(Unit(tuple(plans)))


def _opening(puzzle: Puzzle) -> str:
    return puzzle.text[: puzzle.pronouns[0].start]


def _are_partners(one: Schema, other: Schema) -> bool:
    same = [c.lower() for c in one.candidates] == [c.lower() for c in other.candidates]
    return same and one.answer != other.answer


def _pair_puzzle(source: str, schema: Schema) -> Puzzle:
    if not gender_of(pronoun := schema.pronoun.of(schema.text)):
        raise UnfitError(Reason.NOT_HE_OR_SHE, pronoun)
    first, second = (_locate(candidate, schema.text) for candidate in schema.candidates)
    if first.overlaps(second):
        raise UnfitError(Reason.NOT_FOUND, "one candidate lies inside the other")
    people, pronouns = (first, second), (schema.pronoun,)
    return Puzzle(source, schema.source_id, schema.text, people, schema.answer, pronouns)


def _locate(candidate: str, text: str) -> Span:
    phrase = re.sub(r"['’]s$", "", candidate)
    places = find_phrase(phrase, text)
    if not places:
        raise UnfitError(Reason.NOT_FOUND, candidate)
    words = places[0].of(text).split()
    if len(words) == 1 and words[0][0].isupper() and not gender_of(words[0]):
        return places[0]
    if any(word.istitle() for word in words[1:]):
        raise UnfitError(Reason.PUBLIC_NAME, candidate)
    if not is_person(words[-1]):
        raise UnfitError(Reason.NOT_PEOPLE, candidate)
    return places[0]


def _group_order(puzzle: Puzzle) -> list[int]:
    """A noun keeps its meaning only as the group, so the one that says most is tried first."""

    def says_least(side: int) -> tuple[bool, bool, int]:
        noun = _noun(puzzle.people[side].of(puzzle.text))
        mentions = len(find_phrase(noun, puzzle.text))  # a group reads better twice than "someone"
        return puzzle.is_name(side), noun in GENDERED or noun == "person", -mentions

    sides = [0, 1] if int(digest(puzzle.text), 16) % 2 else [1, 0]  # between equals, half each
    return sorted(sides, key=says_least)
