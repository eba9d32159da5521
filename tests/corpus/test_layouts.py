"""Each layout is written here from one description, as its own tool would write it."""

import json
import re
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, chain
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions, read_mix
from augment.errors import InputError
from augment.formats.coref.formats import read_corpus
from augment.models.loading import ModelOptions

pytestmark = pytest.mark.slow
RULES = ModelOptions(grammar="rules")
# Each is `old>new` words, and its mentions as (entity, start, end excluded).
SENTENCES = [
    ("Zoë lost her>their keys .", [(0, 0, 1), (0, 2, 3), (2, 2, 4)]),
    ("She>They is>are sure that he>they knows>know .", [(0, 0, 1), (1, 4, 5)]),
    ("The old keys are his>theirs .", [(2, 0, 3), (1, 4, 5)]),
    ("Omar asks whether he or she may come .", [(1, 0, 1), (1, 3, 4)]),
    ("We thanked her>their brother .", [(0, 2, 3), (1, 2, 4)]),
]
TAGS = {"is": "VBZ", "are": "VBP", "knows": "VBZ", "know": "VBP"}


@dataclass
class Story:
    name: str
    sentences: list[list[str]]
    clusters: list[list[tuple[int, int, int]]]

    @classmethod
    def of(cls, name, sentences, *, rewritten=False):
        words = [[w.split(">")[-rewritten] for w in text.split()] for text, _ in sentences]
        clusters = [
            [
                (n, a, b)
                for n, (_, found) in enumerate(sentences)
                for e, a, b in found
                if e == entity
            ]
            for entity in range(3)
        ]
        return cls(name, words, list(filter(None, clusters)))

    @property
    def words(self):
        return list(chain.from_iterable(self.sentences))

    def spans(self, *, last=0):
        starts = [0, *accumulate(map(len, self.sentences))]
        return [[[starts[n] + a, starts[n] + b - last] for n, a, b in c] for c in self.clusters]


def conll(story, label, name):
    cells = [""] * len(story.words)
    mentions = [(b - a, a, b - 1, label(e)) for e, c in enumerate(story.spans()) for a, b in c]
    for _, first, last, id_ in sorted(mentions):
        cells[first] = f"({id_}{')' * (first == last)}{cells[first]}"
        cells[last] += f"{id_})" * (first != last)
    rows = (f"{n}\t{word}\t{cells[n] or '_'}\n" for n, word in enumerate(story.words))
    return f"# begin document {name}\n{''.join(rows)}# end document\n"


def gum(story):
    return conll(story, lambda entity: f"person-{entity}" + "-Zoë_Obi" * (not entity), story.name)


def ontogum(story):
    return conll(story, str, "")


def preco(story):
    clusters = [[[2 * n, a, b] for n, a, b in cluster] for cluster in story.clusters]
    sentences = [part for sentence in story.sentences for part in (sentence, [" "])]
    return {"id": story.name, "sentences": sentences, "mention_clusters": clusters}


def maverick(story):
    starts = [0, *accumulate(len(word) + 1 for word in story.words)]
    return {
        "tokens": story.words,
        "clusters_token_offsets": story.spans(last=1),
        "clusters_char_offsets": [
            [[starts[a], starts[b] - 2] for a, b in c] for c in story.spans()
        ],
        "clusters_token_text": [[" ".join(story.words[a:b]) for a, b in c] for c in story.spans()],
        "clusters_char_text": None,
    }


def wl_coref(story):
    return {
        "document_id": story.name,
        "part_id": 0,
        "cased_words": story.words,
        "sent_id": [n for n, sentence in enumerate(story.sentences) for _ in sentence],
        "pos": [TAGS.get(word, "-") for word in story.words],
        "word_clusters": [[end - 1 for _, end in cluster] for cluster in story.spans()],
        "span_clusters": story.spans(),
    }


def allennlp(story):
    return {"top_spans": [[0, 0]], "document": story.words, "clusters": story.spans(last=1)}


def wino_bias(story):
    return {
        "document_id": story.name,
        "tokens": story.words,
        "pos_tags": [54] * len(story.words),
        "coreference_clusters": [str(n) for c in story.spans(last=1) for span in c for n in span],
    }


def lines(layout):
    return lambda stories: "".join(json.dumps(layout(story)) + "\n" for story in stories)


WRITERS = {
    "gum": lambda stories: "".join(map(gum, stories)),
    "ontogum": lambda stories: "".join(map(ontogum, stories)),
    "stanza": lambda stories: json.dumps([*map(wl_coref, stories)], indent=1, ensure_ascii=False),
    "array": lambda stories: json.dumps([*map(allennlp, stories)], separators=(",", ":")),
} | {layout.__name__: lines(layout) for layout in (preco, maverick, wl_coref, allennlp, wino_bias)}


def run(text, **options):
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "in"), Path(folder, "out")
        source.write_bytes(text.encode())
        report = augment_corpus(source, target, CorpusOptions(models=RULES, **options))
        return target.read_bytes().decode(), list(read_corpus(target)), report


def written(layout, documents, **options):
    return WRITERS[layout]([Story.of(f"d{n}", d, **options) for n, d in enumerate(documents)])


@pytest.mark.parametrize("layout", WRITERS)
@settings(max_examples=8, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4), min_size=1, max_size=2)
)
def test_only_the_edited_words_and_what_derives_from_them_change(layout, documents):
    text = written(layout, documents)
    assert run(text, fraction=0)[0] == text
    output, _, report = run(text)
    assert output == written(layout, documents, rewritten=True)
    assert report.documents_with_other_offsets == 0


@pytest.mark.parametrize("layout", WRITERS)
def test_a_copy_has_a_name_of_its_own_and_the_same_mentions(layout):
    _, documents, _ = run(written(layout, [SENTENCES] * 2), keep_original=True)
    names = [document.name for document in documents if document.name]
    assert len(documents) == 4 and len(set(names)) == len(names) >= 2
    assert all("_aug" in copy.name and "their" in copy.words for copy in documents[1::2])
    assert all(document.entities == documents[0].entities for document in documents)


@pytest.mark.parametrize("layout", [preco, maverick, wino_bias])
def test_parquet_keeps_its_schema_and_follows_the_gold_chains(augment, tmp_path, layout):
    def table(*versions):
        stories = (Story.of(name, SENTENCES, rewritten=new) for name, new in versions)
        return pa.Table.from_pylist([layout(s) | {"day": date(2020, 1, 2)} for s in stories])

    source = tmp_path / "train.parquet"
    pq.write_table(table(("a", False), ("b", False)), source, row_group_size=1)
    assert augment(source, fraction=0)[0].read_bytes() == source.read_bytes()
    target, report = augment(source, keep_original=True, models=RULES)
    both = table(("a", False), ("a_aug", True), ("b", False), ("b_aug", True))
    assert pq.read_table(target) == both
    assert (report.documents, report.rows) == (2, 0)


def test_numeric_ids_in_parquet_continue_above_the_largest_in_the_folder(augment, tmp_path):
    (tmp_path / "data").mkdir()
    for name, ids in {"a": [0, None], "b": [1, 2]}.items():
        rows = [{"id": id_, "tokens": ["She", "ran"], "clusters": [[[0, 0]]]} for id_ in ids]
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / f"data/{name}.parquet")
    table = pq.read_table(augment(tmp_path / "data", keep_original=True, models=RULES)[0])
    assert table["id"].to_pylist() == [0, 3, None, None, 1, 4, 2, 5]
    assert [words[0] for words in table["tokens"].to_pylist()] == ["She", "They"] * 4


def test_swapping_a_corpus_twice_gives_it_back():
    text = written("maverick", [SENTENCES])
    once, (document,), _ = run(text, to=read_mix("swap"))
    assert "lost his keys . He is sure that she knows" in " ".join(document.words)
    assert run(once, to=read_mix("swap"))[0] == text


def record(**more):
    return json.dumps({"tokens": ["She", "is", "in", "."], "clusters": [[[0, 0]]], **more})


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("sentence", "She  is in.", "They  are in."),
        ("sentences", ["She is", "in."], ["They are", "in."]),
        ("lemmas", ["she", "be", "in", "."], ["they", "be", "in", "."]),
        ("token_offsets", [[0, 3], [4, 6], [7, 9], [9, 10]], [[0, 4], [5, 8], [9, 11], [11, 12]]),
        ("speakers", ["Ana"] * 4, ["Ana"] * 4),
    ],
)
def test_a_derived_field_follows_the_words(key, old, new):
    output, _, report = run(record(**{key: old}))
    assert (json.loads(output)[key], report.documents_with_other_offsets) == (new, 0)


@pytest.mark.parametrize(
    ("key", "value"),
    [("tree", "(S (PRP She))"), ("start_char", [0, 4, 7, 9]), ("pos_tags", [28, 42, 15, 7])],
)
def test_a_field_that_cannot_follow_is_named(key, value):
    assert re.search(f"may now be wrong.*{key}", run(record(**{key: value}))[2].summary())


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (record(subwords=["She", "is", "in", "."]), {}, "remove subwords"),
        (record(text="Something else"), {}, "text does not match"),
        (json.dumps(json.loads(record()), indent=1), {"keep_original": True}, "in an array"),
        ("# newdoc id = a\n", {}, "no word could be read.*PreCo"),
        ("1-1" + "\t_" * 9, {}, "no word could be read.*PreCo"),
    ],
)
def test_what_cannot_be_done_rightly_is_refused(text, options, cause):
    with pytest.raises(InputError, match=cause):
        run(text, **options)
