"""Makes one token of "his (or her)", so that the grammar reads it as the pronoun it stands for."""

from collections.abc import Mapping
from itertools import groupby, islice

from augment.edits import Span
from augment.parse import Parse, Token, Word
from augment.rewrite.clauses import DEEPEST


def fuse_pronouns(parse: Parse, pronouns: Mapping[Span, str]) -> Parse:
    """The parse with one token for each of the spans, which reads as the given pronoun."""
    if not pronouns:
        return parse
    fused = {offset: span for span in pronouns for offset in range(span.start, span.end)}

    def unit(token: Token) -> Span:
        return fused.get(token.span.start) or fused.get(token.span.end - 1) or token.span

    groups = [list(tokens) for _, tokens in groupby(parse.tokens, unit)]
    indexes = {token: index for index, tokens in enumerate(groups) for token in tokens}
    words = []
    for tokens in groups:
        top = tokens[0] if len(tokens) == 1 else min(tokens, key=_depth)
        tag = "PRP" if unit(top) in pronouns else top.tag
        head = indexes[top.head or top]
        words.append(Word(tokens[0].span.start, tokens[-1].span.end, tag, top.dep, head))
    result = Parse(parse.text, words)
    for token, tokens in zip(result.tokens, groups, strict=True):
        token.lower = pronouns.get(unit(tokens[0]), token.lower)
    return result


def _depth(token: Token) -> int:
    return len(list(islice(token.ancestors(), DEEPEST)))
