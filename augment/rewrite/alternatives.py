"""Finds alternatives that stand for one person: "he or she", "his (her)", "him/her/them"."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from augment.edits import Span
from augment.pronouns import GENDERS, HE, PRONOUN_SETS, THEY, Case, PronounSet
from augment.rewrite import lexicon
from augment.rewrite.object_verbs import POSSESSED
from augment.rewrite.surroundings import Surroundings

FORMS = {(p.form(case), case) for p in PRONOUN_SETS.values() for case in Case}
FORMS |= {("themselves", Case.REFLEXIVE), ("hir", Case.OBJECT), ("hir", Case.DETERMINER)}
CASES = {form: frozenset(case for same, case in FORMS if same == form) for form, _ in FORMS}
FORM = f"(?:{'|'.join(sorted(CASES, key=lambda form: (-len(form), form)))})"
CLITIC = r"['’](?:s|d|ll)"
OR = r"(?:and ?/ ?or|or)"
JOINER = (
    rf"(?:{CLITIC})?(?:-?\s?[/\\]\s?|-or-|(?:\s?[,-])?\s+{OR}\s+|\s?[—–]\s?or\s|\s?,\s+"
    rf"|-?\s?[(\[]\s?(?:{OR}\s+|/)?)"
)
NEXT_MEMBER = re.compile(rf"{JOINER}({FORM})(?![^\W_])", re.IGNORECASE)
LEADING_THEY = re.compile(rf"\b(the(?:y|m|irs?|msel(?:f|ves))){JOINER}$", re.IGNORECASE)
CLOSERS = {"(": r"\s?\)(?:self\b)?", "[": r"\s?\](?:self\b)?", "—": r"\s?—", "–": r"\s?–"}
MOST_MEMBERS = 5
REACH = 24


@dataclass(frozen=True, slots=True)
class Alternatives:
    span: Span
    """All that one word replaces, with any closing bracket."""
    members: tuple[Span, ...]
    case: Case
    read_as: str
    """The one pronoun that the grammar should see in their place."""


def cases_of(form: str) -> frozenset[Case]:
    return CASES.get(form.lower(), frozenset())


def shared_cases(forms: Sequence[str]) -> frozenset[Case]:
    """The cases that all of the forms can have. In "him/herself", "self" serves both."""
    if forms and Case.REFLEXIVE in cases_of(forms[-1]):
        stems = all(cases_of(form) - {Case.SUBJECT, Case.POSSESSIVE} for form in forms)
        return frozenset([Case.REFLEXIVE] if stems else [])
    return frozenset(Case).intersection(*map(cases_of, forms))


def find_alternatives(
    text: str, pronouns: Collection[Span], to: PronounSet
) -> Iterator[Alternatives]:
    """The alternatives, in order, whose he and she forms are all among the `pronouns`."""
    end = 0
    for span in sorted(pronouns):
        if span.start < end:
            continue
        they = LEADING_THEY.search(text, max(end, span.start - REACH), span.start)
        firsts = [Span(*they.span(1)), span] if they else [span]
        lists = (members for first in firsts for members in _lists(text, first, pronouns))
        if found := next(filter(None, (_read(text, members, to) for members in lists)), None):
            yield found
            end = found.span.end


def _lists(text: str, first: Span, pronouns: Collection[Span]) -> Iterator[list[Span]]:
    """The lists of forms that start here, longest first."""
    members = [first]
    while len(members) < MOST_MEMBERS and (match := NEXT_MEMBER.match(text, members[-1].end)):
        if match[1].lower() in GENDERS and Span(*match.span(1)) not in pronouns:
            break
        members.append(Span(*match.span(1)))
    return (members[:count] for count in range(len(members), 0, -1))


def _read(text: str, members: list[Span], to: PronounSet) -> Alternatives | None:
    forms = [member.of(text).lower() for member in members]
    if len(members) == 1:
        in_one_word = not forms[0].isalpha()  # "s/he", "(s)he"
        return Alternatives(members[0], (members[0],), Case.SUBJECT, "he") if in_one_word else None
    cases = shared_cases(forms)
    if not cases or not would_repeat(forms, to):
        return None
    case = min(cases, key=list(Case).index)
    joiners = [text[one.end : other.start] for one, other in pairwise(members)]
    place = Surroundings.of(text, Span(members[0].start, members[-1].end))
    closer = _closer(joiners, place, case)
    if closer is None or joiners[-1].strip() == "," or _are_two_people(forms, joiners, place):
        return None
    case = Case.REFLEXIVE if "self" in closer else case
    # Verbs after "he, she or they" may have either number, so look for the one that must change.
    read_as = THEY if forms[-1] == THEY.subject and not to.plural_verbs else HE
    span = Span(members[0].start, members[-1].end + len(closer))
    return Alternatives(span, tuple(members), case, read_as.form(case))


def would_repeat(forms: list[str], to: PronounSet) -> bool:
    """Whether different forms would become the same, as in "they or they"."""
    genders = [GENDERS[form] for form in forms if form in GENDERS]
    if len(set(genders)) < len(genders):
        return False
    new_forms = {to.form(case) for case in Case} | ({"themselves"} if to.plural_verbs else set())
    return len(genders) > 1 or any(form in new_forms for form in forms if form not in GENDERS)


def _are_two_people(forms: list[str], joiners: list[str], place: Surroundings) -> bool:
    """Whether this is "him or her mother", or "he's or she was"."""
    clitic = re.match(CLITIC, joiners[-1])
    if clitic and not place.after.startswith(clitic[0]):
        return True
    owns = forms[-1] == "her" and place.next in POSSESSED
    return owns and "or" in joiners[-1] and Case.DETERMINER not in cases_of(forms[0])


def _closer(joiners: list[str], place: Surroundings, case: Case) -> str | None:
    """The mark after the last member that closes an aside; None if the aside goes on."""
    openers = re.findall(r"[(\[—–]", "".join(joiners))
    if openers:
        closer = re.match("".join(CLOSERS[opener] for opener in reversed(openers)), place.after)
        return closer[0] if closer else None
    if len(joiners) > 1 or "," not in joiners[0]:
        return ""
    if comma := re.match(r"\s?,", place.after):
        needed = case not in (Case.SUBJECT, Case.DETERMINER) and _ends_clause(place)
        return "" if needed else comma[0]
    # In "it was he, or she would have known", "or" joins two clauses.
    return None if place.next and case is not Case.DETERMINER else ""


def _ends_clause(place: Surroundings) -> bool:
    """Whether the sentence needs the next comma anyway: "If you see him, or her, call me"."""
    opening = place.sentence_before.lower().split()
    if opening and opening[0] in lexicon.SUBORDINATORS and "," not in place.sentence_before:
        return True
    following = "".join(place.after.lstrip(" ,").split()[:1])
    return following in lexicon.COORDINATORS | lexicon.SUBJECT_PRONOUNS | {"which", "then"}
