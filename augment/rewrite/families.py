"""Tells a person from the relatives who share their name, by the habits of the whole text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from augment.edits import Span
from augment.grouping import grouped
from augment.rewrite.cast import Cast
from augment.rewrite.mentions import outside
from augment.rewrite.name_words import is_role
from augment.rewrite.names import Name, Names, find_names, read_aliases

# So many mentions in one form make it the text's way to name someone.
HABIT = 2
# In characters: whoever is named this early is likely to be what the text is about.
OPENING = 300


def find_person(text: str, sentences: Sequence[Span], aliases: Sequence[str], cast: Cast) -> Names:
    """As `find_names`, which judges each name alone."""
    given = read_aliases(aliases)
    names = find_names(text, sentences, aliases)
    relatives = {
        *_of_another_generation(given, names.own, sentences, cast),
        *_of_another_gender(names, cast),
        *_of_the_first_bearer(names, cast),
        *_joined_to_another(text, aliases, names.own),
    }
    own = tuple(name for name in names.own if name not in relatives)
    if not own:
        return names
    return replace(
        names, own=own, others=(*names.others, *(n for n in names.own if n in relatives))
    )


def _of_another_generation(
    given: Sequence[Name], own: Sequence[Name], sentences: Sequence[Span], cast: Cast
) -> Iterator[Name]:
    """If Mrs. Berg and Ana Berg are two people, the names of the one who was not asked for."""
    full = _first_full(own)
    if not full:
        return
    first, last = full.words[0], full.words[-1]
    by_first_name = [name for name in own if first in name.words]
    familiar = [name for name in by_first_name if name.words == (first,)]
    starts = [sentence.start for sentence in sentences]
    beside = {bisect_right(starts, name.span.start) for name in familiar}
    asked = {word for name in given for word in name.words}
    formal = grouped(
        (name.titles[-1], name) for name in own if name.gender and name.words == (last,)
    )
    for title, names in formal.items():
        # Miss Ana is the younger sister of Miss Berg.
        is_younger = last not in asked or first not in asked
        are_two = any(bisect_right(starts, name.span.start) in beside for name in names) or (
            is_younger and sum(title in name.titles for name in familiar) >= HABIT
        )
        is_given = any(title in name.titles and name.words == (last,) for name in given)
        if not is_given:
            yield from names if are_two and first in asked else ()
        elif first not in asked and (
            are_two
            or (title == "mrs" and len(familiar) >= HABIT)
            or cast.gender(by_first_name) not in (None, names[0].gender)
        ):
            yield from by_first_name


def _of_another_gender(names: Names, cast: Cast) -> Iterator[Name]:
    """Beside Miss Berg, a Dr. Berg or a plain Berg who is a "he"."""
    forms = grouped(((name.titles, name.words), name) for name in names.own if len(name.words) == 1)
    for form in forms.values() if names.stated_gender and not _first_full(names.own) else ():
        if (form[0].titles or names.others) and cast.gender(form) not in (
            None,
            names.stated_gender,
        ):
            yield from form


def _of_the_first_bearer(names: Names, cast: Cast) -> Iterator[Name]:
    """In a text on Ana Berg, Berg is still Ana after her son Rui Berg has come in."""
    full = _first_full(names.own)
    if not full:
        return
    surname = full.words[-1:]
    family = grouped(
        (name.words[0], name)
        for name in sorted(names.others, key=lambda name: name.span)
        if len(name.words) > 1 and name.words[-1:] == surname and not is_role(name.words[0])
    )
    head = next(iter(family.values()), None)
    if not head or full.span < head[0].span:
        return
    short = [name for name in (*names.own, *names.others) if name.words == surname]
    is_called_so = any(head[0].span < name.span < full.span for name in short)
    is_subject = head[0].span.start < OPENING and sum(len(n.words) > 1 for n in names.own) <= len(
        head
    )
    if is_called_so or is_subject:
        gender = cast.gender(head)
        yield from (n for n in short if head[0].span < n.span and n.gender in (None, gender))


def _joined_to_another(text: str, aliases: Sequence[str], own: Sequence[Name]) -> Iterator[Name]:
    """Ana of Berg is not in "Rui of Berg", nor Ono no Komachi in "Ono no Takamura"."""
    for alias in aliases:
        for joint in re.finditer(r"(?<=\w )[a-z]+(?= \w)", alias) if not alias.islower() else ():
            pairs = re.finditer(rf"\b([A-Z]\w+) {joint[0]} ([A-Z]\w+)", text)
            foreign = [Span(*m.span()) for m in pairs if not (m[1] in alias and m[2] in alias)]
            kept = set(outside([name.span for name in own], foreign))
            yield from (name for name in own if name.span not in kept)


def _first_full(names: Sequence[Name]) -> Name | None:
    return next((name for name in names if len(name.words) > 1), None)
