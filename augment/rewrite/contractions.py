"""Whether 's stands for is, has or does."""

from augment.parse import Token
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Estimate
from augment.rewrite.lexicon import (
    DETERMINERS,
    NOUN_TAGS,
    OBJECT_PRONOUNS,
    SUBJECT_PRONOUNS,
    is_form,
    is_hyphenated,
    word_after,
)

ALWAYS_PERFECT = frozenset("been got gotten had become".split())
# Participles that seldom make a passive with a person as its subject.
MOSTLY_PERFECT = frozenset(
    "agreed appeared arrived begun come changed continued decided died earned escaped "
    "failed fallen flown fought grown happened improved learned learnt left lied lived "
    "looked managed moved played quit refused remained returned risen run said sat seemed "
    "slept spent spoken started stayed stood stopped struggled succeeded suffered sung "
    "survived talked travelled traveled tried turned waited walked wanted won worked "
    "written apologised apologized cried eaten laughed phoned replied responded resigned "
    "sworn texted tweeted woken".split()
)
GONE_WHERE = frozenset("to into through home back away abroad upstairs downstairs".split())
# Participles that keep "is" even with an object or a clause after them.
STATES = frozenset(
    "afraid allowed amazed ashamed born bound called concerned considered convinced delighted "
    "determined disappointed excited expected interested named nicknamed pleased relieved rumored "
    "rumoured scared scheduled shocked supposed surprised thrilled tired worried".split()
)


def contracted_verb(token: Token) -> Estimate[str]:
    """The verb that the token 's is short for."""
    word = word_after(token)
    inverted = word is not None and word.lower in SUBJECT_PRONOUNS
    if word and inverted:
        word = word_after(word)
    if word is None or is_hyphenated(word):
        return Estimate("is")
    if word.lower in ALWAYS_PERFECT:
        return Estimate("has")
    if not (is_form(word.lower, "VBN") or word.tag in ("VBN", "VBD")):
        bare = inverted and word.tag in ("VB", "VBP") and word.lower not in ("like", "gon")
        return Estimate("does", PROBABLE) if bare else Estimate("is")
    return _before_participle(word)


def _before_participle(participle: Token) -> Estimate[str]:
    after = participle.next
    if after and after.tag == "RP":
        after = after.next
    following = after.lower if after else ""
    if following == "by" or (participle.lower, following) in (("used", "to"), ("said", "to")):
        return Estimate("is", LIKELY)
    # With no name after it, "called" is not the state of "she's called Ann".
    if participle.lower in STATES and (participle.lower != "called" or following[:1].isalnum()):
        return Estimate("is", PROBABLE)
    has_object = after is not None and (
        following in DETERMINERS | OBJECT_PRONOUNS | SUBJECT_PRONOUNS | {"that", "what"}
        or after.tag in NOUN_TAGS | {"CD"}
        or bool(participle.dependents("dobj", "obj", "ccomp"))
    )
    if has_object and following not in ("all", "today", "tonight", "tomorrow"):
        return Estimate("has", LIKELY)
    lost_object = participle.dep in ("relcl", "acl:relcl") and (after is None or after.tag != "IN")
    if lost_object:
        return Estimate("has", DOUBTFUL)  # "the troubles she's faced"
    went = participle.lower == "gone" and following in GONE_WHERE
    if participle.lower in MOSTLY_PERFECT or went:
        return Estimate("has", PROBABLE)
    just_now = participle.previous is not None and participle.previous.lower in ("just", "since")
    if participle.tag != "JJ" and (just_now or participle.lower == "put"):
        return Estimate("has", DOUBTFUL)
    return Estimate("is", CERTAIN if participle.tag == "JJ" else DOUBTFUL)
