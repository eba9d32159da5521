"""Each text marks the expected changes as {old>new}."""

import re

import pytest

from augment.edits import apply_edits
from augment.pronouns import THEY, pronoun_set
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.person import rewrite_pronouns

pytestmark = pytest.mark.slow

CHANGE = re.compile(r"\{([^>]*)>([^}]*)\}")
SUBJECTS = (
    "he or she; she or he; he/she; he / she; he (she); he(she); he (or she); he [or she]; "
    "he and/or she; he/she/they; they/she/he; he, she, or they; he, she or they; he, or she,; "
    "(s)he; s/he; [s]he; s(he); he-or-she; he or she (or they); he—or she—"
).split("; ")


def check(tagger, marked, to=THEY):
    (parse,) = tagger.parse([CHANGE.sub(r"\1", marked)])
    edits = rewrite_pronouns(parse, find_pronouns(parse.text), to).edits
    assert apply_edits(parse.text, edits).text == CHANGE.sub(r"\2", marked)


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize(
    "frame",
    [
        "Then {_>they} {signs>sign} the form and {returns>return} it.",
        "If {_>they} {is>are} late, the clerk waits.",
        "{Does>Do} {_>they} know?",
        "A guest pays when {_>they} {leaves>leave}, unless {_>they} {has>have} paid.",
    ],
)
def test_verbs_agree_with_every_spelling(tagger, frame, subject):
    check(tagger, frame.replace("_", subject))


@pytest.mark.parametrize(
    "marked",
    [
        "Each player counts {his (or her)>their} cards.",
        "Each player counts {his [or her]>their} cards.",
        "Each player counts {his, or her,>their} cards.",
        "Each player counts {his—or her—>their }cards.",
        "Each player counts {her(his)>their} cards.",
        "Ask for {his/her/their>their} name.",
        "Ask for {his, her, or their>their} name.",
        "Ask for {his or their>their} name.",
        "Ask for {his/her (their)>their} name.",
        "The choice is {his or hers>theirs}.",
        "The choice is {his/hers/theirs>theirs}.",
        "Give {him/her>them} time.",
        "Give {him, or her,>them} the book.",
        "If you see {him, or her>them}, call me.",
        "Each must ask {him- or herself>themself} why.",
        "Each must ask {him/herself>themself} why.",
        "Each must ask {him(her)self>themself} why.",
        "Each must ask {himself (or herself)>themself} why.",
        "Each must ask {himself/herself/themselves>themself} why.",
        "{He (She)>They} {signs>sign} it.",
        "{(S)he>They} {signs>sign} it.",
        "{HE/SHE>THEY} {SIGNS>SIGN} IT.",
        "{He's/she>They}{'s>'re} late.",
        "The tenant ({he or she>they}) pays.",
        "The tenant (if {he (or she)>they} {agrees>agree}) pays.",
        "If {he, she, or they>they} agree, we sign.",
        "{He>They} and {she>they} are here.",
        "Ask {him>them} or {her>their} mother.",
        "It was {he>they}, or {she>they} would have known.",
        "Then {he>they} ({she>they} said) left.",
        "I saw {him>them}, {her>them} and you.",
        "Sam (he/they) says {he>they} {is>are} ready.",
    ],
)
def test_alternatives_become_one_word(tagger, marked):
    check(tagger, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "If {he (or she)>xe} agrees, we sign.",
        "If {he, she, or they>xe} {agree>agrees}, we sign.",
        "If {he/she/they>xe} agrees, we sign.",
        "Ask for {his>xyr} or their name.",
    ],
)
def test_a_set_with_singular_verbs(tagger, marked):
    check(tagger, marked, pronoun_set("xe"))
