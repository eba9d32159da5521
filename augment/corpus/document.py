"""Augmenting one document: the unit of work, which can run in any process."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from augment.corpus.options import CorpusOptions
from augment.corpus.parsing import parse_sentences
from augment.corpus.people import Person, choose, find_people, find_phrases, pronoun_in
from augment.corpus.report import LogEntry, Report
from augment.corpus.sentence_editor import SentenceEditor
from augment.formats.coref.document import Document, Excerpt, Mention
from augment.formats.coref.formats import Format
from augment.formats.coref.sentence import Change
from augment.models.loading import choose_judge
from augment.pronouns import Case, Target
from augment.rewrite.mentions import gender_of
from augment.rewrite.nouns import has_gendered_noun


@dataclass(frozen=True, slots=True)
class Outcome:
    text: str
    """What stands in the output in place of the document's lines."""
    report: Report
    log: list[LogEntry]


def augment_documents(
    sources: Iterable[tuple[Format, Excerpt]], options: CorpusOptions, suffix: str
) -> list[Outcome]:
    """Rewrite a shard of documents."""
    return [augment_document(format_, source, options, suffix) for format_, source in sources]


def augment_document(
    format_: Format, source: Excerpt, options: CorpusOptions, suffix: str
) -> Outcome:
    """`suffix` ends the ids of the new version, if the original is kept too."""
    document = format_.parse(source)
    people = find_people(document)
    chosen = [(person, to) for person in people if (to := choose(document, person, options))]
    phrases = {to: find_phrases(document, to) for to, _ in options.to}
    fixed = {to: set().union(*found) for to, found in phrases.items()}
    free = [(_without(person, fixed[to]), to) for person, to in chosen]
    editors, parsed = _edit(document, format_, free, options)
    changes: dict[int, Change] = {}
    log: list[LogEntry] = []
    for number, editor in editors.items():
        changes |= editor.changes()
        log += (LogEntry.of(document, number, edit) for edit in editor.word_edits())
    text = "".join(source.lines)
    if log and options.keep_original:
        text = format_.with_copy(source, format_.write(document, changes, suffix))
    elif log:
        text = format_.write(document, changes, "")
    accounted = set().union(*(person.pronouns for person in people), *fixed.values())
    stale = format_.stale_fields(document, changes) if log and format_.stale_fields else []
    reasons = [entry.reason for entry in log]
    report = Report(
        documents=1,
        documents_changed=int(bool(log)),
        entities=len(people),
        entities_changed=len({entry.entity for entry in log}),
        sentences=len(document.sentences),
        sentences_changed=len({entry.sentence for entry in log}),
        sentences_parsed=parsed,
        words_changed=len(log),
        pronouns=reasons.count("pronoun"),
        verbs=reasons.count("verb"),
        nouns=reasons.count("noun"),
        articles=reasons.count("article"),
        pronouns_kept=sum(len(editor.kept) for editor in editors.values())
        + sum(n in fixed[to] for person, to in chosen for n in person.pronouns),
        phrases_kept=max(map(len, phrases.values())),
        pronouns_outside_chains=sum(
            n not in accounted for n, word in enumerate(document.words) if gender_of(word)
        ),
        documents_with_other_offsets=int(bool(stale)),
        stale_fields=tuple(stale),
    )
    return Outcome(text, report, log)


def _without(person: Person, positions: set[int]) -> Person:
    return replace(person, pronouns=[n for n in person.pronouns if n not in positions])


def _edit(
    document: Document,
    format_: Format,
    chosen: Sequence[tuple[Person, Target]],
    options: CorpusOptions,
) -> tuple[dict[int, SentenceEditor], int]:
    """Edit, and so parse, only the sentences that have something to change."""
    pronouns: dict[tuple[int, str, Target], list[int]] = {}
    nouns: dict[tuple[int, str], list[Mention]] = {}
    for person, to in chosen:
        for position in person.pronouns:
            if not _is_already(document.words[position], to):
                number = document.sentence_of(position)
                pronouns.setdefault((number, person.entity, to), []).append(position)
        for mention in person.mentions if options.neutral_nouns else ():
            number = document.sentence_of(mention.start)
            nouns.setdefault((number, person.entity), []).append(mention)
    with_nouns = {n for n in {n for n, _ in nouns} if _has_noun(document, document.sentences[n])}
    numbers = sorted({number for number, _, _ in pronouns} | with_nouns)
    sentences = [format_.sentence(document, document.sentences[number]) for number in numbers]
    parses, parsed = parse_sentences(sentences, options.models)
    running_text, judge = document.text is not None, choose_judge(options.models)
    editors = {
        number: SentenceEditor(sentence, parse, running_text=running_text, judge=judge)
        for number, sentence, parse in zip(numbers, sentences, parses, strict=True)
    }
    for (number, entity, to), positions in pronouns.items():
        editors[number].change_pronouns(entity, positions, to)
    for (number, entity), mentions in nouns.items():
        if number in with_nouns:
            editors[number].change_nouns(entity, mentions)
    return editors, parsed


def _is_already(word: str, target: Target) -> bool:
    """Whether a pronoun stays as it is, whichever case it has: "her" when the goal is she."""
    pronoun = span.of(word).lower() if (span := pronoun_in(word)) else word
    if not gender_of(pronoun):
        return False
    to = target.replacing(pronoun)
    return gender_of(to.subject) is not None and pronoun in map(to.form, Case)


def _has_noun(document: Document, sentence: range) -> bool:
    return has_gendered_noun(" ".join(document.words[sentence.start : sentence.stop]))
