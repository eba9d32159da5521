"""Finds a person in a text by any form of their name, and tells them from their namesakes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from augment.edits import Span
from augment.pronouns import Gender
from augment.rewrite.mentions import outside_addresses
from augment.rewrite.name_words import (
    COURTESY_TITLES,
    FUNCTION_WORDS,
    INSTITUTIONS,
    PARTICLES,
    SUFFIXES,
    TITLE_GENDERS,
    TITLES,
    is_plain_opening,
    is_plain_use,
    is_plain_word,
)
from augment.rewrite.sentences import is_abbreviation
from augment.rewrite.surroundings import is_title_case

LETTERS = r"(?:[^\W_][\u0300-\u036f]*)+"
WORD = re.compile(rf"[@#]?{LETTERS}(?:(?:[-_+&]|['’](?!(?i:s|d|ll)\b)){LETTERS})*")
NICKNAME = re.compile(r"\s[\"“'‘(][^\W\d_]+[\"”'’)](?=\s)")
OPENING = re.compile(r"(?:^[\W\d_]*|[\"“‘(:—]\s?|\s')$")
AS_RELATIVE = re.compile(
    r"(?:\bhis|\bher|['’]s) (?:\w+ )?"
    r"(?:mother|father|wife|husband|sister|brother|son|daughter|aunt|uncle|cousin),? $",
    re.IGNORECASE,
)
REACH = 40
MOST_MIDDLE_NAMES = 3


@dataclass(frozen=True, slots=True)
class Name:
    """A name as it stands in a text. Its parts are in lower case, without accents."""

    span: Span
    titles: tuple[str, ...]
    words: tuple[str, ...]
    suffix: str | None

    @property
    def gender(self) -> Gender | None:
        """The pronouns that usually go with its title."""
        return next((TITLE_GENDERS[title] for title in self.titles if title in TITLE_GENDERS), None)

    @property
    def courtesy(self) -> str | None:
        return next((title for title in self.titles if title in COURTESY_TITLES), None)


@dataclass(frozen=True, slots=True)
class Names:
    """Where the person is named, and where someone else with a part of their name is."""

    own: tuple[Name, ...]
    others: tuple[Name, ...]
    stated_gender: Gender | None
    """That of a title in the name as the user gave it."""

    def with_gender(self, gender: Gender | None) -> "Names":
        """If the person is a "she", Mr. Farouk is someone else."""
        if gender is None:
            return self
        own = tuple(name for name in self.own if name.gender in (None, gender))
        if not own:
            return self
        relatives = (name for name in self.own if name.gender not in (None, gender))
        return replace(self, own=own, others=(*self.others, *relatives))


def find_names(text: str, sentences: Iterable[Span], aliases: Sequence[str]) -> Names:
    """`aliases` are names of one person, each as full as the user knows it."""
    given = read_aliases(aliases)
    reader = _Reader(text, aliases)
    sentences = list(sentences)
    found = reader.names(sentences, _parts(given))
    if fuller := _fuller_names(given, found):
        given += fuller
        found = reader.names(sentences, _parts(given))
    person = _Person(given, found)
    own = _without_namesakes([name for name in found if person.fits(name)], found)
    certain = [*given, *(name for name in own if len(name.words) > 1)]
    foreign = _relatives_titles(text, found, own, certain)
    suffix = next((name.suffix for name in given if name.suffix), _usual_suffix(own))
    own = [
        name
        for name in own
        if (len(name.words) > 1 or name.courtesy not in foreign) and name.suffix in (None, suffix)
    ]
    spans = {name.span for name in own}
    others = tuple(name for name in found if name.span not in spans)
    genders = {name.gender for name in given if name.gender}
    gender = genders.pop() if len(genders) == 1 else None
    return Names(tuple(own), others, gender).with_gender(gender)


def names_with(text: str, sentences: Iterable[Span], words: Iterable[str]) -> list[Name]:
    """Every name that holds one of these words, whoever's it is."""
    return _Reader(text, ()).names(sentences, {key for word in words for key in _keys(word)})


def read_aliases(aliases: Iterable[str]) -> list[Name]:
    return [name for alias in aliases if (name := _read_alias(alias))]


def _parts(names: Iterable[Name]) -> set[str]:
    return {word for name in names for word in name.words}


class _Person:
    """The words that can begin the person's name, stand inside it, and end it."""

    def __init__(self, given: Sequence[Name], found: Sequence[Name]) -> None:
        full = [name.words for name in given if len(name.words) > 1]
        parts = {word for words in full for word in words}
        alone = {name.words[0] for name in given if len(name.words) == 1} - parts
        self.first = {words[0] for words in full} | alone
        self.last = {words[-1] for words in full} | alone
        self.middle = {word for words in full for word in words[1:-1]}
        self.words = parts | alone
        self.words |= {word for name in found if self._is_full(name.words) for word in name.words}

    def fits(self, name: Name) -> bool:
        words = name.words
        if self._is_full(words):
            return True
        initials = {word[0] for word in self.words}
        if len(words) == 2 and len(words[0]) == 1:  # N. Farouk
            initials = {word[0] for word in self.first}
        return all(word in self.words or word in initials for word in words)

    def _is_full(self, words: tuple[str, ...]) -> bool:
        if not 1 < len(words) <= MOST_MIDDLE_NAMES + 2:
            return False
        middle = {word[0] for word in words[1:-1]}
        agrees = not (middle and self.middle) or any(word[0] in middle for word in self.middle)
        return words[0] in self.first and words[-1] in self.last and agrees


def _fuller_names(given: Sequence[Name], found: Sequence[Name]) -> list[Name]:
    """What the text adds to a name of one word: Nadia is Nadia Farouk, and so also Farouk."""
    if any(len(name.words) > 1 for name in given):
        return []
    forms = [name for name in found if len(name.words) > 1]
    if titles := {title for name in given for title in name.titles}:
        # Ms. Costa may be the Ines Costa who was named before her, but not any Costa.
        titled = next((name for name in found if titles & set(name.titles)), None)
        forms = [
            name
            for name in forms
            if titles & set(name.titles)
            or (not name.titles and (titled is None or name.span < titled.span))
        ]
    counts = Counter(name.words for name in forms)
    usual = max(forms, key=lambda name: counts[name.words], default=None)
    return [replace(usual, titles=(), suffix=None)] if usual else []


def _without_namesakes(own: Sequence[Name], found: Sequence[Name]) -> list[Name]:
    """Until Nadia Farouk is named in full, a bare Farouk is the Leila Farouk who came before."""
    entrance = next((name.span for name in own if len(name.words) > 1), None)
    persons = {name.span for name in own}
    first_bearers: dict[str, bool] = {}  # for each word, whether the person had it first
    for name in found if entrance else ():
        if name.span == entrance:
            break
        is_own = name.span in persons
        for word in name.words[0], name.words[-1]:
            first_bearers.setdefault(word, is_own)
        if is_own and not name.titles and not first_bearers[name.words[0]]:
            persons.remove(name.span)
    return [name for name in own if name.span in persons]


def _relatives_titles(
    text: str, found: Sequence[Name], own: Sequence[Name], certain: Sequence[Name]
) -> set[str]:
    """The titles with which the surname means someone else, as Mrs. does beside a Miss."""
    surnames = {name.words[-1] for name in own}
    persons = {name.span for name in own}
    family = [name for name in found if name.courtesy and name.words[-1] in surnames]
    used = {name.courtesy for name in family if name.courtesy}
    known = {name.courtesy for name in certain if name.courtesy}
    if known & used - {"mr"}:
        return used - known - {"mr"}
    foreign = {
        name.courtesy
        for name in family
        if name.courtesy
        and (name.span not in persons or AS_RELATIVE.search(_before(text, name.span)))
    } - {"mr", "ms"}  # these are shared by a whole family
    return (foreign | {"mrs"} if used & {"miss", "ms"} else foreign) - known


def _usual_suffix(own: Sequence[Name]) -> str | None:
    """That of the first full name: a text on John Doe may name a John Doe Jr. later."""
    return next((name.suffix for name in own if len(name.words) > 1), None)


@dataclass(frozen=True, slots=True)
class _Word:
    span: Span
    text: str
    key: str


class _Reader:
    """Reads the runs of capitalised words that hold a part of the person's name."""

    def __init__(self, text: str, aliases: Sequence[str]) -> None:
        self.text = text
        # Will and Rose are also plain words, so a name in lower case counts only if given so.
        self.lower_case = {word for alias in aliases if alias.islower() for word in _keys(alias)}

    def names(self, sentences: Iterable[Span], keys: set[str]) -> list[Name]:
        keys = {key for key in keys if len(key) > 1} or keys
        names = {
            name.span: name
            for sentence in sentences
            if not keys.isdisjoint(_keys(sentence.of(self.text)))
            for run in self._runs(sentence, keys)
            if (name := self._name(run, sentence, keys))
        }
        handles = [span for span in names if self.text[span.start] in "@#"]
        return [names[span] for span in sorted({*handles, *outside_addresses(self.text, names)})]

    def _runs(self, sentence: Span, keys: set[str]) -> Iterator[list[_Word]]:
        words = sentence.of(self.text)
        headline = words.isupper() or is_title_case(words, least_words=4)
        run: list[_Word] = []
        for word in _words(self.text, sentence):
            belongs = self._can_be_name(word, sentence, keys, headline=headline)
            if run and not (belongs and self._joins(run[-1], word, keys)):
                yield run
                run = []
            if belongs:
                run.append(word)
        yield run

    def _can_be_name(self, word: _Word, sentence: Span, keys: set[str], *, headline: bool) -> bool:
        if word.key in PARTICLES or word.key in self.lower_case:
            return True
        if word.text.islower() or word.text[0].isdigit():
            return word.key in keys and not word.text.isalpha()
        if word.key in keys or word.key in TITLES or word.key in SUFFIXES:
            return True
        if len(word.text) == 1:
            return self.text.startswith(".", word.span.end) or word.text not in "AI"
        if word.key.partition("'")[0] in FUNCTION_WORDS:
            return False
        if headline or word.text.isupper():
            return not is_plain_word(word.key)
        return not (self._opens(word, sentence) and is_plain_opening(word.key))

    def _joins(self, left: _Word, right: _Word, keys: set[str]) -> bool:
        gap = re.sub(r"\s+", " ", self.text[left.span.end : right.span.start])
        if gap in (".", ". "):
            return is_abbreviation(left.text)
        if gap == ", ":
            return right.key in SUFFIXES
        if right.key in TITLES and left.key in keys and right.key not in keys | SUFFIXES:
            return False
        nickname = NICKNAME.match(self.text, left.span.end) or NICKNAME.match(
            self.text, max(0, left.span.start - 2)
        )
        return gap == " " or (nickname is not None and len(gap) == 2)

    def _name(self, run: list[_Word], sentence: Span, keys: set[str]) -> Name | None:
        named = [n for n, word in enumerate(run) if not word.text.islower() or word.key in keys]
        if not any(word.key in keys for word in run):
            return None
        run = run[named[0] : named[-1] + 1]
        name = _split(run, keys)
        before, after = (
            _before(self.text, name.span),
            self.text[name.span.end : name.span.end + REACH],
        )
        if name.words[-1] in INSTITUTIONS - keys:
            return None
        if len(run) == 1:
            capital_tells = not (self._opens(run[0], sentence) or run[0].text.isupper())
            if is_plain_use(run[0].key, before, after, capital_tells=capital_tells):
                return None
        return name

    def _opens(self, word: _Word, sentence: Span) -> bool:
        start = max(sentence.start, word.span.start - REACH)
        return OPENING.search(self.text[start : word.span.start]) is not None


def _read_alias(alias: str) -> Name | None:
    surname, comma, rest = alias.partition(",")
    if comma and not set(_keys(rest)) <= SUFFIXES:
        alias = f"{rest} {surname}"
    words = list(_words(alias, Span(0, len(alias))))
    # "Major" and "King" are titles only before a name.
    return _split(words, {words[-1].key} - SUFFIXES) if words else None


def _split(run: Sequence[_Word], keys: set[str]) -> Name:
    """Takes the titles off the front, with all before them ("Chief Engineer"), and any suffix."""
    parts = [word.key for word in run]
    suffix = parts.pop() if len(parts) > 1 and parts[-1] in SUFFIXES - keys else None
    first_key = next((n for n, part in enumerate(parts) if part in keys), len(parts) - 1)
    start = max((n + 1 for n in range(first_key) if parts[n] in TITLES), default=0)
    is_whole = len(keys.intersection(parts) - PARTICLES) > 1
    if is_whole and first_key and is_plain_word(parts[first_key - 1]):
        start = first_key  # House Speaker Ana Silva
    words = [part for part in parts[start:-1] if part not in PARTICLES or part in keys]
    if parts[start] in PARTICLES and run[start].text.istitle() and len(parts[start:]) == 2:
        words = parts[start:-1]  # Al Green
    span = Span(run[0].span.start, run[-1].span.end)
    return Name(span, tuple(parts[:start]), (*words, parts[-1]), suffix)


def _words(text: str, stretch: Span) -> Iterator[_Word]:
    for match in WORD.finditer(text, stretch.start, stretch.end):
        yield _Word(Span(*match.span()), match[0], _fold(match[0]))


def _keys(text: str) -> Iterator[str]:
    return map(_fold, WORD.findall(text))


@lru_cache(maxsize=2**16)
def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _before(text: str, span: Span) -> str:
    return text[max(0, span.start - REACH) : span.start]
