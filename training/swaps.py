"""Changes the names and genders in a passage, which leaves its chains as they were."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from augment.edits import Edit, Edited, apply_edits
from augment.formats.gap import GapRow
from augment.parse import Parse
from augment.pronouns import GENDERS, HE, SHE, Gender
from augment.rewrite.inflection import match_case
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.rewrite.name_words import TITLES
from augment.rewrite.person import rewrite_pronouns

OPPOSITE = {Gender.FEMININE: Gender.MASCULINE, Gender.MASCULINE: Gender.FEMININE}
PRONOUNS = {Gender.FEMININE: SHE, Gender.MASCULINE: HE}
PAIRS = [
    pair.split("/")
    for pair in "mother/father daughter/son daughters/sons sister/brother sisters/brothers "
    "wife/husband girlfriend/boyfriend woman/man girl/boy aunt/uncle niece/nephew queen/king "
    "princess/prince lady/lord duchess/duke countess/count empress/emperor actress/actor mrs/mr "
    "mrs./mr. ms./mr. miss/mister dame/sir widow/widower grandmother/grandfather mom/dad "
    "granddaughter/grandson stepmother/stepfather female/male heroine/hero".split()
]
NOUNS = {
    Gender.FEMININE: dict(PAIRS),
    Gender.MASCULINE: {masculine: feminine for feminine, masculine in reversed(PAIRS)},
}
FIRST_NAME = re.compile(r"[A-Z][a-z]+(?= \w)")
NOT_ONLY_NAMES = frozenset("April May June August King Prince Princess Duke Earl America".split())


class FirstNames:
    """The first names that nearly always go with she, or with he.

    They come from GAP's rows, or from a file of US birth records with lines such as `Ana,F,900`.
    """

    def __init__(self, source: Path | Sequence[GapRow]) -> None:
        if isinstance(source, Path):
            counts, known, common = _births(source), 25, 300
        else:
            counts, known, common = _candidates(source), 1, 2
        self.genders = {
            name: gender
            for (name, gender), count in counts.items()
            if count >= max(known, 9 * counts[name, OPPOSITE[gender]])
            and name not in NOT_ONLY_NAMES
        }
        self.common = {
            gender: [n for n, g in self.genders.items() if g is gender and counts[n, g] >= common]
            for gender in Gender
        }


def _births(path: Path) -> Counter[tuple[str, Gender]]:
    with path.open(encoding="utf-8") as lines:
        return Counter(
            {
                (name, Gender.FEMININE if sex == "F" else Gender.MASCULINE): int(count)
                for name, sex, count in csv.reader(lines)
            }
        )


def _candidates(rows: Sequence[GapRow]) -> Counter[tuple[str, Gender]]:
    """The first words of full names. GAP chose both of a row's names to suit its pronoun."""
    plain_words = TITLES.union(*(re.findall(r"\b[a-z]+\b", row.text) for row in rows))
    return Counter(
        (name[0], GENDERS[row.pronoun.text.lower()])
        for row in rows
        for candidate in (row.a, row.b)
        if (name := FIRST_NAME.match(candidate.text)) and name[0].lower() not in plain_words
    )


def swap(parse: Parse, flipped: Collection[Gender], names: FirstNames, random: Random) -> Edited:
    """Give everybody a new first name, and those of the `flipped` genders the other gender."""
    text = parse.text
    edits: list[Edit] = []
    for gender in flipped:
        pronouns = [span for span in find_pronouns(text) if gender_of(span.of(text)) is gender]
        edits += rewrite_pronouns(parse, pronouns, PRONOUNS[OPPOSITE[gender]]).edits
    nouns = {old: new for gender in flipped for old, new in NOUNS[gender].items()}
    renamed: dict[str, str] = {}
    surnames = {
        token.text
        for token in parse.tokens
        if token.previous and token.previous.text in names.genders
    }
    for token in parse.tokens:
        if token.lower in nouns and token.tag.startswith(("NN", "JJ")):
            new = match_case(nouns[token.lower], token.text)
        elif token.tag == "NNP" and token.text in names.genders and token.text not in surnames:
            gender = names.genders[token.text]
            pool = names.common[OPPOSITE[gender] if gender in flipped else gender]
            new = renamed.setdefault(token.text, random.choice(pool))
        else:
            continue
        edits.append(Edit(token.span.start, token.span.end, new, "swap"))
    return apply_edits(text, edits)
