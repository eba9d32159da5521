"""A tagged dependency parse, free of the library that made it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from augment.edits import Span

# A longer link is a parser's guess, and would let one token gather any number of children.
LONGEST_LINK = 200


class Word(NamedTuple):
    """One token as plain values, fit for JSON.

    `tag` is a Penn Treebank tag. `dep` is a label of spaCy's English models or of Universal
    Dependencies. `head` is an index into the parse; a root is its own head.
    """

    start: int
    end: int
    tag: str
    dep: str
    head: int


@dataclass(eq=False, slots=True)
class Token:
    """A word with links to its neighbours and to the tree."""

    index: int
    text: str
    span: Span
    tag: str
    dep: str
    lower: str
    """Lower case, with straight apostrophes."""
    head: "Token | None" = field(default=None, repr=False)
    children: list["Token"] = field(default_factory=list, repr=False)
    previous: "Token | None" = field(default=None, repr=False)
    next: "Token | None" = field(default=None, repr=False)

    def dependents(self, *deps: str) -> list["Token"]:
        return [child for child in self.children if child.dep in deps]

    def following(self) -> Iterator["Token"]:
        token = self.next
        while token:
            yield token
            token = token.next

    def preceding(self) -> Iterator["Token"]:
        token = self.previous
        while token:
            yield token
            token = token.previous

    def ancestors(self) -> Iterator["Token"]:
        token = self.head
        while token:
            yield token
            token = token.head

    def subtree(self) -> list["Token"]:
        """This token and all below it, in the order of the text."""
        found = [self]
        for token in found:
            found += (child for child in token.children if child is not self)
        return sorted(found, key=lambda token: token.index)


class Parse:
    """A text and its tokens. `Parse(parse.text, parse.words)` restores a stored one."""

    def __init__(self, text: str, words: Iterable[Iterable[int | str]]) -> None:
        self.text = text
        self.words = tuple(map(Word._make, words))
        self.tokens: list[Token] = []
        for index, (start, end, tag, dep, _) in enumerate(self.words):
            form = text[start:end]
            lower = form.lower().replace("’", "'")
            self.tokens.append(Token(index, form, Span(start, end), tag, dep, lower))
        for token, word in zip(self.tokens, self.words, strict=True):
            if 0 < abs(word.head - token.index) <= LONGEST_LINK:
                token.head = self.tokens[word.head]
                token.head.children.append(token)
            if token.index:
                token.previous = self.tokens[token.index - 1]
                token.previous.next = token

    def token_at(self, offset: int) -> Token | None:
        """The token that holds the character at `offset`."""
        index = bisect_right(self.words, offset, key=lambda word: word.start) - 1
        return self.tokens[index] if index >= 0 and offset < self.words[index].end else None
