"""Augmenting ten times LitBank in one file: memory, time, and how little is parsed."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.corpora import corpus_files
from augment.formats.coref import conll2012
from augment.formats.coref.formats import read_corpus
from benchmarks.measure import AUGMENT, Cost, measure, report

# A tenth of the people keeps the run short; every line is still read and written.
FRACTION = "0.1"
COPIES = 10
COUNT_PARSES = """
import json, sys
from pathlib import Path
from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions
from augment.models.spacy_tagger import SpacyTagger

parsed = 0
parse_tokens = SpacyTagger.parse_tokens

def counting(self, texts):
    global parsed
    for parse in parse_tokens(self, texts):
        parsed += 1
        yield parse

SpacyTagger.parse_tokens = counting
source, target, log, count = map(Path, sys.argv[1:5])
augment_corpus(source, target, CorpusOptions(fraction=float(sys.argv[5])), log=log)
count.write_text(str(parsed))
"""


def write_copies(path: Path, copies: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        for book in corpus_files("litbank"):
            for document in read_corpus(book):
                file.writelines(conll2012.write(document, {}, f"_{n}") for n in range(copies))
    return path


def run(source: Path) -> Cost:
    # The judge's loading would not count as start-up, and its memory would hide any growth.
    options = ["--fraction", FRACTION, "--rules-only"]
    return measure([AUGMENT, "corpus", source, source.with_suffix(".out"), *options])


def parsed_and_changed(source: Path) -> tuple[int, int]:
    """The sentences that reach the parser, counted at the parser, and those with a new pronoun."""
    target, log, count = (source.with_suffix(suffix) for suffix in (".out", ".log", ".count"))
    measure([sys.executable, "-c", COUNT_PARSES, source, target, log, count, FRACTION])
    edits = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    changed = {
        (edit["document"], edit["sentence"]) for edit in edits if edit["reason"] == "pronoun"
    }
    return int(count.read_text()), len(changed)


def main() -> bool:
    with TemporaryDirectory() as name:
        folder = Path(name)
        litbank = write_copies(folder / "once.conll", 1)
        parsed, changed = parsed_and_changed(litbank)
        tiny = folder / "tiny.conll"
        lines = (f"#begin document {n}\nshe\t(1)\nleft\t-\n#end document\n" for n in range(100))
        tiny.write_text("".join(lines), encoding="utf-8")
        start, once = run(tiny), run(litbank)
        many = run(write_copies(folder / "many.conll", COPIES))
    for label, cost in (("start-up", start), ("LitBank", once), (f"{COPIES} x LitBank", many)):
        print(f"{label}: {cost.cpu_seconds:.1f} CPU seconds, {cost.megabytes:.0f} MB")
    print(f"sentences: {parsed} parsed, {changed} with a changed pronoun")
    growth = (many.cpu_seconds - start.cpu_seconds) / (once.cpu_seconds - start.cpu_seconds)
    return all(
        [
            report("memory at ten times the size", many.megabytes / once.megabytes, at_most=1.1),
            report("time at ten times the size, less start-up", growth, at_most=15),
            report("sentences parsed per sentence changed", parsed / changed, at_most=1),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
