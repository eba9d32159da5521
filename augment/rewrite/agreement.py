"""Finds the finite verbs that agree with a subject.

A parser is often wrong about long coordinations and takes verbs for nouns, so the order of the
words and the lexicon decide where they can, and the tree settles the rest.
"""

from collections.abc import Collection
from itertools import islice

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import FINITE_TAGS, SUBJECTS, finite_verb, own_subject
from augment.rewrite.coordination import Candidate, later_verbs
from augment.rewrite.estimates import CERTAIN, LIKELY, PROBABLE
from augment.rewrite.lexicon import is_adverb, is_hyphenated, third_person_lemma

INVERTING = frozenset("is was has does 's are were have do".split())
BEFORE_INVERSION = frozenset(
    "what where when why how who whom which so nor neither as than and but or".split()
)
BEFORE_VERB = frozenset('both either neither pretty much `` " “ * _'.split())
ASIDES = {",": ",", "(": ")", "[": "]", "--": "--", "—": "—", "–": "–", "-": "-"}
LONGEST_ASIDE = 40


def agreeing_verbs(subject: Token) -> list[Candidate]:
    """The subject's own finite verb, and the later ones that share it."""
    return [verb for verb in possible_verbs(subject) if verb.confidence > 0.5]


def possible_verbs(subject: Token, alike: Collection[Token] = ()) -> list[Candidate]:
    """Every verb that may agree with the subject, or with one of those that are `alike`."""
    if is_conjoined(subject):
        # An auxiliary in front agrees with the nearer subject: "has she or her brother called?"
        before = _auxiliary_before(subject)
        return [Candidate(before, PROBABLE)] if before and _opens_question(before) else []
    found: list[Candidate] = []
    relative = subject.next
    cleft = subject.previous is not None and _after_dummy(subject.previous)
    relatives = ("who", "that") if cleft else ("who",)
    if relative and relative.lower in relatives and (verb := _verb_after(relative)):
        found.append(Candidate(verb, LIKELY))  # "he who laughs", "it is she who decides"
    if own := _own_verb(subject):
        found.append(own)
    for first in list(found):
        found += later_verbs(subject, first.value, alike)
    return list({verb.value: verb for verb in sorted(found, key=lambda v: v.confidence)}.values())


def _own_verb(subject: Token) -> Candidate | None:
    is_pronoun = subject.lower in lexicon.SUBJECT_PRONOUNS or subject.tag == "PRP"
    parsed = finite_verb(subject.head) if subject.head and subject.dep in SUBJECTS else None
    if parsed and not is_pronoun:
        return Candidate(parsed, LIKELY)
    after = _verb_after(subject)
    before = _auxiliary_before(subject)
    # In "has she left" the participle may be tagged as a past tense.
    if before and _opens_question(before) and (after is None or after.tag != "VBZ"):
        return Candidate(before, CERTAIN if parsed is before else LIKELY)
    if before and parsed is before and after is None:
        return Candidate(before)
    if after:
        return Candidate(after)
    if before and _has_predicate(subject) and not _after_dummy(before):
        return Candidate(before, PROBABLE)  # "nor then was he ready"
    if parsed:
        is_plain = parsed.index > subject.index and own_subject(parsed) is subject
        return Candidate(parsed, CERTAIN if is_plain else LIKELY)
    return _verb_after_aside(subject) or _verb_after_phrase(subject) or _reporting_verb(subject)


def is_conjoined(subject: Token) -> bool:
    """Whether the verb answers to another subject too, as in "he and Maria" or "he nor Maria"."""
    joiner = subject.next
    if joiner is None or joiner.lower not in ("and", "or", "nor", "&"):
        return False
    # Not in "he and he alone", nor in "is he or isn't he?"
    return not (joiner.next and joiner.next.lower in {subject.lower, *INVERTING})


def _verb_after(subject: Token) -> Token | None:
    for token in islice(subject.following(), 8):
        if is_hyphenated(token) or (token.text == "-" and is_hyphenated(token.previous or token)):
            continue
        if token.lower in ("'s", "s"):
            return token if subject.tag not in lexicon.NOUN_TAGS or token.tag == "VBZ" else None
        if token.lower in INVERTING or (
            token.tag in FINITE_TAGS and token.lower not in lexicon.ADVERBS
        ):
            return token
        if token.lower in lexicon.ADVERBS or token.lower.endswith("self"):
            continue
        if _is_mistagged_verb(token, subject):
            return token
        if not (is_adverb(token) or token.lower in BEFORE_VERB):
            return None
    return None


def _is_mistagged_verb(token: Token, subject: Token) -> bool:
    word = token.lower.rpartition("-")[2]
    if subject.lower not in ("he", "she", "who"):
        return subject.lower == "they" and token.tag == "VB"
    if is_adverb(token) and not lexicon.lemmas(word, "VERB"):
        return False
    if word in lexicon.PREPOSITIONS | lexicon.DETERMINERS or word in ("plus", "thus", "yes"):
        return False
    if token.text[0].isupper() and not lexicon.lemmas(word, "VERB"):
        return False
    past = token.tag == "VBN" and lexicon.is_form(word, "VBD") and not _auxiliary_before(subject)
    return past or third_person_lemma(word) is not None


def _auxiliary_before(subject: Token) -> Token | None:
    verb = subject.previous
    if verb and verb.lower in lexicon.NEGATIONS:
        verb = verb.previous
    return verb if verb and verb.lower in INVERTING else None


def _opens_question(auxiliary: Token) -> bool:
    subject = own_subject(auxiliary)
    if subject and subject.index < auxiliary.index and subject.tag not in ("WP", "WDT"):
        return False
    previous = auxiliary.previous
    return previous is None or not lexicon.is_word(previous) or previous.lower in BEFORE_INVERSION


def _has_predicate(subject: Token) -> bool:
    word = subject.next
    return word is not None and lexicon.is_word(word) and word.tag not in ("WP", "WDT", "IN", "PRP")


def _after_dummy(verb: Token) -> bool:
    """Whether the pronoun is the predicate, as in "it was he alone"."""
    return verb.previous is not None and verb.previous.lower in ("it", "this", "that", "'t")


def _verb_after_aside(subject: Token) -> Candidate | None:
    """The verb of "she, like the others, was late", where the parser missed it."""
    closer = ASIDES.get(subject.next.text) if subject.next else None
    for token in islice(subject.following(), 1, LONGEST_ASIDE) if closer else ():
        if token.tag == ".":
            break
        if token.text == closer and (verb := _verb_after(token)):
            return Candidate(verb, PROBABLE)
    return None


def _verb_after_phrase(subject: Token) -> Candidate | None:
    """The verb of "she at times forgets", where the parser missed it."""
    if subject.next is None or subject.next.lower not in lexicon.PREPOSITIONS:
        return None
    for token in islice(subject.following(), 2, 5):
        if not lexicon.is_word(token) or token.tag in ("WP", "WDT", "PRP"):
            break
        only_verb = lexicon.lemmas(token.lower, "VERB") and not lexicon.lemmas(token.lower, "NOUN")
        if only_verb and third_person_lemma(token.lower):
            return Candidate(token, PROBABLE)
    return None


def _reporting_verb(subject: Token) -> Candidate | None:
    """The verb of '"It rains," says he', where the parser missed it."""
    verb = subject.previous
    if verb and verb.tag == "VBZ" and verb.previous and not lexicon.is_word(verb.previous):
        return Candidate(verb, PROBABLE)
    return None
