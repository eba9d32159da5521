"""Finds a source sentence that is ungrammatical in a way that has no one mending."""

import re

from augment.datasets.winonb.proofreading import is_only_past
from augment.parse import Parse, Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import SUBJECTS

_PATTERNS = {
    "two subjects": r"\bs?he (?:there|s?he)\b",
    "no verb after and": r"\band (?:him|her) (?:for|to)\b",
    "object after an intransitive verb": (
        r"\b(?:talk|listen|complain|apologiz|repli)e[ds] (?:the|him)\b"
        r"(?!.* (?:into|out of|is|was) )"
    ),
    "verb takes no infinitive": r"\b(?:demand|hop|suggest|insist)e[ds] (?:him|her) to ",
    "verb lacks its object": r"\b(?:because|but|and) s?he (?:required|needed)(?: \w+ly)?\.",
    "told lacks what was told": r"^The \w+ told the \w+ and\b",
    "article for a possessive": r"\b(?:tr(?:y|ies|ied)|did|does) the (?:best|utmost)\.",
    "not only without but": r"\bnot only\b(?!.*\bbut\b)",
    "passive with an object": r"\b(?:gets?|got) \w+[^e]ed (?:everyone|everybody)\b",
    "it for a plural": r"\b(?:some|many|several) \w+s and s?he \w+ to \w+ it\b",
    "a word twice": r"\bhad had been\b",
    "has for had": r"\b[Ii]f [^,.]* has \w+ed\b[^.]* would have\b",
    "present time for a past event": r"^When the \w+ \w+s, the \w+(?: \w+)? \w+ed\b",
    "modal lacks have been": r"\bwas \w+ed\b[^.]* but (?:should|could)(?:n't| not)?\.",
    "verb takes no two objects": r"\b(?:returned|donated) [A-Z]\w+ \w+ dollars\b",
    "an owner as the second verb's subject": r"^The \w+'s \w+ was [^.]* and was \w+ed to\b",
    "of for have": r"\b(?:may|might|could|would|should|must) of\b",
    "then for than": r"\b(?:more|less) \w+ then\b",
}
_FAULTS = {fault: re.compile(pattern) for fault, pattern in _PATTERNS.items()}
_NO_BARE_INFINITIVE = frozenset("hope tell ask demand want wish advise order expect".split())
_PLURAL_MODIFIERS = frozenset("sales sports arts savings drugs games news clothes jobs".split())
_CLAUSE_NOUNS = frozenset("day time way reason place moment year night fact case".split())
_ADJECTIVES_IN_LY = frozenset("cowardly friendly lonely lovely silly ugly".split())
_AUXILIARY_VERBS = frozenset("be have do get feel seem look become remain".split())


def find_fault(parse: Parse) -> str | None:
    """What is wrong with the text, if a rule can tell."""
    for fault, pattern in _FAULTS.items():
        if pattern.search(parse.text):
            return fault
    return next(filter(None, map(_fault_at, parse.tokens)), None)


def _fault_at(token: Token) -> str | None:
    after = token.next
    if after is None:
        return None
    if token.lower == "him" and _wrong_verb_after_object(token):
        return "wrong verb form after an object"
    joined = token.previous is not None and token.previous.lower in ("and", "then")
    if joined and is_only_past(token) and is_only_past(after) and not _is_auxiliary(token):
        return "two verbs in a row"
    if token.lower in ("he", "she", "it") and _runs_on(token):
        return "two clauses with nothing between them"
    if token.tag in ("MD", "TO") and is_only_past(after):
        return "past tense for an infinitive"
    if token.lower in _ADJECTIVES_IN_LY and after.text == "." and _follows_action(token):
        return "adjective for an adverb"
    if token.tag == "NNS" and after.tag == "NN" and token.head is after:
        return None if token.lower in _PLURAL_MODIFIERS else "possessive lacks its apostrophe"
    return None


def _follows_action(word: Token) -> bool:
    verb = word.previous
    return verb is not None and verb.tag.startswith("VB") and not _is_auxiliary(verb)


def _runs_on(subject: Token) -> bool:
    """Whether a clause follows a noun, though it is neither reported nor a relative with a gap."""
    noun, verb = subject.previous, subject.head
    if noun is None or verb is None or noun.tag != "NN" or subject.dep not in SUBJECTS:
        return False
    if noun.dep != "pobj" or noun.lower in _CLAUSE_NOUNS:
        return False
    verbs = [verb, *verb.dependents("xcomp")]
    objects = [noun for each in verbs for noun in each.dependents("dobj", "attr")]
    is_whole = any(n.previous and n.previous.lower not in ("this", "next", "last") for n in objects)
    stranded = any(not p.children for each in verbs for p in each.dependents("prep"))
    return is_whole and not stranded


def _wrong_verb_after_object(pronoun: Token) -> bool:
    """As in "hoped him enjoy"."""
    verb, governor = lexicon.word_after(pronoun), pronoun.previous
    if verb is None or governor is None or not governor.tag.startswith("VB"):
        return False
    governors = set(lexicon.lemmas(governor.lower, "VERB"))
    return verb.tag in ("VB", "VBP") and not governors.isdisjoint(_NO_BARE_INFINITIVE)


def _is_auxiliary(verb: Token) -> bool:
    return not _AUXILIARY_VERBS.isdisjoint(lexicon.lemmas(verb.lower, "VERB"))
