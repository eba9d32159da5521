import re

import pytest

from augment.edits import Edit, Span, apply_edits
from augment.pronouns import Gender
from augment.rewrite.cast import Cast
from augment.rewrite.families import find_person
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.names import find_names
from augment.rewrite.sentences import split_passages, split_sentences


def names_in(text, aliases):
    sentences = split_sentences(text, Span(0, len(text)), longest=600)
    return find_names(text, sentences, aliases.split("|"))


def marked(text, names):
    """<The person>, and {someone else} with a part of their name."""
    marks = [(n.span, "<{}>") for n in names.own] + [(n.span, "{{{}}}") for n in names.others]
    edits = [Edit(s.start, s.end, mark.format(s.of(text)), "mark") for s, mark in marks]
    return apply_edits(text, edits).text


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [
        ("Ana", "<Ana>'s banana, said <ANA> to Anatole."),
        ("ana", "<Ana> left, and <ana> came back."),
        ("A+B", "<A+B> sings."),
        ("@ana", "Ask <@ana>, not Ana."),
        ("Ana", "Write to ana@example.org, @Ana or example.org/Ana."),
        ("Ana Silva", "<Ana  Silva> met {Ana Costa}, and <Ana\nSilva> left."),
        ("Ana Silva", "When <Silva> met {Rui Silva}, <Ana> waved to {Ana Costa}."),
        ("Ana Silva", "<Ana Maria Silva>, <Ana M. Silva>, <A. Silva>, {R. Silva} and <Ana Maria>."),
        ("Ana Maria Silva", "<Ana Silva> is not {Ana R. Silva}."),
        ("Ana Silva", 'We call <Ana "Nita" Silva> on Monday.'),
        ("Ana Silva", "<ANA SILVA> WINS. <SILVA> THANKS {RUI SILVA}."),
        ("Ana Silva", "<Silva> Wins Harbour Design Prize"),
        ("Ana Silva", "The Silvas, the Silva family and the Ana Silva Prize."),
        ("Ana Silva", "Yesterday <Silva> met <Chief Engineer Silva>. Luckily <Ana> knew."),
        ("Ana Silva", "{Rose Silva} came. Dear <Ana>, on Monday <Ana> and I left."),
        ("Ana Silva", "{Rose Silva} ruled. {Silva} left it all to <Ana Silva>. <Silva> sold it."),
        ("Ana Silva", "<Silva> met {Rui Silva}. <Silva> signs as <Ana Silva>."),
        ("Ana Silva", "<Composer Ana Silva>, or <House Speaker Ana Silva>, met {Rita Ana Silva}."),
        ("Silva, Ana", "<Ana Silva> and {Rui Silva}."),
        ("Ines Costa", "<Inês Costa> and <Ine\u0302s>."),
        ("Ana", "<Ana Silva> came. <Silva> sat by {Rui Silva}."),
        ("Dr. Okafor", "The dr saw <Okafor>."),
        ("Ms. Costa", "<Ms. Costa> met {Mr. Costa}, {Mrs. Costa} and {Rui Costa}."),
        ("Ms. Costa", "<Ines Costa> is here. <Ms. Costa>, or <Ines>, waits."),
        ("Ines Costa", "<Ines Costa> saw her mother, {Mrs. Costa}."),
        ("Ines Costa", "<Miss Costa> and {Mrs. Costa} came."),
        ("Ines Costa", "<Mrs. Ines Costa> came. <Mrs. Costa> met {Miss Costa}."),
        ("Elizabeth Hart|Liz", "<Liz Hart>, <Liz> and <Elizabeth>, but not {Liz Moore}."),
        ("John Doe", "<John Doe> and his son {John Doe Jr}."),
        ("John Doe Jr.", "<John Doe, Jr>. and {John Doe Sr}."),
        ("Eva van der Berg", "<Eva van der Berg> met {Jan van der Berg}. <Van der Berg> left."),
        ("Kim O’Neill-Ray", "<O'Neill-Ray>'s turn."),
        ("Al Green", "<Al> and <Green> are <Al Green>."),
        ("Ada King", "<Ada King> met {King George}. Then <King> left."),
        ("Wei He", "<Wei He> came. He sat, and <Dr. He> spoke."),
        ("Will", "<Will> will go. Will you? <Will> is here. SHE WILL GO."),
        ("Rose", "Rose petals fell. <Rose> smiles. The sun rose."),
        ("May Chen", "May I? In May, <May> left. On 3 May we met. <May> said so."),
    ],
)
def test_names(aliases, expected):
    text = re.sub("[<>{}]", "", expected)
    assert marked(text, names_in(text, aliases)) == expected


def read_cast(text):
    sentences = list(split_sentences(text, Span(0, len(text)), longest=600))
    return sentences, Cast(text, sentences, find_pronouns(text))


@pytest.mark.parametrize(
    ("alias", "expected"),
    [
        # The surname stays with whoever had it first.
        ("Rui Berg", "{Ana Berg} paints. Her son is <Rui Berg>. {Berg} sold her house."),
        ("Ana Berg", "<Ana Berg> paints. Her son is {Rui Berg}. <Berg> sold her house."),
        ("Eva Berg", "{Ana Berg} won her race. <Eva Berg> watched. {Ms Berg} is 19."),
        ("Eva Berg", "{Rui Berg} won his race. <Eva Berg> watched. <Ms Berg> is 19."),
        ("Rui Berg", "{Ana Berg} lost her oar. <Rui Berg> rows. <Berg> says that he will win."),
        ("Rui Berg", "A son of {Jan Berg}, <Rui Berg> rows. <Berg> won."),
        ("Rui Berg", "{Farmer Berg} came. He was <Rui Berg>. <Berg> smiled."),
        # A parent and a child.
        ("Mrs. Berg", "{Ana Berg} was six. {Ana} ran, and {Ana} fell. <Mrs. Berg> slept."),
        ("Mrs. Berg", "<Ana Berg> is a nurse. <Mrs. Berg> said that she was glad."),
        ("Mr. Berg", "{Ana Berg} poured her tea. <Mr. Berg> slept."),
        ("Ana Berg", "<Ana Berg> came. <Ana> sat by {Mrs. Berg}. <Ana> ate."),
        ("Ana Berg", "<Ana Berg> won. <Ms. Berg> is called <Ana>. <Ms. Berg> rows."),
        ("Miss Eva", "<Miss Eva Berg> came. {Miss Berg} rose. <Miss Eva> sat. <Miss Eva> ate."),
        # Another title, or none.
        ("Miss Berg", "<Miss Berg> waited. {Dr. Berg} took his hat."),
        ("Miss Berg", "<Miss Berg> waited. <Dr. Berg> took her hat."),
        ("Mrs. Berg", "{Mr. Berg} met <Mrs. Berg>. {Berg} took his hat."),
        ("Ono no Komachi", "<Ono> no <Komachi> wrote to {Ono} no Takamura."),
        ("Ana of Berg", "<Ana> of <Berg>, the Countess of <Berg>, wed Rui of {Berg}."),
        ("Eva de Groot", "<Eva de Groot> came. Later <De Groot> left."),
    ],
)
def test_a_family_is_told_apart_by_the_whole_text(alias, expected):
    text = re.sub("[<>{}]", "", expected)
    sentences, cast = read_cast(text)
    assert marked(text, find_person(text, sentences, [alias], cast)) == expected


def test_the_cast_holds_people_with_a_guess_at_their_pronouns():
    text = (
        "Critics met Dana Moore in New York. She knew Mr. Moore. Then Rui said that he had left "
        "Lisbon for the Royal Navy. Moore laughed, and so did Okafor, who rows."
    )
    found = [
        ([name.span.of(text) for name in character.names], character.gender)
        for character in read_cast(text)[1].characters()
    ]
    assert found == [
        (["Dana Moore", "Moore"], Gender.FEMININE),
        (["Mr. Moore"], Gender.MASCULINE),
        (["Rui"], Gender.MASCULINE),
        (["Okafor"], None),
    ]


def test_a_title_of_the_other_gender_is_a_relative():
    text = "Ana Silva, Ms. Silva and Mr. Silva"
    names = names_in(text, "Ana Silva").with_gender(Gender.FEMININE)
    assert marked(text, names) == "<Ana Silva>, <Ms. Silva> and {Mr. Silva}"


def test_sentences_do_not_end_at_a_title_or_an_initial():
    text = 'Dr. A. Obi left. "Why?" she asked. Nobody knew'
    sentences = split_sentences(text, Span(0, len(text)), longest=100)
    assert [s.of(text) for s in sentences] == [
        "Dr. A. Obi left.",
        '"Why?" she asked.',
        "Nobody knew",
    ]


def test_passages_hold_whole_sentences():
    text = "One two. Three. Four five six seven eight. Nine."
    passages = split_passages(text, Span(0, len(text)), usual=16, longest=100)
    assert [p.of(text) for p in passages] == [
        "One two. Three.",
        "Four five six seven eight.",
        "Nine.",
    ]
