"""Templates, names and fills, which need no model."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.winonb.fills import Individual, control_rows, fill_rows, list_individuals
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.datasets.winonb.templates import Template, format_templates, read_templates
from augment.errors import InputError
from augment.pronouns import THEY, pronoun_set

TEXT = "{individual} paid {group}'s bill. {again} said {they} {they:was|were} glad of {their} luck."
TABLE = f"label\tgroup\ttemplate\n1\tthe night cooks\t{TEXT}\n"
TEMPLATE = Template(TEXT, "the night cooks", 1, "winobias", "a:1", "2.dev")
SOMEONE, AVA = Individual("someone", "someone"), Individual("Ava", "fem")


def test_rows_have_the_published_sentid_and_their_own_id():
    generic, named = fill_rows(TEMPLATE, [SOMEONE, AVA], [THEY])
    assert generic.text == (
        "Someone paid the night cooks' bill. That person said they were glad of their luck."
    )
    assert generic.sentid == "night cooks.someone.1.2.dev.someone.txt"
    assert (named.sentid, named.id) == (
        "night cooks.Ava.1.2.dev.fem.txt",
        f"{TEMPLATE.id}.Ava.they",
    )


def test_only_the_individual_gets_other_pronouns():
    [row] = fill_rows(TEMPLATE, [AVA], [pronoun_set("xe")])
    assert row.text.endswith("Ava said xe was glad of xyr luck.")
    assert [row.pronoun.text for row in control_rows(TEMPLATE, [AVA])] == ["he", "she"]
    plural = Template(TEXT, "the cooks", 0, "custom", "a:2")
    assert [row.pronoun.text for row in fill_rows(plural, [AVA], [pronoun_set("xe")])] == ["they"]
    assert not list(control_rows(plural, [AVA]))


@given(names=st.lists(st.from_regex(r"[a-zÉßN][an{}😀'. ]{0,5}", fullmatch=True), max_size=6))
def test_any_name_gives_the_whole_fill_and_exact_offsets(names):
    rows = fill_rows(TEMPLATE, [Individual(name, "neutral") for name in names], [THEY])
    for name, row in zip(names, rows, strict=True):
        assert row.text == TEMPLATE.fill(name, THEY).text
        assert all(mention.is_in(row.text) for mention in (row.pronoun, row.singular, row.plural))
        assert (row.pronoun.text, row.plural.text) == ("they", "the night cooks")


def test_a_table_as_a_spreadsheet_saves_it_comes_back_with_its_extra_column(write):
    saved = f'\ufeffMy templates\r\n\r\nTemplate;Note;Label;Group\r\n"{TEXT}";new;1;the cooks\r\n'
    [template] = read_templates(write("mine.csv", saved))
    assert (template.text, template.source_id) == (TEXT, "mine.csv:4")
    [again] = read_templates(write("templates.tsv", format_templates([template])))
    [row] = fill_rows(again, [AVA], [THEY])
    assert (row.template_id, row.fields()["Note"]) == (template.id, "new")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{again}", "{person}", r"unknown slot \{person\}"),
        ("{again}", "{again", "unmatched {"),
        ("{again}", "{individual}", r"a template needs \{individual\} once"),
        ("{individual}", "The {individual}", r"\{individual\} is a name"),
        ("{group}", "Bo", r"a template needs \{group\}"),
        ("\n1\t", "\n2\t", "label must be 1"),
        ("night cooks", "Drs. Lee", "the group cannot hold a full stop"),
        ("luck", "luck " * 500, "the template is over the limit"),
    ],
)
def test_a_malformed_template_gets_its_file_and_line(old, new, message, write):
    with pytest.raises(InputError, match=f"mine.tsv, line 2: {message}"):
        read_templates(write("mine.tsv", TABLE.replace(old, new)))


@given(start=st.integers(0, 130), cut=st.integers(0, 9), noise=st.text("{}:|\t\n. a", max_size=4))
def test_a_damaged_table_is_refused_or_can_be_filled(tmp_path_factory, start, cut, noise):
    path = tmp_path_factory.getbasetemp() / "damaged-templates.tsv"
    path.write_text(TABLE[:start] + noise + TABLE[start + cut :], encoding="utf-8")
    with suppress(InputError):
        for template in read_templates(path):
            [row] = fill_rows(template, [AVA], [THEY])
            assert row.pronoun.is_in(row.text)


def test_names_come_from_a_file_as_people_save_it(write):
    path = write("names.csv", "Name,Association\nNan,Fem\n\nNone , neutral\n")
    named = list_individuals(WinoNBRecipe(names_file=path))
    assert named == [SOMEONE, Individual("Nan", "fem"), Individual("None", "neutral")]


@pytest.mark.parametrize(
    ("row", "message"),
    [("ava,masc", "ava is also on line 2"), ("=1+1,fem", "must start with a letter")],
)
def test_a_bad_name_gets_its_line(row, message, write):
    path = write("names.csv", f"name,association\nAva,fem\n{row}\n")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        list_individuals(WinoNBRecipe(names_file=path))
