import json
import sys
from pathlib import Path

import pytest

from augment.errors import AugmentError
from augment.scoring.bias.tables import headline_tables

FIRST = '{"id": p["id"], "a_coref": True, "b_coref": False}'
CHAIN = '[[p["candidates"][0], p["pronoun"]]]'


@pytest.fixture
def run(tmp_path, monkeypatch, evaluate, release):
    """Evaluates a function with this body, from a module in the working folder."""

    def run(body, system="python:my_resolver:run"):
        head = "import json, pathlib, numpy, pandas\ndef run(passages):\n    "
        Path("my_resolver.py").write_text(head + body)
        [result] = evaluate(release, system, resamples=100)
        return result

    monkeypatch.chdir(tmp_path)
    yield run
    sys.modules.pop("my_resolver", None)


def f1(result):
    return result.as_json()["groups"]["overall"]["f1"]["value"]


@pytest.mark.parametrize(
    "body",
    [
        f"return [{FIRST} for p in passages]",
        f"yield from ({FIRST} for p in reversed(passages))",
        f'return [{{"text": p["text"], "clusters": numpy.array({CHAIN})}} for p in passages]',
        'return [(p["id"], numpy.True_, 0) for p in passages]',
        'return {p["id"]: (True, False) for p in passages}',
        f'return {{p["id"]: {CHAIN} for p in passages}}',
        'return {p["id"]: [{tuple(p["candidates"][0]), tuple(p["pronoun"])}] for p in passages}',
        'return {p["id"]: numpy.array([0.7, 0.2, 0.1]) for p in passages}',
        f"return pandas.DataFrame({FIRST} for p in passages)",
        f"return pandas.DataFrame({FIRST} for p in passages).set_index('id')",
        f"return [json.dumps({FIRST}) for p in passages]",
        'return "".join(p["id"] + "\\tTRUE\\tFALSE\\n" for p in passages)',
        f"(path := pathlib.Path('p')).write_text(json.dumps([{FIRST} for p in passages]))\n"
        "    return path",
    ],
)
def test_predictions_come_back_in_any_form(run, body):
    result = run(body)
    assert (f1(result), result.missing) == (1, 0)


def test_it_gets_the_lines_of_passages_jsonl_and_prints_to_standard_error(run, capsys):
    result = run(f"print(json.dumps(passages))\n    return [{FIRST} for p in passages]")
    out, err = capsys.readouterr()
    assert json.loads(err) == list(map(json.loads, result.files["passages.jsonl"].splitlines()))
    assert not out


def test_an_edit_takes_effect_at_once(run):
    before = run('return [(p["id"], 1, 0) for p in passages]')
    after = run('return [(p["id"], 0, 1) for p in passages]')
    assert (f1(before), f1(after)) == (1, 0)
    assert before.signature != after.signature


def test_a_file_may_be_named_by_its_path_and_may_leave_passages_out(run, tmp_path):
    result = run(f"return [{FIRST} for p in passages[1:]]", f"python:{tmp_path}/my_resolver.py:run")
    assert result.missing == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('return passages[0]["words"]', r"(?s)failed: KeyError: 'words'.*my_resolver.py\", line 3"),
        ("yield 1 / 0", "failed: ZeroDivisionError"),
        ("raise SystemExit(0)", "failed: SystemExit"),
        ("return (", r"(?s)cannot be imported: .*line 3"),
        ("pass\nimport absent_library", "No module named 'absent_library'"),
        ("pass", "returned None"),
        ("return [True for p in passages]", "item 1: expected a prediction"),
        ('return [{"a_coref": True, "b_coref": False}]', "returned, item 1: .* needs an id"),
        ('return [{"id": "test-1", "clusters": [[[0, 999]]]}]', "item 1: the mention"),
        ('return [{"id": "test-1", "clusters": object()}]', "item 1: .* cannot hold"),
    ],
)
def test_a_fault_says_where_it_lies(run, body, message):
    with pytest.raises(AugmentError, match=message) as raised:
        run(body)
    assert "\\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ("python:my_resolver", "write python:MODULE:FUNCTION"),
        ("python:my_resolver:walk", "has no function walk"),
        ("python:your_resolver:run", "No module named 'your_resolver'$"),
    ],
)
def test_a_wrong_name_is_refused(run, system, message):
    with pytest.raises(AugmentError, match=message):
        run("pass", system)


def test_two_versions_of_a_resolver_do_not_share_their_neighbours(evaluate, release, tmp_path):
    for name, links in {"old": (0, 1), "new": (1, 0)}.items():
        (tmp_path / name / "my_parts").mkdir(parents=True)
        (tmp_path / name / "my_parts/model.py").write_text(f"LINKS = {links}")
        (tmp_path / name / "my_versions.py").write_text(
            "from my_parts.model import LINKS\n"
            "def run(passages):\n    return {p['id']: LINKS for p in passages}"
        )
    systems = [f"python:{tmp_path}/{name}/my_versions.py:run" for name in ("old", "new")]
    assert list(map(f1, evaluate(release, *systems, resamples=100))) == [0, 1]
    (tmp_path / "new/my_parts/model.py").write_text("LINKS = (0, 1)")
    assert list(map(f1, evaluate(release, systems[1], resamples=100))) == [0]


def test_a_module_is_imported_once_and_its_programs_print_to_standard_error(run, capfd):
    run(f"return [{FIRST} for p in passages]\nimport os\nos.system('echo loading')")
    assert capfd.readouterr() == ("", "loading\n")


def test_a_drop_on_some_of_the_rows_says_so_and_stands_apart(run):
    whole = run(f"return [{FIRST} for p in passages]")
    part = run(f"return [{FIRST} for p in passages if not p['id'].endswith(':they')]")
    assert [table.title for table in headline_tables([whole, part])] == [
        f"{whole.dataset}: F1 on the same passages, 4 rows",
        f"{whole.dataset}: F1 on the same passages (only 2 pairs), 4 rows",
    ]
