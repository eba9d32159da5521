"""`augment rewrite --rules-only` against the bare spaCy parse, on many lines and on one."""

import re
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.corpora import corpus_files
from augment.formats.gap import read_gap
from augment.models.loading import ModelOptions
from augment.models.spacy_download import locate_spacy_model
from augment.rewrite.mentions import find_pronouns
from benchmarks.measure import AUGMENT, measure, report

LINES = 10_000
# The same two components and the same batches as the rewriter's.
BARE_PARSE = """
import sys, spacy
nlp = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
for doc in nlp.pipe(map(str.rstrip, open(sys.argv[2], encoding="utf-8")), batch_size=64):
    pass
"""


def sentences() -> list[str]:
    """GAP's sentences with a pronoun. A line without one skips the parser, which would flatter."""
    texts = (row.text for path in corpus_files("gap") for row in read_gap(path))
    parts = (part for text in texts for part in re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", text))
    return list(filter(find_pronouns, parts))


def main() -> None:
    model, lines = locate_spacy_model(ModelOptions().spacy_model), sentences()
    with TemporaryDirectory() as scratch:
        short, long = Path(scratch, "short.txt"), Path(scratch, "long.txt")
        for path, count in ((short, LINES), (long, 10 * LINES)):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in islice(cycle(lines), count))
        bare = measure([sys.executable, "-c", BARE_PARSE, model, short])
        ours, larger = (
            measure([AUGMENT, "rewrite", "--rules-only", path]) for path in (short, long)
        )
        short.write_text("She walks home, and he says that she is late.\n", encoding="utf-8")
        bare_start = measure([sys.executable, "-c", BARE_PARSE, model, short])
        start = measure([AUGMENT, "rewrite", short]).cpu_seconds / bare_start.cpu_seconds
    print(f"{LINES:,} lines: {ours.seconds:.1f} s and {ours.megabytes:.0f} MB")
    results = [
        report("rewrite over the bare parse", ours.seconds / bare.seconds, at_most=1.3),
        report("one line over its bare parse, in CPU time", start, at_most=0.7),
        report("memory at ten times the lines", larger.megabytes / ours.megabytes, at_most=1.1),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
