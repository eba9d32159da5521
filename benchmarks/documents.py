"""The time to rewrite ten times the document, with and without a person, less the start-up."""

import sys
import time
from itertools import cycle, islice
from textwrap import fill

from augment.rewriter import Rewriter
from benchmarks.measure import report

PERSON = "Marta Oyelaran"
# A section is about 600 characters. Following a person costs some ten times the parse.
SECTIONS = {None: 400, PERSON: 25}
SECTION = """\
## The year {year}

**Marta Oyelaran** spent {year} in {town}, where she repairs the [windows](glass/{year}.md) \
to this day. Her brother, Tunde Oyelaran, lent her his van, although he needed it himself.

The work was slow. Every piece had to be washed, drawn and numbered, and the `list` ran to {year} \
lines. Most of the lead was too weak to be used again.

She has said that she *likes* such jobs. The dean thanked her, and gave her a key of her own.

"""
TOWNS = ("Hull", "Ripon", "Selby", "Whitby", "Beverley", "Malton", "Thirsk")


def document(sections: int) -> str:
    towns = islice(cycle(TOWNS), sections)
    text = "".join(SECTION.format(year=1900 + n, town=town) for n, town in enumerate(towns))
    return "\n".join(fill(line, 72) for line in text.splitlines())


def seconds(rewriter: Rewriter, sections: int) -> float:
    text = document(sections)
    start = time.perf_counter()
    result = rewriter.rewrite(text)
    if len(result.edits) < sections:
        sys.exit("failed: the document was not rewritten")
    return time.perf_counter() - start


def main() -> None:
    results = []
    for person, sections in SECTIONS.items():
        rewriter = Rewriter(kind="markdown", person=person)
        seconds(rewriter, sections)  # loads every model that the text needs
        short, long = seconds(rewriter, sections), seconds(rewriter, 10 * sections)
        name = "with a person" if person else "without a person"
        print(f"{len(document(10 * sections)):,} characters {name}: {long:.1f} s")
        results.append(report(f"time at ten times the document, {name}", long / short, at_most=12))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
