"""The manual's commands run and print what it shows, and its links lead somewhere."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from flows.cli import app

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\w.*<<'(\w+)'\n(?s:.*?)^\1$|^\w(?:.*\\\n)*.*", re.MULTILINE)

SKIPPED = {
    "make install": "it made the environment that this test runs in",
    "source .venv/bin/activate": "this test already runs in that environment",
    "make test": "it would run this test again",
}
SHRUNK = {
    # All of GAP takes ten minutes, so this is the same build on the sample.
    "make gap2": f"augment build gap2 --config {shlex.quote(str(CHECKOUT))}/configs/demo/gap2.yaml",
}
# It is a download of 1 GB and takes minutes, so a tiny model answers, and its figures go unchecked.
LARGE_MODEL = "google/flan-t5-base"


def commands(page, languages=("sh", "console")):
    """Each command of a page, with the lines that the page shows it printing."""
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console" and language in languages:
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                yield command, shown
        elif language in languages:
            yield from ((re.sub(r" +# .*", "", each[0]), []) for each in COMMAND.finditer(block))


def in_shell(command):
    return subprocess.check_output(["bash", "-ec", command], text=True, timeout=60)


def run(command):
    """`augment` runs in this process, which loads each library once and not for every line."""
    if not (found := re.fullmatch(r"(?:(.*) \| )?augment (.*)", command)):
        return in_shell(command)
    stdin = found[1] and in_shell(found[1])
    result = CliRunner().invoke(app, shlex.split(found[2]), input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, f"{command}\n{result.output}"
    return result.output


def assert_printed(output, shown):
    """A page may leave lines out, but not change their words or their order."""
    printed = (line.split() for line in output.splitlines())
    for line in shown:
        assert line.split() in printed, f"{line!r} is not in:\n{output}"


@pytest.mark.slow
def test_the_tutorial_and_then_the_readme(
    shared, prefect_server, tiny_model, tmp_path, monkeypatch
):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    monkeypatch.chdir(tmp_path)
    steps = {}  # a command that the README repeats runs once
    for page in "docs/tutorial.md", "README.md":
        for command, shown in commands(CHECKOUT / page):
            steps.setdefault(command, shown)
    assert steps.keys() >= SKIPPED.keys() | SHRUNK.keys()

    for command, shown in steps.items():
        if command not in SKIPPED:
            output = run(SHRUNK.get(command, command).replace(LARGE_MODEL, str(tiny_model)))
            assert_printed(output, [line for line in shown if LARGE_MODEL not in line])

    named = re.findall(r"`(outputs/\S+)`", (CHECKOUT / "docs/tutorial.md").read_text("utf-8"))
    assert named and all(Path(path).exists() for path in [*named, "outputs/gap2/latest"])


@pytest.mark.slow
def test_the_examples_of_rewriting():
    examples = list(commands(CHECKOUT / "docs/rewriting.md", ["console"]))
    assert examples
    for command, shown in examples:
        assert_printed(run(command), shown)


@pytest.mark.slow
def test_the_readmes_rewrite():
    [quote] = re.findall(r"^> (.*)", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    before = re.sub(r"\*\*.*?\*\*|~~", "", quote.replace("~~ **", "~~**"))
    after = re.sub(r"~~.*?~~ |\*\*", "", quote)
    assert before != after
    assert_printed(run(f"echo {shlex.quote(before)} | augment rewrite --person Maya"), [after])


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
class TestEveryPage:
    def test_its_links_resolve(self, page):
        text = re.sub(r"`[^`]*`", "", prose(page))
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link

    def test_the_readme_lists_it(self, page):
        assert page == PAGES[0] or f"](docs/{page.name})" in prose(PAGES[0])

    def test_its_make_targets_exist(self, page):
        rules = re.findall(r"^(\w[\w -]*):", (CHECKOUT / "Makefile").read_text(), re.MULTILINE)
        named = re.findall(r"(?:^|`)make ([\w-]+)", page.read_text("utf-8"), re.MULTILINE)
        assert set(named) <= set(" ".join(rules).split())

    def test_it_needs_no_folder_beside_the_clone(self, page):
        assert "../shared" not in page.read_text(encoding="utf-8")


def test_the_pages_that_code_and_recipes_name_exist():
    folders = "augment", "flows", "configs", "training", "reviewing", "benchmarks", "experiment"
    files = [path for name in folders for path in (CHECKOUT / name).rglob("*")]
    texts = [path.read_text("utf-8") for path in files if path.suffix in (".py", ".yaml", ".jinja")]
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w-]+\.md", text)}
    assert named and not {name for name in named if not (CHECKOUT / name).is_file()}
