"""What a run changed: the totals, and a log entry for each word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, fields, replace
from typing import Any

from augment.corpus.rows.reasons import EXPLANATIONS, FOR_LABELS, ROUTINE, Left
from augment.corpus.rows.rewriting import RowOutcome
from augment.corpus.sentence_editor import WordEdit
from augment.errors import some_of
from augment.formats.coref.document import Document
from augment.grouping import grouped
from augment.messages import printable

PLACES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Report:
    documents: int = 0
    documents_changed: int = 0
    entities: int = 0
    """Those with he or she pronouns."""
    entities_changed: int = 0
    sentences: int = 0
    sentences_changed: int = 0
    sentences_parsed: int = 0
    words_changed: int = 0
    pronouns: int = 0
    verbs: int = 0
    nouns: int = 0
    articles: int = 0
    pronouns_kept: int = 0
    """Chosen people's pronouns that cannot change without losing a word, as in "he or she"."""
    pronouns_outside_chains: int = 0
    documents_with_other_offsets: int = 0
    """Changed documents with `stale_fields`."""
    phrases_kept: int = 0
    """Phrases such as "he or she" and "Her Majesty", which stay whole."""
    stale_fields: tuple[str, ...] = ()
    """Keys and columns that seem to derive from changed words, but could not follow them."""
    rows: int = 0
    rows_changed: int = 0
    rows_left: dict[str, int] = field(default_factory=dict)
    """By the reason."""
    first_rows_left: dict[str, list[str]] = field(default_factory=dict)
    """Where the first few are, for each reason that is worth a look."""
    rows_with_other_offsets: int = 0
    """Changed rows with `stale_fields`."""
    rows_with_one_gender_kept: int = 0
    """Changed rows with a he and a she, of whom one stays so that the label holds."""

    @classmethod
    def of_rows(cls, outcomes: Sequence[RowOutcome], prefix: str = "") -> "Report":
        reasons = [word.reason for outcome in outcomes for word in outcome.words]
        left = grouped((o.left.value, prefix + o.where) for o in outcomes if o.left)
        return cls(
            words_changed=len(reasons),
            pronouns=reasons.count("pronoun"),
            verbs=reasons.count("verb"),
            nouns=reasons.count("noun"),
            articles=reasons.count("article"),
            phrases_kept=sum(outcome.phrases for outcome in outcomes),
            stale_fields=tuple(sorted({name for o in outcomes for name in o.other_offsets})),
            rows=len(outcomes),
            rows_changed=sum(outcome.left is None for outcome in outcomes),
            rows_left={reason: len(places) for reason, places in left.items()},
            first_rows_left={r: at[:PLACES_SHOWN] for r, at in left.items() if r not in ROUTINE},
            rows_with_other_offsets=sum(bool(outcome.other_offsets) for outcome in outcomes),
            rows_with_one_gender_kept=sum(outcome.keeps_other_gender for outcome in outcomes),
        )

    def __add__(self, other: "Report") -> "Report":
        counts = (each.name for each in fields(self) if each.type is int)
        sums: dict[str, Any] = {name: getattr(self, name) + getattr(other, name) for name in counts}
        places = dict(self.first_rows_left)
        for reason, more in other.first_rows_left.items():
            places[reason] = [*places.get(reason, ()), *more][:PLACES_SHOWN]
        return replace(
            self,
            **sums,
            stale_fields=tuple(sorted({*self.stale_fields, *other.stale_fields})),
            rows_left=dict(Counter(self.rows_left) + Counter(other.rows_left)),
            first_rows_left=places,
        )

    def summary(self) -> str:
        words = (
            f"Words changed: {self.words_changed:,} (pronouns {self.pronouns:,}, "
            f"verbs {self.verbs:,}, nouns {self.nouns:,}, articles {self.articles:,})"
        )
        lines = self._row_lines() if self.rows or not self.documents else []
        if self.documents:
            lines += [
                f"Documents changed: {self.documents_changed:,} of {self.documents:,}",
                f"Entities changed: {self.entities_changed:,} of {self.entities:,} with he or she",
                words,
                f"Sentences changed: {self.sentences_changed:,} of {self.sentences:,} "
                f"({self.sentences_parsed:,} parsed)",
            ]
        else:
            lines.append(words)
        if self.pronouns_outside_chains:
            lines.append(
                f"He or she forms in no chain, left alone: {self.pronouns_outside_chains:,}"
            )
        if self.pronouns_kept:
            lines.append(f"Chosen people's pronouns that had to stay: {self.pronouns_kept:,}")
        if count := self.phrases_kept:
            lines.append(f'Phrases like "he or she" and "Her Majesty", left whole: {count:,}')
        stale = some_of(self.stale_fields, ", ")
        if count := self.documents_with_other_offsets:
            lines.append(f"Documents with fields that may now be wrong: {count:,} ({stale})")
        if count := self.rows_with_other_offsets:
            lines.append(
                f"Rows with columns that may now be wrong: {count:,} ({stale}); "
                "--spans moves offsets"
            )
        return "\n".join(map(printable, lines))

    def _row_lines(self) -> list[str]:
        lines = [f"Rows changed: {self.rows_changed:,} of {self.rows:,}"]
        for reason in Left:
            if count := self.rows_left.get(reason):
                places = self.first_rows_left.get(reason, [])
                at = f" ({'; '.join(places)}{'; ...' * (count > len(places))})" if places else ""
                lines.append(f"Rows left, {EXPLANATIONS[reason]}: {count:,}{at}")
        if count := self.rows_with_one_gender_kept:
            lines.append(f"Rows with a he and a she, in which only one changed: {count:,}")
        if self.rows_with_one_gender_kept or not FOR_LABELS.isdisjoint(self.rows_left):
            lines.append("Where labels do not rest on who is he or she, add --merge-people.")
        return lines


@dataclass(frozen=True, slots=True)
class LogEntry:
    file: str
    line: int
    """In the input, from 1."""
    document: str
    sentence: int
    word: int
    """Sentences and words count from 0 over the document."""
    entity: str
    old: str
    new: str
    reason: str

    @classmethod
    def of(cls, document: Document, sentence: int, edit: WordEdit) -> "LogEntry":
        source = document.source
        line = source.first_line + document.word_lines[edit.position]
        return cls(str(source.path), line, document.name, sentence, *astuple(edit))
