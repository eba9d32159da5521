import pytest

from augment.versions import code_version

MODULES = {
    "rules": "from augment.words import plural\n\ndef late():\n    import augment.lazy\n",
    "words/__init__": "",
    "words/plural": "from augment.rules import late\n",
    "lazy": "",
    "unrelated": "from augment import rules\n",
}


@pytest.mark.parametrize("changed", MODULES)
def test_a_code_version_covers_what_a_module_imports_and_no_more(tmp_path, monkeypatch, changed):
    monkeypatch.setattr("augment.versions.ROOT", tmp_path)
    (tmp_path / "augment/words").mkdir(parents=True)
    for name, source in MODULES.items():
        (tmp_path / f"augment/{name}.py").write_text(source)
    before = code_version("augment.rules")
    (tmp_path / f"augment/{changed}.py").write_text(MODULES[changed] + "LIMIT = 2\n")
    assert (code_version("augment.rules") == before) == (changed == "unrelated")


def test_a_code_version_names_its_libraries():
    assert code_version("augment.edits", "pytest")["pytest"] == pytest.__version__
