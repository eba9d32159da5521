"""Slips that take a parse or a lexicon to see, and have only one mending."""

from collections.abc import Iterator
from itertools import islice, takewhile
from string import ascii_lowercase

from augment.edits import Edit
from augment.parse import Parse, Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import AUXILIARIES, FINITE_TAGS, finite_verb, own_subject

_UNCOUNTED = frozenset(
    "advice bread equipment feedback furniture homework information luggage paperwork permission "
    "software".split()
)
_STATES = frozenset("like love want need hate".split())
_PAST_FORMS = {"can": "could", "will": "would", "may": "might", "does": "did"}
_SHORTEST_RESPELLED = 6


def mend_grammar(parse: Parse) -> Iterator[Edit]:
    for token in parse.tokens:
        start, end = token.span.start, token.span.end
        if _is_stray_article(token) and token.next:
            yield Edit(start, token.next.span.start, "", "article")
        elif past := _past_purpose(token):
            yield Edit(start, end, past, "tense")
        elif _is_past_after_help(token):
            yield Edit(start, end, lexicon.lemmas(token.lower, "VERB")[0], "tense")
        elif _lacks_past_tense(token) or _is_present_before_past(token):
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
    is_bad_breath = noun.lower == "breath" and noun.previous and noun.previous.lower == "bad"
    if is_bad_breath or (noun.lower in _UNCOUNTED and noun.dep != "compound"):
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


def _is_present_before_past(verb: Token) -> bool:
    """As in "likes to help the cook and held the pan"."""
    if verb.tag != "VBZ" or verb.head or _STATES.isdisjoint(lexicon.lemmas(verb.lower, "VERB")):
        return False
    later = next((t for t in verb.following() if t.tag in ("VBD", "VBZ", "MD")), None)
    if later is None or later.tag != "VBD":
        return False
    joiner = next((t for t in later.preceding() if not lexicon.is_adverb(t)), later)
    return joiner.lower == "and"


def _past_purpose(verb: Token) -> str | None:
    """What the verb of "hired the cook so that he can rest" should be."""
    before = list(islice(verb.preceding(), 3))
    words = " ".join(token.lower for token in reversed(before))
    if not words.endswith(("so he", "so she", "so that he", "so that she")):
        return None
    tensed = [token for token in before[-1].preceding() if token.tag in FINITE_TAGS]
    if not tensed or any(token.tag != "VBD" for token in tensed):
        return None
    if verb.lower in _PAST_FORMS and (verb.tag == "MD" or "that" in words):
        return None if verb.next and verb.next.lower == "n't" else _PAST_FORMS[verb.lower]
    is_action = verb.tag == "VBZ" and verb.lower not in lexicon.AUXILIARIES and "that" in words
    return f"could {lexicon.third_person_lemma(verb.lower)}" if is_action else None


def _is_past_after_help(verb: Token) -> bool:
    """As in "helped him fixed it"."""
    before = [token.lower for token in islice(verb.preceding(), 2)]
    is_helped = before in (["him", "helped"], ["her", "helped"])
    has_object = verb.next is not None and verb.next.lower in ("the", "a", "an", "it")
    return is_helped and has_object and is_only_past(verb)


def is_only_past(token: Token) -> bool:
    is_base = token.lower in lexicon.lemmas(token.lower, "VERB")
    return token.tag.startswith("VB") and not is_base and lexicon.is_form(token.lower, "VBD")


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
