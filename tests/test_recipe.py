from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from augment.datasets.gap2.recipe import Gap2Recipe
from augment.errors import InputError
from augment.paths import CONFIGS
from augment.recipe import MAX_YAML_BYTES, DatasetRecipe, load_recipe, validate_recipe


@pytest.fixture
def load(tmp_path):
    def load(content, **overrides):
        path = tmp_path / "recipe.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_recipe(path, DatasetRecipe, **overrides)

    return load


def test_a_byte_order_mark_crlf_and_an_empty_file_are_read(load):
    assert load("\ufeffseed: 3\r\n\r\nrunner: dask\r\n") == DatasetRecipe(seed=3, runner="dask")
    assert load("# nothing\n") == DatasetRecipe()


def test_inputs_lie_beside_the_recipe_and_are_recorded_from_here(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    recipe = load("inputs: [a.tsv]\nout: built")
    assert (recipe.inputs, recipe.out) == ((tmp_path / "a.tsv",), Path("built"))
    assert recipe.recorded()["inputs"] == [f"{tmp_path.name}/a.tsv"]


@pytest.mark.parametrize("name", ["gap2-reviewed.yaml", "demo/gap2.yaml"])
def test_packaged_files_are_recorded_alike_from_any_folder_and_found_again(
    name, tmp_path, monkeypatch
):
    recipe = load_recipe(CONFIGS / name, Gap2Recipe)
    for folder in CONFIGS.resolve().parent, tmp_path.anchor, tmp_path:
        monkeypatch.chdir(folder)
        recorded = recipe.recorded()
        paths = {*recorded["inputs"], recorded["review"], recorded["label_errata"]} - {None}
        assert {path.partition("/")[0] for path in paths} == {"configs"}
        again = validate_recipe(recorded, Gap2Recipe, Path("manifest.json"), is_recorded=True)
        assert (again.inputs, again.review) == (recipe.inputs, recipe.review)


def test_a_recorded_file_of_ones_own_comes_before_a_packaged_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (own := tmp_path / "configs/demo/passages.tsv").parent.mkdir(parents=True)
    own.touch()
    recorded = DatasetRecipe(inputs=[own]).recorded()
    assert validate_recipe(recorded, DatasetRecipe, own, is_recorded=True).inputs == (own,)


def test_only_given_overrides_count(load):
    recipe = load("seed: 3\nout: built", seed=0, out=None)
    assert (recipe.seed, recipe.out) == (0, Path("built"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sede: 1", "unknown key `sede`"),
        ("dask: {wrokers: 1}", "unknown key `dask.wrokers`"),
        ("dask: {address: localhost}", "`dask.address`: a scheduler's address looks like"),
        ("dask:", "`dask`: expected keys of its own"),
        ("runner: Dask", "`runner`: expected 'local' or 'dask', not 'Dask'"),
        ("publication: {url: example.org}", "`publication.url`: expected an address such as"),
        ("publication: {date: May}", "`publication.date`: Input should be a valid date"),
        ("seed: many", "`seed`: Input should be a valid integer"),
        ("seed: 1\nseed: 2", "line 2: not valid YAML: the key 'seed' is repeated"),
        ("seed: 1\n\tout: x", "line 2: not valid YAML"),
        ("seed: 2020-13-45", "not valid YAML"),
        ("seed: !!bool maybe", "not valid YAML"),
        ("inputs: a.tsv", r"`inputs`: expected a list, as in \[a, b\]"),
        ("schedule: weekly", "five fields"),
        ("schedule: 61 * * * *", "not a cron expression"),
        ("- seed", "key: value"),
        ("seed: 1".encode("utf-16"), "not UTF-8"),
        pytest.param("#" * (MAX_YAML_BYTES + 1), "larger than the limit", id="large"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(load, content, message):
    with pytest.raises(InputError, match=rf"recipe\.yaml.*{message}"):
        load(content)


PIECES = (
    "seed inputs dask out schedule : - [ ] { } , &a *a << ? ! !!int !!set ~ ~x/ 1 * ' \\0".split()
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, " ", ": ", "\n"])).map("".join) | st.binary())
def test_any_file_is_read_or_refused(load, content):
    try:
        assert isinstance(load(content), DatasetRecipe)
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("uses", ["[{0}, {0}, {0}]", "{{<<: [{0}, {0}, {0}]}}"])
def test_nested_aliases_are_refused_before_they_are_written_out(load, uses):
    levels = [f"a{n}: &a{n} {uses.format(f'*a{n - 1}')}" for n in range(1, 60)]
    with pytest.raises(InputError, match=r"line \d+: .*written out, the file passes the limit"):
        load("\n".join(["a0: &a0 {key: value}", *levels, "seed: *a59"]))


def test_an_alias_may_repeat_a_value_but_not_hold_itself(load):
    assert load("seed: &n 3\ndask: {<<: {workers: *n}}").dask.workers == 3
    with pytest.raises(InputError, match=r"line 1: .*\*all written out"):
        load("inputs: &all [*all]")
