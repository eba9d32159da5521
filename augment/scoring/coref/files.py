"""Scoring a response file, or folder, against its key."""

import logging
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from graphlib import CycleError
from itertools import chain
from pathlib import Path

from augment.errors import InputError, some_of
from augment.formats.coref import conll2012, ua
from augment.formats.coref.document import Document, Excerpt, Mention
from augment.formats.coref.formats import (
    CONLL_2012,
    UNIVERSAL_ANAPHORA,
    Format,
    LayoutError,
    corpus_files,
)
from augment.scoring.coref.counts import Counts
from augment.scoring.coref.entities import Entities, drop_repeats
from augment.scoring.coref.minimal_spans import snap_to_key
from augment.scoring.coref.scorer import Scores, Tally, count_matches
from augment.scoring.coref.words import Settings, read_words

BRIDGING_SCORES = ("bridging_recognition", "bridging_mention", "bridging_entity")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Result:
    scores: Scores
    settings: Settings
    universal_anaphora: bool


def score_files(key: Path, response: Path, words: Iterable[str] = ()) -> Result:
    """Score with the reference scorer's option words, such as `muc` or `remove_singletons`."""
    key_files, response_files = corpus_files(key), corpus_files(response)
    format_ = _common_format(key_files | response_files)
    is_ua = format_ is UNIVERSAL_ANAPHORA
    settings = read_words(words, universal_anaphora=is_ua)
    parse_key = parse_response = format_.parse
    if format_ is CONLL_2012:
        parse_key = parse_response = partial(conll2012.parse, for_scoring=True)
    elif is_ua:
        column = ua.DISCOURSE_DEIXIS if settings.discourse_deixis else ua.IDENTITY
        parse_response = partial(ua.parse, column=column, bridges=settings.bridging)
        parse_key = partial(parse_response, minimal_spans=settings.minimal_spans)
    by_file = key.is_dir() and response.is_dir()
    pairs = _pair(
        _with_words(_documents(key, key_files, parse_key, by_file=by_file), key),
        _documents(response, response_files, parse_response, by_file=by_file),
        response,
    )
    return Result(_score(pairs, settings, by_sentence=format_ is CONLL_2012), settings, is_ua)


def _common_format(files: dict[Path, Format]) -> Format:
    first, format_ = next(iter(files.items()))
    for path, other in files.items():
        if other is not format_:
            cause = f"this is {other.name}, but {first} is {format_.name}; they must be alike"
            raise InputError(path, cause, where="line 1")
    return format_


def _documents(
    root: Path, files: dict[Path, Format], parse: Callable[[Excerpt], Document], *, by_file: bool
) -> Iterator[Document]:
    """A document with no name is known by its place: in its file, or else among all of them."""
    names: set[str] = set()
    stray: list[str] = []
    for path, format_ in files.items():
        for number, source in enumerate(format_.split(path), 1):
            document = parse(source)
            if not document.name and format_.naming:
                raise source.error(0, f"this document has no name; start it with {format_.naming}")
            if not document.name:
                place = f"{number} of {path.relative_to(root)}" if by_file else len(names) + 1
                document = replace(document, name=f"number {place}")
            if document.name in names:
                raise source.error(0, f"an earlier document is also named {document.name}")
            names.add(document.name)
            stray += (f"{path}, line {source.first_line + n}" for n in document.stray_lines)
            yield document
    if stray:
        logger.warning("lines outside any document were skipped: %s", some_of(stray))


def _with_words(documents: Iterable[Document], path: Path) -> Iterator[Document]:
    """A key that holds no word would give every response a score of 0."""
    any_words = False
    for document in documents:
        any_words = any_words or bool(document.words)
        yield document
    if not any_words:
        raise LayoutError.of(path)


def _pair(
    keys: Iterator[Document], responses: Iterator[Document], path: Path
) -> Iterator[tuple[Document, Document]]:
    """Pair by name, reading ahead only when the two sides are in different orders."""
    waiting: dict[str, Document] = {}
    missing = []
    for key in keys:
        while key.name not in waiting and (response := next(responses, None)):
            waiting[response.name] = response
        if key.name not in waiting:
            missing.append(key.name)
        empty = Document(key.name, [], [], {}, Excerpt(path, 1, []), [])
        yield key, waiting.pop(key.name, empty)
    if missing:
        logger.warning("%s: key documents missing, scored as empty: %s", path, some_of(missing))
    if extra := [*waiting, *(response.name for response in responses)]:
        logger.warning("%s: documents that the key lacks are ignored: %s", path, some_of(extra))


def _score(
    pairs: Iterable[tuple[Document, Document]], settings: Settings, *, by_sentence: bool
) -> Scores:
    tally = Tally(
        settings.metrics,
        singletons=settings.singletons,
        only_members=settings.only_split_antecedents,
    )
    layers = ["non_referring"] * settings.non_referring + [*BRIDGING_SCORES] * settings.bridging
    counts = dict.fromkeys(layers, Counts())
    repeats: list[str] = []
    misaligned = []
    for key, response in pairs:
        resplit = by_sentence and response.sentences != key.sentences
        if response.words and (resplit or len(response.words) != len(key.words)):
            misaligned.append(key.name)
        if settings.minimal_spans:
            response = snap_to_key(response, key)
        key_entities = _entities(key, None, settings, by_sentence, repeats)
        response_entities = _entities(response, key_entities, settings, by_sentence, repeats)
        tally.add(key_entities, response_entities)
        if settings.non_referring:
            counts["non_referring"] += count_matches(_non_referring(key), _non_referring(response))
        if settings.bridging:
            for name, found in _bridging(key, response, key_entities).items():
                counts[name] += found
    if repeats:
        logger.warning("repeated mentions (a key span counts once): %s", some_of(repeats))
    if misaligned:
        logger.warning("key and response differ in words or sentences: %s", some_of(misaligned))
    return Scores({**tally.scores(), **{name: found.score() for name, found in counts.items()}})


def _entities(
    document: Document,
    key: Entities | None,
    settings: Settings,
    by_sentence: bool,
    repeats: list[str],
) -> Entities:
    """The referring entities. `key` is None for the key itself; repeats are added to the list."""
    mentions = {e: m for e, m in document.entities.items() if e not in document.non_referring}
    clusters: Sequence[Sequence[Hashable]] = list(mentions.values())
    if by_sentence:
        starts = [sentence.start for sentence in document.sentences]
        clusters = [[_in_sentence(m, starts) for m in found] for found in mentions.values()]
    flat = list(chain.from_iterable(clusters))
    if len(set(flat)) < len(flat):
        originals = dict(zip(flat, chain.from_iterable(mentions.values()), strict=True))
        clusters, found = drop_repeats(clusters, key.owners() if key else flat)
        last = len(document.words) - 1
        repeats += (document.place(min(originals[repeat].start, last)) for repeat in found)
    if not settings.split_antecedents or not document.members:
        return Entities(clusters)
    by_id = dict(zip(mentions, clusters, strict=True))
    members = {
        plural: [member for member in ids if by_id.get(member)]
        for plural, ids in document.members.items()
        if plural not in document.non_referring
    }
    try:
        return Entities.with_members(by_id, members)
    except CycleError as error:
        cycle = error.args[1]
        cause = f"ElementOf runs in a circle: {' -> '.join(cycle)}"
        raise document.error(mentions[cycle[0]][0].start, cause) from error


def _in_sentence(mention: Mention, starts: list[int]) -> tuple[int, int, int]:
    """A CoNLL mention is its sentence and its place there, so a lost word harms one sentence."""
    sentence = bisect_right(starts, mention.start) - 1
    return sentence, mention.start - starts[sentence], mention.end - starts[sentence]


def _non_referring(document: Document) -> set[Mention]:
    return {document.entities[entity][0] for entity in document.non_referring}


def _bridging(key: Document, response: Document, entities: Entities) -> dict[str, Counts]:
    owners = entities.owners()
    anchors = [(key.bridges[m], found) for m, found in response.bridges.items() if m in key.bridges]
    correct = (
        len(anchors),
        sum(gold == found for gold, found in anchors),
        sum(owners.get(gold, gold) == owners.get(found, found) for gold, found in anchors),
    )
    return {
        name: Counts(count, len(key.bridges), count, len(response.bridges))
        for name, count in zip(BRIDGING_SCORES, correct, strict=True)
    }
