"""What a word can be, whatever the tagger made of it. The open classes come from lemminflect."""

from functools import lru_cache
from itertools import islice

from augment.parse import Token

DETERMINERS = frozenset(
    "a an the this these those some any no each another all both either neither such enough "
    "my your his her its our their whose".split()
)
OBJECT_PRONOUNS = frozenset(
    "me you him it us them myself yourself himself herself itself ourselves themselves themself "
    "something anything nothing everything someone anyone everyone somebody anybody".split()
)
PREPOSITIONS = frozenset(
    "about above across after against along alongside amid among amongst around as at before "
    "behind below beneath beside besides between beyond by despite down during except for from in "
    "into near of off on onto out over per since through throughout till to toward towards under "
    "underneath unless unlike until up upon via with within without".split()
)
COORDINATORS = frozenset("and but or nor yet & plus".split())
SUBORDINATORS = frozenset(
    "that because if although though while whilst whereas whether when whenever where wherever "
    "why how what whatever which who whom whoever than so".split()
)
SUBJECT_PRONOUNS = frozenset("i he she we they".split())
AUXILIARIES = frozenset(
    "is was are were am be been has have had does do did would could should shall must may".split()
)
MODALS = frozenset("can cannot could may might must shall should will would".split())
NEGATIONS = frozenset(["not", "n't", "nt"])
# Adverbs that the tagger often takes for something else.
ADVERBS = NEGATIONS | frozenset(
    "also then still now never always often just only even first later already too alone thus "
    "therefore however sometimes again instead soon rather almost ever kinda sorta def "
    "lowkey highkey legit prolly".split()
)
CLOSED_CLASSES = (DETERMINERS | OBJECT_PRONOUNS | SUBJECT_PRONOUNS | PREPOSITIONS).union(
    COORDINATORS, SUBORDINATORS, AUXILIARIES, MODALS, ADVERBS
)
NOUN_TAGS = frozenset(["NN", "NNS", "NNP", "NNPS"])


@lru_cache(maxsize=2**16)
def _lemmas_by_class(word: str) -> dict[str, tuple[str, ...]]:
    # Imported late: lemminflect imports spaCy, which takes seconds.
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word)) if word else {}


def lemmas(word: str, word_class: str) -> tuple[str, ...]:
    """The word's lemmas as a NOUN, VERB, ADJ or ADV; none if it cannot be one."""
    return _lemmas_by_class(word).get(word_class, ())


def is_known(word: str) -> bool:
    return bool(_lemmas_by_class(word))


@lru_cache(maxsize=2**14)
def inflect(lemma: str, tag: str) -> str:
    from lemminflect import getInflection

    return str(next(iter(getInflection(lemma, tag)), lemma))


@lru_cache(maxsize=2**14)
def is_form(word: str, tag: str) -> bool:
    """Whether the word is this form, such as VBN or VBD, of a known verb."""
    from lemminflect import getInflection

    return any(word in getInflection(lemma, tag) for lemma in lemmas(word, "VERB"))


@lru_cache(maxsize=2**14)
def third_person_lemma(word: str) -> str | None:
    """The verb of which this is the -s form, if it has the shape of one."""
    if (
        not word.isalpha()
        or not word.endswith("s")
        or word.endswith(("ss", "ous"))
        or len(word) < 3
    ):
        return None
    if known := lemmas(word, "VERB") or lemmas(word, "NOUN"):
        return next((lemma for lemma in known if lemma != word), None)
    if is_known(word):
        return None
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "zzes")) else word[:-1]


@lru_cache(maxsize=2**14)
def is_finite(word: str) -> bool:
    """Whether the word can be the verb of "she"."""
    return word in AUXILIARIES | MODALS or is_form(word, "VBZ") or is_form(word, "VBD")


def is_plain_noun(word: str) -> bool:
    """Whether the word can be a noun, and is no function word, adverb or -ing form."""
    if word in CLOSED_CLASSES or word.endswith("ing"):
        return False
    return bool(lemmas(word, "NOUN")) and not lemmas(word, "ADV")


def is_only_noun(word: str) -> bool:
    return _lemmas_by_class(word).keys() == {"NOUN"}


def is_adverb(token: Token) -> bool:
    if token.lower in ADVERBS:
        return True
    if token.tag in ("RB", "RBR", "RBS"):
        # The tagger takes names such as Cally for adverbs.
        may_be_name = token.text.istitle() and token.lower.endswith("ly")
        return not may_be_name or bool(lemmas(token.lower, "ADV"))
    return token.lower.endswith("ly") and bool(lemmas(token.lower, "ADV"))


def is_hyphenated(token: Token) -> bool:
    """Whether a hyphen joins the token to a word after it, as in "then-husband"."""
    hyphen = token.next
    if hyphen is None or hyphen.text != "-" or hyphen.next is None:
        return False
    return token.span.end == hyphen.span.start and hyphen.span.end == hyphen.next.span.start


def is_thanks_to(token: Token) -> bool:
    """Whether this starts the preposition "thanks to", which only looks like a verb."""
    return token.lower == "thanks" and token.next is not None and token.next.lower in ("to", "in")


def is_word(token: Token) -> bool:
    return any(map(str.isalnum, token.text))


def word_after(token: Token) -> Token | None:
    """The next token that is not an adverb."""
    return next((other for other in islice(token.following(), 12) if not is_adverb(other)), None)
