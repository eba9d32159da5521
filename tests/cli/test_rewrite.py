import json
import logging
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from typer.testing import CliRunner

from augment.cli.main import app
from augment.errors import AugmentError
from augment.formats.documents import kind_of
from augment.rewriter import LONGEST_DOCUMENT

AUGMENT = Path(sys.executable).with_name("augment")
DATA = Path(__file__).parents[1] / "data"
CASES = list(map(json.loads, (DATA / "document-cases.jsonl").read_text("utf-8").splitlines()))
pytestmark = pytest.mark.slow


@pytest.fixture
def rewrite(monkeypatch):
    """Runs the command in this process, and gives its output and its messages."""

    def run(*arguments, given="", env=None):
        messages = []
        handler = logging.Handler()
        handler.emit = lambda record: messages.append(record.getMessage())
        logger = logging.Logger("rewrite")
        logger.addHandler(handler)
        monkeypatch.setattr("augment.cli.rewrite_run.logger", logger)
        result = CliRunner().invoke(
            app, ["rewrite", *map(str, arguments)], input=given, env=env, catch_exceptions=False
        )
        assert result.exit_code == 0
        return result.stdout_bytes.decode(), messages

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_document_cases(rewrite, case):
    output, _ = rewrite(*shlex.split(case["options"]), given=case["input"].encode())
    assert output == case["expected"]


# A fault of today's linker: it stays with a second woman in a quotation.
KNOWN_MISSES = {"news.html": 1}


@pytest.mark.parametrize(
    ("file", "person"),
    [
        ("biography.md", "Marta Oyelaran"),
        ("letter.txt", "Daniel Weiss"),
        ("news.html", "Elena Vasquez"),
        ("obituary.html", "Anders van der Molen"),
        ("report.txt", "Priya Raman"),
        ("staff.html", "Daniel Osei"),
        ("story.txt", "Rose Tallis"),
        ("subtitles.srt", "Will Harker"),
    ],
)
def test_a_person_is_followed_through_a_document(rewrite, file, person):
    """The person's pronouns stand between ⟦ and ⟧ in these files."""
    marked = (DATA / "followed" / file).read_text("utf-8")
    expected = {
        (number, mark.start() - 2 * count)
        for number, line in enumerate(marked.splitlines())
        for count, mark in enumerate(re.finditer("⟦", line))
    }
    kind = kind_of(Path(file)).replace("lines", "text")
    output, _ = rewrite(
        "--as", kind, "--person", person, "--json", given=re.sub("[⟦⟧]", "", marked)
    )
    changed = {
        (number, edit["start"]): edit["confidence"]
        for number, line in enumerate(output.splitlines())
        for edit in json.loads(line)["edits"]
        if edit["reason"] == "pronoun"
    }
    assert len(expected - changed.keys()) <= KNOWN_MISSES.get(file, 0)
    # The linker may take a second person's pronoun, but then the edit must be worth a look.
    wrong = [changed[place] for place in changed.keys() - expected]
    assert len(wrong) <= 2
    assert all(confidence < 0.8 for confidence in wrong)


@pytest.mark.parametrize(
    "page",
    [
        DATA / "manual.md",
        DATA / "manual.html",
        DATA.parents[1] / "docs/deployment.md",
        Path(sysconfig.get_path("stdlib"), "idlelib/help.html"),
    ],
    ids=lambda page: page.name,
)
def test_a_manual_page_comes_back_byte_for_byte(rewrite, page):
    if not page.exists():
        pytest.skip("this Python comes without IDLE's manual")
    assert rewrite(page) == (page.read_bytes().decode(), ["0 words changed, 0 worth a look"])


def test_a_documents_json_counts_within_each_line(rewrite):
    output, messages = rewrite("--as", "text", "--json", given="\ufeffNow she\r\nis here.\r\n\r\n")
    lines = list(map(json.loads, output.splitlines()))
    assert [line["original"] for line in lines] == ["Now she", "is here.", ""]
    assert [line["text"] for line in lines] == ["Now they", "are here.", ""]
    assert [(e["start"], e["end"]) for line in lines for e in line["edits"]] == [(4, 7), (0, 2)]
    assert messages == ["2 words changed, 0 worth a look"]


@pytest.mark.parametrize("kind", ["lines", "text"])
def test_a_person_who_is_never_named_gets_a_warning_and_no_certainty(rewrite, kind):
    output, messages = rewrite("--as", kind, "--person", "Ana", "--json", given="Hi.\nSo she is.")
    first, second = map(json.loads, output.splitlines())
    assert second["confidence"] < first["confidence"] < 1
    assert second["doubtful"] == [{"start": 3, "end": 6, "text": "she", "confidence": 0.3}]
    assert "no line names Ana" in messages[0]
    assert messages[1:] == ["0 words changed, 1 worth a look"]


@pytest.mark.parametrize(
    ("arguments", "given"),
    [
        ([], "When it rained, she\nwas out.\n"),
        (["--person", "Ana"], "Ana left.\nShe ran.\nShe hid."),
    ],
)
def test_lines_that_belong_together_get_one_warning(rewrite, arguments, given):
    _, [warning, _] = rewrite(*arguments, given=given)
    assert "--as text" in warning


def test_a_diff_is_coloured_only_at_a_terminal_and_shows_no_control_character(rewrite):
    given = "No one.\nShe left. \x1b[2J\x9b\n"
    plain = "2: [-She-]{+They+} left. \\x1b[2J\\x9b\n"
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    assert rewrite("--diff", given=given, env={"FORCE_COLOR": None})[0] == plain
    assert rewrite("--diff", given=given, env=terminal | {"NO_COLOR": "1"})[0] == plain
    assert "\x1b[32m{+They+}" in rewrite("--diff", given=given, env=terminal)[0]


def test_in_place_keeps_modes_links_and_unchanged_files(rewrite, tmp_path):
    page, link, other = tmp_path / "a.md", tmp_path / "link.md", tmp_path / "b.txt"
    page.write_bytes(b"She\r\n*is* here")
    page.chmod(0o640)
    link.symlink_to(page)
    other.write_text("No one.\n")
    inode = other.stat().st_ino
    assert rewrite("--in-place", link, other) == ("", ["2 words changed, 0 worth a look"])
    assert page.read_bytes() == b"They\r\n*are* here"
    assert page.stat().st_mode & 0o777 == 0o640
    assert link.is_symlink()
    assert other.stat().st_ino == inode
    assert len(list(tmp_path.iterdir())) == 3


def test_one_bad_file_leaves_all_as_they_were(rewrite, tmp_path):
    good, bad = tmp_path / "good.txt", tmp_path / "bad.txt"
    good.write_text("She is.\n")
    bad.write_bytes(b"She is.\n\xe9\n")
    with pytest.raises(AugmentError, match=r"bad\.txt, line 2"):
        rewrite("--in-place", good, bad)
    assert good.read_text() == "She is.\n"


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        ("--in-place", "", "standard input"),
        ("--in-place .", "", "plain file"),
        ("--json --diff", "", "cannot go together"),
        ("a.txt b.txt", "", "one FILE"),
        ("--person-nouns", "", "needs --person"),
        ("--as lines", "She is.".encode("utf-16-be"), "UTF-16"),
        ("--as html", "She is.".encode("utf-16-le"), "UTF-16"),
    ],
)
def test_refusals(rewrite, arguments, given, cause):
    with pytest.raises(AugmentError, match=cause):
        rewrite(*arguments.split(), given=given)


def test_a_file_that_is_not_subtitles_is_named(rewrite, tmp_path):
    (good := tmp_path / "a.txt").write_text("She is here.\n")
    (bad := tmp_path / "b.srt").write_text("She is here.\n")
    with pytest.raises(AugmentError, match=r"b\.srt: this is not SubRip"):
        rewrite(good, bad, "--in-place")
    assert good.read_text() == "She is here.\n"


def test_an_overlong_document_is_refused(rewrite):
    with pytest.raises(AugmentError, match=r"standard input: .* limit of 10 MB"):
        rewrite("--as", "text", given=b"\n" * (LONGEST_DOCUMENT + 1))


def test_a_file_keeps_its_line_ends(tmp_path):
    path = tmp_path / "in.txt"
    path.write_bytes("\ufeffHe is.\r\n\r\nSo is she".encode())
    result = CliRunner().invoke(app, ["rewrite", str(path)])
    assert result.stdout_bytes == "\ufeffThey are.\r\n\r\nSo are they".encode()


def test_json_gives_the_edits():
    result = CliRunner().invoke(app, ["rewrite", "--json"], input="😀 he is\nno one\n")
    first, second = map(json.loads, result.stdout.splitlines())
    assert first["text"] == "😀 they are"
    edit = {"start": 2, "end": 4, "replacement": "they", "reason": "pronoun", "confidence": 1}
    assert first["edits"][0] == edit
    assert second["edits"] == []


def test_a_line_is_answered_before_the_input_ends_and_a_missing_name_is_reported():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([AUGMENT, "rewrite", "--person", "Ana"], **pipes) as process:
        process.stdin.write(b"He is here.\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"He is here.\n"
        assert b"no line names Ana" in process.communicate()[1]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--to", "x"], "pronoun set"), (["no.txt"], "no.txt")]
)
def test_bad_input_gets_one_message(arguments, cause):
    result = subprocess.run(
        [AUGMENT, "rewrite", *arguments], capture_output=True, text=True, input=""
    )
    assert result.returncode == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
