"""Tells a person from the relatives who share their name, by the habits of the whole text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from augment.edits import Span
from augment.grouping import grouped
from augment.rewrite.cast import Cast
from augment.rewrite.mentions import outside
from augment.rewrite.name_words import PARTICLES, TITLES, is_role
from augment.rewrite.names import Name, Names, find_names, read_aliases
from augment.rewrite.sentences import sentence_at

# So many mentions in one form make it the text's way to name someone.
HABIT = 2
# In characters: whoever is named this early is likely to be what the text is about.
OPENING = 300


def find_person(text: str, sentences: Sequence[Span], aliases: Sequence[str], cast: Cast) -> Names:
    """The person's names, less those that this text keeps for someone else.

    `find_names` judges each name more nearly alone, which suits a passage such as GAP's.
    """
    names = _with_particles(text, find_names(text, sentences, aliases))
    foreign = set(_joined_to_another(text, aliases, names.own))
    if full := next((name for name in names.own if len(name.words) > 1), None):
        foreign.update(_of_another_generation(read_aliases(aliases), full, names, sentences, cast))
        foreign.update(_of_the_first_bearer(full, names, sentences, cast))
    elif names.stated_gender:
        foreign.update(_of_another_gender(names, cast))
    own = tuple(name for name in names.own if name not in foreign)
    others = (*names.others, *(name for name in names.own if name in foreign))
    return replace(names, own=own, others=others) if own else names


def _with_particles(text: str, names: Names) -> Names:
    """De Groot is Eva de Groot, though it looks like a first name and a surname."""
    endings = {tuple(name.span.of(text).lower().split()[-2:]) for name in names.own}
    surnames = {
        name: replace(name, words=name.words[1:])
        for name in names.others
        if name.words in endings and name.words[0] in PARTICLES and len(name.words) > 1
    }
    own = sorted((*names.own, *surnames.values()), key=lambda name: name.span)
    others = tuple(name for name in names.others if name not in surnames)
    return Names(tuple(own), others, names.stated_gender).with_gender(names.stated_gender)


def _of_another_generation(
    given: Sequence[Name], full: Name, names: Names, sentences: Sequence[Span], cast: Cast
) -> Iterator[Name]:
    """If Mrs. Berg and Ana Berg are two people, the names of the one who was not asked for."""
    first, last = full.words[0], full.words[-1]
    asked = {word for name in given for word in name.words}
    with_first_name = [name for name in names.own if first in name.words]
    familiar = [name for name in with_first_name if name.words == (first,)]
    beside = {sentence_at(sentences, name.span) for name in familiar}
    titled = (name for name in names.own if name.gender and name.words == (last,))
    for title, formal in grouped((name.titles[-1], name) for name in titled).items():
        meet = any(sentence_at(sentences, name.span) in beside for name in formal)
        # Miss Ana is the younger sister of Miss Berg.
        is_younger = sum(title in name.titles for name in familiar) >= HABIT
        are_two = (meet and len(familiar) > len(formal)) or (is_younger and len(asked) == 1)
        if not any(title in name.titles and name.words == (last,) for name in given):
            yield from formal if are_two and first in asked else ()
        elif first not in asked and (
            are_two
            or (title == "mrs" and len(familiar) >= HABIT)
            or cast.gender(with_first_name) not in (None, formal[0].gender)
        ):
            yield from with_first_name


def _of_the_first_bearer(
    full: Name, names: Names, sentences: Sequence[Span], cast: Cast
) -> Iterator[Name]:
    """In a text on Ana Berg, Berg is still Ana after her son Rui Berg has come in."""
    surname = full.words[-1:]
    everyone = sorted((*names.own, *names.others), key=lambda name: name.span)
    bearers = (name for name in everyone if name.words[1:][-1:] == surname)
    family = grouped((name.words[0], name) for name in bearers if not is_role(name.words[0]))
    head = next(iter(family.values()), [full])
    if sentence_at(sentences, head[0].span) >= sentence_at(sentences, full.span):
        return
    short = [name for name in everyone if name.words == surname and head[0].span < name.span]
    is_called_so = bool(short) and short[0].span < full.span
    is_named_most = len(head) >= len(family.get(full.words[0], ()))
    if is_called_so or (head[0].span.start < OPENING and is_named_most):
        gender = cast.gender(head)
        if gender is None or cast.gender([name for name in short if not name.gender]) in (
            None,
            gender,
        ):
            yield from (name for name in short if name.gender in (None, gender))


def _of_another_gender(names: Names, cast: Cast) -> Iterator[Name]:
    """Beside Miss Berg, a Dr. Berg who is a "he"; and so a plain Berg, if she has relatives."""
    for (titles, _), form in grouped(((n.titles, n.words), n) for n in names.own).items():
        if (titles or names.others) and cast.gender(form) not in (None, names.stated_gender):
            yield from form


def _joined_to_another(text: str, aliases: Sequence[str], own: Sequence[Name]) -> Iterator[Name]:
    """Ana of Berg is not in "Rui of Berg", nor Ono no Komachi in "Ono no Takamura"."""
    words = {word for alias in aliases for word in alias.lower().split()} | TITLES
    inner = {word for alias in aliases if not alias.islower() for word in alias.split()[1:-1]}
    for joint in filter(str.islower, inner - PARTICLES):
        pairs = re.finditer(rf"\b[A-Z]\w+ {re.escape(joint)} [A-Z]\w+", text)
        foreign = [Span(*pair.span()) for pair in pairs if set(pair[0].lower().split()) - words]
        kept = set(outside([name.span for name in own], foreign))
        yield from (name for name in own if name.span not in kept)
