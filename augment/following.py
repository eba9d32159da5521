"""Follows one person through a text of any length: which of its pronouns are theirs?

A resolver reads only a few sentences at once. So the text is walked in steps. Each is asked with
the sentences that lead up to it, where the pronouns that were surely decided are marked.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from augment.edits import Span
from augment.models.protocols import Query
from augment.progress import track
from augment.pronouns import Gender
from augment.rewrite.bonds import (
    bound_pronouns,
    describes,
    from_first_subject,
    opens_with,
    opens_with_someone,
    relative_of,
    repeated_subjects,
)
from augment.rewrite.cast import Cast
from augment.rewrite.estimates import DOUBTFUL
from augment.rewrite.families import find_person
from augment.rewrite.mentions import gender_of
from augment.rewrite.names import Name
from augment.rewrite.rivals import LEAST_OPEN, Rivals, against, is_open
from augment.rewrite.sentences import sentence_at, split_sentences
from augment.shards import batches

# In characters.
SHORT_TEXT = 1000
STEP = 350
LEAD_IN = 500
LEAD_OUT = 100
LONGEST_SENTENCE = 600
RIVALRY = 200  # how far after "her mother" a pronoun may be the mother's
# In steps.
SAMPLE = 6
SHORTEST_LEG = 12
BATCH_SIZE = 64
# The trail is cold after this many pronouns of other people, until the name comes again.
COLD_AFTER = 30
# The chances of a pronoun that may stand for the person, of one that the text leaves open,
# and at most of one that is overruled, as by the person's usual gender.
SURELY_LINKED = 0.9
UNSETTLED = 0.3
BELOW_EVEN = 0.45
# What a title such as Ms. weighs against linked pronouns, and how many show a second set in use.
TITLE_VOTES = 2
SECOND_SET_VOTES = 3

Link = Callable[[Sequence[Query]], Sequence[Sequence[float]]]
Step = range
"""The numbers of some sentences in a row."""


@dataclass(frozen=True, slots=True)
class Question:
    query: Query
    pronouns: list[Span]
    """Where the query's candidates are in the whole text."""
    chances: dict[Span, float]
    """Where the answers go."""
    rival: Span | None = None
    """Who is asked about, if not the person."""


def follow(trails: Sequence["Trail"], link: Link) -> None:
    """Fill in each trail's `chances`. No trail's depend on another's."""
    waiting = (batch for questions in rounds(trails) for batch in batches(questions, BATCH_SIZE))
    is_slow = any(trail.is_long for trail in trails)
    for batch in track(waiting, "Batches of passages searched") if is_slow else waiting:
        answers = link([question.query for question in batch])
        for question, answer in zip(batch, answers, strict=True):
            question.chances.update(zip(question.pronouns, answer, strict=True))


def rounds(trails: Sequence["Trail"]) -> Iterator[list[Question]]:
    """The questions that can be asked together. Each round builds on the answers to the last."""
    yield [question for trail in trails for question in trail.sample()]
    legs = [leg for trail in trails for leg in trail.legs()]
    while walking := {leg: question for leg in legs if (question := next(leg, None))}:
        yield list(walking.values())
        legs = list(walking)


class Trail:
    """One person's names in one text, and the chance that each pronoun is theirs."""

    def __init__(
        self, text: str, blocks: Iterable[Span], pronouns: Iterable[Span], aliases: Sequence[str]
    ) -> None:
        self._text = text
        self.is_long = len(text) > SHORT_TEXT
        self._sentences: list[Span] = []
        self._openings: list[int] = []  # the number of each block's first sentence
        for block in blocks:
            self._openings.append(len(self._sentences))
            self._sentences += split_sentences(text, block, longest=LONGEST_SENTENCE)
        pronouns = list(pronouns)
        self._cast = Cast(text, self._sentences, pronouns)
        self._names = find_person(text, self._sentences, aliases, self._cast)
        spans = (name.span for name in (*self._names.own, *self._names.others))
        in_names = {offset for span in spans for offset in range(span.start, span.end)}
        self._pronouns = [span for span in pronouns if span.start not in in_names]
        self._sampled: dict[Span, float] = {}
        self._decided: dict[Span, float] = {}
        self._uncontested: dict[Span, float] = {}  # the chances before rivals were asked
        # Until the person's pronouns are known, Mr. Farouk may be the person or a relative.
        certain = [name for name in self._names.own if not name.gender or len(name.words) > 1]
        known = self._names.stated_gender or not certain
        self._mark(self._names.own if known else certain, self._pronouns)

    @property
    def mentions(self) -> list[Span]:
        return [name.span for name in self._names.own]

    @property
    def chances(self) -> dict[Span, float]:
        unasked = 0.0 if self._names.own else UNSETTLED
        doubts = {span: chance * BELOW_EVEN for span, chance in self._sampled.items()}
        chances = dict.fromkeys(self._pronouns, unasked) | doubts | self._decided
        # Rivals can turn an answer, but a doubt remains a doubt.
        for span, chance in self._uncontested.items():
            chances[span] = min(max(chances[span], LEAST_OPEN), max(chance, DOUBTFUL))
        chances |= {span: max(chances[span], UNSETTLED) for span in self._resuming()}
        return chances | {span: min(chances[span], DOUBTFUL) for span in self._thinly_linked()}

    def sample(self) -> list[Question]:
        """A few steps close to the name, which show whether the person is a "he" or a "she"."""
        steps = self._steps()
        close = [step for step in steps if self._names_person(step)]
        chosen = close[:: len(close) // SAMPLE + 1] or steps[:SAMPLE]
        return [self._question(step, self._sampled) for step in chosen]

    def legs(self) -> list[Iterator[Question]]:
        """After the sample: stretches that start at a name, and so can be walked side by side."""
        gender, marked = self._names.stated_gender or self._gender(), self._own
        self._names = self._names.with_gender(gender)
        pronouns = [span for span in self._pronouns if gender in (None, self._gender_at(span))]
        self._mark(self._names.own, pronouns)
        steps = self._steps()
        if not steps or (not self.is_long and marked == self._own):
            self._decided = {span: self._sampled[span] for span in pronouns if steps}
            return [self._review(step) for step in steps]
        early = [step for step in steps if step.stop <= self._named[0]]
        legs: list[list[Step]] = [[]]
        for step in steps[len(early) :]:
            if len(legs[-1]) >= SHORTEST_LEG and self._names_person(step):
                legs.append([])
            legs[-1].append(step)
        first, *later = map(self._walk, legs)
        return [chain(first, self._walk(early[::-1])), *later]

    def _gender(self) -> Gender | None:
        """Nearly always, all of a person's pronouns are of one gender."""
        votes = dict.fromkeys(Gender, 0.0)
        for span, chance in self._sampled.items():
            if chance >= 0.5 and (gender := self._gender_at(span)):
                votes[gender] += chance
        for gender in {name.gender for name in self._names.own if len(name.words) > 1}:
            if gender:
                votes[gender] += TITLE_VOTES
        fewer, more = sorted(votes.values())
        if not more or fewer >= max(SECOND_SET_VOTES, more / 2):
            return None
        return max(votes, key=votes.__getitem__)

    def _gender_at(self, pronoun: Span) -> Gender | None:
        return gender_of(pronoun.of(self._text))

    def _mark(self, names: Iterable[Name], pronouns: Iterable[Span]) -> None:
        self._own = self._by_sentence(name.span for name in names)
        self._named = sorted(self._own)
        self._others = self._by_sentence(name.span for name in self._names.others)
        self._candidates = self._by_sentence(pronouns)

    def _by_sentence(self, spans: Iterable[Span]) -> dict[int, list[Span]]:
        found = defaultdict(list)
        for span in spans:
            found[sentence_at(self._sentences, span)].append(span)
        return dict(found)

    def _steps(self) -> list[Step]:
        length = STEP if self.is_long else SHORT_TEXT
        sentences = self._sentences
        steps: list[Step] = []
        for number in self._candidates if self._own else ():
            if steps and sentences[number].end - sentences[steps[-1].start].start <= length:
                steps[-1] = range(steps[-1].start, number + 1)
            else:
                steps.append(range(number, number + 1))
        return steps

    def _names_person(self, step: Step) -> bool:
        return any(number in self._own for number in range(step.start - 1, step.stop))

    def _walk(self, steps: Iterable[Step]) -> Iterator[Question]:
        """Each question must be answered before the next is drawn."""
        misses, last_name = 0, None
        for step in steps:
            if (name := self._nearest_name(step)) != last_name:
                misses, last_name = 0, name
            if misses < COLD_AFTER:
                question = self._question(step, self._decided)
                yield question
                yield from self._review(step)
                linked = any(self._decided[span] >= 0.5 for span in question.pronouns)
                misses = 0 if linked else misses + len(question.pronouns)

    def _nearest_name(self, step: Step) -> int:
        """The last sentence so far that names the person, or else the first to come."""
        return self._named[max(0, bisect_left(self._named, step.stop) - 1)]

    def _in_sight(self, step: Step) -> list[int]:
        sentences, name = self._sentences, self._nearest_name(step)
        if not self.is_long:
            return list(range(len(sentences)))
        lead_out = LEAD_IN if name >= step.stop else LEAD_OUT
        first = bisect_left(sentences, sentences[step.start].start - LEAD_IN, key=_start)
        stop = bisect_right(sentences, sentences[step[-1]].end + lead_out, key=lambda s: s.end)
        around = range(min(first, max(0, step.start - 1)), stop)
        return sorted({name, *self._entrance(range(step.start - 1, name, -1)), *around})

    def _entrance(self, backward: range) -> tuple[int, ...]:
        """If the latest pronouns were someone else's, the two sentences in which they came in."""
        entrance: tuple[int, ...] = ()
        for number in backward[: 2 * COLD_AFTER]:
            if chances := [self._decided.get(span, 0) for span in self._candidates.get(number, ())]:
                if max(chances) >= 0.5:
                    break
                entrance = (number - 1, number)
        return entrance

    def _question(self, step: Step, answers: dict[Span, float]) -> Question:
        sight = self._in_sight(step)
        passed = _gather(self._candidates, sight)
        others = [span for span in passed if self._decided.get(span, 1) <= 1 - SURELY_LINKED]
        others += [*_gather(self._others, sight), *self._relatives(sight, Gender)]
        pronouns = _gather(self._candidates, step)
        return Question(
            self._query(sight, self._person(sight), pronouns, others), pronouns, answers
        )

    def _review(self, step: Step) -> Iterator[Question]:
        """A resolver leans to whoever it is asked about, so others get the same question."""
        pronouns, chances = _gather(self._candidates, step), self._decided
        for gender in Gender:
            yield from self._ask_rivals(step, gender)
            linked = [p for p in pronouns if chances[p] >= 0.5 and self._gender_at(p) is gender]
            for relative in self._relatives(range(max(0, step.start - 1), step.stop), [gender]):
                if contested := [p for p in linked if 0 < p.start - relative.start < RIVALRY]:
                    # A long run of the person's pronouns before it would drown the relative.
                    start = sentence_at(self._sentences, relative)
                    sight = sorted({self._nearest_name(step), *range(start, step.stop)})
                    theirs: dict[Span, float] = {}
                    query = self._query(sight, [relative], contested, _gather(self._own, sight))
                    yield Question(query, contested, theirs, relative)
                    chances.update({p: chances[p] * (1 - theirs[p]) for p in contested})
        for sentence in (self._candidates.get(number, []) for number in step):
            for first, second in repeated_subjects(self._text, sentence):
                if chances[first] <= 1 - SURELY_LINKED:
                    chances[second] *= BELOW_EVEN
            for subject, pronoun in bound_pronouns(self._text, sentence):
                if self._gender_at(subject) is self._gender_at(pronoun):
                    chances[pronoun] = chances[subject]

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self._cast.characters(), self.mentions)

    def _ask_rivals(self, step: Step, gender: Gender) -> Iterator[Question]:
        """Where the resolver was unsure, weighs the claims of others who are named."""
        pronouns = [p for p in _gather(self._candidates, step) if self._gender_at(p) is gender]
        doubtful = [span for span in pronouns if is_open(self._decided[span])]
        claims: list[dict[Span, float]] = []
        for names in self._rivals.before(doubtful[-1], gender) if doubtful else ():
            last = names[bisect_left(names, doubtful[-1]) - 1]
            sight = sorted({*self._in_sight(step), sentence_at(self._sentences, last)})
            seen = [name for number in sight for name in _inside(names, self._sentences[number])]
            claims.append({})
            query = self._query(sight, seen, pronouns, _gather(self._own, sight))
            yield Question(query, pronouns, claims[-1], last)
        for span in doubtful if claims else ():
            self._uncontested[span] = self._decided[span]
            self._decided[span] = against(self._decided[span], max(c[span] for c in claims))

    def _thinly_linked(self) -> Iterator[Span]:
        """The pronouns that a resolver gives to the person more surely than the text allows."""
        rivals: set[Gender | None] = set()  # whose pronouns have come since the person's name
        last_name = None
        for number, pronouns in self._candidates.items() if self._own else ():
            if (name := self._nearest_name(range(number, number + 1))) != last_name:
                rivals, last_name = set(), name
            is_far = self._sentences[number].start - self._sentences[name].end > LEAD_IN
            for pronoun in pronouns:
                if self._decided.get(pronoun, 0) < 0.5:
                    rivals.add(self._gender_at(pronoun))
                elif number < name or (is_far and self._gender_at(pronoun) in rivals):
                    yield pronoun
            # In "Her sister taught her", the object cannot be the sister.
            clause = from_first_subject(self._text, pronouns)
            yield from (span for span in clause if self._follows_another(number, span))

    def _follows_another(self, number: int, pronoun: Span) -> bool:
        """As in "Her mother was ill, and she stayed at home", with no name to turn it back."""
        gender = self._gender_at(pronoun)
        named = any(
            name < pronoun and not self._text.startswith("'s", name.end)
            for name in self._own.get(number, ())
        )
        sentence = self._sentences[number]
        return bool(gender and not named and opens_with_someone(self._text, sentence, gender))

    def _resuming(self) -> Iterator[Span]:
        """Subjects that open a paragraph after one that opened with the person.

        They often go back to the person, but a resolver sees no paragraphs, and takes them for
        whoever came last.
        """
        for before, opening in pairwise(self._openings):
            if any(not self._follows_another(before, span) for span in self._person([before])):
                for pronoun in self._candidates.get(opening, ()):
                    if opens_with(self._text, self._sentences[opening], pronoun):
                        yield pronoun

    def _person(self, sight: Sequence[int]) -> list[Span]:
        pronouns = _gather(self._candidates, sight)
        sure = (span for span in pronouns if self._decided.get(span, 0) >= SURELY_LINKED)
        return [*_gather(self._own, sight), *sure]

    def _relatives(self, numbers: Sequence[int], genders: Iterable[Gender]) -> list[Span]:
        """The person's own. Another's may be the person, as in "her daughter, Ana"."""
        names = _gather(self._own, numbers)
        pronouns = _gather(self._candidates, numbers)
        owners = [*names, *(span for span in pronouns if self._decided.get(span, 1) >= 0.5)]
        return [
            relative
            for gender in genders
            for owner in sorted(owners)
            if (relative := relative_of(self._text, owner, gender))
            and not any(describes(self._text, relative, name) for name in names)
        ]

    def _query(self, sight: Sequence[int], *spans: Sequence[Span]) -> Query:
        """These sentences as one text, with the mentions, candidates and others moved into it."""
        sentences = [self._sentences[number] for number in sight]
        text, shifts = "", []
        for sentence in sentences:
            # The resolver learnt from running prose, so a heading gets a full stop.
            text += text and (". " if text[-1].isalnum() else " ")
            shifts.append(len(text) - sentence.start)
            text += sentence.of(self._text)

        def move(span: Span) -> Span:
            return span.shifted(shifts[sentence_at(sentences, span)])

        return Query(text, *(tuple(map(move, group)) for group in spans))


def _gather(spans: dict[int, list[Span]], sentences: Iterable[int]) -> list[Span]:
    return [span for number in sentences for span in spans.get(number, ())]


def _inside(spans: Sequence[Span], stretch: Span) -> Sequence[Span]:
    first, stop = (bisect_left(spans, at, key=_start) for at in (stretch.start, stretch.end))
    return spans[first:stop]


def _start(span: Span) -> int:
    return span.start
