"""Recognises finite verbs that have no subject beside them, as in "... and plays guitar"."""

from itertools import islice, takewhile

from augment.parse import Token
from augment.rewrite import lexicon
from augment.rewrite.clauses import FINITE_TAGS, clause_head, is_past, is_singular, own_subject
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE
from augment.rewrite.lexicon import NOUN_TAGS, is_adverb, is_hyphenated, lemmas

JOINERS = lexicon.COORDINATORS | {",", ";", "then", "so", "--", "—", "/", "+", "...", "…"}
SINGULAR_AUXILIARIES = frozenset(["is", "was", "has", "does"])
VERB_ADVERBS = ("ly", "also", "then", "still", "now", "often", "never", "always", "sometimes")
BEFORE_NOUN = frozenset(["DT", "PRP$", "POS", "JJ", "VB"])
STARTS_OBJECT = lexicon.DETERMINERS | lexicon.OBJECT_PRONOUNS
STARTS_PLACE = frozenset("in on as at with for near".split())
# Before a place or a role these are nearly always verbs, even after a plural noun.
WAYS_OF_LIFE = frozenset("lives works resides serves teaches trains competes performs".split())


def joiner_before(verb: Token) -> Token | None:
    """The "and", or the comma, that comes before the verb, past any adverbs."""
    for stem in islice(verb.preceding(), 1, 8, 2):
        if not is_hyphenated(stem):
            break
        verb = stem  # "and co-writes"
    found = None
    for token in islice(verb.preceding(), 6):
        if token.lower in ("then", "so"):
            found = token
        elif token.lower in JOINERS:
            return token if token.lower in lexicon.COORDINATORS else found or token
        elif not (is_adverb(token) or token.text in ("``", "`", "“")):
            break
    # After "so", an auxiliary has its subject behind it: "so is Kim".
    inverted = found is not None and found.lower == "so" and verb.lower in lexicon.AUXILIARIES
    return None if inverted or own_subject(verb) else found


def chance_of_verb(token: Token, last: Token) -> float:
    """The chance that this is a finite verb, given the subject's last verb."""
    if token.lower in SINGULAR_AUXILIARIES:
        return CERTAIN
    if is_hyphenated(token) or lexicon.is_thanks_to(token):
        return 0
    if token.tag in ("VBZ", "NNS") and lexicon.third_person_lemma(token.lower):
        return _chance_of_third_person(token, last)
    if token.tag == "VB" and last.tag == "VBP" and token.dep == "conj":
        return PROBABLE if token.head is last and not token.dependents("aux") else 0
    return CERTAIN if token.tag in FINITE_TAGS else 0


def _chance_of_third_person(token: Token, last: Token) -> float:
    if token.tag == "NNS" and token.previous and token.previous.tag in BEFORE_NOUN:
        return 0
    can_be_verb, can_be_noun = (bool(lemmas(token.lower, kind)) for kind in ("VERB", "NOUN"))
    if can_be_verb != can_be_noun:
        return CERTAIN if can_be_verb and (token.tag == "VBZ" or token.text.islower()) else 0
    joiner = joiner_before(token)
    if can_be_verb and joiner:
        return _chance_after_joiner(token, joiner, last)
    return PROBABLE if token.tag == "VBZ" or (can_be_verb and _follows_new_subject(token)) else 0


def _follows_new_subject(token: Token) -> bool:
    """Whether a name opens a clause just before this word, as in "..., Tom cooks and cleans"."""
    before = list(islice(token.preceding(), 4))
    name = list(takewhile(lambda word: word.tag == "NNP", before))
    if not name or len(name) == len(before) or not token.text.islower():
        return False
    joiner = token.next
    verb = joiner.next if joiner and joiner.lower == "and" else None
    if verb is None or lemmas(verb.lower, "NOUN") or not lemmas(verb.lower, "VERB"):
        return False
    return before[len(name)].lower in JOINERS | lexicon.SUBORDINATORS


def _chance_after_joiner(token: Token, joiner: Token, last: Token) -> float:
    """Tells "writes songs and plays guitar" from "writes songs and plays"."""
    before = joiner.previous
    if before and before.text == ",":
        before = before.previous
    following = token.next.lower if token.next else "."
    present = not is_past(last)
    has_object = following in STARTS_OBJECT
    after_adverb = token.previous is not None and token.previous.lower.endswith(VERB_ADVERBS)
    if token.lower in WAYS_OF_LIFE and following in STARTS_PLACE and token.lower != "works":
        return LIKELY
    if present and (before is last or has_object or after_adverb):
        return LIKELY
    in_list = before is not None and before.tag == "NNS"
    if token.tag == "VBZ":
        bare = following == "of" or not following[0].isalnum()
        if in_list and (bare or not (present or has_object)):
            return DOUBTFUL if present and token.dep == "conj" else 1 - DOUBTFUL
        if following == "of" and not present:
            return 1 - DOUBTFUL  # "wrote of the life and loves of"
        return DOUBTFUL if bare else LIKELY
    if not present or not token.text.islower():
        return 0
    if token.dep == "conj" and token.head and token.head.tag == "VBZ":
        return DOUBTFUL
    if token.lower in WAYS_OF_LIFE and following in STARTS_PLACE:
        return DOUBTFUL
    if not in_list and joiner.text != "," and _has_complement(token):
        return DOUBTFUL
    return 1 - LIKELY if in_list else 1 - PROBABLE


def _has_complement(verb: Token) -> bool:
    after = verb.next
    tags = NOUN_TAGS | {"JJ", "RP", "TO"}
    return after is not None and (after.tag in tags or after.lower in STARTS_PLACE)


def lacks_subject(verb: Token, known: list[Token]) -> bool:
    """Whether the verb has no subject of its own. The parser may offer one of `known` as that."""
    own = own_subject(verb)
    joiner = joiner_before(verb)
    if verb.previous and verb.previous.tag == "WRB":
        return False  # "and how is Kim?"
    if own in known:
        # In "what she says is true" the whole clause is the subject.
        return joiner is not None or (own is not None and own.dep not in ("csubj", "csubjpass"))
    if joiner is None:
        return _follows_fronted_phrase(verb, own)
    after = lexicon.word_after(verb)
    if after and after.lower in lexicon.SUBJECT_PRONOUNS and verb.lower in SINGULAR_AUXILIARIES:
        return False  # "and so is she", "doesn't he?"
    inverts = verb.previous is not None and verb.previous.lower in ("so", "neither", "nor", "there")
    if inverts and (own is None or own.index > verb.index) and verb.lower in SINGULAR_AUXILIARIES:
        return own is None and after is not None and after.tag in ("VBN", "JJ", "VBG", "VB")
    # Straight after "and" there is no room for a subject, whatever the tree says.
    return joiner.lower in lexicon.COORDINATORS or own is None


def _follows_fronted_phrase(verb: Token, parsed_subject: Token | None) -> bool:
    """Whether only a phrase stands between "and" and the verb: "and in 1990 was elected"."""
    between: list[Token] = []
    for token in islice(verb.preceding(), 25):
        if token.lower in ("and", "but") and between and _starts_phrase(between[-1]):
            break
        if token.tag in FINITE_TAGS | {"WP", "WDT", "."} or token.lower in lexicon.SUBJECT_PRONOUNS:
            return False
        between.append(token)
    else:
        return False
    if parsed_subject is None or parsed_subject not in between:
        return clause_head(verb).dep == "conj" or between[0].tag not in NOUN_TAGS
    # A plural or a date cannot be the subject, whatever the tree says.
    return parsed_subject.tag == "CD" or (parsed_subject.tag == "NNS" and is_singular(verb))


def _starts_phrase(token: Token) -> bool:
    if token.lower in lexicon.NEGATIONS:
        return False
    return token.tag in ("IN", "VBG", "WRB", ",", "-LRB-") or is_adverb(token)
