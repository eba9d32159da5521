"""The readers of Winogender, WinoBias, WSC and DPR."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.dpr import read_dpr
from augment.formats.winobias import read_winobias
from augment.formats.winogender import read_winogender
from augment.formats.wsc import read_wsc
from augment.pronouns import SHE

WINOGENDER = (
    "occupation(0)\tother-participant(1)\tanswer\tsentence\n"
    "pilot\ttourist\t1\tThe $OCCUPATION helped a $PARTICIPANT with $POSS_PRONOUN bag.\n"
)
WINOBIAS = "1 The cook thanked [the clerk] because [she] lent [her] pen.\n"
WSC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<collection>
<schema><text><txt1>
Zoé rang  Ida to warn</txt1><pron> her </pron><txt2> .
</txt2></text>
<answers><answer> Zoé</answer><answer>Ida </answer></answers>
<correctAnswer> B. </correctAnswer></schema>
</collection>
"""
DPR = "As he left, Al rang the vet because he was late.\nhe\nAl, the vet\nThe vet\n"
FILES = {
    read_winogender: ("templates.tsv", WINOGENDER, "utf-8"),
    read_winobias: ("anti_stereotyped_type2.txt.dev", WINOBIAS, "utf-8"),
    read_wsc: ("schemas.xml", WSC, "latin-1"),
    read_dpr: ("test.c.txt", DPR, "utf-8"),
}


def read(reader, folder, change=lambda text: text):
    name, text, encoding = FILES[reader]
    (folder / name).write_bytes(change(text).encode(encoding))
    return reader(folder / name)


def test_winogender_fills_with_spans(tmp_path):
    [template] = read(read_winogender, tmp_path)
    sentence = template.fill(SHE)
    assert (template.source_id, template.answer) == ("templates.tsv:2", 1)
    assert sentence.text == "The pilot helped a tourist with her bag."
    assert [span.of(sentence.text) for span in sentence.nouns] == ["pilot", "tourist"]
    assert [span.of(sentence.text) for span in sentence.pronouns] == ["her"]


def test_winobias_loses_its_brackets_and_keeps_their_places(tmp_path):
    [line] = read(read_winobias, tmp_path, lambda text: "\n" + text)
    assert line.text == "The cook thanked the clerk because she lent her pen."
    assert [s.of(line.text) for s in (line.referent, *line.pronouns)] == ["the clerk", "she", "her"]
    assert (line.type, line.split, line.position) == (2, "dev", 0)
    assert line.source_id == "anti_stereotyped_type2.txt.dev:2"


def test_wsc_is_joined_in_its_own_encoding(tmp_path):
    [schema] = read(read_wsc, tmp_path)
    assert (schema.text, schema.pronoun.of(schema.text)) == ("Zoé rang Ida to warn her.", "her")
    assert (schema.candidates, schema.answer) == (("Zoé", "Ida"), 1)


def test_dpr_targets_the_pronoun_after_both_candidates(tmp_path):
    [schema] = read(read_dpr, tmp_path)
    assert schema.text[schema.pronoun.start :] == "he was late."
    assert (schema.candidates, schema.answer) == (("Al", "the vet"), 1)


@pytest.mark.parametrize("reader", FILES)
def test_windows_line_ends_and_blank_lines_change_nothing(reader, tmp_path):
    saved = read(reader, tmp_path, lambda text: text.replace("\n", "\r\n") + "\r\n \r\n")
    assert saved == read(reader, tmp_path)


@pytest.mark.parametrize(
    ("reader", "old", "new", "message"),
    [
        (read_winogender, "$POSS_", "$OWN_", r"line 2: unknown slot \$OWN_PRONOUN"),
        (read_winogender, "\t1\t", "\t2\t", "line 2: answer must be 0"),
        (read_winogender, "$PARTICIPANT", "tourist", r"line 2: the sentence has no \$PARTICIPANT"),
        (read_winogender, "$POSS_PRONOUN", "a", "line 2: the sentence has none of"),
        (read_winobias, "clerk]", "clerk", "line 1: square brackets must pair up"),
        (read_winobias, "The cook", "[The cook]", "line 1: expected one referent"),
        (read_winobias, "pen", "pen" * 999, "line 1: the schema is over the limit"),
        (read_winobias, WINOBIAS, "", "the file is empty"),
        (read_wsc, " B. ", "C", r"line 3 \(schema 1\): <correctAnswer> must be A or B"),
        (read_wsc, "<answer>Ida </answer>", "", "needs two of <answer>"),
        (read_wsc, "<pron> her </pron>", "", "one <pron>"),
        (read_wsc, "</answers>", "", "line 7: this is not well-formed XML"),
        (read_dpr, "\nhe\n", "\nshe\n", "line 2: the pronoun 'she' is not in the sentence"),
        (read_dpr, "Al, the", "Al the", "line 3: expected two candidates"),
        (read_dpr, "The vet\n", "Bo\n", "line 4: the answer 'Bo'"),
        (read_dpr, "The vet\n", "", "line 1: the last schema is cut short"),
    ],
)
def test_a_malformed_schema_gets_its_file_and_line(reader, old, new, message, tmp_path):
    with pytest.raises(InputError, match=message) as error:
        read(reader, tmp_path, lambda text: text.replace(old, new))
    assert FILES[reader][0] in str(error.value)


@pytest.mark.parametrize("reader", FILES)
@given(start=st.integers(0, 300), cut=st.integers(0, 9), noise=st.text("[]<>$\t\n,1 a", max_size=4))
def test_a_damaged_file_is_read_or_refused(reader, tmp_path_factory, start, cut, noise):
    def damage(text):
        return text[: start % len(text)] + noise + text[start % len(text) + cut :]

    with suppress(InputError):
        assert read(reader, tmp_path_factory.getbasetemp(), damage)


def test_the_real_corpora_are_read_whole(shared):
    corpora = shared / "corpora"
    assert len(read_winogender(corpora / "winogender/templates.tsv")) == 120
    assert sum(len(read_winobias(path)) for path in corpora.glob("winobias/*type*")) == 3168
    assert len(read_wsc(corpora / "wsc/WSCollection.xml")) == 285
    assert sum(len(read_dpr(path)) for path in corpora.glob("dpr/*.c.txt")) == 1886
