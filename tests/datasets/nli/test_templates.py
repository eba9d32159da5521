from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.nli.grades import with_grades
from augment.datasets.nli.templates import read_phenomenon
from augment.errors import InputError

COUNT = '{id: a, premise: "{who} sold {quantity} pens.", slots: {who: [%s]}}'
LISTED = "{id: a, premise: Ana gave Bo a pen., hypotheses: [%s]}"


def test_negative_fillers_are_left_out_with_a_reason(phenomenon):
    fillers = "Ana, no clerk, nobody, a few clerks, Ana, Bo never, Bo refused to say he"
    read = phenomenon(f"templates: [{COUNT % fillers}]")
    assert read.templates[0].slots["who"] == ("Ana", "a few clerks")
    assert len(read.left_out) == 4


def test_negation_stays_in_a_phenomenon_that_lists_its_labels(phenomenon):
    text = """templates: [{id: a, premise: "Ana {did} go.", slots: {did: [didn't, cannot]},
              hypotheses: [{text: Ana went., label: Contradiction}]}]"""
    assert phenomenon(text).templates[0].slots["did"] == ("didn't", "cannot")
    with pytest.raises(InputError, match=r"every filler of \{did\} is negative"):
        phenomenon("affirmative: true\n" + text)


def test_replacing_words_with_nothing(phenomenon):
    hypothesis = "{replace: a pen, with: '', label: neutral}"
    read = phenomenon(f"templates: [{LISTED % hypothesis}]")
    assert read.templates[0].hypotheses[0].text == "Ana gave Bo."


@pytest.mark.parametrize(
    ("templates", "message"),
    [
        (COUNT.replace("{who} ", "{whom} ") % "Ana", r"template a: unknown slot \{whom\}"),
        (COUNT.replace("sold", "never sold") % "Ana", "'never' in the premise"),
        (COUNT.replace("{quantity}", "some") % "Ana", "give hypotheses"),
        (COUNT.replace("[%s]", "people"), "no list of fillers is called 'people'"),
        (COUNT % "Ana, no", "put the word in quotes"),
        (COUNT % "Ana; Bo", "; separates fillers"),
        (f"{COUNT % 'Ana'}, {COUNT.replace('id: a', 'id: b') % 'Bo'}", "same premise"),
        (COUNT.replace("id: a", "id: a b") % "Ana", "ASCII letters, digits"),
        (LISTED % "{replace: cup, with: mug, label: neutral}", "must hold 'cup' once"),
        (LISTED % "{label: neutral}", "either `text`"),
        (LISTED % "{text: Bo won., label: maybe}", "'entailment', 'neutral' or 'contradiction'"),
    ],
)
def test_faults_name_the_cause(phenomenon, templates, message):
    with pytest.raises(InputError, match=message):
        phenomenon(f"templates: [{templates}]")


TEXTS = st.lists(st.sampled_from(["{a}", "{quantity}", "{", "}", "a ", "{a:is|are}"])).map("".join)
VALUES = st.recursive(TEXTS | st.none() | st.integers(), lambda inner: st.lists(inner, max_size=2))


@given(premise=TEXTS, fillers=VALUES, other=st.none() | TEXTS)
def test_any_template_is_read_or_refused(tmp_path_factory, premise, fillers, other):
    template = {"id": "t", "premise": premise, "slots": {"a": fillers}}
    template["hypotheses"] = [] if other is None else [{"text": other, "label": "neutral"}]
    path = tmp_path_factory.mktemp("yaml") / "t.yaml"
    path.write_text(yaml.safe_dump({"name": "t", "templates": [template]}))
    with suppress(InputError):
        assert read_phenomenon(path).templates[0].slots["a"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dative", "numerical"])
def test_the_packaged_templates_have_their_stated_grades(packaged, tagger, name):
    unmarked = tuple(replace(template, grade=None) for template in packaged[name].templates)
    graded = with_grades(replace(packaged[name], templates=unmarked), tagger.parse)
    assert graded == packaged[name]
    assert Counter(t.grade for t in graded.templates) == {"simple": 8, "medium": 8, "complex": 8}


@pytest.mark.slow
def test_a_wrong_grade_is_refused(phenomenon, tagger):
    read = phenomenon(f"templates: [{COUNT.replace('id: a', 'id: a, grade: complex') % 'Ana'}]")
    with pytest.raises(InputError, match=r"marked complex, but 1 clause\(s\) make it simple"):
        with_grades(read, tagger.parse)
