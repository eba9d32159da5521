"""All metrics on a large corpus, against the least that any scorer must do."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import AUGMENT, measure, report

FLOOR = """
import sys, scipy.optimize
for path in sys.argv[1:]:
    for line in open(path, encoding="utf-8"):
        line.split()
"""
ROUNDS = 5
COLUMNS = (
    "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC "
    "IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM"
)
DOCUMENTS, SENTENCES, PHRASES = 300, 25, 7
ENTITIES, PLURAL_ENTITIES = 24, 3


def phrase(random: Random, first_word: int) -> tuple[str, ...]:
    """The identity cells of three words, which may hold a markable."""
    if random.random() > 0.4:
        return "_", "_", "_"
    entity, draw = random.randrange(ENTITIES), random.random()
    name = f"{ENTITIES + first_word}-Pseudo" if draw < 0.06 else entity
    markable = f"(EntityID={name}|MarkableID=m{first_word}|Min={first_word}"
    if draw > 0.93 and entity >= PLURAL_ENTITIES:
        markable += f"|ElementOf={entity % PLURAL_ENTITIES}"
    return random.choice([(f"{markable})", "_", "_"), (markable, ")", "_"), (markable, "_", ")")])


def corpus_lines(changed: float) -> Iterator[str]:
    """A corpus in Universal Anaphora's layout, with a share of its phrases drawn anew."""
    key, changes = Random(0), Random(1)
    yield f"# global.columns = {COLUMNS}"
    for document in range(DOCUMENTS):
        yield f"# newdoc id = doc{document}"
        word = 1
        for sentence in range(SENTENCES):
            yield f"# sent_id = doc{document}-{sentence}"
            for _ in range(PHRASES):
                cells = phrase(key, word)
                for cell in phrase(changes, word) if changes.random() < changed else cells:
                    yield "\t".join([str(word), f"w{word}", *"_" * 8, cell, *"_" * 4])
                    word += 1
            yield ""


def main() -> bool:
    with TemporaryDirectory() as cache:
        files = {Path(cache, "key"): 0, Path(cache, "response"): 0.3}
        for path, changed in files.items():
            path.write_text("\n".join(corpus_lines(changed)), encoding="utf-8")
        # Without cached bytecode, compiling SciPy would swamp the floor and flatter the scorer.
        env = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        rounds = [
            (
                measure([sys.executable, "-c", FLOOR, *files], env=env).cpu_seconds,
                measure([AUGMENT, "score", *files], env=env).cpu_seconds,
            )
            for _ in range(ROUNDS + 1)
        ]
    floor, scorer = map(min, zip(*rounds, strict=True))
    print(f"CPU seconds: {scorer:.2f} to score, {floor:.2f} to import SciPy and split the lines")
    return report("scoring time over the floor", scorer / floor, at_most=2)


if __name__ == "__main__":
    sys.exit(not main())
