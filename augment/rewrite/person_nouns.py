"""Makes one person's nouns and titles neutral, and leaves everyone else's."""

import re
from collections.abc import Collection, Iterator

from augment.edits import Edit, Span
from augment.parse import Parse, Token
from augment.rewrite.descriptions import describing_nouns
from augment.rewrite.inflection import match_case
from augment.rewrite.nouns import has_gendered_noun, neutral_nouns

TITLES = "Mr|Mrs|Ms|Miss|Mister"
TITLE = re.compile(rf"\b(?:{TITLES}|{TITLES.upper()})\b")
TITLE_AND_NAME = re.compile(rf"({TITLE.pattern})(?:\.\s*|\s+)(?=\w)")
COUPLE = re.compile(rf"\b(?:{TITLES}|Mx|Dr|Prof|Rev)\.?\s*(?:and|&|/)\s*$", re.IGNORECASE)
REACH = 20
# With a capital these are part of a name: Queen Ada, Sister Obi.
RANKS = frozenset("king queen lady mother father sister brother".split())
DEPUTIES = frozenset("vice deputy acting executive national former the a an as".split())


def may_have_person_noun(text: str) -> bool:
    """Whether the text is worth parsing for `person_nouns`."""
    return bool(TITLE.search(text)) or has_gendered_noun(text)


def person_nouns(parse: Parse, mentions: Collection[Span]) -> list[Edit]:
    """Edits for the nouns and titles of the person whose names and pronouns are `mentions`."""
    described = [describing_nouns(parse, mention) for mention in mentions]
    names = {nouns[0] for nouns in described if nouns}
    nouns = {noun for nouns in described for noun in nouns} - names
    heads = {noun.span for noun in nouns}
    certain = {noun.span for noun in nouns if noun.text.islower() or _is_office(noun)}
    titles = {edit for mention in mentions for edit in _title(parse.text, mention)}
    return sorted([*neutral_nouns(parse, heads=heads, certain=certain), *titles])


def _is_office(noun: Token) -> bool:
    """Whether a capital marks a post, as in "Chairwoman Obi", and not the name "Ada Foreman"."""
    before = noun.previous
    in_name = before is not None and before.tag == "NNP" and before.lower not in DEPUTIES
    return noun.lower not in RANKS and not in_name


def _title(text: str, mention: Span) -> Iterator[Edit]:
    """Mx for the title that opens the mention, or stands just before it."""
    if not text[mention.start].isupper():
        return
    for title in TITLE_AND_NAME.finditer(text, max(0, mention.start - REACH), mention.end):
        shared = COUPLE.search(text, max(0, title.start() - REACH), title.start())
        acronym = title[1].isupper() and not mention.of(text).isupper()
        if mention.start in title.span() and not shared and not acronym:
            yield Edit(*title.span(1), match_case("Mx", title[1]), "noun")
