"""With no server to record it, an unchanged build is recognised and not run."""

import logging
import shutil
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from augment.release.publish import publish, staging
from augment.release.verify import verify_release
from flows import cli
from flows.pipeline import choose_recipe

TEMPLATES = (
    "label\tgroup\ttemplate\n0\tthe judges\t{group} thanked {individual}, as {they} had won.\n"
)


@pytest.fixture
def site(tmp_path, monkeypatch, change_code):
    """A release, built by the command with the stages called bare. `runs` counts the builds."""
    from augment.datasets.winonb import stages

    def flow(*parameters):
        recipe = choose_recipe("winonb", *parameters)
        site.runs += 1
        sources, provenance = stages.read_schemas(recipe)
        site.meanwhile()
        with staging(recipe.out) as folder:
            selection = stages.derive_templates(sources, {}, recipe)
            release = stages.fill_and_write(selection, provenance, recipe, folder)
            return publish("winonb", release, recipe, folder)

    def build(**options):
        before = site.runs
        cli.build("winonb", config=tmp_path / "recipe.yaml", **options)
        return site.runs > before

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("flows.settings.users_server", lambda: None)
    monkeypatch.setattr("flows.session.prefect_session", nullcontext)
    monkeypatch.setattr("flows.build.dataset_flow", lambda _: flow)
    (tmp_path / "mine.tsv").write_text(TEMPLATES)
    (tmp_path / "names.tsv").write_text("association\tname\nneutral\tRiley\n")
    (tmp_path / "recipe.yaml").write_text(
        "sources: []\ntemplates: mine.tsv\nnames_file: names.tsv\n"
    )
    latest = tmp_path / "outputs/winonb/latest"
    site = SimpleNamespace(runs=0, build=build, latest=latest, meanwhile=lambda: None)
    assert build()
    return site


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_it_says_the_same_and_clears_away_a_killed_build(site, tmp_path, capsys):
    (tmp_path / "outputs/.staging-killed/release").mkdir(parents=True)
    capsys.readouterr()
    assert not site.build()
    said = capsys.readouterr().out
    assert not list(tmp_path.glob("outputs/.staging*"))
    shutil.rmtree(tmp_path / "cache")
    assert site.build()
    assert said.startswith("Unchanged") and capsys.readouterr().out == said


def test_a_server_of_the_users_gets_its_run(site, monkeypatch):
    monkeypatch.setattr("flows.settings.users_server", lambda: "theirs")
    assert site.build()


def test_whatever_goes_in_is_noticed(site, tmp_path, change_code):
    for change in (
        lambda: edit(tmp_path / "mine.tsv", "judges", "nurses"),
        lambda: edit(tmp_path / "names.tsv", "Riley", "Casey"),
        lambda: edit(tmp_path / "recipe.yaml", "sources", "controls: false\nsources"),
        lambda: change_code("datasets/winonb/datasheet.md.jinja"),
    ):
        change()
        assert site.build() and not site.build()
    assert site.build(seed=1) and site.build(out=tmp_path / "elsewhere")


def test_damage_is_mended(site):
    for damage in (
        lambda: edit(site.latest / "test.jsonl", "Riley", "Rilez"),
        lambda: edit(site.latest / "tasks/winonb.yaml", "test", "tset"),
        lambda: (site.latest / "manifest.json").write_text("{"),
        lambda: (site.latest / "report.html").unlink(),
        lambda: shutil.rmtree(site.latest.resolve()),
        site.latest.unlink,
    ):
        damage()
        assert site.build() and not list(verify_release(site.latest))


def test_an_edited_card_is_reported_every_time(site, monkeypatch, caplog):
    logger = logging.getLogger("augment")
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    monkeypatch.setattr(logger, "propagate", False)
    edit(site.latest / "README.md", "WinoNB", "Mine")
    assert site.build() and not site.build()
    assert caplog.text.count("keeps its earlier card") == 2


def test_a_file_edited_during_a_build_leaves_no_receipt(site, tmp_path):
    names = tmp_path / "names.tsv"
    edit(names, "Riley", "Casey")
    site.meanwhile = lambda: edit(names, "Casey", "Avery")
    site.build()
    site.meanwhile = lambda: None
    edit(names, "Avery", "Casey")
    assert site.build() and "Casey" in (site.latest / "test.jsonl").read_text()
