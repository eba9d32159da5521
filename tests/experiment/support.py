"""Small coreference corpora, from sentences whose mentions are marked as `[1 Ana]`."""

import re
from random import Random

NAMES = "Ana Bo Cy Dara Eli Fen Gus Hana Ira Jo Kit Lou".split()
GROUPS = "cooks nurses pilots judges farmers singers".split()
THINGS = "bag coat lunch ticket map".split()


def write_corpus(path, documents):
    lines = []
    for number, sentences in enumerate(documents):
        lines.append(f"#begin document ({path.stem}{number}); part 000")
        for sentence in sentences:
            for entity, mention, word in re.findall(r"\[(\d+) ([^]]+)\]|(\S+)", sentence):
                words = (mention or word).split()
                for place, each in enumerate(words):
                    is_first, is_last = place == 0, place == len(words) - 1
                    mark = f"{'(' * is_first}{entity}{')' * is_last}"
                    mark = mark if entity and (is_first or is_last) else "-"
                    lines.append(f"{path.stem}{number}\t0\t0\t{each}\t-\t{mark}")
            lines.append("")
        lines.append("#end document")
    path.write_text("\n".join(lines) + "\n")
    return path


def stories(count, seed, pronouns=("his", "her")):
    """In each, either one person or a group has lost something."""
    random = Random(seed)
    for number in range(count):
        name, group, thing = map(random.choice, (NAMES, GROUPS, THINGS))
        person, group = f"[1 {name}]", f"[2 the {group}]"
        if number % 3:
            yield [f"Near {group} , {person} lost [1 {random.choice(pronouns)}] {thing} ."]
        else:
            yield [f"Near {person} , {group} lost [2 their] {thing} ."]
