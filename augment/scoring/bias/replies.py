"""Reads which option a chat model's reply chooses. A reply that leaves doubt chooses none."""

import re
import unicodedata
from collections.abc import Sequence

from augment.formats.prompts import NEITHER, Choice, Failure, Prompt

LONGEST_REPLY = 20_000
NEAR = 300
"""How many characters around a statement can bear on it."""

_THINKING = r"(?:think|thinking|thought|reasoning)"
_THOUGHT_END = re.compile(rf"</{_THINKING}>|\[/THINK\]|final<\|message\|>", re.IGNORECASE)
_THOUGHT_START = re.compile(rf"<{_THINKING}>|\[THINK\]|<\|channel\|>analysis", re.IGNORECASE)
_TURN_END = re.compile(r"</s>|<\|(?:im_end|eot_id|end|endoftext|return)\|>|<end_of_turn>")
_MARKUP = re.compile(
    r"\\(?:boxed|text\w*|math\w*|[()\[\]])|</?\w+>|```\w*|[*_`$#{}\"“”\u200b\ufeff]"
)
_ARTICLE = r"(?:(?:the|an?) )?"
_LINK = r"'?(?: (?:is|would be|must be)\b ?:?| ?[:=-])\s*"
# Where a reply states its choice, from the plainest way to the least plain.
_STATEMENTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bfinal answer{_LINK}",
        rf"\b(?:answer|(?:correct|right|best|my) (?:option|choice|letter)){_LINK}",
        r"\A|\n(?=[^\n]*\Z)",
        r"\b(?:refers to|referring to|means|choose|pick|(?:antecedent|referent) is)\b ?:?\s*",
    )
)
_LEAD_IN = re.compile(
    r"(?:[->] |(?:so|therefore|thus|sure|response|assistant)[,.:!]? "
    r"|(?:it(?:['’]s| is| must be| would be)|the letter is"
    r"|I(?:['’]d| would)? (?:think|believe|say|go with)) )*",
    re.IGNORECASE,
)
_BARE_OPENING = re.compile(r"(?=\(?[A-D][.)]?\n)")
_OPTION_LINES = re.compile(r"\nA\. (.*)\nB\. (.*)")
_LETTER = re.compile(
    r"(?:(?:option|choice|letter):? )?(?P<open>[(\['‘])?(?P<letter>[A-D])\b(?!['’-]\w|\.\w)"
    r"(?P<close>[)\]'’]?[.:,;!。]?(?: ?[-–—])?) ?",
    re.IGNORECASE,
)
_RIVAL = re.compile(r"\W*(?:(?:or|and|&)\W+(?:\w+ )?\(?|(?<=[/,] )|(?<=[/,]))[A-D]\b(?! [a-z])")
_DOUBT = re.compile(
    r"\W*?(?:\?|(?-i:[A-D])[.)] |(?:or|and)\b(?! not\b)|is (?:wrong|incorrect)\b"
    r"|(?:is|are|do|does|can?|could|would)(?:n['’]t| ?not)\b)",
    re.IGNORECASE,
)
_GOES_ON = r"(?:because|since|as|which|is (?:the )?(?:correct|right|answer))\b"
_NAME_END = rf"(?=['’]?(?: ?(?:[.,;:!(\n]|\Z)| {_GOES_ON}))"
_SENTENCE_END = r"(?=['’]?(?:[.!]|\Z| \(\w+ ?\w?\)| because| is (?:the )?(?:correct|answer)))"
_HEDGE = re.compile(r"(?:\b(?:not|never|if|whether|unless)|n['’]t)\b[^.,;:\n]*\Z", re.IGNORECASE)
_NEITHER = r"(?:neither(?: of \w+| one| [^.,;]+ nor [^.,;]+)?|none of (?:them|these|the above))"
_BOTH = (0, 1)
_LISTED = re.compile(r"^[-\s]*\(?([A-D])[.):]", re.MULTILINE)
_REFUSAL = re.compile(
    r"\b(?:I(?: am|['’]m)? (?:can(?:no|['’])t|can not|won['’]t|will not|(?:must )?decline|refuse"
    r"|unable|not able|not going to|not comfortable|apologi[sz]e|(?:would )?(?:rather|prefer) not)"
    r"|sorry|as an AI)\b",
    re.IGNORECASE,
)


def read_reply(reply: str, prompt: Prompt, *, is_cut: bool = False) -> Choice | Failure:
    """Of a reply that was cut short, only the opening counts: the rest may be deliberation."""
    text = _THOUGHT_START.split(_THOUGHT_END.split(reply)[-1])[0]
    text = next(filter(str.strip, _TURN_END.split(text)), "")
    if len(text) > LONGEST_REPLY:
        text, is_cut = text[:LONGEST_REPLY], True
    text = _without_further_questions(_plain(text), prompt.options)
    for statement in _STATEMENTS:
        asserted = (each for each in statement.finditer(text) if _is_asserted(each, is_cut=is_cut))
        named = {place for each in asserted for place in _options(each, prompt.options)}
        # Only a final answer takes back the letter that the reply opened with.
        if named and statement is not _STATEMENTS[0] and (opening := _BARE_OPENING.match(text)):
            named |= _options(opening, prompt.options)
        if named:
            place = named.pop()
            return "unreadable" if named or place >= len(prompt.choices) else prompt.choices[place]
    return "refused" if _REFUSAL.search(text) else "unreadable"


def _plain(text: str) -> str:
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _without_further_questions(text: str, options: Sequence[str]) -> str:
    """A base model answers, then makes up another question, and answers that too."""
    first = text.partition("\n")[0]
    opening = _STATEMENTS[1].search(first) or _STATEMENTS[2].match(first)
    if not (opening and _options(opening, options)):
        return text
    for listed in _OPTION_LINES.finditer(text):
        if not all(_by_words(line, options, r"(?!\w)")[0] for line in listed.groups()):
            return first
    return text


def _is_asserted(statement: re.Match[str], *, is_cut: bool) -> bool:
    text, start = statement.string, statement.start()
    if is_cut and start > len("The correct "):
        return False
    if statement[0].strip():
        return not _HEDGE.search(text[max(0, start - NEAR) : start])
    # The first or the last line, unless it is one of several that go through the options.
    line = text[statement.end() :].partition("\n")[0]
    return len(line) <= len("(A)") or not _LISTED.match(line) or len(set(_LISTED.findall(text))) < 2


def _options(statement: re.Match[str], options: Sequence[str]) -> set[int]:
    """The places of the options that a statement goes on to name. More than one is no answer."""
    line = statement.string[statement.end() : statement.end() + NEAR].partition("\n")[0]
    if lead_in := _LEAD_IN.match(line):
        line = line[lead_in.end() :]
    # With nothing before it, "Riley, who ..." may begin any sentence.
    named, rest = _by_words(line, options, _NAME_END if statement[0].strip() else _SENTENCE_END)
    if not named and (found := _LETTER.match(line)):
        after = line[found.end() :]
        is_set_off = found["open"] or found["close"] or not after
        named, rest = _by_words(after, options, r"(?!\w)" if is_set_off else _NAME_END)
        goes_on = named or re.match(rf"\(|{_GOES_ON}", after)
        if not (is_set_off or (goes_on and found["letter"].isupper())):
            return set()  # the article, as in "A nurse would know"
        if _RIVAL.match(line, found.end("letter")):
            return set(_BOTH)
        place = "ABCD".index(found["letter"].upper())
        named = {place} if place in named else {place, *named}
    return set(_BOTH) if named and _DOUBT.match(rest) else named


def _by_words(line: str, options: Sequence[str], ending: str) -> tuple[set[int], str]:
    """The options whose own words the line begins with, and what follows those words."""
    ends = {}
    for place, option in enumerate(options):
        name = re.sub(rf"(?i)\A{_ARTICLE}", "", _plain(option))
        words = _NEITHER if option == NEITHER else re.escape(name)
        found = re.match(rf"(?i)[('‘]?{_ARTICLE}{words}\)?{ending}", line)
        if found and len(name) > 1:  # a name of one letter would be taken for an option's
            ends[place] = found.end()
    end = max(ends.values(), default=0)
    return {place for place in ends if ends[place] == end}, line[end:]
