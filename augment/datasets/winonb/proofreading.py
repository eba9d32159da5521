"""Mends the kinds of slip that the source corpora have, where only one mending is possible."""

import re
from collections.abc import Iterator
from itertools import takewhile
from string import ascii_lowercase

from augment.datasets.winonb.puzzles import Puzzle
from augment.edits import Edit, apply_edits
from augment.parse import Parse, Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import AUXILIARIES, finite_verb, own_subject

_OBJECT = r"(?:him|her)"
_PERSON = rf"(?:the \w+(?: \w+)?|{_OBJECT})"
# The first group of each pattern is replaced. They run in order, before the text is parsed.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Spacing and punctuation
        (r"( )(?:['’]s\b|[,.;:!?](?: |$))", ""),
        (r"[a-z],()[a-z]", " "),
        (r"\w()$", "."),
        # Articles
        (r"\b(the |an? )\1", ""),
        (r"\bin ()(?:good|bad) mood\b", "a "),
        # A preposition too many, or too few
        (r"\b(?:greet|appease|accompany)(?:s|d|ed)? ((?:with|to) )(?:the|him|her)\b", ""),
        (rf"\bhelp(?:s|ed)? (?:{_PERSON} )?(on|for) \w+ing\b", "with"),
        (r"(?<!was )(?<!been )\btold (to )the\b", ""),
        (r"\bbecause (of )s?he\b", ""),
        (
            rf"\b(?:explain|recommend|suggest|describe)(?:s|ed|d)? (){_OBJECT} (?:the|an?|some) ",
            "to ",
        ),
        (rf"\bwait(?:s|ed)? (){_OBJECT} (?:to|for) ", "for "),
        (r"\bcomplain(?:s|ed)? ()something\b", "about "),
        (r"\bstr(?:ike|ikes|uck) ()a (?:friendship|conversation)\b", "up "),
        # What a verb takes after it
        (rf"\b(discuss)(?:ed|ing)? with {_PERSON}(?: about | for a |\.)", "talk"),
        (rf"\bask(?:s|ed)? {_PERSON} (that )(?:if|whether)\b", ""),
        (rf"\bwish(?:es|ed)? {_OBJECT} (ha(?:d|ve) )an? ", ""),
        (rf"\blets? {_OBJECT} (to )", ""),
        (r"\b(?:know|knew) what ()(?:do|say)(?: when\b|\.)", "to "),
        (rf"\btold {_OBJECT} never ()(?!to\b)", "to "),
        (r"\bhow to (?:use|operate)()\.", " it"),
        (rf"\b(?:ask|help)(?:s|ed)? {_OBJECT} to (?:put|set|try) ()(?:on|up)\.", "it "),
        # A word that sounds the same
        (rf"\bcompl(e)ment(?:s|ed) {_PERSON} (?:for|on)\b", "i"),
    )
]
_UNCOUNTED = frozenset(
    "advice bread equipment feedback furniture homework information luggage paperwork permission "
    "software".split()
)
_SHORTEST_RESPELLED = 6


def proofread(puzzle: Puzzle) -> Puzzle:
    """The puzzle without the slips that show in its letters alone."""
    for pattern, replacement in _REPAIRS:
        edits = [Edit(*m.span(1), replacement, "slip") for m in pattern.finditer(puzzle.text)]
        if edits:
            puzzle = puzzle.moved(apply_edits(puzzle.text, edits))
    return puzzle


def mend_grammar(parse: Parse) -> Iterator[Edit]:
    """Edits for the slips that take a parse or a lexicon to see."""
    for token in parse.tokens:
        start, end = token.span.start, token.span.end
        if _is_stray_article(token) and token.next:
            yield Edit(start, token.next.span.start, "", "article")
        elif _lacks_past_tense(token):
            lemma = lexicon.lemmas(token.lower, "VERB")[0]
            yield Edit(start, end, lexicon.inflect(lemma, "VBD"), "tense")
        elif _parts_verb_from_object(token) and (verb := token.previous):
            yield Edit(verb.span.start, end, f"{token.text} {verb.text}", "word order")
        elif spelling := _respelled(token):
            yield Edit(start, end, spelling, "spelling")


def _is_stray_article(token: Token) -> bool:
    """As in "a new software" and "a purchases"."""
    noun = token.head
    if token.text not in ("a", "an") or token.dep != "det" or noun is None:
        return False
    plural = noun.tag == "NNS" and noun is token.next and noun.lower not in _noun_lemmas(noun)
    between = takewhile(lambda word: word is not noun, token.following())
    if noun.lower in _UNCOUNTED and noun.dep != "compound":
        return all(word.tag == "JJ" for word in between)
    return plural


def _parts_verb_from_object(adverb: Token) -> bool:
    """As in "followed carefully the model"."""
    verb, article = adverb.previous, adverb.next
    if not (verb and article and article.text == "the" and article.head):
        return False
    is_manner = adverb.lower in ("well", "better") or adverb.lower.endswith("fully")
    return is_manner and verb.tag.startswith("VB") and article.head.dep == "dobj"


def _noun_lemmas(token: Token) -> tuple[str, ...]:
    return lexicon.lemmas(token.lower, "NOUN")[:1] or (token.lower,)


def _lacks_past_tense(verb: Token) -> bool:
    """As in "thanked the cook and give him a hug"."""
    joiner = next((t for t in verb.preceding() if not lexicon.is_adverb(t)), None)
    if joiner is None or joiner.lower not in ("and", "but"):
        return False
    earlier = [t for t in verb.preceding() if t.tag.startswith("VB") or t.tag == "MD"]
    if verb.tag == "VBG" and verb.dep == "conj" and lexicon.lemmas(verb.lower, "VERB"):
        only_past = [t.tag for t in earlier] == ["VBD"] and verb.head is earlier[0]
        return only_past and earlier[0].lower not in lexicon.AUXILIARIES
    if verb.lower not in lexicon.lemmas(verb.lower, "VERB") or lexicon.is_form(verb.lower, "VBD"):
        return False
    before_object = verb.next is not None and verb.next.lower in ("him", "her")
    if not (verb.tag in ("VB", "VBP") or before_object) or verb.dependents(*AUXILIARIES):
        return False
    if not earlier or earlier[-1].tag != "VBD" or earlier[-1].lower == "did" or own_subject(verb):
        return False
    infinitives = [t for t in earlier if t.tag in ("VB", "VBP", "MD") and t.lower != "thank"]
    # In "asked the cook to stay and thank him", the cook cannot be the one who thanks him.
    return not infinitives or (before_object and all(map(_is_done_by_object, infinitives)))


def _is_done_by_object(infinitive: Token) -> bool:
    above = infinitive.head
    told = above is not None and above.lower in ("asked", "told") and finite_verb(above) is above
    return told and above is not None and bool(above.dependents("dobj"))


def _respelled(token: Token) -> str | None:
    """The one known word that differs by a missing letter, or by two letters changing places."""
    word = token.text
    if len(word) < _SHORTEST_RESPELLED or not (word.isalpha() and word.islower()):
        return None
    if not token.tag.startswith(("NN", "VB")) or lexicon.is_known(word):
        return None
    inside = range(1, len(word) - 1)
    guesses = {word[:i] + letter + word[i:] for i in inside for letter in ascii_lowercase}
    guesses |= {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in inside[:-1]}
    known = [guess for guess in guesses if lexicon.is_known(guess)]
    return known[0] if len(known) == 1 else None
