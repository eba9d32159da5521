import pytest

from augment.audit.wording import wording_faults


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("They is here.", "verb_agreement"),
        ("Kim says they also quietly runs a shop.", "verb_agreement"),
        ("They co-owns it.", "verb_agreement"),
        ("They doesn't mind.", "verb_agreement"),
        ("So they’s gone.", "verb_agreement"),
        ("They were born in Leeds and was raised in York.", "verb_agreement"),
        ("They sailed into the fourth round but was beaten.", "verb_agreement"),
        ("Kim left. Why does they care?", "verb_agreement"),
        ("Kim gave their some tips.", "pronoun_case"),
        ("Kim told their that it rained.", "pronoun_case"),
        ("Kim met their in the park.", "pronoun_case"),
        ("Kim thanked their.", "pronoun_case"),
        ("Theirs mother sang.", "pronoun_case"),
        ("Kim sat with them mother.", "pronoun_case"),
        ("Them first book sold well.", "pronoun_case"),
        ("Kim wrote about them first wife.", "pronoun_case"),
        ("Kim left because them felt ill.", "pronoun_case"),
        ("Kim says their would come.", "pronoun_case"),
        ("Bo thanked their and walked off.", "pronoun_case"),
        ("Bo thanked their, but left.", "pronoun_case"),
        ("Kim visited they sister.", "pronoun_case"),
        ("Kim spoke to they.", "pronoun_case"),
        ("They taught herself to paint.", "leftover_pronoun"),
        ("They have lost his own keys.", "leftover_pronoun"),
    ],
)
def test_faults(text, kind):
    assert [finding.kind for finding in wording_faults(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "They always miss the bus, and they sometimes focus on it.",
        "They thus pass; they themselves discuss it; they perhaps guess.",
        "They as captain led the side.",
        "A cousin older than they is the heir.",
        "The trouble is they never ask, do they?",
        "Kim admits that they are afraid and is forgiven.",
        "They were told that the house was old and has damp.",
        "Their every word, their off-season, their a cappella group and their all.",
        "Their on screen partner praised their over 30 years at their The Mill studio.",
        "A friend of theirs first let them own it.",
        "They told him that he should help himself to his own share.",
        "Kim uses singular they pronouns, or they/them. The pronoun they is old.",
        "Kim asks for the pronouns they and their.",
        "They said Kim won and was happy.",
        "They fell as the ship rolls and is lost.",
        "Two of them own a boat; for them death was far off; they mother the crew.",
        "It was their and Bo's must-have, and their must-have too.",
        "They ask whether she and her brother, who is older, will come.",
    ],
)
def test_right_text_passes(text):
    assert wording_faults(text) == []
