"""Rewrites people's pronouns in a text or a document: the models and the grammar, put together."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeVar, get_args

from augment.blanks import Judge
from augment.edits import Edit, Span, apply_edits
from augment.errors import AugmentError, NotTextError
from augment.following import Trail, follow
from augment.formats.documents import Kind, read_prose
from augment.formats.documents.prose import Prose
from augment.models.loading import ModelOptions, choose_judge, load_resolver, load_tagger
from augment.models.protocols import Query
from augment.parse import Parse
from augment.pronouns import Case, PronounSet, Swap, Target, read_target
from augment.results import NEARLY, Choice, Findings, Rewrite
from augment.rewrite.estimates import LIKELY, PROBABLE
from augment.rewrite.mentions import find_pronouns, gender_of, outside
from augment.rewrite.nouns import has_gendered_noun, neutral_nouns
from augment.rewrite.person import Proposal, rewrite_pronouns
from augment.rewrite.person_nouns import may_have_person_noun, person_nouns
from augment.rewrite.phrases import fixed_phrases
from augment.rewrite.repeats import with_repeats
from augment.rewrite.sentences import split_passages

# In characters. The parser's memory grows with what it is given at once.
LONGEST_DOCUMENT = 10_000_000
LONGEST_TEXT = 200_000
LONGEST_PASSAGE = 4_000
BATCH_CHARACTERS = 30_000
BATCH_SIZE = 64

Item = TypeVar("Item")


def pronoun_query(
    text: str, pronoun: Span, *, names: Iterable[Span] = (), others: Iterable[Span] = ()
) -> Query:
    """Asks which pronouns of the same gender are this pronoun's person.

    `names` are known to be that person, and `others` are known not to be. So are their repeats.
    """
    gender = gender_of(pronoun.of(text))
    candidates = tuple(
        span
        for span in find_pronouns(text)
        if not span.overlaps(pronoun) and gender_of(span.of(text)) is gender
    )
    names, others = with_repeats(text, tuple(names), tuple(others))
    return Query(text, (pronoun, *names), candidates, others)


def rewrite_chain(
    parse: Parse,
    query: Query,
    probabilities: Sequence[float],
    to: PronounSet,
    judge: Judge | None = None,
) -> Rewrite:
    """Rewrite the query's known pronouns, and the candidates that are more likely than not."""
    known = {span: 1.0 for span in query.mentions[:1] if gender_of(span.of(query.text))}
    chain = dict(zip(query.candidates, probabilities, strict=True)) | known
    linked = _linked(chain)
    proposal = rewrite_pronouns(parse, linked, to, judge)
    confidence = proposal.confidence * prod(max(p, 1 - p) for p in chain.values())
    new = apply_edits(parse.text, proposal.edits)
    second_person = len(linked) < len(chain)
    return Rewrite(new.original, new.text, new.edits, new.replacements, confidence, second_person)


@dataclass(frozen=True, slots=True)
class _Passage:
    """A stretch of prose that is parsed by itself. Its spans count from its own start."""

    prose: Prose
    start: int
    text: str
    chain: Mapping[Span, float]
    """The chance that each pronoun is to change."""
    names: Sequence[Span]
    findings: Findings

    def place(self, edit: Edit) -> list[Edit]:
        """The edit in the source's terms; nothing if the source cannot take it."""
        moved = Edit(edit.start + self.start, edit.end + self.start, edit.replacement, edit.reason)
        is_own_prose = self.prose.text == self.prose.source  # as most lines are
        return [moved] if is_own_prose else self.prose.source_edits(moved)

    def edit(self, edit: Edit, confidence: float, *, choice: float) -> None:
        """Records the edit, or a doubt if it cannot be placed."""
        placed = self.place(edit)
        self.findings.edits.update(dict.fromkeys(placed, confidence))
        if not placed:
            self.doubt(edit.span, confidence)
        self.choose(edit.span, choice if placed else 1 - confidence)

    def doubt(self, span: Span, chance: float) -> None:
        self.findings.doubts[self._in_source(span)] = chance

    def choose(self, span: Span, chance: float, *, left_to_another: bool = False) -> None:
        if chance < 1 or left_to_another:
            offset = self._in_source(span).start
            self.findings.choices.append(Choice(offset, chance, left_to_another))

    def _in_source(self, span: Span) -> Span:
        return self.prose.source_span(span.shifted(self.start))


class Rewriter:
    """Changes every he and she in a text, or only those of one `person`.

    `to` is the name of a pronoun set, five forms such as `ve/ver/vis/vis/verself`, a
    `PronounSet`, or `swap`, which exchanges he and she. `person` is a name, or several names of
    one person. `kind` says how a text is marked up. Models load when a text first needs them.
    """

    def __init__(
        self,
        *,
        to: str | Target = "they",
        kind: Kind = "lines",
        person: str | Iterable[str] | None = None,
        person_nouns: bool = False,
        neutral_nouns: bool = False,
        models: ModelOptions | None = None,
    ) -> None:
        self.aliases = (person,) if isinstance(person, str) else tuple(person or ())
        if person is not None and not (self.aliases and all(map(str.strip, self.aliases))):
            raise AugmentError("the person's name is empty")
        if person_nouns and person is None:
            raise AugmentError("person_nouns needs a person")
        if kind not in get_args(Kind):
            raise AugmentError(f"unknown kind {kind!r}: use one of {', '.join(get_args(Kind))}")
        self.to = read_target(to) if isinstance(to, str) else to
        self.kind = kind
        self.person = person
        self.person_nouns = person_nouns
        self.neutral_nouns = neutral_nouns
        self.models = models or ModelOptions()

    def rewrite(self, text: str) -> Rewrite:
        return next(self.rewrite_all([text]))

    def rewrite_all(self, texts: Iterable[str]) -> Iterator[Rewrite]:
        """One result for each text, in order. The texts are read a batch at a time."""
        if isinstance(texts, str):
            raise NotTextError("rewrite_all takes a list of texts; for one text, use rewrite")
        if hasattr(texts, "columns") or hasattr(texts, "column_names"):
            raise NotTextError("rewrite_all takes one column; for a table, use RowRewriter")
        return (
            result
            for batch in _batches(_require_texts(texts), len)
            for result in self._rewrite_batch([self._read(text) for text in batch])
        )

    def _read(self, text: str) -> Prose:
        limit = LONGEST_TEXT if self.kind == "lines" else LONGEST_DOCUMENT
        if len(text) > limit:
            raise AugmentError(f"a text has {len(text):,} characters; the limit is {limit:,}")
        return read_prose(text, self.kind)

    def _rewrite_batch(self, proses: list[Prose]) -> Iterator[Rewrite]:
        return self.rewrite_chains(proses, *self._find_person(proses))

    def rewrite_chains(
        self,
        proses: Sequence[Prose],
        chains: Sequence[Mapping[Span, float]],
        names: Sequence[Sequence[Span]],
    ) -> Iterator[Rewrite]:
        """For a caller that has settled each pronoun's chance of changing, and found the names."""
        findings = [Findings(person_missing=bool(self.aliases) and not own) for own in names]
        passages = (
            passage
            for parts in zip(proses, chains, names, findings, strict=True)
            for passage in _passages(*parts)
        )
        for batch in _batches(filter(self._weigh, passages), lambda passage: len(passage.text)):
            parses = load_tagger(self.models).parse([passage.text for passage in batch])
            for passage, parse in zip(batch, parses, strict=True):
                self._edit(passage, parse)
        for prose, found in zip(proses, findings, strict=True):
            yield found.applied_to(prose.source)

    def _find_person(self, proses: list[Prose]) -> tuple[list[dict[Span, float]], list[list[Span]]]:
        """For each text, the chance that each pronoun is to change, and the person's names."""
        pronouns = [self._pronouns(prose) for prose in proses]
        if not self.aliases:
            return [dict.fromkeys(spans, 1.0) for spans in pronouns], [[] for _ in proses]
        trails = [
            Trail(prose.text, prose.blocks, spans, self.aliases)
            for prose, spans in zip(proses, pronouns, strict=True)
        ]
        follow(trails, lambda queries: load_resolver(self.models).link(queries))
        return [trail.chances for trail in trails], [trail.mentions for trail in trails]

    def _pronouns(self, prose: Prose) -> list[Span]:
        spans = find_pronouns(prose.text, titles=prose.titles)
        if spans and isinstance(self.to, Swap):
            return outside(spans, fixed_phrases(prose.text, self.to))
        return spans

    def _weigh(self, passage: _Passage) -> bool:
        """Records what was decided of its pronouns, and says whether it needs a parse."""
        for span, chance in passage.chain.items():
            passage.choose(span, max(chance, 1 - chance), left_to_another=chance < 0.5)
            if NEARLY <= chance < 0.5:
                passage.doubt(span, chance)
        return bool(
            _linked(passage.chain)
            or (self.neutral_nouns and has_gendered_noun(passage.text))
            or (self.person_nouns and passage.names and may_have_person_noun(passage.text))
        )

    def _edit(self, passage: _Passage, parse: Parse) -> None:
        linked, judge = _linked(passage.chain), choose_judge(self.models)
        proposal = rewrite_pronouns(parse, linked, self.to, judge)
        # A pronoun that has to stay, as in a link's label, keeps its verbs as they are.
        if stuck := [e for e in proposal.edits if e.reason == "pronoun" and not passage.place(e)]:
            for edit in stuck:
                passage.edit(edit, proposal.confidences[edit], choice=0)
            linked = [span for span in linked if not any(e.span.overlaps(span) for e in stuck)]
            proposal = rewrite_pronouns(parse, linked, self.to, judge)
        link_of = _links(proposal, passage.chain)
        for edit, chance in proposal.confidences.items():
            passage.edit(edit, chance * link_of(edit), choice=chance)
        for edit, chance in proposal.doubtful.items():
            passage.doubt(edit.span, chance)
            passage.choose(edit.span, 1 - chance)
        for edit, chance in self._nouns(parse, [*passage.names, *linked]).items():
            passage.edit(edit, chance, choice=chance)

    def _nouns(self, parse: Parse, mentions: list[Span]) -> dict[Edit, float]:
        edits = dict.fromkeys(neutral_nouns(parse), LIKELY) if self.neutral_nouns else {}
        if self.person_nouns:
            taken = {offset for edit in edits for offset in range(edit.start, edit.end)}
            own = person_nouns(parse, mentions)
            edits |= {edit: PROBABLE for edit in own if edit.start not in taken}
        return edits


def _require_texts(texts: Iterable[object]) -> Iterator[str]:
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise NotTextError(
                f"text {number} is {text!r:.40} ({type(text).__name__}), not a string; "
                "RowRewriter takes a table, and passes over its missing values"
            )
        yield text


def _passages(
    prose: Prose, chain: Mapping[Span, float], names: Sequence[Span], findings: Findings
) -> Iterator[_Passage]:
    pronouns = sorted(chain)
    for block in prose.blocks:
        for span in split_passages(prose.text, block, usual=LONGEST_PASSAGE, longest=LONGEST_TEXT):
            chances = {own.shifted(-span.start): chain[own] for own in _inside(pronouns, span)}
            named = [name.shifted(-span.start) for name in _inside(names, span)]
            yield _Passage(prose, span.start, span.of(prose.text), chances, named, findings)


def _inside(spans: Sequence[Span], stretch: Span) -> Iterator[Span]:
    first = bisect_left(spans, stretch.start, key=lambda span: span.start)
    last = bisect_left(spans, stretch.end, key=lambda span: span.start)
    return filter(stretch.contains, spans[first:last])


def _linked(chain: Mapping[Span, float]) -> list[Span]:
    return [span for span, chance in chain.items() if chance >= 0.5]


def _links(proposal: Proposal, chain: Mapping[Span, float]) -> Callable[[Edit], float]:
    """The chance that an edit's pronoun is the person's. A verb's is the subject nearest before."""
    pronouns = sorted(proposal.cases.keys() & chain.keys())
    subjects = [span for span in pronouns if proposal.cases[span] is Case.SUBJECT]

    def link_of(edit: Edit) -> float:
        spans = subjects if subjects and edit.reason == "verb" else pronouns
        # The slack lets "is" in "is he" and "isn't he" reach the subject after it.
        reach = edit.end + len("n't ") if edit.reason == "verb" else edit.end - 1
        return chain[spans[max(0, bisect_left(spans, reach + 1, key=lambda s: s.start) - 1)]]

    return link_of


def _batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += length(item)
        if len(batch) == BATCH_SIZE or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
