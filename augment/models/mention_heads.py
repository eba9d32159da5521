"""Whether a coreference system's mention, which is a whole noun phrase, is about a given name."""

import re

from augment.edits import Span

DETERMINER = "(?:the|a|an|his|her|their|my|our|your|its)"
PREPOSITION = (
    "(?:about|after|against|among|around|as|at|before|behind|beside|between|by|for|from|in|into|"
    "like|near|of|on|over|than|to|under|with|without)"
)
RELATIVE = "(?:who|whom|whose|which|that|when|where)"
CAPITALISED = r"[^\W\da-z][\w.-]*(?:['’](?!s\b)\w+)?"
PARTICLE = "(?:al|bin|bint|da|de|del|della|den|der|di|du|la|le|van|von|née|né)"
QUOTATION_MARKS = re.compile(r"""["“”]|``|''""")
BRACKETED = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
UNCLOSED = re.compile(r"[(\[][^()\[\]]*$")

# Before the name. "Actress and singer" and "Secretary of State" join nobody else to it.
ONE_ROLE = re.compile(
    rf" and (?=[a-z])(?!{DETERMINER} )|\b(?:Secretary|Minister|President|Mayor|Governor|Chief|"
    r"Director|Professor|Bishop|Speaker) (?:of|for) (?:the )?(?=[A-Z])"
)
APPOSITION = re.compile(r"[,:(–—]$|--$")
ANOTHER_HEAD = re.compile(
    rf"(?:^| )(?:{PREPOSITION}|{RELATIVE}|and|or|nor|&)(?: |$)| {DETERMINER}(?: |$)"
    rf"|^{DETERMINER} .+ [a-z]+ing$",
    re.IGNORECASE,
)
ANOTHER_NAME = re.compile(rf"^(?:{CAPITALISED} )+(?:and|or|&) ")

# After the name.
REST_OF_NAME = re.compile(rf"(?:-\w+)?(?:(?: {PARTICLE})* {CAPITALISED})*")
LIST = re.compile(rf",(?: {CAPITALISED},?)* (?:and|or|&) ")
DESCRIPTION = re.compile(
    rf"(?: ?['’]s?)?\.?$| ?(?:[,:–—]|--| - )| {RELATIVE} | (?:her|him|them)self$"
    rf"| (?:{PREPOSITION}|aged|born|the) (?!.*['’]s )"
)


def stands_for(mention: Span, name: Span, text: str) -> bool:
    """For Ada Obi: "Obi", "the actress Ada Obi" and "Ada Obi (born 1950)".

    But not "Ada Obi's aunt", "the aunt of Ada Obi" or "Ada Obi and Bea". `name` may be a pronoun.
    """
    if not mention.contains(name):
        return name.contains(mention)
    if name.of(text).lower() in ("her", "his", "their"):
        return False  # the phrase is about what they own
    before = _plain(text[mention.start : name.start]).strip()
    after = _plain(UNCLOSED.sub("", text[name.end : mention.end])).rstrip(" )")
    rest = REST_OF_NAME.sub("", after, count=1)
    if rest != after and before.lower() in ("the", "a", "an"):
        return False  # the Ada Obi Prize
    return _only_describes(before) and bool(DESCRIPTION.match(rest)) and not LIST.match(rest)


def _only_describes(before: str) -> bool:
    if APPOSITION.search(before):
        return not ANOTHER_NAME.match(ONE_ROLE.sub(" ", before))
    return not ANOTHER_HEAD.search(" ".join(ONE_ROLE.sub(" ", before).split()))


def _plain(words: str) -> str:
    return re.sub(r"\s+", " ", BRACKETED.sub("", QUOTATION_MARKS.sub("", words)))
