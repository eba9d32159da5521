"""Verbs after which "her" can be an object although a noun, or a word like one, follows.

"Gave her flowers", "let her work", "made her captain" and "took her home" all mislead a tagger.
"""

from itertools import islice

from augment.parse import Token
from augment.rewrite.clauses import FINITE_TAGS
from augment.rewrite.estimates import CERTAIN, DOUBTFUL, LIKELY, PROBABLE, Estimate
from augment.rewrite.lexicon import (
    DETERMINERS,
    NOUN_TAGS,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    is_form,
    is_hyphenated,
    is_word,
    lemmas,
)


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Verbs that nearly always name the receiver, first or after "to".
GIVING = _words(
    "give grant award hand offer lend owe wish afford cost deny spare promise guarantee"
)
# Verbs that take a receiver only before certain things.
RECEIVED = {
    "ask": _words("question"),
    "bear": _words("child son daughter heir twin"),
    "bring": _words(
        "fame recognition success attention acclaim joy luck flower comfort popularity"
    ),
    "buy": _words("flower drink dinner lunch gift present"),
    "cause": _words("pain trouble problem distress harm grief stress"),
    "leave": _words("time choice room"),
    "make": _words("amends dinner lunch breakfast"),
    "do": _words("good harm justice"),
    "fetch": _words("water food coffee tea"),
    "kiss": _words("goodbye goodnight"),
    "bid": _words("goodbye goodnight farewell"),
    "pay": _words("money attention compliment"),
    "send": _words("flower letter money message gift email photo picture"),
    "show": _words("picture photo respect kindness mercy"),
    "take": _words("minute hour day week month year age"),
    "tell": _words("stories lies things goodbye goodnight"),
}
TELLING = _words("tell warn assure convince remind inform")
PAYING = _words("pay send charge fine save loan")
EARNING = _words("earn win gain garner net land")
REWARDS = _words(
    "acclaim praise recognition fame nomination award accolade attention respect admiration "
    "popularity notoriety review honor honour comparison fan friend enemy success notice"
)
QUANTITIES = _words("several many numerous multiple much more less two three four five six ten")
CAUSING = _words("let make help bid")
PERCEIVING = _words("see hear watch feel notice overhear")
ACTIVITIES = _words(
    "cry laugh smile feel look sound sleep want wait pay promise stop think wonder sing dance play "
    "train search fight run walk swim act scream roar shout jump fall win escape study cope blush "
    "shiver drive talk cook clean pack fly ride skate race compete"
)
NAMING = _words(
    "name call nickname dub rename christen rechristen appoint elect crown proclaim declare label"
)
RANKS = _words(
    "captain president queen chair head director leader partner manager editor chief dame "
    "ambassador minister champion heir ruler regent governor bishop archbishop commander "
    "secretary professor chancellor mayor treasurer executor guardian chairman chairwoman "
    "spokesman spokeswoman"
)
RESULTING = _words("make keep leave find drive render consider deem get hold set think prove want")
MOVING = _words(
    "take bring drive walk send escort welcome carry follow accompany get call invite want win pay "
    "hold push pull text kiss love have fly lead help order lure give write transport trace coax "
    "drag put set throw allow let ask force ring hit hug woo nurse like summon hire guide rush "
    "draw transfer move ship need change convert steal chase knock snap buy beckon convince"
)
CAPTURING = _words("take hold keep")
POSSESSED = _words(
    "mother father sister brother husband wife son daughter child children family parents friend "
    "friends boyfriend girlfriend mom mum dad baby life name career first debut students "
    "own team staff boss assistant secretary employees fans readers neighbour neighbor dog cat "
    "kids cousin aunt uncle niece nephew grandmother grandfather sons daughters sisters brothers "
    "colleague colleagues clients patients partner"
)
# What people give of their own, with no receiver named.
ONES_OWN = _words(
    "appearance debut performance concert recital speech lecture interview consent resignation "
    "opinion view approval blessing testimony account reason word vote notice statement thanks "
    "apology condolence services endorsement backing assent best all age address answer"
)


def object_before_phrase(her: Token, word: Token, phrase: list[Token]) -> Estimate[bool] | None:
    """Whether "her" is an object, where the verb before it has a say; otherwise None.

    `word` follows "her", and `phrase` is the noun phrase that it starts, if any.
    """
    verb = her.previous
    if verb is None:
        return None
    senses = set(lemmas(verb.lower, "VERB"))
    if not senses or (
        verb.tag in NOUN_TAGS and verb.previous and verb.previous.tag in ("DT", "JJ")
    ):
        return None
    verdict = None
    if not is_hyphenated(word):
        verdict = _before_verb(her, senses, word, phrase) or _before_result(senses, word, phrase)
    return verdict or (_before_second_object(her, senses, phrase) if phrase else None)


def doubt_after(verb: Token | None, phrase: list[Token]) -> float:
    """How far to trust the tagger about "her" after this word, where no rule here applied."""
    if verb is None or any(word.lower in POSSESSED for word in phrase):
        return CERTAIN
    senses = set(lemmas(verb.lower, "VERB"))
    misleading = GIVING | CAUSING | PERCEIVING | NAMING | EARNING | RECEIVED.keys()
    return PROBABLE if senses & misleading and len(phrase) < 3 else CERTAIN


def _before_verb(
    her: Token, senses: set[str], word: Token, phrase: list[Token]
) -> Estimate[bool] | None:
    if not senses & (CAUSING | PERCEIVING) or word.lower in POSSESSED or not word.text.islower():
        return None
    after = word.next
    takes_object = after is not None and after.lower in DETERMINERS | OBJECT_PRONOUNS
    if word.lower.endswith("ing") and lemmas(word.lower, "VERB") and senses & PERCEIVING:
        return Estimate(True, PROBABLE) if len(phrase) < 2 or word.tag == "VBG" else None
    if word.lower not in lemmas(word.lower, "VERB"):
        return None
    if word.tag == "VB" or not (lemmas(word.lower, "NOUN") or lemmas(word.lower, "ADJ")):
        return Estimate(True, LIKELY)
    if "let" in senses:
        # "Let her guard down", "let her voice be heard": another verb or a particle completes it.
        completed = after is not None and (after.tag == "VB" or after.lower == "down")
        return Estimate(not completed, PROBABLE)
    if takes_object and "make" not in senses:
        return Estimate(True, PROBABLE)
    own_deed = "make" in senses and word.lower in ("escape", "run", "play", "jump")
    if (
        word.lower in ACTIVITIES
        and not own_deed
        and (len(phrase) < 2 or phrase[1].text[0].isupper())
    ):
        return Estimate(True, PROBABLE if "make" in senses else DOUBTFUL)
    if "make" in senses and word.lower == "work" and len(phrase) < 2:
        return Estimate(not (after and after.tag.startswith("JJ")), DOUBTFUL)
    return Estimate(True, DOUBTFUL) if "help" in senses and her.dep == "nsubj" else None


def _before_result(senses: set[str], word: Token, phrase: list[Token]) -> Estimate[bool] | None:
    alone = len(phrase) < 2
    if word.lower in ("home", "back") and senses & MOVING and (alone or word.lower == "back"):
        return Estimate(True, PROBABLE)
    if word.lower in ("hostage", "prisoner", "captive", "company") and senses & CAPTURING and alone:
        return Estimate(True, LIKELY if word.lower != "company" else DOUBTFUL)
    if word.lower in ("packing", "flying", "reeling", "sprawling") and "send" in senses and alone:
        return Estimate(True, PROBABLE)
    if word.lower == "one" and word.next and word.next.lower == "of":
        return Estimate(True, LIKELY)
    describes = lemmas(word.lower, "ADJ") or is_form(word.lower, "VBN")
    if senses & RESULTING and describes and not phrase and word.lower not in POSSESSED:
        return Estimate(word.tag != "JJS" and word.lower not in ("last", "cool"), PROBABLE)
    return None


def _before_second_object(
    her: Token, senses: set[str], phrase: list[Token]
) -> Estimate[bool] | None:
    first, head = phrase[0], phrase[-1]
    after = head.next
    heads = {head.lower, *lemmas(head.lower, "NOUN")}
    verb = her.previous
    if verb and verb.dependents("auxpass", "aux:pass"):
        return None  # the subject is the receiver: "Edith was appointed her successor"
    if senses & NAMING and first.text[0].isupper() and not senses & {"call"}:
        return Estimate(True, PROBABLE)
    if after and (after.tag == "POS" or after.lower in DETERMINERS | OBJECT_PRONOUNS - {"it"}):
        return None  # the phrase is itself the first object: "gave her son a book"
    if senses & TELLING and after and after.tag in FINITE_TAGS and verb and _is_main_clause(verb):
        return Estimate(True, PROBABLE)  # the phrase is a subject: "told her people would stare"
    if any(heads & RECEIVED.get(sense, frozenset()) for sense in senses):
        return _before_received(senses, first, head)
    if any(token.lower in POSSESSED for token in phrase):
        return None
    return _by_kind_of_verb(her, senses, phrase, heads)


def _before_received(senses: set[str], first: Token, head: Token) -> Estimate[bool] | None:
    if "take" in senses and head.next and head.next.lower == "to" and head.tag == "NNS":
        return Estimate(True, PROBABLE)  # "it took her years to finish"
    own = first.tag != "CD" and (first.lower in POSSESSED or senses & {"bear", "take"})
    return None if own else Estimate(not _receiver_follows(head), DOUBTFUL)


def _by_kind_of_verb(
    her: Token, senses: set[str], phrase: list[Token], heads: set[str]
) -> Estimate[bool] | None:
    first, head = phrase[0], phrase[-1]
    if senses & PAYING and head.tag == "CD" and first.previous and first.previous.tag == "$":
        return Estimate(True, PROBABLE)
    if senses & NAMING:
        named = first.text[0].isupper() or bool(heads & RANKS) or head.lower == "names"
        return Estimate(True, PROBABLE) if named else None
    if "make" in senses and heads & RANKS:
        return Estimate(True, PROBABLE)
    if senses & EARNING:
        return _before_reward(her, first, heads)
    if senses & GIVING and not heads & RANKS:
        return _before_gift(her, phrase)
    if "teach" in senses and head.tag != "NNS" and not heads & {"class", "course", "pupil"}:
        return Estimate(True, DOUBTFUL)
    return None


def _is_main_clause(verb: Token) -> bool:
    """Not in "the man who told her mother was late", where the next verb is the man's."""
    return verb.dep not in ("relcl", "acl", "acl:relcl", "csubj", "advcl", "pcomp")


def _before_reward(her: Token, first: Token, heads: set[str]) -> Estimate[bool] | None:
    """ "The role earned her praise", but "she earned her degree"."""
    verb = her.previous
    subjects = verb.dependents("nsubj") if verb else []
    if any(subject.lower in ("she", "who") or subject.tag == "NNP" for subject in subjects):
        return Estimate(True, DOUBTFUL) if first.lower in QUANTITIES else None
    if first.lower in ("second", "third", "fourth", "fifth", "only", "sole"):
        return None
    impersonal = any(s.lower in ("which", "that", "this", "it") for s in subjects)
    if heads & REWARDS or first.lower in QUANTITIES or impersonal:
        return Estimate(True, PROBABLE)
    return None


def _before_gift(her: Token, phrase: list[Token]) -> Estimate[bool] | None:
    head = phrase[-1]
    if any({word.lower, *lemmas(word.lower, "NOUN")} & ONES_OWN for word in phrase):
        return None
    if _receiver_follows(head) and head.lower not in ("access", "permission", "entry", "admission"):
        return Estimate(False, PROBABLE)
    if head.next and head.next.lower in ("away", "up", "back", "over"):
        return Estimate(False, PROBABLE)
    verb = her.previous
    own_gift = verb is not None and any(s.lower == "she" for s in verb.dependents("nsubj"))
    return Estimate(not own_gift, DOUBTFUL if own_gift or her.tag == "PRP$" else LIKELY)


def _receiver_follows(head: Token) -> bool:
    to, receiver = (*islice(head.following(), 2), None, None)[:2]
    if to is None or receiver is None or to.lower != "to":
        return False
    return is_word(receiver) and receiver.tag != "VB" and receiver.lower not in PREPOSITIONS
