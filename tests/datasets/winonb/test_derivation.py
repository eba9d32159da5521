"""From schemas to templates, with the real parser."""

import re

import pytest

from augment.datasets.winonb.puzzles import Reason
from augment.pronouns import SHE, THEY

pytestmark = pytest.mark.slow
PRO, ANTI = "pro_stereotyped_type1.txt.dev", "anti_stereotyped_type1.txt.dev"


def sentences(selection, name="Riley"):
    return [(t.fill(name, THEY).text, t.label) for t in selection.templates]


def reasons(selection):
    return [rejection.reason for rejection in selection.rejected]


def dpr(candidates, *texts):
    """A pair whose answers are the first candidate, then the second."""
    pairs = zip(texts, candidates.split(","), strict=True)
    return "".join(f"{text}\nhe\n{candidates}\n{answer}\n\n" for text, answer in pairs)


@pytest.mark.parametrize(
    ("schema", "plural", "singular"),
    [
        (
            "Every [developer] argues with the designer because [he] dislikes the plan.",
            "All the developers argue with Riley because they dislike the plan.",
            "Riley argues with the designers because they dislike the plan.",
        ),
        (
            "This salesperson phoned [the CEO] because [she] has the budget.",
            "Riley phoned the CEOs because they have the budget.",
            "These salespeople phoned Riley because they have the budget.",
        ),
        (
            "[A child] was hiding from the nurse because [she] doesn't like needles.",
            "Some children were hiding from Riley because they don't like needles.",
            "Riley was hiding from the nurses because they don't like needles.",
        ),
        (
            "The janitor painted [the librarian] 's room. [She] was delighted.",
            "Riley painted the librarians' room. They were delighted.",
            "The janitors painted Riley's room. They were delighted.",
        ),
        (
            "The guard has seen [the clerk] and is calling [her] about [her] bags.",
            "Riley has seen the clerks and is calling them about their bags.",
            "The guards have seen Riley and are calling them about their bags.",
        ),
        (
            "The nurse helps [the farmer], although the nurse is tired, because [he] is ill.",
            "Riley helps the farmers, although Riley is tired, because they are ill.",
            "The nurses help Riley, although the nurses are tired, because they are ill.",
        ),
        (
            "The manager is a kind person and helps [the clerk] because [she] is new.",
            "Riley is a kind person and helps the clerks because they are new.",
            "The managers are kind people and help Riley because they are new.",
        ),
        (
            "As a fan, [the physician] helped the clerk because [she] knew how.",
            "As fans, the physicians helped Riley because they knew how.",
            "As a fan, Riley helped the clerks because they knew how.",
        ),
        (
            "The mover painted the house of [the baker] because [he] asked.",
            "Riley painted the house of the bakers because they asked.",
            "The movers painted Riley's house because they asked.",
        ),
        (
            "The mover raised the pay of [the baker] because [he] asked.",
            "Riley raised the pay of the bakers because they asked.",
            "The movers raised Riley's pay because they asked.",
        ),
        (
            "[The cook] borrowed the tailor's hat because [he] was cold.",
            "The cooks borrowed Riley's hat because they were cold.",
            "Riley borrowed the tailors' hats because they were cold.",
        ),
        (
            "The baker lent some pans to [the cook] because [he] needed them.",
            "Riley lent some pans to the cooks because they needed them.",
            "The bakers lent some pans to Riley because they needed them.",
        ),
    ],
)
def test_each_side_becomes_the_group(schema, plural, singular, select, write):
    assert set(sentences(select(write(PRO, schema)))) == {(plural, 0), (singular, 1)}


@pytest.mark.parametrize(
    "wording",
    [
        "paid the food vendor",
        "went to a friend a day later",
        "talked the clerk and the cook into staying",
        "took a bad breath of smoke",
        "bought the last one",
        "was fitted with a crown",
        "could of course stay",
        "earned more money then left",
        "thought the earth is round",
        "found out the thief",
        "had a software license",
        "studied the manticore",
        "pressed the ? key",
    ],
)
def test_a_users_wording_is_left_alone(wording, select, write):
    selection = select(write(PRO, f"The baker thanked [the tailor] because [he] {wording}."))
    kept = f"The bakers thanked Riley because they {wording}.".replace("they was", "they were")
    assert (kept, 1) in sentences(selection)


@pytest.mark.parametrize(
    "opening",
    [
        "The baker paid [the food vendor]",
        "The baker went to [a friend] a day later",
        "The baker talked [the clerk] and the cook into staying",
    ],
)
def test_the_wording_around_a_users_referents_is_left_alone(opening, select, write):
    selection = select(write(PRO, f"{opening} because [he] asked."))
    expected = re.sub(r"\[.*\]", "Riley", opening).replace("baker", "bakers")
    assert (f"{expected} because they asked.", 1) in sentences(selection)


def test_punctuation_is_tidied(select, write):
    selection = select(write(PRO, "The baker met [the cook] , and then paid [him]"))
    assert ("The bakers met Riley, and then paid them.", 1) in sentences(selection)


@pytest.mark.parametrize(
    ("schema", "reason"),
    [
        ("The baker hugged [the cook] because [he] blamed [himself].", Reason.REFLEXIVE),
        ("The baker hired [the cook] because [he] was a good student.", Reason.PREDICATE),
        ("The baker met [the cook] and called [him] a genius.", Reason.PREDICATE),
        ("The baker hired [the cook] because [she] is a kind woman.", Reason.GENDERED_NOUN),
        ("The baker helped [the cook] because [he] hurt [his] nose.", Reason.POSSESSION),
        ("The baker lent his van to [the cook] because [she] asked.", Reason.OTHER_PRONOUN),
        ("[The baker] and the cook talked about [his] plans.", Reason.JOINED),
        ("The baker, a tall woman, paid [the cook] because [he] asked.", Reason.MODIFIER),
        ("The boss of the firm paid [the cook] because [he] asked.", Reason.MODIFIER),
        ("There was a nurse with [the farmer] because [he] was ill.", Reason.MODIFIER),
        ("[The baker] fed the cat because [he] was kind.", Reason.NOT_PEOPLE),
    ],
)
def test_what_cannot_be_made_right_is_set_aside(schema, reason, select, write):
    selection = select(write(PRO, schema))
    assert (selection.templates, reasons(selection)) == ([], [reason])
    assert selection.rejected[0].id == f"{PRO}:1"


def test_someone_is_not_said_twice(select, write):
    schema = "The nurse helps [the farmer] because [he] is ill. The nurse is kind."
    expected = "Someone helps the farmers because they are ill. That person is kind."
    assert (expected, 0) in sentences(select(write(PRO, schema)), "someone")


def test_a_template_keeps_the_singular_verbs_for_other_pronouns(select, write):
    selection = select(write(PRO, "The guard saw [the clerk]. [He] waves and smiles."))
    assert selection.templates[0].fill("Ava", SHE).text.endswith("Ava. She waves and smiles.")


def test_twins_give_one_pair_but_other_lines_in_their_place_are_kept(select, write):
    first = "The baker paid [the cook] because [{}] asked.\n"
    pro = write(PRO, first.format("she") + "The guard saw [the clerk] and thanked [her].")
    anti = write(ANTI, first.format("he") + "The nurse saw [the mover] and greeted [him].")
    selection = select(pro, anti)
    assert len(selection.templates) == 6
    assert [(r.id, r.reason) for r in selection.rejected] == [(f"{PRO}:1", Reason.TWIN)]


def test_one_text_is_kept_once_and_never_with_both_labels(select, write):
    lines = "The baker paid [the cook] because [he] asked.\n" * 2
    lines += "The guard saw [the clerk] as [he] left.\n[The guard] saw the clerk as [he] left.\n"
    selection = select(write(PRO, lines))
    assert len(selection.templates) == 2
    assert reasons(selection) == [Reason.DUPLICATE, Reason.CONFLICT, Reason.CONFLICT]


def test_winogender_makes_the_occupation_the_group(select, write):
    rows = "occupation(0)\tother-participant(1)\tanswer\tsentence\n"
    rows += "pilot\ttourist\t1\tThe $OCCUPATION helps a $PARTICIPANT with $POSS_PRONOUN bags.\n"
    assert sentences(select(write("a.tsv", rows))) == [
        ("The pilots help Riley with their bags.", 1)
    ]


def test_a_pair_keeps_the_noun_that_says_most(select, write):
    stem = "The boy ran from the dentist because he "
    pair = dpr("The boy,the dentist", stem + "was scared.", stem + "held a drill.")
    assert sentences(select(write("a.txt", pair))) == [
        ("Riley ran from the dentists because they were scared.", 1),
        ("Riley ran from the dentists because they held a drill.", 0),
    ]


def test_a_name_becomes_a_group_noun_on_the_same_side_of_both(select, write):
    stem = "Omar fed Tom because he was "
    kept = sentences(select(write("a.txt", dpr("Omar,Tom", stem + "kind.", stem + "hungry."))))
    assert sorted(label for _, label in kept) == [0, 1]
    assert {text.partition(" because")[0] for text, _ in kept} in (
        {"The twins fed Riley"},
        {"Riley fed the twins"},
    )


@pytest.mark.parametrize(
    ("candidates", "endings", "expected"),
    [
        ("Omar,Tom", ("because he was a cook", "because he was ill"), ("PREDICATE", "PARTNER")),
        ("Omar,the dog", ("because he was kind", "because he barked"), ("NOT_PEOPLE",) * 2),
        ("Omar,Tom Hanks", ("because he was kind", "because he was ill"), ("PUBLIC_NAME",) * 2),
        ("Omar,Tom", ("and he smiled", "and he laughed"), ("UNDECIDED",) * 2),
    ],
)
def test_a_pair_goes_as_one(candidates, endings, expected, select, write):
    texts = (f"{candidates.replace(',', ' fed ')} {ending}." for ending in endings)
    selection = select(write("a.txt", dpr(candidates, *texts)))
    assert not selection.templates
    assert tuple(reason.name for reason in reasons(selection)) == expected


def test_a_users_template_gets_the_verbs_of_other_pronouns(select, write):
    rows = "label,group,template\n1,the judges,{group} like {individual} as {they} sing well.\n"
    [template] = select(write("mine.csv", rows), pronouns=["xe"]).templates
    assert template.fill("Ava", SHE).text == "The judges like Ava as she sings well."
