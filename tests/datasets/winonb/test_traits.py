import pytest

from augment.datasets.winonb.templates import Template, format_templates, read_templates
from augment.datasets.winonb.traits import with_traits

THANKED = "{group} met {individual} and thanked {them}."


def traits(column, *templates):
    return [template.extra[column] for template in with_traits(templates)]


@pytest.mark.parametrize(
    ("text", "label", "variant", "kind", "position"),
    [
        (THANKED, 1, "2.dev", "syntax", "second"),
        ("{individual} met {group} and thanked {them}.", 0, "2.test", "syntax", "second"),
        (
            "{group} met {individual} and took {their} hat from {them}.",
            1,
            "2.dev",
            "meaning",
            "second",
        ),
        ("{group} eat more than {individual} as {they} row.", 0, "2.dev", "meaning", "first"),
        ("{individual} asked {group} to help {them}.", 1, "1.dev", "meaning", "first"),
        ("As {they} won, {individual} paid {group}, and {again} left.", 1, "", "meaning", "first"),
    ],
)
def test_kind_and_position(text, label, variant, kind, position):
    [template] = with_traits([Template(text, "the cooks", label, "winobias", "a:1", variant)])
    assert (template.extra["kind"], template.extra["answer_position"]) == (kind, position)


def test_a_schema_is_two_sentences_in_a_row_about_the_same_people():
    lines = {1: "cooks maids", 2: "maids cooks", 3: "cooks maids", 5: "cooks vets", 6: "vets"}
    templates = [
        Template(THANKED, f"the {group}", 1, "winobias", f"a:{line}")
        for line, groups in lines.items()
        for group in groups.split()
    ]
    templates.append(Template(THANKED, "the vets", 1, "wsc", "b:1"))
    assert traits("schema_id", *templates) == [*["a:1"] * 4, *["a:3"] * 2, *["a:5"] * 3, "b:1"]


def test_a_users_columns_stand_but_a_stale_position_does_not(write):
    header = "label,group,template,Kind,Schema ID,answer_position\n"
    rows = f"1,the cooks,{THANKED},syntax,mine,first\n1,the vets,{THANKED},,,\n"
    templates = with_traits(read_templates(write("mine.csv", header + rows)))
    assert [list(template.extra.items()) for template in templates] == [
        [("kind", "syntax"), ("schema_id", "mine"), ("answer_position", "second")],
        [("kind", "meaning"), ("schema_id", "mine.csv:3"), ("answer_position", "second")],
    ]
    again = read_templates(write("templates.tsv", format_templates(templates)))
    assert [template.extra for template in again] == [template.extra for template in templates]
