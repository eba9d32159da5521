"""What a run changed: the totals, and a log entry for each word."""

from dataclasses import astuple, dataclass, replace
from operator import add

from augment.corpus.sentence_editor import WordEdit
from augment.errors import some_of
from augment.formats.coref.document import Document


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
    """JSON keys that seem to derive from changed words, but could not follow them."""

    def __add__(self, other: "Report") -> "Report":
        total = Report(*map(add, astuple(self), astuple(other)))
        return replace(total, stale_fields=tuple(sorted(set(total.stale_fields))))

    def summary(self) -> str:
        lines = [
            f"Documents changed: {self.documents_changed:,} of {self.documents:,}",
            f"Entities changed: {self.entities_changed:,} of {self.entities:,} with he or she",
            f"Words changed: {self.words_changed:,} (pronouns {self.pronouns:,}, "
            f"verbs {self.verbs:,}, nouns {self.nouns:,}, articles {self.articles:,})",
            f"Sentences changed: {self.sentences_changed:,} of {self.sentences:,} "
            f"({self.sentences_parsed:,} parsed)",
        ]
        if self.pronouns_outside_chains:
            lines.append(
                f"He or she forms in no chain, left alone: {self.pronouns_outside_chains:,}"
            )
        if self.pronouns_kept:
            lines.append(f"Chosen people's pronouns that had to stay: {self.pronouns_kept:,}")
        if count := self.phrases_kept:
            lines.append(f'Phrases like "he or she" and "Her Majesty", left whole: {count:,}')
        if count := self.documents_with_other_offsets:
            fields = some_of(self.stale_fields, ", ")
            lines.append(f"Documents with fields that may now be wrong: {count:,} ({fields})")
        return "\n".join(lines)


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
