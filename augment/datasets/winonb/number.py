"""Words other than verbs that show whether a subject or an owner is one person or several."""

from collections.abc import Iterator
from itertools import islice

from augment.datasets.winonb.people import is_person
from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import SUBJECTS, own_subject

# Things of which a sentence about one person names one, and a sentence about a group several.
_ONE_EACH = frozenset(
    """ankle arm back body chest chin ear eye face finger foot hand head hip knee leg mouth neck
    nose shoulder stomach throat tongue tooth wrist voice life name identity grave
    apron coat hat helmet shirt suit uniform bassinet cradle crib
    dad father husband mom mother spouse wife""".split()
)
_BODY_SYSTEMS = ("immune", "nervous", "digestive")
_NAMING_VERBS = frozenset("call consider declare elect appoint name".split())
_SUMMONED = frozenset("ambulance cab taxi car".split())
_NOT_COUNTED = frozenset("home fun something nothing anything everything".split())


def singular_predicates(mention: Token) -> list[Token]:
    """The singular nouns that say what the mention is: "was a cook", "called him a fool"."""
    found = [noun for verb in _verbs_of(mention) for noun in _complements(verb)]
    verb = mention.head
    if verb and mention.dep in ("dobj", "dative"):
        found += (noun for noun in _after_as(verb) if noun.index > mention.index)
    found += _name_given(mention)
    nouns = (n for noun in found for n in (noun, *noun.dependents("conj")))
    return [noun for noun in dict.fromkeys(nouns) if _is_counted_singular(noun)]


def one_each(owner: Token) -> Token | None:
    """A singular noun that several owners could not share: "his nose", "he has a long name"."""
    nouns = [owner.head] if owner.dep == "poss" else []
    if owner.lower == "her":  # "patting her back" is parsed like "calling her back"
        nouns.append(owner.next)
    if owner.dep in SUBJECTS and owner.head and owner.head.lower in ("has", "had", "have"):
        nouns += (noun for noun in owner.head.dependents("dobj") if noun.dependents("det"))
    return next((noun for noun in nouns if noun and _is_one_each(noun)), None)


def _is_one_each(noun: Token) -> bool:
    is_bodily = noun.lower == "system" and noun.previous and noun.previous.lower in _BODY_SYSTEMS
    return bool(is_bodily) or noun.lower in _ONE_EACH


def _name_given(mention: Token) -> list[Token]:
    """The noun of "called him a fool", which parsers attach in many ways."""
    verb = next((t for t in mention.preceding() if t.dep not in ("det", "compound", "amod")), None)
    if verb is None or mention.next is None or mention.next.lower not in ("a", "an", "the"):
        return []
    nouns = [token for token in mention.following() if token.tag == "NN"][:1]
    lemmas = lexicon.lemmas(verb.lower, "VERB")
    if "make" in lemmas:
        return [noun for noun in nouns if is_person(noun.text)]
    if _NAMING_VERBS.isdisjoint(lemmas):
        return []
    return [noun for noun in nouns if noun.lower not in _SUMMONED]


def _verbs_of(mention: Token) -> Iterator[Token]:
    """The verbs whose subject the mention is, said or understood."""
    verb = mention.head
    if verb is None:
        return
    verbs = [verb] if mention.dep in SUBJECTS else []
    if mention.dep == "dobj":
        verbs += [v for v in verb.dependents("xcomp", "advcl") if _is_infinitive(v)]
    verbs += mention.dependents("relcl")
    verbs += (word for word in islice(mention.following(), 2) if word.lower == "being")
    for verb in verbs:
        yield verb
        below = verb.dependents("conj")
        if not verb.dependents("dobj"):
            below += verb.dependents("xcomp", "advcl")
            below += (v for word in verb.dependents("acomp") for v in word.dependents("xcomp"))
        verbs += (v for v in below if not own_subject(v))


def _is_infinitive(verb: Token) -> bool:
    return any(aux.tag == "TO" for aux in verb.dependents("aux"))


def _complements(verb: Token) -> list[Token]:
    found = verb.dependents("attr", "oprd", "acomp")
    for like in verb.dependents("prep"):
        if like.lower == "like" and not verb.dependents("dobj"):
            found += like.dependents("pobj")
    # After an object, "as a cook" describes the object.
    return found + [
        n for n in _after_as(verb) if n.index < verb.index or not verb.dependents("dobj")
    ]


def _after_as(verb: Token) -> list[Token]:
    return [n for word in verb.dependents("prep") if word.lower == "as" for n in word.children]


def _is_counted_singular(noun: Token) -> bool:
    if noun.lower in ("one", "someone", "somebody", "it"):
        return True
    articles = [word.lower for word in noun.dependents("det")]
    if noun.tag in ("NN", "NNP") and noun.lower not in _NOT_COUNTED:
        return bool(articles or noun.dependents("poss") or noun.dep != "acomp")
    return "a" in articles or "an" in articles or bool(articles and is_person(noun.text))
