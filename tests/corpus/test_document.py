import json
import re
from collections import Counter

import pytest
import udapi

from augment.corpus.options import CorpusOptions, read_mix
from augment.corpus.people import choose, find_people
from augment.errors import AugmentError
from augment.formats.coref.formats import read_corpus
from augment.models.loading import ModelOptions

TOKENISED = [
    "shift.conll",
    "shift.conllu",
    "shift.conllua",
    "sentences.jsonlines",
    "tokens.jsonlines",
]


def marked(sentence):
    """A CoNLL document in which `word/1` is a mention of entity 1."""
    pairs = (re.fullmatch(r"(.+?)(?:/([\d(][\d()|]*))?", w).groups() for w in sentence.split())
    rows = (f"{w}\t{f'({c})' if c and c.isdigit() else c or '-'}\n" for w, c in pairs)
    return "#begin document d\n" + "".join(rows) + "#end document\n"


def words(path):
    return " ".join(word for document in read_corpus(path) for word in document.words)


@pytest.mark.slow
@pytest.mark.parametrize(("grammar", "form"), [("judge", "their"), ("rules", "them")])
def test_the_judge_reads_a_corpus_without_trees(augment, grammar, form):
    source = marked("The board denied her/1 request .")
    target, _ = augment(source, models=ModelOptions(grammar=grammar))
    assert words(target) == f"The board denied {form} request ."


@pytest.mark.slow
@pytest.mark.parametrize("name", TOKENISED)
def test_every_format_is_rewritten_alike_and_keeps_its_entities(augment, samples, name):
    target, report = augment(samples / name, neutral_nouns=True)
    multiword_token = "They're " if name.endswith("ua") else ""  # there, every token line counts
    assert words(target) == (
        "Mira is a police-officer . They call their sibling and thank them . "
        f"{multiword_token}They 're proud of them ."
    )
    assert next(read_corpus(target)).entities == next(read_corpus(samples / name)).entities
    assert (report.entities_changed, report.pronouns, report.verbs, report.nouns) == (2, 5, 3, 2)


@pytest.mark.slow
def test_character_spans_follow_the_text(augment, samples):
    record = json.loads(augment(samples / "text.jsonl", neutral_nouns=True)[0].read_text())
    text = record["text"]
    assert text == (
        "Mira is a police officer. They call their sibling and thank them. They're proud of them."
    )
    assert [[text[start:end] for start, end in cluster] for cluster in record["clusters"]] == [
        ["Mira", "a police officer", "They", "their", "them"],
        ["their sibling", "them", "They"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "count"),
    [
        ({"names": [[0, 4, "PERSON"]]}, 1),
        ({"spans": [{"start": 0, "end": 4}]}, 1),
        ({"meta": {"year": 2020}, "tags": ["a"]}, 0),
    ],
)
def test_offsets_that_cannot_be_moved_are_reported(augment, samples, more, count):
    _, report = augment(json.dumps(json.loads((samples / "text.jsonl").read_text()) | more))
    assert report.documents_with_other_offsets == count
    assert ("may now be wrong" in report.summary()) == bool(count)


@pytest.mark.slow
def test_conll_tags_follow_and_other_columns_stay(augment, samples):
    lines = augment(samples / "shift.conll")[0].read_text().splitlines()
    assert "shift\t0\t1\tcall\tVBP\t*\tcall\t-\t-\tnarrator\t*\t-" in lines


def test_a_treebank_needs_no_parser_and_its_annotations_follow(augment, samples):
    target, report = augment(samples / "shift.conllu")
    lines = [line.replace("\t", " ") for line in target.read_text().splitlines()]
    assert report.sentences_parsed == 0
    assert lines[:9] == (samples / "shift.conllu").read_text().replace("\t", " ").split("\n")[:9]
    plural = "VBP Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin"
    assert {
        "# text = They're proud of them.",
        "1-2 They're _ _ _ _ _ _ _ _",
        f"2 're be AUX {plural} 3 cop _ _",
        f"2 call call VERB {plural} 0 root _ _",
    } <= set(lines)
    for start in (
        "7 them they PRON PRP Case=Acc|Number=Plur|Person=3|PronType=Prs 6",
        "3 their their PRON PRP$ Case=Gen|Number=Plur|Person=3|Poss=Yes|PronType=Prs 4",
    ):
        assert any(line.startswith(start) for line in lines)


def test_a_column_after_the_tenth_stays(augment, samples):
    def widen(text):
        return re.sub(r"(?m)^(\d.*)$", r"\1\tmy note", text)

    plain = augment(samples / "shift.conllu")[0].read_text()
    assert augment(widen((samples / "shift.conllu").read_text()))[0].read_text() == widen(plain)


def test_gold_lemmas_and_tags_outrank_guesses(augment, samples):
    text = (samples / "shift.conllu").read_text().replace("'s\tbe", "'s\thave")
    assert "# text = They've proud" in augment(text)[0].read_text()


def test_a_past_verb_takes_the_new_number_and_an_empty_node_follows_its_word(augment, samples):
    text = (samples / "shift.conllu").read_text()
    text = text.replace("thanks\tthank\tVERB\tVBZ", "thanked\tthank\tVERB\tVBD")
    text = text.replace("5\tand", "4.1\tcalls\tcall\tVERB\tVBZ\t_\t_\t_\t2:conj\tCopyOf=2\n5\tand")
    output = augment(text)[0].read_text()
    assert "thanked\tthank\tVERB\tVBD\tMood=Ind|Number=Plur" in output
    assert "4.1\tcall\tcall\tVERB\tVBP" in output


def test_other_sets_keep_singular_verbs_and_set_the_gender(augment, samples):
    target, report = augment(samples / "shift.conllu", to=read_mix("he"))
    assert "He calls his brother and thanks him" in words(target)
    assert "Gender=Fem" not in target.read_text()
    assert (report.entities_changed, report.verbs) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She's/1 sure she/1 doesn't mind .", "They're sure they don't mind ."),
        ("_He_/1 is here .", "_They_ are here ."),
        ("She/1 says he is with his/(2 aunt/2) .", "They say he is with his aunt ."),
        ("It is he/(1 who laughs/1) .", "It is they who laugh ."),
        ("_/(1 She _/1) is here .", "_ They _ are here ."),
        ("He/(1 , the mayor/1) , is ill .", "They , the mayor , are ill ."),
        ("He/(1 , Di and Ed/1) left .", "He , Di and Ed left ."),
        ("Omar/(1 himself/1) says he/1 is ill .", "Omar themself says they are ill ."),
        ("Dr. He/1 says he/1 is sure .", "Dr. He says they are sure ."),
        ("He/1 , or she/1 , is sure of his/1 case .", "He , or she , is sure of their case ."),
        ("He/1 or she/1 is sure of his/1 case .", "He or she is sure of their case ."),
        ("He/1 met the/(2 queen/2) .", "They met the queen ."),
        (
            "Her/(2|(1) father/2) says she/1 is an actress .",
            "Their father says they are an actor .",
        ),
    ],
)
def test_only_what_the_gold_chains_cover_changes(augment, sentence, expected):
    assert words(augment(marked(sentence), neutral_nouns=True)[0]) == expected


@pytest.mark.parametrize("to", ["they", "xe", "swap"])
@pytest.mark.parametrize(
    "sentence",
    [
        "He/1 or she/2 is here .",
        "He or she/1 is here .",
        "S / he/1 is here .",
        "S/he/1 is here .",
        "-LRB- s -RRB- he/1 is here .",
        "Let him/1 - or herself/1 in .",
        "It is his/1 -LRB- or her -RRB- case .",
        "Long live her/1 Majesty .",
    ],
)
def test_a_fixed_phrase_stays_whole_and_is_counted(augment, sentence, to):
    target, report = augment(marked(sentence), to=read_mix(to))
    assert target.read_text() == marked(sentence)
    assert (report.phrases_kept, report.pronouns_outside_chains) == (1, 0)


def test_a_swap_exchanges_genders_and_lemmas_in_a_treebank(augment, samples):
    target, report = augment(samples / "shift.conllu", to=read_mix("swap"))
    assert "He calls his brother and thanks her . She 's proud of him" in words(target)
    assert "She\tshe\tPRON\tPRP\tCase=Nom|Gender=Fem" in target.read_text()
    assert report.verbs == 0


@pytest.mark.slow
def test_a_mention_across_a_sentence_end_survives(augment):
    text = "#begin document d\nGo\t(2\n.\t-\n\nShe\t(1)|2)\nruns\t-\n#end document\n"
    expected = text.replace("She", "They").replace("runs", "run")
    assert augment(text)[0].read_text() == expected


@pytest.mark.slow
@pytest.mark.parametrize("shared", ["Obi/(1)|(2) met Kai/(2)|(3)", "she/(1)|(2)|(3) left"])
def test_entities_that_share_a_mention_change_together(augment, shared):
    source = marked(f"Then {shared} and she/1 sat as she/2 ate and she/3 ran")
    rules = ModelOptions(grammar="rules")
    results = {
        augment(source, fraction=0.5, seed=seed, models=rules)[0].read_text() for seed in range(8)
    }
    assert results == {source, source.replace("she", "they")}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*TOKENISED, "text.jsonl"])
def test_both_versions_get_distinct_ids_even_on_a_second_run(augment, samples, name):
    original = (samples / name).read_text().rstrip()
    first, _ = augment(original, keep_original=True)
    assert first.read_text().startswith(original)
    second, _ = augment(first, keep_original=True, to=read_mix("xe"))
    names = [document.name for document in read_corpus(second)]
    assert [re.search(r"shift\w*", n)[0] for n in names] == ["shift", "shift_aug2", "shift_aug"]
    assert second.read_text().count("global.columns") <= 1


def test_udapi_sees_the_copy_as_other_entities_and_sentences(augment, samples):
    document = udapi.Document(str(augment(samples / "shift.conllu", keep_original=True)[0]))
    entities = {entity.eid: len(entity.mentions) for entity in document.coref_entities}
    assert entities == {"e1": 5, "e2": 3, "e1_aug": 5, "e2_aug": 3}
    assert len({tree.sent_id for tree in document.trees}) == 6


def test_the_choice_follows_the_fraction_the_weights_and_the_seed(tmp_path):
    (tmp_path / "many").write_text(marked(" ".join(f"she/{n}" for n in range(2000))))
    (document,) = read_corpus(tmp_path / "many")

    def chosen(**options):
        settings = CorpusOptions(to=read_mix("they:3, xe:1"), **options)
        draws = {p.entity: choose(document, p, settings) for p in find_people(document)}
        return {(entity, to.subject) for entity, to in draws.items() if to}

    half = chosen(fraction=0.5)
    counts = Counter(subject for _, subject in half)
    assert counts == pytest.approx({"they": 750, "xe": 250}, rel=0.15)
    assert chosen(fraction=0.2) < half != chosen(fraction=0.5, seed=1)


@pytest.mark.parametrize("text", ["they:-1", "they:0", "they:nan", "thye", "they:1,", ""])
def test_a_bad_mix_is_refused(text):
    with pytest.raises(AugmentError):
        read_mix(text)
