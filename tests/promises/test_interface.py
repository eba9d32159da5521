"""Every command, flag and Python name that 0.1.0's README and docs show still works.

The lines here are that version's own, so a change that fails one breaks somebody's script.
"""

import json
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from importlib import import_module
from importlib.metadata import EntryPoint
from inspect import signature
from pathlib import Path

import pytest
import typer
import yaml

from augment.errors import AugmentError
from flows.cli import app

CHECKOUT = Path(__file__).parents[2]
CORPUS = CHECKOUT / "tests/formats/coref/samples/shift.conll"

COMMANDS = [
    "audit outputs/gap2/latest",
    "audit TRAIN.csv TEST.csv --json --download",
    "build gap2 --config reviewed.yaml --seed 1 --out outputs/demo",
    "build gap2 --input one.tsv two.tsv --out outputs/mine",
    "build --from-manifest manifest.json --input moved.tsv --out outputs/again",
    "build winonb --from-manifest manifest.json",
    "corpus IN OUT --fraction 0.5 --seed 1 --to they:4,xe:1 --reflexive themselves --json",
    "corpus IN OUT --keep-original --neutral-nouns --log edits.jsonl --spacy-model NAME",
    "diff OLD NEW --limit 2 --json",
    "evaluate RELEASE --system nearest parallelism lm:NAME fastcoref lingmess stanza",
    "evaluate RELEASE --predictions one.jsonl --predictions two.jsonl --gold edits.jsonl --json",
    "evaluate RELEASE --system nearest --match exact --sample 2000 --resamples 100 --seed 1",
    "evaluate RELEASE --system lm:NAME --device auto --precision float32 --out DIR",
    "parity PREDICTIONS --gold FILE --json",
    "rewrite FILE --person Maya --to xe --reflexive xemselves --neutral-nouns --json",
    "rewrite --models models.yaml",
    "score KEY RESPONSE muc remove_singletons --json",
    "serve --port 4201 --state DIR --configs DIR",
    "verify RELEASE",
]
MODULE_COMMANDS = [
    "flows.evaluate",
    "flows.evaluate before.yaml",
    "augment.cli.compare_winonb RELEASE v1_someone.tsv",
    "training.score development --errors",
    "training.score validation --models models.yaml",
    "training.prepare examples --epochs 4",
    "training.train examples small out --epochs 3 --without antecedent --without pronoun --fold 1",
]
FILES = [
    ".ci/run",
    "augment/rewrite/nouns.tsv",
    *(f"configs/{name}.yaml" for name in ("gap2", "winonb", "nli", "demo/gap2", "demo/winonb")),
    *("configs/evaluate.yaml", "configs/evaluate-baselines.yaml", "configs/demo/passages.tsv"),
    *(
        f"benchmarks/{name}.py"
        for name in "gap2 gap2_scale winonb rewrite corpus score nli".split()
    ),
]
BUILD = "config inputs out seed from_manifest"
DEPLOYMENTS = {
    "build-gap2": ("flows/build.py:build_gap2", BUILD),
    "build-winonb": ("flows/build.py:build_winonb", BUILD),
    "build-nli": ("flows/build.py:build_nli", BUILD),
    "evaluate": ("flows/evaluate.py:evaluate", "config out"),
    "augment-corpus": (
        "flows/corpus.py:augment_corpus",
        "source target to fraction seed keep_original neutral_nouns reflexive log "
        "models runner dask",
    ),
}


def parse(command, arguments):
    """Reads the arguments as a run would, and raises on any that the command does not take."""
    return command.make_context(command.name, arguments).params


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_takes_its_flags(line):
    name, *arguments = shlex.split(line)
    assert parse(typer.main.get_command(app).commands[name], arguments)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("line", MODULE_COMMANDS)
def test_a_module_takes_its_flags(line, monkeypatch):
    module, *arguments = shlex.split(line)
    started = []
    monkeypatch.setattr(typer.Typer, "__call__", lambda app, **_: started.append(app))
    runpy.run_module(module, run_name="__main__")
    assert parse(typer.main.get_command(started.pop()), arguments)


def test_make_keeps_its_targets_and_variables():
    makefile = (CHECKOUT / "Makefile").read_text()
    targets = " ".join(re.findall(r"^(\w[\w -]*):", makefile, re.MULTILINE)).split()
    assert set(targets) >= set("gap2 winonb nli demo evaluate serve test check bench".split())
    assert set(re.findall(r"\$\((\w+)\)", makefile)) >= {"ARGS", "BENCH", "PYTHON"}


@pytest.mark.parametrize("path", FILES)
def test_a_file_is_where_it_was(path):
    assert (CHECKOUT / path).is_file()


def test_the_distribution_keeps_its_command_and_extras():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"].keys() >= {"dask", "fastcoref", "stanza", "train"}
    assert callable(EntryPoint("augment", project["scripts"]["augment"], "console_scripts").load())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        (
            "",
            "She's left, and he doesn't know where her keys are.",
            "They've left, and they don't know where their keys are.",
        ),
        (
            "--neutral-nouns",
            "The chairman thanked his wife.",
            "The chairperson thanked their spouse.",
        ),
        ("--reflexive themselves", "She taught herself.", "They taught themselves."),
        ("--to ze/hir/hir/hirs/hirself/plural", "She likes her job.", "Ze like hir job."),
    ],
)
def test_rewrite(run, options, text, expected):
    assert run(f"augment rewrite {options}", stdin=f"{text}\n") == f"{expected}\n"


@pytest.mark.slow
def test_rewrite_as_json(run):
    line = json.loads(run("augment rewrite --to xe --json", stdin="She left.\n"))
    assert line.keys() >= {"original", "text", "confidence", "edits"}
    [edit] = line["edits"]
    assert edit.items() >= {"start": 0, "end": 3, "replacement": "Xe", "reason": "pronoun"}.items()


@pytest.mark.slow
def test_corpus_and_score(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CORPUS, "in.conll")
    run("augment corpus in.conll out.conll --to they:4,xe:1 --log edits.jsonl")
    edit = json.loads(Path("edits.jsonl").read_text().splitlines()[0])
    assert edit.keys() >= set("file line document sentence word entity old new reason".split())

    words = "muc bcub ceafe ceafm blanc lea mentions"
    scores = json.loads(run(f"augment score in.conll out.conll {words} --json"))
    assert scores.pop("conll") == {"f1": 1}
    assert scores == {word: {"recall": 1, "precision": 1, "f1": 1} for word in words.split()}


@pytest.mark.slow
def test_compare_winonb(stored, monkeypatch, capsys):
    release = "outputs/winonb/latest"
    monkeypatch.setattr(sys, "argv", ["compare", release, f"{release}/winonb_someone.tsv"])
    with pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_module("augment.cli.compare_winonb", run_name="__main__")
    assert "same words and label" in capsys.readouterr().out


@pytest.mark.slow
def test_the_cache_moves_with_its_variable(stored, run, monkeypatch):
    monkeypatch.setenv("AUGMENT_CACHE", "moved")
    run("augment evaluate outputs/gap2/latest --system nearest")
    assert any(path.is_file() for path in Path("moved").rglob("*"))


def test_the_mirror_is_read_first(stored, run, monkeypatch):
    Path("mirror/gap").mkdir(parents=True)
    for split in "development", "validation", "test":
        shutil.copy("inputs/passages.tsv", f"mirror/gap/gap-{split}.tsv")
    monkeypatch.setenv("AUGMENT_MIRROR", "mirror")
    monkeypatch.setattr("pooch.retrieve", None)
    with pytest.raises(AugmentError, match=r"mirror/gap/gap-.*SHA-256"):
        run("augment build gap2")


@pytest.mark.slow
def test_the_rewriter():
    from augment.edits import Edit, Span
    from augment.models.loading import ModelOptions
    from augment.rewrite.pronouns import PronounSet
    from augment.rewriter import Rewriter

    rewriter = Rewriter(to="they", person="Ana", models=ModelOptions(linker="fast"))
    result = rewriter.rewrite("Ana said she was with Ben.")
    assert result.text == "Ana said they were with Ben."
    assert result.edits[0] == Edit(start=9, end=12, replacement="they", reason="pronoun")
    assert result.move(Span(22, 25)) == Span(start=24, end=27)
    assert 0 < result.confidence <= 1

    rewriter = Rewriter(to=PronounSet("ve", "ver", "vis", "vis", "verself"), neutral_nouns=True)
    results = rewriter.rewrite_all(iter(["He met his wife.", "It rained."]))
    assert [each.text for each in results] == ["Ve met vis spouse.", "It rained."]
    with pytest.raises(AugmentError):
        Rewriter(to="ve/ver")


@pytest.mark.parametrize(
    ("key", "values"),
    {
        "tagger": "spacy stanza",
        "spacy_model": "en_core_web_sm",
        "resolver": "linker fastcoref stanza",
        "linker": "accurate fast",
        "fastcoref_architecture": "lingmess",
        "fastcoref_model": "before",
        "stanza_dir": "models",
        "device": "auto cpu",
        "precision": "auto float32 bfloat16",
    }.items(),
)
def test_a_model_option(key, values):
    from augment.models.loading import ModelOptions

    for value in values.split():
        assert getattr(ModelOptions(**{key: value}), key) == value


def test_the_protocols_of_a_back_end():
    from augment.models.cluster_resolver import ClusterResolver
    from augment.models.protocols import Clusterer, Resolver, Tagger

    assert callable(Tagger.parse)
    assert callable(Clusterer.clusters)
    assert signature(ClusterResolver).bind("a clusterer")
    assert list(signature(ClusterResolver.link).parameters) == list(
        signature(Resolver.link).parameters
    )


def test_the_cluster_scorer():
    from augment.scoring.coref import Entities, score_clusters, score_documents
    from augment.scoring.coref.files import score_files

    key = [[(0, 0), (4, 4), (9, 10)], [(2, 2), (7, 7)]]
    response = [[(0, 0), (4, 4)], [(2, 2), (7, 7), (9, 10)]]
    scores = score_clusters(key, response)
    assert (scores["bcub"].f1, scores.conll) == pytest.approx((11 / 15, 11 / 15))
    pairs = [(key, response), (key, key)]
    pooled = score_documents(pairs, metrics=["muc", "lea"], singletons=False)
    assert pooled["muc"].f1 == pytest.approx(5 / 6)
    plural = Entities.with_members({1: ["Di"], 2: ["Ed"], 3: ["They"]}, {3: [1, 2]})
    assert score_clusters(plural, plural)["lea"].f1 == 1
    assert score_files(key=CORPUS, response=CORPUS, words=["muc"]).scores["muc"].f1 == 1


def test_reading_a_corpus():
    from augment.formats.coref.formats import read_corpus

    [document] = read_corpus(CORPUS)
    sentences = [document.words[s.start : s.stop] for s in document.sentences]
    clusters = [[[m.start, m.end - 1] for m in chain] for chain in document.entities.values()]
    assert "shift" in document.name
    assert list(sentences[0]) == ["Mira", "is", "a", "policewoman", "."]
    assert clusters[1] == [[7, 8], [11, 11], [13, 13]]


def test_reading_nli_pairs(stored):
    from augment.formats.nli import read_nli

    release = Path("outputs/nli/latest")
    assert len(read_nli(release / "test/recast_gap2_data.json")) > 0
    assert len(read_nli(release / "test/recast_gap2.jsonl")) > 0
    assert len(read_nli(release / "templates/pens_grades/simple/sold.txt")) > 0


@pytest.mark.slow
def test_flows_are_called_from_python(stored, prefect_server):
    from flows.build import build_winonb
    from flows.corpus import augment_corpus
    from flows.session import prefect_session

    with prefect_session():
        folder = build_winonb(config="winonb.yaml", seed=1, out="outputs/reseeded").folder
        augment_corpus(CORPUS, Path("they.conll"), fraction=1.0, runner="local")
    assert folder.samefile("outputs/reseeded/winonb/latest")
    assert "\tThey\t" in Path("they.conll").read_text()


@pytest.mark.parametrize("name", DEPLOYMENTS)
def test_a_deployment_keeps_its_name_entry_point_and_parameters(name):
    entrypoint, parameters = DEPLOYMENTS[name]
    declared = yaml.safe_load((CHECKOUT / "prefect.yaml").read_text())["deployments"]
    [deployment] = [each for each in declared if each["name"] == name]
    assert deployment["entrypoint"] == entrypoint
    assert deployment["work_pool"]["name"] == "{{ $AUGMENT_WORK_POOL }}"

    file, function = entrypoint.split(".py:")
    flow = getattr(import_module(file.replace("/", ".")), function)
    assert flow.name == name
    assert list(signature(flow.fn).parameters)[: len(parameters.split())] == parameters.split()
    assert set(flow.parameters.required) <= {"source", "target"}


def test_prefect_finds_the_checkout_and_its_server():
    [step] = yaml.safe_load((CHECKOUT / "prefect.yaml").read_text())["pull"]
    assert list(step.values()) == [{"directory": "{{ $AUGMENT_CHECKOUT }}"}]
    settings = tomllib.loads((CHECKOUT / "prefect.toml").read_text())
    assert settings["api"]["url"] == "http://127.0.0.1:4200/api"
