import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from augment.errors import InputError

pytestmark = pytest.mark.slow


def bio(*sentences):
    return "\n".join("".join(f"{word} O\n" for word in each.split()) for each in sentences)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("He 's here and he does n't care .", "They 're here and they do n't care ."),
        ("She's left and she isn't back .", "They've left and they aren't back ."),
        ("He is a policeman .", "They are a police-officer ."),
        ("# 1 : he or she , ( s ) he , Her Majesty", "# 1 : he or she , ( s ) he , Her Majesty"),
    ],
)
def test_no_token_is_added_or_removed(rewritten, old, new):
    assert rewritten("a.bio", bio(old), neutral_nouns=True) == bio(new)


@pytest.mark.parametrize(
    "template",
    [
        "-DOCSTART- -X- -X- O\r\n\r\n{} PRP B-NP O\r\n{}  {} B-VP O\r\nNew NNP B-NP B-LOC\r\n",
        "\ufeff# sent_id = 1\n1\t{}\tO\t-\t-\n2\t{}\tO\t{}\t-\n3\tSan José\tB-LOC\t-\t-",
        "{}\tPRP\n{}\t{}\nLima\tNNP\n",
    ],
)
def test_columns_stay_and_a_verbs_tag_follows_it(rewritten, template):
    after = rewritten("train", template.format("He", "likes", "VBZ"))
    assert after == template.format("They", "like", "VBP")


@pytest.mark.parametrize(
    ("old", "tags", "new"),
    [
        ("He says he runs", "B-PER O O O", "He says they run"),
        ("He says he runs", "NNP VBZ PRP VBD", "He says they run"),
        ("Her pleased him", "U-WORK_OF_ART O O", "Her pleased them"),
        ("He says he runs", "B-PER O B-PER O", "They say they run"),
        ("His mother runs", "B-PER I-PER O", "Their mother runs"),
        ("He , too , runs", "B-NP O B-ADVP O B-VP", "They , too , run"),
    ],
)
def test_a_word_that_is_tagged_as_a_name_stays(rewritten, old, tags, new):
    before, after = (
        "".join(f"{word} {tag}\n" for word, tag in zip(each.split(), tags.split(), strict=True))
        for each in (old, new)
    )
    assert rewritten("a.bio", before) == after


def save_named_doc(path):
    doc = Doc(spacy.blank("en").vocab, ["He", "runs"], ents=["B-PERSON", "O"])
    DocBin(docs=[doc]).to_disk(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"tokens": ["He", "runs"], "ner_tags": [1, 0]}'),
        ("a.jsonl", '{"text": "He runs", "tokens": ["He", "runs"], "tags": ["B-PER", "O"]}'),
        ("a.tsv", "tokens\tlabels\n['He', 'runs']\t['B-PER', 'O']"),
        ("a.spacy", save_named_doc),
    ],
)
def test_a_row_whose_only_pronoun_is_a_name_is_counted(run, name, content):
    assert run(name, content)[1].rows_left == {"only_names": 1}


def test_a_document_is_chosen_and_copied_whole(rewritten):
    old, new = ("-DOCSTART- O\n\n" + bio(f"{who} ran", f"{who} hid") for who in ("He", "They"))
    after = rewritten("a.conll", "\n".join([old] * 12), fraction=0.5, keep_original=True)
    documents = [f"-DOCSTART-{text.rstrip()}\n" for text in after.split("-DOCSTART-")[1:]]
    assert documents.count(old) == 12 and 0 < documents.count(new) == len(documents) - 12 < 12


def test_a_copy_of_the_last_sentence_stands_apart(rewritten):
    assert rewritten("a.bio", "He O\nran O", keep_original=True) == bio("He ran", "They ran")[:-1]


@pytest.mark.parametrize("columns", [(), ("text",), ("tokens",), ("text", "tokens")])
def test_lists_beside_the_tokens_follow_them(rewritten, columns):
    old = {"text": "He's in.", "tokens": ["He", "'s", "in", "."], "ner_tags": [0, 0, 0, 0]}
    old |= {"xpos": ["PRP", "VBZ", "RB", "."], "lemmas": ["he", "be", "in", "."]}
    new = old | {"text": "They're in.", "tokens": ["They", "'re", "in", "."]}
    new |= {"xpos": ["PRP", "VBP", "RB", "."], "lemmas": ["they", "be", "in", "."]}
    assert json.loads(rewritten("a.jsonl", json.dumps(old), *columns)) == new


def test_copies_of_a_text_that_cannot_follow_it_are_reported(run):
    row = {"text": "He ran.", "tokens": ["he", "ra", "##n"], "text_parse": "( He ran )"}
    target, report = run("a.jsonl", json.dumps(row | {"num_tokens": 3}), "text")
    assert json.loads(target.read_text())["text"] == "They ran."
    assert report.stale_fields == ("text_parse", "tokens")


def test_tokens_in_a_csv_cell(rewritten):
    template = "tokens,tags\n\"['{}', 'ran']\",\"['O', 'O']\"\n"
    assert rewritten("a.csv", template.format("He")) == template.format("They")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.bio", "He O\nran\nfar O\n", "line 2: expected a word and its tag"),
        ("a.jsonl", '{"tokens": ["He", "ran"], "ner_tags": [0]}', "1 tags for 2 tokens"),
        ("a.csv", "tokens,tags\n['He' 'ran'],[0 0]\n", "tokens is not JSON.*JSON Lines or Parquet"),
        ("a.spacy", "He ran", "not a spaCy DocBin"),
    ],
)
def test_bad_input_is_named(run, name, content, message):
    with pytest.raises(InputError, match=message):
        run(name, content)


def test_a_docbin_keeps_all_that_its_docs_hold(run):
    doc = Doc(
        spacy.vocab.Vocab(),
        words=["She", "'s", "in", "\n", "Lima"],
        spaces=[False, True, False, False, False],
        tags=["PRP", "VBZ", "IN", "_SP", "NNP"],
        lemmas=["she", "be", "in", "\n", "Lima"],
        morphs=["Gender=Fem|Number=Sing", "Number=Sing", "", "", ""],
        heads=[1, 1, 1, 2, 2],
        deps=["nsubj", "ROOT", "prep", "dep", "pobj"],
    )
    doc.ents = [Span(doc, 4, 5, "LOC", kb_id="Q2868")]
    doc.spans["sc"] = [Span(doc, 0, 2, "CLAUSE", span_id="c1")]
    doc.spans["sc"].attrs["by"] = "model"
    doc.cats = {"travel": 1.0}
    doc.user_data["._.", "note", doc[4].idx, None] = "capital"
    write = DocBin(store_user_data=True, docs=[doc]).to_disk
    target, _ = run("a.spacy", write, keep_original=True)
    old, new = DocBin().from_disk(target).get_docs(spacy.blank("en").vocab)
    assert (old.text, new.text) == (doc.text, "They're in\nLima")
    assert [(t.tag_, t.lemma_, str(t.morph)) for t in new[:2]] == [
        ("PRP", "they", "Number=Plur"),
        ("VBP", "be", "Number=Plur"),
    ]
    assert new[0].norm_ == "they"
    assert [(t.head.i, t.dep_) for t in new] == [(t.head.i, t.dep_) for t in doc]
    assert [(e.text, e.label_, e.kb_id_) for e in new.ents] == [("Lima", "LOC", "Q2868")]
    assert [(s.text, s.label_, s.id_) for s in new.spans["sc"]] == [("They're", "CLAUSE", "c1")]
    assert (new.spans["sc"].attrs, new.cats) == ({"by": "model"}, doc.cats)
    assert new.user_data == {("._.", "note", new[4].idx, None): "capital"}


def test_a_copied_sentence_gets_a_new_id(rewritten):
    old, new = "# id = s1\nHe O\nran O\n", "# id = s1_aug\nThey O\nran O\n"
    assert rewritten("a.bio", old, keep_original=True) == f"{old}\n{new}"
