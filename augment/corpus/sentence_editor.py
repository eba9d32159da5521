"""Turns the rewriter's edits of one sentence into changes of the file's own words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from augment.blanks import Judge
from augment.corpus.morphology import noun_change, pronoun_change, verb_change
from augment.corpus.people import pronoun_in
from augment.edits import Edit, Span, apply_edits
from augment.formats.coref.document import Mention
from augment.formats.coref.sentence import Change, GoldWord, Sentence
from augment.parse import Parse, Token
from augment.pronouns import Case, Target
from augment.rewrite.agreement import agreeing_verbs
from augment.rewrite.descriptions import describing_nouns
from augment.rewrite.inflection import match_case, plural_verb
from augment.rewrite.mentions import find_pronouns
from augment.rewrite.nouns import neutral_nouns
from augment.rewrite.person import rewrite_pronouns

CONTRACTIONS = {"be": "re", "have": "ve"}


@dataclass(frozen=True, slots=True)
class WordEdit:
    """One changed word: its position in the document, whose it is, and why it changed."""

    position: int
    entity: str
    old: str
    new: str
    reason: str


class SentenceEditor:
    """Words change in place. None is added or removed, so every annotation keeps its meaning."""

    def __init__(
        self, sentence: Sentence, parse: Parse, *, running_text: bool, judge: Judge | None = None
    ) -> None:
        self._text, self._words, self._parse = sentence.text, sentence.words, parse
        self._running_text = running_text
        # A gold tree is not second-guessed.
        self._judge = judge if any(word.head is None for word in sentence.words) else None
        self._by_position = {word.position: word for word in sentence.words}
        self._pronouns = set(find_pronouns(sentence.text))
        self._edits: dict[int, dict[Span, tuple[Edit, str]]] = {}
        self._annotations: dict[int, Change] = {}
        self.kept: list[int] = []
        """The positions of pronouns that cannot change, as in "he or she" or "(she/her)"."""

    def change_pronouns(self, entity: str, positions: Iterable[int], to: Target) -> None:
        spans = {}
        for position in positions:
            word = self._by_position.get(position)
            span = pronoun_in(word.span.of(self._text)) if word else None
            if word and span and span.shifted(word.span.start) in self._pronouns:
                spans[span.shifted(word.span.start)] = position
            else:
                self.kept.append(position)
        proposal = rewrite_pronouns(self._parse, spans, to, self._judge)
        if merged := self._across_words(proposal.edits, spans):
            self.kept += (spans.pop(span) for span in merged)
            proposal = rewrite_pronouns(self._parse, spans, to, self._judge)
        for span in spans:
            self._change_pronoun(entity, span, proposal.cases[span], to)
        for edit in proposal.edits:
            if edit.reason == "verb":
                self._add(entity, self._fit_verb(edit), verb_change(edit.span.of(self._text)))

    def change_nouns(self, entity: str, mentions: Iterable[Mention]) -> None:
        """Only nouns that name this person: not the "mother" of "his mother"."""
        heads = {noun.span for mention in mentions for noun in self._nouns_of(mention)}
        edits = neutral_nouns(self._parse, heads=heads)
        if merged := self._across_words(edits, heads):
            edits = neutral_nouns(self._parse, heads=heads.difference(merged))
        for edit in edits:
            if not self._running_text:
                edit = replace(edit, replacement=edit.replacement.replace(" ", "-"))
            self._add(entity, edit, noun_change(edit.span.of(self._text), edit.replacement))

    def changes(self) -> dict[int, Change]:
        return {
            position: replace(change, form=self._new_form(self._by_position[position]))
            for position, change in sorted(self._annotations.items())
        }

    def word_edits(self) -> Iterator[WordEdit]:
        for position, edits in sorted(self._edits.items()):
            word = self._by_position[position]
            edit, entity = edits[min(edits)]
            old = word.span.of(self._text)
            yield WordEdit(position, entity, old, self._new_form(word), edit.reason)

    def _change_pronoun(self, entity: str, span: Span, case: Case, target: Target) -> None:
        old, word = span.of(self._text), self._word_at(span.start)
        to = target.replacing(old)
        case = _gold_case(old.lower(), word) or case
        edit = Edit(span.start, span.end, match_case(to.form(case), old), "pronoun")
        self._add(entity, edit, pronoun_change(old, case, to))
        token = self._parse.token_at(span.start)
        if token and case is Case.SUBJECT and to.plural_verbs:
            # "Said" keeps its form, but a treebank gives it its subject's number.
            for verb in (verb.value for verb in agreeing_verbs(token)):
                if not plural_verb(verb):
                    position = self._word_at(verb.span.start).position
                    self._annotations.setdefault(position, verb_change(verb.text, verb.tag))

    def _fit_verb(self, edit: Edit) -> Edit:
        old = edit.span.of(self._text)
        ending = CONTRACTIONS.get(self._word_at(edit.start).lemma or "")
        if ending and old.lower() in ("'s", "’s"):
            return replace(edit, replacement=match_case(old[0] + ending, old))
        if edit.replacement.startswith(" ") and not self._running_text:
            # "What's she want" cannot come apart into "what do".
            return replace(edit, replacement=match_case(old[:-1] + "d", old))
        return edit

    def _add(self, entity: str, edit: Edit, annotation: Change) -> None:
        position = self._word_at(edit.start).position
        edits = self._edits.get(position, {})
        if not edits:
            self._annotations[position] = annotation
        if edit.replacement != edit.span.of(self._text):
            self._edits[position] = edits | {edit.span: (edit, entity)}

    def _new_form(self, word: GoldWord) -> str:
        start = word.span.start
        edits = (
            replace(edit, start=edit.start - start, end=edit.end - start)
            for edit, _ in self._edits.get(word.position, {}).values()
        )
        return apply_edits(word.span.of(self._text), edits).text

    def _word_at(self, offset: int) -> GoldWord:
        return self._words[bisect_right(self._words, offset, key=lambda w: w.span.start) - 1]

    def _across_words(self, edits: Iterable[Edit], spans: Iterable[Span]) -> list[Span]:
        """The spans that an edit would merge with their neighbours."""
        wide = [e.span for e in edits if not self._word_at(e.start).span.contains(e.span)]
        covered = {offset for span in wide for offset in range(span.start, span.end)}
        return [span for span in spans if span.start in covered]

    def _nouns_of(self, mention: Mention) -> list[Token]:
        positions = range(mention.start, mention.end)
        spans = [word.span for n in positions if (word := self._by_position.get(n))]
        return describing_nouns(self._parse, Span(spans[0].start, spans[-1].end)) if spans else []


def _gold_case(pronoun: str, word: GoldWord) -> Case | None:
    """What the file's tags settle about the two forms that have two cases."""
    if pronoun == "her" and word.tag in ("PRP", "PRP$"):
        return Case.OBJECT if word.tag == "PRP" else Case.DETERMINER
    if pronoun == "his" and word.tag == "PRP":
        return Case.POSSESSIVE
    return Case.DETERMINER if pronoun == "his" and word.dep.endswith("poss") else None
