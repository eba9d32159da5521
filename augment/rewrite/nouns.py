"""Replaces gendered nouns with neutral ones, as listed in `nouns.tsv`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from augment.edits import Edit, Span
from augment.parse import Parse, Token
from augment.rewrite.inflection import indefinite_article, match_case, plural_noun
from augment.rewrite.lexicon import NOUN_TAGS, is_hyphenated, is_word
from augment.rewrite.mentions import outside_addresses

WORD = re.compile(r"[A-Za-z]+")
PREFIXES = frozenset("ex half step great then vice co".split())
UNCOUNTED = frozenset(["mankind", "manpower"])
# Phrases in which the noun names no person, or has no neutral form.
FIXED_PHRASES = re.compile(
    r"(?:mother (?:tongue|nature|earth|ship|lode|country|of pearl)|queen (?:bee|size|bed)"
    r"|king (?:size|bed|crab|cobra)|(?:drag|drama|beauty) queen|(?:first|leading) lady|black widow"
    r"|sister (?:city|cities|ship|company|station|school|paper)|(?:oh|hey) (?:man|boy|brother)"
    r"|(?:boy|girl) (?:band|group|scout)|founding father)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Neutral:
    form: str
    plural_form: str


@cache
def _neutral_forms() -> dict[str, Neutral]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    forms = {}
    for gendered, neutral in (line.split("\t") for line in lines[1:]):
        head, of, rest = neutral.partition(" of ")
        *modifiers, noun = head.split()
        plural = " ".join([*modifiers, plural_noun(noun)]) + of + rest
        if gendered not in UNCOUNTED:
            forms[plural_noun(gendered)] = Neutral(plural, plural)
        forms[gendered] = Neutral(neutral, plural)
    return forms


def has_gendered_noun(text: str) -> bool:
    """Whether the text is worth parsing for nouns."""
    return not _neutral_forms().keys().isdisjoint(WORD.findall(text.lower()))


def neutral_nouns(
    parse: Parse, *, heads: Collection[Span] | None = None, certain: Collection[Span] = ()
) -> list[Edit]:
    """Edits for the gendered nouns outside names and titles, and for a or an before them.

    With `heads`, only the tokens at those spans change. Those in `certain` are common nouns,
    whatever their tags and capitals.
    """
    tokens = {
        token.span: token
        for token in parse.tokens
        if token.lower in _neutral_forms()
        and (heads is None or token.span in heads)
        and _names_person(token, parse.text)
        and (token.span in certain or (token.tag in NOUN_TAGS and not _is_name(token)))
    }
    nouns = {tokens[span]: None for span in outside_addresses(parse.text, tokens)}
    edits: list[Edit] = []
    for noun in nouns:
        if not edits or edits[-1].end <= noun.span.start:
            edits += _replace(noun, nouns)
    return edits


def _replace(noun: Token, nouns: Collection[Token]) -> Iterator[Edit]:
    neutral = _neutral_forms()[noun.lower]
    form, last = neutral.form, noun
    article = noun.previous if noun.previous and noun.previous.lower in ("a", "an") else None
    joiner = noun.next
    twin = joiner.next if joiner and joiner.lower in ("and", "or", "&", "/") else None
    # "Brothers and sisters" are "siblings", not "siblings and siblings".
    if joiner and twin and twin in nouns and _neutral_forms()[twin.lower] == neutral:
        if joiner.lower in ("or", "/"):
            last = twin
        elif not article:
            form, last = neutral.plural_form, twin
    if article and article.lower != (needed := indefinite_article(form)):
        capitals = article.text + noun.text if noun.text.isupper() else article.text
        yield Edit(article.span.start, article.span.end, match_case(needed, capitals), "article")
    yield Edit(noun.span.start, last.span.end, match_case(form, noun.text), "noun")


def _names_person(token: Token, text: str) -> bool:
    before = token.previous
    if is_hyphenated(token) and not text.startswith("-in-law", token.span.end):
        return False  # "man-made", "king-size"
    prefix = before.previous if before else None
    if prefix and is_hyphenated(prefix) and prefix.lower not in PREFIXES:
        return False
    for start in (token, before):
        phrase = FIXED_PHRASES.match(text, start.span.start) if start else None
        if phrase and phrase.end() >= token.span.end:
            return False
    return True


def _is_name(token: Token) -> bool:
    before, after = token.previous, token.next
    if not token.text.istitle():
        shouted = all(word.text == word.text.upper() for word in (before, after) if word)
        return not (token.text.islower() or shouted)
    starts_sentence = before is None or (not is_word(before) and before.text != ",")
    names_someone = after is not None and (after.text.istitle() or after.lower == "of")
    return names_someone or not starts_sentence
