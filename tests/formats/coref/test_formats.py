import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.coref.document import Excerpt, Mention
from augment.formats.coref.formats import corpus_files, detect_format, read_corpus
from augment.formats.coref.segmenting import find_sentences, find_words
from augment.formats.coref.sentence import Change

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())
every_format = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)


def read(tmp_path, text, name="corpus.conll"):
    path = tmp_path / name
    path.write_bytes(text.encode())
    return list(read_corpus(path))


def conll(*cells):
    return (
        "#begin document d\n" + "".join(f"w\t{c}\n" if c else "\n" for c in cells) + "#end document"
    )


def conllu(*miscs):
    rows = (f"{n}\tw\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for n, misc in enumerate(miscs, 1))
    return "# newdoc id = d\n" + "".join(rows)


def universal(*cells):
    return conllu(*(f"_\t{cell}" for cell in cells))


@every_format
def test_every_format_gives_the_same_entities(sample):
    (document,) = read_corpus(sample)
    chains = [
        [repr(" ".join(document.words[m.start : m.end])) for m in mentions]
        for mentions in document.entities.values()
    ]
    assert chains == [
        ["'Mira'", "'a policewoman'", "'She'", "'her'", "'her'"],
        ["'her brother'", "'him'", "'He'"],
    ]
    assert len(document.sentences) == 3
    assert document.name in ("shift", "(shift); part 000")


@every_format
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_reading_then_writing_gives_the_same_text(sample, newline, tmp_path):
    text = ("\n" + sample.read_text() * 2).rstrip().replace("\n", newline)
    documents = read(tmp_path, "\ufeff" + text, sample.name)
    assert len(documents) == 2
    assert "".join(detect_format(sample).write(d, {}, "") for d in documents) == text


@every_format
@given(data=st.data())
def test_a_damaged_file_is_handled_or_refused_clearly(sample, data):
    text = sample.read_text()
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        noise = data.draw(st.text('()|_-#=\t\n 019e",[]', max_size=3))
        text = text[:at] + noise + text[at + data.draw(st.integers(0, 6)) :]
    format_ = detect_format(sample)
    with suppress(InputError):
        document = format_.parse(Excerpt(sample, 1, text.splitlines(keepends=True)))
        for mentions in document.entities.values():
            assert all(0 <= m.start < m.end <= len(document.words) for m in mentions)
        words = [w for s in document.sentences for w in format_.sentence(document, s).words]
        assert "xe" in format_.write(document, {words[0].position: Change("xe")}, "_aug")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (conll("-", "(1", "-"), 3, "never closes"),
        (conll("1)"), 2, "never opened"),
        (conll("(one)"), 2, "last column"),
        (conll("-").removesuffix("#end document"), 2, "no #end document"),
        (conll("-") + "\nw\t-\n", 4, "outside"),
        (conllu("_", "Entity=(e1-person"), 3, "never closes"),
        (conllu("Entity=e1"), 2, "brackets"),
        (conllu("_", "Entity=(e1[1/2]-person)"), 3, "lacks one of its parts"),
        (conllu("_") + "2\tw\n", 3, "columns"),
        (universal("_", "(EntityID=1|MarkableID=a"), 3, "never closes"),
        (universal("(EntityID=1|MarkableID=a", "(EntityID=2|MarkableID=b))"), 3, "come first"),
        (universal(")"), 2, "never opened"),
        (universal("(EntityID=1)"), 2, "MarkableID"),
        (universal("(EntityID=1|MarkableID=a)", "(EntityID=2|MarkableID=a)"), 3, "twice"),
        ('\n{"tokens": ["a"], "clusters": [[[0, 1]]]}', 2, "outside its document"),
        ('{"text": "a", "clusters": [[[0, 2]]]}', 1, "outside its document"),
        ('{"text": "a b", "clusters": [[[1, 1]]]}', 1, "no word"),
        ('{"tokens": ["a"], "clusters": [[null]]}', 1, "is not"),
        ('{"tokens": ["a"], "clusters": [], "subtoken_map": [0]}', 1, "word pieces"),
        ('{"tokens": ["a"], "clusters": []}\n{', 2, "JSON"),
        ('[\n{"tokens": ["a"], "clusters": []}\n{', 3, "nor one JSON array"),
        ('{"tokens": ["a"], "tags": ["O"]}', 1, "needs its clusters"),
        ('{"sentences": [["a"]], "mention_clusters": [[[1, 0, 1]]]}', 1, "none of the 1 sent"),
        ('{"sentences": [["a"], ["b"]], "mention_clusters": [[[0, 0, 2]]]}', 1, "outside sent"),
        ('{"cased_words": ["a"], "span_clusters": [[[0, 0]]]}', 1, "exclusive"),
        ('{"cased_words": ["a"], "sent_id": [], "span_clusters": []}', 1, "sent_id has 0"),
        ('{"tokens": ["a"], "coreference_clusters": ["0"]}', 1, "pairs"),
        ("#FORMAT=WebAnno TSV 3.2\n\n1-1" + "\t_" * 9, 1, "WebAnno TSV, which is not read.*PreCo"),
        (universal("(EntityID=1|MarkableID=a", "b)"), 3, "markable b closes but never opened"),
        ("Once upon a time", 1, "expected"),
        ("", 1, "no documents"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=rf"corpus.conll, line {line}: .*{cause}"):
        read(tmp_path, text)


def test_conll_mentions_nest_and_cross_sentences(tmp_path):
    (document,) = read(tmp_path, conll("(1(1(3*)", "1)", "", "1)|(2)"))
    assert document.entities == {
        "1": [Mention(0, 2), Mention(0, 3)],
        "3": [Mention(0, 1)],
        "2": [Mention(2, 3)],
    }


def test_typed_ids_pair_by_their_numbers(tmp_path):
    cells = "(place-3-Mercury_(planet)(time-12)", "(person-1-Jean-Luc_2)place-3-Mercury_(planet))"
    (document,) = read(tmp_path, conll(*cells, "(person-1)"))
    assert document.entities == {
        "3": [Mention(0, 2)],
        "12": [Mention(0, 1)],
        "1": [Mention(1, 2), Mention(2, 3)],
    }


def test_a_hash_can_be_a_word(tmp_path):
    (document,) = read(tmp_path, "#begin document d\n# a note\n#\t-\n#MeToo\t(1)\n#end document\n")
    assert document.words == ["#", "#MeToo"]


@pytest.mark.parametrize("start", ["", "7\t", "d\t7\t", "d\t0\t7\t"])
def test_the_word_is_found_in_short_conll_layouts(tmp_path, start):
    (document,) = read(tmp_path, f"#begin document d\n{start}she\t(1)\n#end document\n")
    assert document.words == ["she"]


@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_a_space_in_a_word_does_not_shift_the_markables(tmp_path, space):
    text = universal("(EntityID=1|MarkableID=a)", "_").replace("\tw", f"\tSt{space}Ives", 1)
    (document,) = read(tmp_path, text)
    assert (document.words[0], document.entities) == (f"St{space}Ives", {"1": [Mention(0, 1)]})


def test_an_overlong_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("augment.formats.text.MAX_LINE_CHARACTERS", 40)
    with pytest.raises(InputError, match=r"line 2: .*limit of 40 characters"):
        read(tmp_path, '{"text": "a", "clusters": []}\n' + " " * 41)


def test_a_discontinuous_mention_is_one_mention(tmp_path):
    (document,) = read(tmp_path, conllu("Entity=(e1[1/2]-person)", "_", "Entity=(e1[2/2]-person)"))
    assert document.entities == {"e1": [Mention(0, 3, gaps=(1,))]}


def test_json_keeps_other_values_as_written_and_updates_copies_of_the_words(tmp_path):
    line = (
        '{"score":1.50,"tokens":["Zoë","is","here"],"text":"Zoë  is here","clusters":[[[0,1]]],'
        '"clusters_strings":[["Zoë is"]],"more":{"tokens":1e2}}'
    )
    (document,) = read(tmp_path, line)
    written = detect_format(document.source.path).write(document, {1: Change("are")}, "")
    assert written == line.replace('"is"', '"are"').replace(" is", " are")
    assert json.loads(written)["text"] == "Zoë  are here"


def test_a_folder_passes_over_a_licence_but_not_a_broken_corpus_file(tmp_path):
    (tmp_path / "LICENSE").write_text("Free to use")
    (tmp_path / "a.conll").write_text(conll("-"))
    assert list(corpus_files(tmp_path)) == [tmp_path / "a.conll"]
    (tmp_path / "b.conll").write_bytes(conll("-").replace("w", "Zoë").encode("latin-1"))
    with pytest.raises(InputError, match=r"b\.conll, line 2: .*UTF-8"):
        corpus_files(tmp_path)


def test_running_text_is_cut_into_words_and_sentences():
    text = 'Dr. Ito doesn’t know. "Why?" asks she. He\'s late.'
    words = [span.of(text) for span in find_words(text)]
    assert [" ".join(words[s.start : s.stop]) for s in find_sentences(words)] == [
        'Dr. Ito does n’t know . "',
        'Why ? " asks she .',
        "He 's late .",
    ]


@pytest.mark.parametrize(
    ("name", "documents", "words", "mentions"),
    [
        ("litbank", 100, 210_532, 29_103),
        ("gicoref", 91, 62_150, 5_047),
        ("gum", 43, 35_354, 10_229),
    ],
)
def test_real_corpora_are_read_whole(shared, name, documents, words, mentions):
    corpus = list(read_corpus(shared / "coref" / name))
    assert len(corpus) == documents
    assert sum(len(document.words) for document in corpus) == words
    assert sum(len(m) for document in corpus for m in document.entities.values()) == mentions
