"""Slips of usage that show in a schema's letters alone, and have only one mending.

The corpora were written quickly, by many hands. Each rule is for a kind of slip that they have.
"""

import re

from augment.datasets.winonb.puzzles import Puzzle
from augment.edits import Edit, apply_edits

_HIM = r"(?:him|her)"
_PERSON = rf"(?:the \w+(?: \w+)?|{_HIM})"
_HE_IS = r"s?he (?:is|was|feels|felt|gets|got)(?: very| so| too)?"
_COUNTED = r"(?:book|document|letter|message|newspaper|question|report)"
_NO_TWO_OBJECTS = r"(?:explain|recommend|suggest|describe)(?:s|ed|d)?"
_GIVE = r"(?:gives?|gave|offer(?:s|ed)|hand(?:s|ed)|sends?|sent)"

# A pattern, then what replaces each of its first groups. No such group holds a referent or a
# pronoun, so those keep their spans. The rules run in order.
_RULES: list[tuple[str, ...]] = [
    # Spacing and punctuation
    (r"( )(?:['’]s\b|[,.;:!?](?: |$))", ""),
    (r"[a-z],()[a-z]", " "),
    (r"\w()$", "."),
    (r"\bthe (?:artwork|building|company|machine)()s (?:weight|size|height|price|value)\b", "'"),
    # Articles and number
    (r"\b(the |an? )\1", ""),
    (r"\bto (an? )\w+ an?\b", ""),
    (r"\bin ()(?:good|bad) mood\b", "a "),
    (rf"\b(?:some|several|many) {_COUNTED}()(?: from\b| to\b| and\b|\.)", "s"),
    (rf"\b(?:{_GIVE}|show(?:s|ed)) {_HIM} (){_COUNTED}(?: every\b| and\b|\.)", "the "),
    # A preposition too many
    (r"\b(?:greet|appease|accompany)(?:s|d|ed)? ((?:with|to) )(?:the|him|her)\b", ""),
    (r"(?<!was )(?<!been )\btold (to )the\b", ""),
    (r"\bbecause (of )s?he\b", ""),
    (r"\b(?:walk|go|come|drive) (on )th(?:is|at) way\b", ""),
    (r"\b(?:find|found) (out )the (?:thief|murderer|criminal|culprit)\.", ""),
    # One too few
    (rf"\b{_NO_TWO_OBJECTS} (){_HIM} (?:the|an?|some) ", "to "),
    (rf"\b{_GIVE} (?:the|an?) (?:bread|raise|money|job|gift) ()the \w+ and\b", "to "),
    (r"\b(?:talk|listen|apologiz|repli)e[ds] ()the \w+ and\b", "to "),
    (rf"\bwait(?:s|ed)? (){_HIM} (?:to|for) ", "for "),
    (r"\bcomplain(?:s|ed)? ()something\b", "about "),
    (
        rf"\b(?:ask(?:s|ed)?|tells?|told) {_HIM} ()the (?:performance|progress|health) of\b",
        "about ",
    ),
    (r"\b(?:pays?|paid) ()the (?:beer|drinks?|food|meal|vodka|wine)\b", "for "),
    (r"\bstr(?:ike|ikes|uck) ()a (?:friendship|conversation)\b", "up "),
    (r"\bpick ()the (?:boss|client|guest|passenger)(?: on time\b| at\b|\.)", "up "),
    # The wrong one
    (rf"\bhelp(?:s|ed)? (?:{_PERSON} )?(on|for) \w+ing\b", "with"),
    (r"\bask(?:s|ed) for an? \w+ (to) the \w+ and\b", "from"),
    (r"\b(?:good|bad) (a) \w+ing(?: and\b|\.)", "at"),
    (r"\bexperience (about)\b", "with"),
    (r"\b(?:first|last) day (to) work\b", "at"),
    (rf"\bcongratulat(?:es?|ed) {_PERSON} (for)\b", "on"),
    # What a verb takes after it
    (rf"\b(discuss)(?:ed|ing)? with {_PERSON}(?: about | for a |\.)", "talk"),
    (rf"\bask(?:s|ed)? {_PERSON} (that )(?:if|whether)\b", ""),
    (rf"\bwish(?:es|ed)? {_HIM} (ha(?:d|ve) )an? ", ""),
    (rf"\blets? {_HIM} (to )", ""),
    (r"\b(?:recommend|suggest)(?:s|ed)? ()the \w+ (to )(?:try|use|take|buy|see)\b", "that ", ""),
    (r"\b(?:know|knew) what ()(?:do|say)(?: when\b|\.)", "to "),
    (rf"\btold {_HIM} never ()(?!to\b)", "to "),
    (rf"\btold {_HIM} ()nothing to (?:worry|fear)\b", "there was "),
    (r"\bhow to (?:use|operate)()\.", " it"),
    (rf"\b(?:ask|help)(?:s|ed)? {_HIM} to (?:put|set|try) ()(?:on|up)\.", "it "),
    (rf"\b{_GIVE} {_PERSON} an? \w+ and asked {_HIM} to return() on time\b", " it"),
    # The present tense in a report of the past
    (r"\b(?:thought|found out|realized) (?:that )?the \w+ (is)\b", "was"),
    (rf"\btold {_HIM} it (is)\b", "was"),
    (r"\bit was \w+ and s?he (will)\b", "would"),
    # Word order
    (rf"\b{_NO_TWO_OBJECTS}() to {_HIM}( (?:the|an?|some) \w+(?: \w+)?)\.", r"\2", ""),
    (r"\b(?:drove|sent|chased|pushed)( away) the \w+() (?:because|and)\b", "", " away"),
    (rf"\b(?:told|asked) {_HIM} (?:what|where)( (?:is|was)) the \w+()(?: with\b|\.)", "", r"\1"),
    # A word for one like it
    (rf"\bcompl(e)ment(?:s|ed) {_PERSON} (?:for|on)\b", "i"),
    (r"\b(?:sell|buy|wear)(?:s|ing)? cloth()s\b", "e"),
    (r"\bs?he (has) (?:good|bad) at\b", "is"),
    (rf"\b{_HE_IS} stress(ful)\.", "ed"),
    (rf"\b{_HE_IS} feeling (?:disrespect|insult|neglect)()\.", "ed"),
    (rf"\btreat(?:s|ed)? {_PERSON} (?:bad|poor|unfair|rude)()\.", "ly"),
    (r"\ban? (?:\w+ing )?(?:pick|check|follow)( )up\.", "-"),
    (r"\bthank(ful) (?:note|card|letter)\b", "-you"),
    (r"\bsale() (?:department|team|manager)\b", "s"),
    (r"\bthe (scan machine)\b", "scanner"),
    (rf"\bshow(?:s|ed)? {_PERSON} the (direction)(?: because\b| and\b|\.)", "way"),
    (r"\bs?he (made) an? (?:nice|good|bad) haircut\b", "gave"),
]
_COMPILED = [(re.compile(pattern), replacements) for pattern, *replacements in _RULES]


def mend_slips(puzzle: Puzzle) -> Puzzle:
    for pattern, replacements in _COMPILED:
        edits = [
            Edit(*found.span(group), found.expand(replacement), "slip")
            for found in pattern.finditer(puzzle.text)
            for group, replacement in enumerate(replacements, 1)
        ]
        if edits:
            puzzle = puzzle.moved(apply_edits(puzzle.text, edits))
    return puzzle
