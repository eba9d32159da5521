import re

import pytest

from augment.edits import Edit, Span, apply_edits
from augment.pronouns import Gender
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
