"""Words that look like pronouns, but that a row's own tags mark as names: "He" as B-PER."""

import re
from collections.abc import Iterator
from numbers import Integral

from augment.edits import Span
from augment.formats.rows.record import Annotation, Text
from augment.pronouns import GENDERS

# Chunks, roles and slots are tagged in the same way, and hold real pronouns.
NAME_TAG = re.compile(
    r"(?:[BIESLU][-_])?(?:per(?:son)?|name|org(?:ani[sz]ation)?|group|corporation|loc(?:ation)?"
    r"|gpe|fac|misc|product|event|work_of_art|creative.work|nnps?|propn)(?:[-_.].*)?",
    re.IGNORECASE,
)
PRONOUNS = frozenset([*GENDERS, *"me my you your we us our they them their".split()])


def tagged_names(text: Text) -> Iterator[Span]:
    """The capitalised tokens that are tagged as names, or as parts of names."""
    if not text.tokens:
        return
    spans = text.tokens.spans
    words = [span.of(text.text) for span in spans]
    for annotation in (each for each in text.tokens.annotations if each.kind == "tag"):
        tagged = {n: word for n, word in enumerate(words) if _is_name(annotation, n)}
        if not PRONOUNS.isdisjoint(tagged.values()):
            continue  # as in ACE and LitBank, every mention of a person has a tag
        for n, word in tagged.items():
            if word[:1].isupper() and not tagged.get(n + 1, "").islower():  # not "His mother"
                yield spans[n]


def _is_name(annotation: Annotation, index: int) -> bool:
    """Hugging Face's `ner_tags` are numbers, with 0 outside names."""
    tag = annotation.values[index]
    if isinstance(tag, Integral):
        return bool(tag) and str(annotation.column).lower().startswith("ner")
    return isinstance(tag, str) and bool(NAME_TAG.fullmatch(tag))
