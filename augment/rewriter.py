"""Rewrites people's pronouns in plain text: the models and the grammar, put together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import prod

from augment.edits import Edit, Edited, Span, apply_edits
from augment.errors import AugmentError
from augment.models.loading import ModelOptions, load_resolver, load_tagger
from augment.models.protocols import Query
from augment.parse import Parse
from augment.pronouns import PronounSet, pronoun_set
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.rewrite.names import find_name
from augment.rewrite.nouns import has_gendered_noun, neutral_nouns
from augment.rewrite.person import rewrite_pronouns

LONGEST_TEXT = 200_000
BATCH_SIZE = 64


@dataclass(frozen=True, slots=True)
class Rewrite(Edited):
    """A rewritten `text`, its `edits`, and `move`, which finds a span of the original in it."""

    confidence: float
    """The estimated chance that the chain and the grammar are both wholly right."""
    second_person: bool
    """Whether a pronoun that could have been the person's was left to someone else."""


def pronoun_query(
    text: str, pronoun: Span, *, names: Iterable[Span] = (), others: Iterable[Span] = ()
) -> Query:
    """Asks which pronouns of the same gender are this pronoun's person.

    `names` are known to be that person, and `others` are known not to be.
    """
    gender = gender_of(pronoun.of(text))
    candidates = tuple(
        span
        for span in find_pronouns(text)
        if not span.overlaps(pronoun) and gender_of(span.of(text)) is gender
    )
    return Query(text, (pronoun, *names), candidates, tuple(others))


def name_query(text: str, name: str) -> Query | None:
    """Asks which pronouns are the named person's; None if the text does not name them."""
    names = find_name(text, name)
    inside = {offset for span in names for offset in range(span.start, span.end)}
    pronouns = tuple(span for span in find_pronouns(text) if span.start not in inside)
    return Query(text, tuple(names), pronouns) if names else None


def rewrite_chain(
    parse: Parse, query: Query, probabilities: Sequence[float], to: PronounSet
) -> Rewrite:
    """Rewrite the query's known pronouns, and the candidates that are more likely than not."""
    known = {span: 1.0 for span in query.mentions[:1] if gender_of(span.of(query.text))}
    return _rewrite(parse, _chain(query, probabilities) | known, to, [])


class Rewriter:
    """Changes every he and she in a text, or only those of one `person`.

    `to` is the name of a pronoun set, five forms such as `ve/ver/vis/vis/verself`, or a
    `PronounSet`. Models load when a text first needs them.
    """

    def __init__(
        self,
        *,
        to: str | PronounSet = "they",
        person: str | None = None,
        neutral_nouns: bool = False,
        models: ModelOptions | None = None,
    ) -> None:
        if person is not None and not person.strip():
            raise AugmentError("the person's name is empty")
        self.to = pronoun_set(to) if isinstance(to, str) else to
        self.person = person
        self.neutral_nouns = neutral_nouns
        self.models = models or ModelOptions()

    def rewrite(self, text: str) -> Rewrite:
        return next(self.rewrite_all([text]))

    def rewrite_all(self, texts: Iterable[str]) -> Iterator[Rewrite]:
        """One result for each text, in order. The texts are read a batch at a time."""
        remaining = iter(texts)
        while batch := list(islice(remaining, BATCH_SIZE)):
            yield from self._rewrite_batch(batch)

    def _rewrite_batch(self, texts: list[str]) -> Iterator[Rewrite]:
        if (longest := max(map(len, texts))) > LONGEST_TEXT:
            raise AugmentError(f"a text has {longest:,} characters; the limit is {LONGEST_TEXT:,}")
        chains = self._chains(texts)
        needed = [
            any(p >= 0.5 for p in chain.values())
            or (self.neutral_nouns and has_gendered_noun(text))
            for text, chain in zip(texts, chains, strict=True)
        ]
        to_parse = [text for text, need in zip(texts, needed, strict=True) if need]
        parses = load_tagger(self.models).parse(to_parse) if to_parse else iter(())
        for text, chain, need in zip(texts, chains, needed, strict=True):
            parse = next(parses) if need else Parse(text, ())
            extra = neutral_nouns(parse) if self.neutral_nouns else []
            yield _rewrite(parse, chain, self.to, extra)

    def _chains(self, texts: list[str]) -> list[dict[Span, float]]:
        """For each text, the chance that each of its pronouns is to change."""
        if self.person is None:
            return [dict.fromkeys(find_pronouns(text), 1.0) for text in texts]
        queries = [name_query(text, self.person) for text in texts]
        asked = [query for query in queries if query and query.candidates]
        answers = load_resolver(self.models).link(asked) if asked else []
        chains = {
            query: _chain(query, answer) for query, answer in zip(asked, answers, strict=True)
        }
        return [chains.get(query, {}) if query else {} for query in queries]


def _chain(query: Query, probabilities: Sequence[float]) -> dict[Span, float]:
    return dict(zip(query.candidates, probabilities, strict=True))


def _rewrite(parse: Parse, chain: dict[Span, float], to: PronounSet, extra: list[Edit]) -> Rewrite:
    linked = [span for span, probability in chain.items() if probability >= 0.5]
    proposal = rewrite_pronouns(parse, linked, to)
    confidence = proposal.confidence * prod(max(p, 1 - p) for p in chain.values())
    new = apply_edits(parse.text, [*proposal.edits, *extra])
    second_person = len(linked) < len(chain)
    return Rewrite(new.original, new.text, new.edits, new.replacements, confidence, second_person)
