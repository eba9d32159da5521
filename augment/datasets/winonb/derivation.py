"""One schema and its parse to one template, or the reason why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from augment.datasets.set_aside import UnfitError
from augment.datasets.slots import escape
from augment.datasets.winonb.connectives import loose_connection
from augment.datasets.winonb.number import one_each, singular_predicates
from augment.datasets.winonb.people import GENDERED, is_person
from augment.datasets.winonb.puzzles import PAIRED, Puzzle, Reason
from augment.datasets.winonb.recipe import GENERIC
from augment.datasets.winonb.referents import (
    Referent,
    find_referent,
    name_edits,
    plural_nouns,
    plural_phrase,
)
from augment.datasets.winonb.templates import AGAIN, GROUP, INDIVIDUAL, Template
from augment.edits import Edit, apply_edits
from augment.parse import Parse, Token
from augment.pronouns import THEY, Case
from augment.rewrite.agreement import agreeing_verbs, possible_verbs
from augment.rewrite.case import pronoun_case
from augment.rewrite.clauses import SUBJECTS
from augment.rewrite.estimates import PROBABLE
from augment.rewrite.inflection import plural_verb, singular_verb
from augment.rewrite.lexicon import is_adverb, is_form, lemmas
from augment.rewrite.mentions import find_pronouns

_THEY_FORMS = frozenset([*map(THEY.form, Case), "themselves"])


def derive(puzzle: Puzzle, group_index: int, parse: Parse, group_noun: str) -> Template:
    """The template in which that person is the group. `group_noun` stands in for a name."""
    puzzle.amendment.require_included()
    group, individual = (find_referent(puzzle, i, parse) for i in (group_index, 1 - group_index))
    pronouns = _pronoun_tokens(puzzle, parse, individual)
    _check_mentions(parse, group, individual, free_text=puzzle.source in PAIRED)
    for pronoun in pronouns:
        _check_number(pronoun)
    if puzzle.source == "dpr" and (weakness := loose_connection(pronouns[0], parse)):
        raise UnfitError(Reason.UNDECIDED, weakness)

    edits: list[Edit] = []
    for mention in (individual, *individual.repeats):
        edits.append(_slot(mention, INDIVIDUAL if mention is individual else AGAIN))
        edits += *name_edits(mention, parse), *_verb_edits(mention, plural=False)
    for mention in (group, *group.repeats):
        edits += _slot(mention, GROUP), *plural_nouns(mention)
        edits += _verb_edits(mention, plural=True)
    for pronoun in pronouns:
        edits += _pronoun_edits(pronoun)
    _check_verbs_claimed(parse)

    phrase = f"the {group_noun}" if group.is_name else plural_phrase(group, parse.text)
    label = int(puzzle.answer != group_index)
    text = _template_text(parse.text, edits, puzzle.amendment.polish)
    return Template(text, phrase, label, puzzle.source, puzzle.source_id, puzzle.variant)


def agreement_slots(pronoun: Token) -> Iterator[Edit]:
    """A slot with both forms for each verb of a subject pronoun that has two."""
    for verb in _sure_verbs(pronoun):
        singular, plural = singular_verb(verb) or verb.text, plural_verb(verb) or verb.text
        if singular != plural:
            yield _replace(verb, f"{{{THEY.subject}:{singular}|{plural}}}", "verb")


def _pronoun_tokens(puzzle: Puzzle, parse: Parse, individual: Referent) -> list[Token]:
    """The referent's pronouns. One inside the individual's phrase ("his son") goes with it."""
    for span in find_pronouns(parse.text):
        word = span.of(parse.text)
        if word.lower().endswith("self"):
            raise UnfitError(Reason.REFLEXIVE, word)
        if (span in puzzle.pronouns) == individual.span.contains(span):
            raise UnfitError(Reason.OTHER_PRONOUN, word)
    for token in parse.tokens:
        if token.lower in _THEY_FORMS and not _is_about_things(token, puzzle):
            raise UnfitError(Reason.OTHER_PRONOUN, token.text)
    tokens = [token for token in parse.tokens if token.span in puzzle.pronouns]
    if len(tokens) < len(puzzle.pronouns):
        raise UnfitError(Reason.UNSURE, "the pronoun is part of a longer word")
    return tokens


def _is_about_things(pronoun: Token, puzzle: Puzzle) -> bool:
    """As in "lent the cook some pans because he needed them", where he is the target."""
    earlier = list(pronoun.preceding())
    subject = next((token for token in earlier if token.dep in SUBJECTS), None)
    if pronoun.lower != "them" or subject is None or subject.span != puzzle.pronouns[0]:
        return False
    plurals = [token for token in earlier if token.tag == "NNS"]
    singulars = (lemma for noun in plurals for lemma in lemmas(noun.lower, "NOUN"))
    return bool(plurals) and not any(map(is_person, singulars))


def _check_mentions(parse: Parse, group: Referent, other: Referent, *, free_text: bool) -> None:
    first, second = sorted((group.span, other.span))
    is_subject = group.head.dep in SUBJECTS or other.head.dep in SUBJECTS
    if is_subject and parse.text[first.end : second.start].strip() in ("and", "or", "nor"):
        raise UnfitError(Reason.JOINED)
    if any(token.lower == GENERIC and token is not other.head for token in parse.tokens):
        raise UnfitError(Reason.OTHER_MENTION, GENERIC)
    if not free_text:
        return
    mentions = [mention.span for mention in (other, group, *other.repeats, *group.repeats)]
    for token in parse.tokens:
        if any(mention.contains(token.span) for mention in mentions):
            continue
        if token.tag.startswith("NNP") and token.text.istitle():
            raise UnfitError(Reason.PUBLIC_NAME, token.text)
        if not GENDERED.isdisjoint(lemmas(token.lower, "NOUN")):
            raise UnfitError(Reason.GENDERED_NOUN, token.text)
        # "The criminal" may be either referent again; "a criminal" is someone new.
        is_new = any(word.lower in ("a", "an") for word in token.dependents("det"))
        is_described = token.tag == "NN" and is_person(token.text) and token.dep != "attr"
        if is_described and not is_new:
            raise UnfitError(Reason.OTHER_MENTION, token.text)


def _check_number(pronoun: Token) -> None:
    for noun in singular_predicates(pronoun):
        reason = Reason.GENDERED_NOUN if noun.lower in GENDERED else Reason.PREDICATE
        raise UnfitError(reason, noun.text)
    if owned := one_each(pronoun):
        raise UnfitError(Reason.POSSESSION, owned.text)


def _pronoun_edits(pronoun: Token) -> Iterator[Edit]:
    case = pronoun_case(pronoun)
    if case.confidence < PROBABLE:
        raise UnfitError(Reason.UNSURE, f"the case of {pronoun.text}")
    yield _replace(pronoun, f"{{{THEY.form(case.value)}}}", "pronoun")
    if case.value is Case.SUBJECT:
        if not agreeing_verbs(pronoun) and not _is_subjunctive(pronoun):
            raise UnfitError(Reason.UNSURE, f"no verb for {pronoun.text}")
        yield from agreement_slots(pronoun)


def _is_subjunctive(subject: Token) -> bool:
    """As in "suggested she get a job", where the verb has one form for every subject."""
    governor = next((t for t in subject.preceding() if t.tag.startswith("VB")), None)
    mandates = ("demand", "suggest", "insist", "recommend", "request", "propos")
    bare = subject.next is not None and subject.next.tag in ("VB", "VBP", "NN")
    return bare and governor is not None and governor.lower.startswith(mandates)


def _sure_verbs(subject: Token) -> list[Token]:
    if _is_subjunctive(subject):
        return []
    for verb in possible_verbs(subject):
        if 1 - PROBABLE < round(verb.confidence, 6) < PROBABLE and plural_verb(verb.value):
            raise UnfitError(Reason.UNSURE, f"the subject of {verb.value.text}")
    return [verb.value for verb in agreeing_verbs(subject)]


def _verb_edits(referent: Referent, *, plural: bool) -> Iterator[Edit]:
    """Edits that make a noun's verbs agree, also where the source's own do not."""
    noun = referent.head
    opens = referent.span.start == 0 and noun.dep != "poss"
    subjects = [noun] if opens or noun.dep in SUBJECTS or _precedes_own_verb(referent) else []
    # A past form that was taken for a participle needs no change.
    if opens and not (agreeing_verbs(noun) or (noun.next and is_form(noun.next.lower, "VBD"))):
        raise UnfitError(Reason.UNSURE, f"no verb for {noun.text}")
    after = next((token for token in noun.following() if token.text != ","), None)
    for subject in [*subjects, after] if after and after.lower == "who" else subjects:
        for verb in _sure_verbs(subject):
            if verb.tag == "VB" and not plural:
                continue  # "made the cook leave"
            if form := plural_verb(verb) if plural else singular_verb(verb):
                yield _replace(verb, form, "verb")


def _precedes_own_verb(referent: Referent) -> bool:
    """As in "noticed the cook forgets", where parsers take the cook for an object."""
    verb = referent.head.next
    if verb is None or referent.head.dep == "pobj":
        return False
    return verb.tag == "VBZ" or verb.lower == "was"


def _check_verbs_claimed(parse: Parse) -> None:
    """A singular verb that no subject claims may be one that should have changed."""
    subjects = [t for t in parse.tokens if t.dep in SUBJECTS or t.lower in ("he", "she")]
    claimed = {verb.value for subject in subjects for verb in agreeing_verbs(subject)}
    for token in parse.tokens:
        before = next((t for t in token.preceding() if not is_adverb(t)), token)
        follows_subject = before.tag.startswith(("NN", "JJ"))
        if (token.tag == "VBZ" or token.lower == "was") and not (
            token in claimed or follows_subject
        ):
            raise UnfitError(Reason.UNSURE, f"the subject of {token.text}")


def _slot(referent: Referent, name: str) -> Edit:
    return Edit(referent.span.start, referent.span.end, f"{{{name}}}", name)


def _replace(token: Token, replacement: str, reason: str) -> Edit:
    return Edit(token.span.start, token.span.end, replacement, reason)


def _template_text(text: str, edits: Sequence[Edit], polish: Sequence[Edit]) -> str:
    """An erratum's form of a verb takes the place of the one that agreement gives."""
    polished = {edit.span for edit in polish}
    edits = [edit for edit in edits if edit.reason != "verb" or edit.span not in polished]
    edits += (replace(edit, replacement=escape(edit.replacement)) for edit in polish)
    edits += (
        Edit(offset, offset + 1, escape(brace), "brace")
        for offset, brace in enumerate(text)
        if brace in "{}"
    )
    try:
        return apply_edits(text, edits).text
    except ValueError:
        raise UnfitError(Reason.UNSURE, "two rules claim the same word") from None
