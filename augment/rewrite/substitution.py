"""Puts a noun phrase in a pronoun's place, and keeps the sentence grammatical."""

from augment.edits import Edit, Span
from augment.parse import Parse, Token
from augment.pronouns import PRONOUN_SETS, THEY, Case
from augment.rewrite.agreement import agreeing_verbs
from augment.rewrite.case import pronoun_case
from augment.rewrite.inflection import plural_verb, singular_verb
from augment.rewrite.mentions import gender_of

# Reversed, so that a form with two cases, such as "zir", is read as the earlier one.
CASES = {p.form(case): case for p in PRONOUN_SETS.values() for case in reversed(Case)}
INDEFINITES = frozenset(["someone", "somebody"])
LEADING = frozenset("the these those this that my our your his her their all several".split())
SPELLED_OUT = {"'re": " are", "'ve": " have"}


def definite_phrase(parse: Parse, mention: Span, *, plural: bool) -> str:
    """How a text would name this mention a second time, in the middle of a sentence."""
    phrase = mention.of(parse.text)
    first, _, rest = phrase.partition(" ")
    if phrase.lower() in INDEFINITES:
        return "that person"
    if first.lower() in ("a", "an", "some", *LEADING) and rest and (plural or rest.islower()):
        return f"{first.lower() if first.lower() in LEADING else 'the'} {rest}"
    if not plural:
        return phrase
    token = parse.token_at(mention.start)
    if token and token.tag in ("NNP", "NNPS") and first[0].isupper() and (rest or token.previous):
        return phrase
    return f"the {phrase[0].lower()}{phrase[1:]}"


def substitute(parse: Parse, pronoun: Span, phrase: str, *, plural: bool) -> list[Edit]:
    """Edits that make "they dislike" "Riley dislikes", and "their" "the doctors'"."""
    word = pronoun.of(parse.text)
    token = parse.token_at(pronoun.start)
    case = _case(word.lower(), token)
    if case in (Case.DETERMINER, Case.POSSESSIVE):
        phrase += "'" if plural and phrase.endswith("s") else "'s"
    if word[0].isupper():
        phrase = phrase[0].upper() + phrase[1:]
    edits = [Edit(pronoun.start, pronoun.end, phrase, "pronoun")]
    if token and case is Case.SUBJECT:
        verbs = {verb.value for verb in agreeing_verbs(token)}
        if token.next and token.next.lower in SPELLED_OUT:
            verbs.add(token.next)  # the tagger often misses these after a curly apostrophe
        for verb in verbs:
            form = _agreeing(verb, was_plural=word.lower() == THEY.subject, plural=plural)
            if form != verb.text and not verb.span.overlaps(pronoun):
                edits.append(Edit(verb.span.start, verb.span.end, form, "verb"))
    return sorted(edits)


def _case(word: str, token: Token | None) -> Case | None:
    if token and token.lower == word and gender_of(word):
        return pronoun_case(token).value
    case = CASES.get(word)
    return Case.DETERMINER if case is Case.OBJECT and token and _owns(token) else case


def _owns(token: Token) -> bool:
    determiners = (pronouns.determiner for pronouns in PRONOUN_SETS.values())
    return token.dep == "poss" and token.lower in determiners


def _agreeing(verb: Token, *, was_plural: bool, plural: bool) -> str:
    form = verb.text
    if plural != was_plural:
        form = (plural_verb if plural else singular_verb)(verb) or form
    return SPELLED_OUT.get(form.replace("’", "'"), form)
