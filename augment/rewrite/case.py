"""The case of a pronoun. Only "her" and "his" take any deciding."""

import re
from itertools import islice

from augment.parse import Token
from augment.pronouns import Case
from augment.rewrite import lexicon
from augment.rewrite.clauses import FINITE_TAGS, SUBJECTS
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Estimate
from augment.rewrite.lexicon import NOUN_TAGS, is_adverb, is_hyphenated, is_word, lemmas
from augment.rewrite.object_verbs import POSSESSED, doubt_after, object_before_phrase

PLAIN_CASES = {
    "him": Case.OBJECT,
    "hers": Case.POSSESSIVE,
    "himself": Case.REFLEXIVE,
    "herself": Case.REFLEXIVE,
}
OPENERS = frozenset(["``", "`", '"', "“", "‘", "'", "(", "[", "*", "_", "$", "£", "€", "#"])
CLOSERS = frozenset(["-", "''", "”", ")", "]"])
NEVER_OWNED = (
    lexicon.DETERMINERS
    | lexicon.OBJECT_PRONOUNS - {"everything"}
    | lexicon.SUBJECT_PRONOUNS
    | lexicon.PREPOSITIONS
    | lexicon.COORDINATORS
    | lexicon.SUBORDINATORS
    | lexicon.AUXILIARIES
    | lexicon.NEGATIONS
    | frozenset(
        "again anymore anyway apart aside away alone here there too today tomorrow tonight "
        "yesterday together instead either lol lmao tho bc cuz".split()
    )
)
# These need no noun after them: "did her best", "on her own".
STANDS_FOR_NOUN = frozenset(
    "own best worst utmost first second third fourth fifth last latest eldest oldest youngest "
    "beloved betrothed intended".split()
)
DIRECTIONS = frozenset(
    "upstairs downstairs halfway abroad overseas indoors outdoors ashore".split()
)
FREQUENCIES = frozenset("hourly daily nightly weekly monthly yearly".split())
TIME = r"(?:minute|hour|day|night|week|weekend|month|year|decade|time|morning|evening|summer)s?"
NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|twenty|some|many|several)"
# Phrases with a noun that tell when, or by how much: "met her two years later", "beat her 6-4".
ADVERBIAL = re.compile(
    rf"(?:every|last|next|{NUMBER}) {TIME} (?!of |in |at |as |'s? )"
    rf"|{NUMBER} {TIME} (?:later|ago|earlier|before|after) "
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day (?![a-z]{4})"
    r"|\d+ ?(?:% to|-[- ]*|–) ?\d+ (?!season|tour|campaign|record)|face (?:to|- to -) face "
)
# Modifiers that are often written without their hyphens.
LOOSE_COMPOUND = re.compile(
    r"(?:soon to be|out of (?:control|town|wedlock)|(?:on|off) (?:screen|stage|air|broadway)"
    r"|up and coming|so called|all time|in laws?|as yet|to do list|on again) (?=[a-z])(?!and |but )"
)


def pronoun_case(token: Token) -> Estimate[Case]:
    return case_of(token.lower, token)


def case_of(pronoun: str, token: Token) -> Estimate[Case]:
    """The case of a lower-case pronoun that ends this token, or lies inside it."""
    if pronoun not in ("her", "his"):
        return Estimate(PLAIN_CASES.get(pronoun, Case.SUBJECT))
    owns = _her_owns(token) if pronoun == "her" else _his_owns(token)
    alone = Case.OBJECT if pronoun == "her" else Case.POSSESSIVE
    return Estimate(Case.DETERMINER if owns.value else alone, owns.confidence)


def case_is_open(token: Token, guess: Estimate[Case]) -> bool:
    """Whether the case that the rules gave this pronoun is one for a judge to check."""
    word, previous = _first_word(token), token.previous
    if guess.confidence < CERTAIN:
        return word is not None or _shares_noun(token)
    if token.lower not in ("her", "his") or not word or not previous or word.lower == "own":
        return False
    if _cannot_be_owned(word):
        # "Produced her On an Island album", "began her out of print novel".
        return token.tag == "PRP$" or (word.text.istitle() and word.text != "I")
    if token.dep not in ("poss", "nmod:poss") or word.tag in ("VBD", "VBZ"):
        return True
    if token.lower == "his":
        return previous.lower == "of" and _may_be_verb(word)  # "a cousin of his runs the farm"
    if not _may_be_object(token):
        return False
    phrase = _noun_phrase(word)
    if _may_stand_apart(token, word, phrase) or _may_be_subject(previous, phrase):
        return True
    if phrase == [word] and word.tag == "NN" and word.lower in POSSESSED:
        return False
    # Any verb may take two objects, and may have been tagged as a noun.
    is_open_class = previous.lower not in lexicon.CLOSED_CLASSES
    after_verb = previous.tag.startswith("VB") or (is_open_class and lemmas(previous.lower, "VERB"))
    return bool(after_verb) or word.tag.startswith("VB")


def _may_stand_apart(her: Token, word: Token, phrase: list[Token]) -> bool:
    """Whether what "her" seems to own may be a predicate or a count, even after a preposition.

    As in "it seemed to her shabby" and "he settled on her two of his farms".
    """
    if ADVERBIAL.match(_next_words(her)):
        return True
    if word.tag == "CD":
        return len(phrase) == 1 or bool(re.fullmatch(TIME, phrase[-1].lower))
    if len(phrase) > 1 or is_hyphenated(word) or word.lower.endswith("ing"):
        return False
    is_noun = bool(lemmas(word.lower, "NOUN")) or not lexicon.is_known(word.lower)
    return not is_noun or bool(lemmas(word.lower, "ADJ"))


def _may_be_subject(preposition: Token, phrase: list[Token]) -> bool:
    """Whether a clause may start after "her", as in "to her music was everything"."""
    before, after = preposition.previous, phrase[-1].next if phrase else None
    opens = before is None or before.tag in (".", ",", ":", "CC")
    if not opens or preposition.tag not in ("IN", "TO") or after is None:
        return False
    is_conjunction = preposition.lower in ("after", "as", "before", "since", "until", "whether")
    return not is_conjunction and (after.tag in FINITE_TAGS or phrase[-1].dep in SUBJECTS)


def _may_be_verb(word: Token) -> bool:
    if not word.text.islower() or is_hyphenated(word) or not lemmas(word.lower, "VERB"):
        return False
    if not lemmas(word.lower, "NOUN"):
        return not word.lower.endswith(("ed", "ing"))
    return word.next is not None and word.next.lower in lexicon.DETERMINERS


def _his_owns(token: Token) -> Estimate[bool]:
    if _shares_noun(token):
        return Estimate(True, LIKELY)
    if token.next and token.next.text.startswith(("…", "..")):
        # The text breaks off, and a noun would have come next unless "his" is the predicate.
        return Estimate(
            not (token.previous and token.previous.lower in lexicon.AUXILIARIES), DOUBTFUL
        )
    word = _first_word(token)
    if word is None:
        return Estimate(False, LIKELY)
    if _cannot_be_owned(word):
        # No object is in question, so "his off Broadway debut" may still own what follows.
        return Estimate(token.dep in ("poss", "nmod:poss") and _modifies_noun(word), PROBABLE)
    if _is_predicate_after_of(token, word):
        return Estimate(False, PROBABLE)
    if is_adverb(word) and not _noun_phrase(word) and word.lower not in STANDS_FOR_NOUN:
        return Estimate(bool(lemmas(word.lower, "NOUN")) and word.lower != "now", PROBABLE)
    return Estimate(True)


def _is_predicate_after_of(token: Token, word: Token) -> bool:
    """Whether a verb follows, as in "a friend of his called", and not something owned."""
    if token.previous is None or token.previous.lower != "of" or is_hyphenated(word):
        return False
    if not lemmas(word.lower, "VERB") or not word.text.islower() or word.lower in STANDS_FOR_NOUN:
        return False
    if lemmas(word.lower, "NOUN"):
        return word.tag in ("VBZ", "VBD") and token.dep != "poss"
    return lexicon.is_form(word.lower, "VBD") and not _noun_phrase(word)


def _her_owns(token: Token) -> Estimate[bool]:
    if _shares_noun(token):
        return Estimate(True, PROBABLE)
    word = _first_word(token)
    if word is None or (token.previous and token.previous.text == "/"):
        return Estimate(False)
    if word.lower == "own":
        return Estimate(True)
    if LOOSE_COMPOUND.match(_next_words(token)):
        return Estimate(True, PROBABLE)
    if word.lower == "everything":  # "was her everything", but "left her everything"
        verb = token.previous.lower if token.previous else "is"
        is_predicate = verb in ("'s", "'re", "'m", "and") or bool(
            {"be", "become"} & set(lemmas(verb, "VERB"))
        )
        return Estimate(is_predicate or not token.previous or not is_word(token.previous), PROBABLE)
    if _cannot_be_owned(word):
        modifies = token.dep in ("poss", "nmod:poss") and _modifies_noun(word)
        return Estimate(modifies, DOUBTFUL if modifies else CERTAIN)
    phrase = _noun_phrase(word)
    if verdict := object_before_phrase(token, word, phrase):
        return Estimate(not verdict.value, verdict.confidence)
    if not _may_be_object(token):
        return Estimate(True)
    if _starts_adverbial(token, word, phrase):
        return Estimate(False, PROBABLE)
    owns = _before_noun(token, word) if phrase else _before_other_word(token, word)
    return Estimate(owns.value, min(owns.confidence, doubt_after(token.previous, phrase)))


def _starts_adverbial(token: Token, word: Token, phrase: list[Token]) -> bool:
    if len(phrase) < 2 and not is_hyphenated(word):
        unknown_adverb = word.lower.endswith("ously") or word.lower.endswith("fully")
        if word.lower in DIRECTIONS | FREQUENCIES or unknown_adverb:
            return bool(phrase) or word.next is None or not _noun_phrase(word.next)
    parsed_as_owned = token.tag == "PRP$" and phrase and phrase[-1].dep in ("dobj", "pobj")
    surely_adverbial = word.lower == "one" or word.lower.endswith("day")
    return bool(ADVERBIAL.match(_next_words(token)) and (surely_adverbial or not parsed_as_owned))


def _before_noun(token: Token, word: Token) -> Estimate[bool]:
    if token.tag == "PRP$" or is_hyphenated(word):
        return Estimate(True)
    if word.tag == "VBN" and word.next and word.next.text.islower():
        return Estimate(True, DOUBTFUL)
    modifies_adjective = word.next is not None and word.next.tag in ("JJ", "VBN")
    if word.tag.startswith(("VB", "IN")) or (word.tag == "RB" and not modifies_adjective):
        after_preposition = token.previous is not None and token.previous.tag == "IN"
        if after_preposition and word.tag != "VBG" and token.dep == "poss":
            return Estimate(True, DOUBTFUL)
        return Estimate(word.lower in ("then", "only", "late", "early", "first"), DOUBTFUL)
    return Estimate(True, PROBABLE)


def _before_other_word(token: Token, word: Token) -> Estimate[bool]:
    """The tagger saw no noun. It may have missed one, or an adjective may stand for it."""
    tagged_as_owner = token.tag == "PRP$"
    if "-" in word.text.strip("-") and not word.lower.endswith(("ed", "ly", "ing")):
        return Estimate(True, PROBABLE)  # a compound that the corpus keeps as one token
    if word.lower in ("first", "last") and not (word.next and word.next.tag in ("IN", "VBG")):
        is_predicate = token.previous is not None and token.previous.lower in lexicon.AUXILIARIES
        return Estimate(is_predicate or (tagged_as_owner and word.lower == "last"), DOUBTFUL)
    if word.lower == "back":
        return Estimate(True, PROBABLE)  # "took her back" was settled by the verb
    if word.lower in STANDS_FOR_NOUN or lexicon.is_only_noun(word.lower):
        return Estimate(True, PROBABLE)
    could_be_noun = bool(lemmas(word.lower, "NOUN")) or not lexicon.is_known(word.lower)
    is_subject = word.next is not None and word.next.lower in lexicon.AUXILIARIES
    owns = tagged_as_owner and (could_be_noun or is_subject or word.tag == "VBG")
    return Estimate(owns, DOUBTFUL if tagged_as_owner else LIKELY)


def _next_words(token: Token) -> str:
    return " ".join(word.lower for word in islice(token.following(), 6)) + " "


def _may_be_object(token: Token) -> bool:
    previous = token.previous
    if previous is None or previous.tag in (".", "WRB", ":", "NFP"):
        return False
    return previous.lower not in ("while", "although", "because", "that", "if")


def _first_word(token: Token) -> Token | None:
    """The word after the pronoun, past opening quotation marks and brackets."""
    for word in islice(token.following(), 3):
        if is_word(word):
            return word
        attached = word.previous is not None and word.previous.span.end == word.span.start
        if word.text not in OPENERS or (attached and word.previous is token and word.text != "``"):
            return None
        if word.text == "#" and token.lower == "her" and token.tag == "PRP":
            return None
        if word.text in "([" and not _noun_after_brackets(word):
            return None
    return None


def _noun_after_brackets(bracket: Token) -> bool:
    closing = next((t for t in islice(bracket.following(), 12) if t.text in (")", "]")), None)
    if closing is None or closing.next is None:
        return False
    word = closing.next
    is_noun = word.lower not in NEVER_OWNED and bool(lemmas(word.lower, "NOUN"))
    return bracket.text == "[" or is_noun or word.tag in NOUN_TAGS | {"JJ", "CD"}


def _cannot_be_owned(word: Token) -> bool:
    if word.lower not in NEVER_OWNED or is_hyphenated(word):
        return False
    # "her The Voice audition", "her May wedding", "her US tour"; but not in a headline.
    pronoun = word.previous
    capital = word.text[0].isupper() and word.text != "I"
    return not (capital and pronoun and not pronoun.text.isupper() and _starts_name(word))


def _starts_name(word: Token) -> bool:
    if word.previous and word.previous.text.istitle() and word.previous.previous:
        return word.previous.previous.tag == "."
    if word.tag in NOUN_TAGS or word.text == "A":
        return True
    return bool(word.next and word.next.text[0].isupper())


def _modifies_noun(word: Token) -> bool:
    if word.lower == "all":
        return word.next is None or word.next.lower in ("time", "star", ".", ",", "!")
    modifiers = ("amod", "compound", "nmod", "advmod")
    return word.lower in ("about", "near", "off", "on", "over", "under", "up", "down", "so") and (
        word.dep in modifiers and bool(word.next and _noun_phrase(word.next))
    )


def _noun_phrase(word: Token) -> list[Token]:
    """The words from here to the last noun of a phrase with no determiner; none if none comes."""
    tokens = [word, *islice(word.following(), 11)]
    length = 0
    for count, token in enumerate(tokens, 1):
        joined = is_hyphenated(token) or (count > 2 and tokens[count - 2].text == "-")
        if token.tag in NOUN_TAGS or token.tag == "CD":
            length = count
        elif not joined:
            after_noun = length and token.text != "-" and tokens[length - 1].tag != "CD"
            if after_noun or not _continues_phrase(token):
                break
    return tokens[:length]


def _continues_phrase(token: Token) -> bool:
    if token.lower in ("and", "but", "or", ","):
        return bool(token.previous and token.previous.tag.startswith("JJ"))
    if token.lower in NEVER_OWNED:
        return token.text.istitle() and token.text != "I"
    modifier = token.tag.startswith(("JJ", "RB")) or token.tag in ("VBN", "VBG", "VBD", "FW")
    modifier |= token.tag == "HYPH" or token.lower in ("every", "#")
    return modifier or token.text in OPENERS or token.text in CLOSERS


def _shares_noun(token: Token) -> bool:
    """Whether this is the first owner in "his and Maria's house" or "her or their own"."""
    joiner = token.next
    if joiner is None or joiner.lower not in ("and", "or", "/", "&") or joiner.next is None:
        return False
    second = joiner.next
    if second.tag == "PRP$" and second.lower != token.lower and token.lower == "his":
        return joiner.lower != "and" or token.tag == "PRP$"
    for word in islice(joiner.following(), 4):
        if word.tag == "POS":
            plain_name = second.tag == "NNP" and token.previous and token.previous.tag == "IN"
            return token.lower == "his" or token.tag == "PRP$" or bool(plain_name)
        if word.tag not in NOUN_TAGS | {"PRP$", "JJ", "DT"}:
            break
    return False
