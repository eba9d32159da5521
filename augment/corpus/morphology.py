"""The tag, lemma and features of a changed word, as the English treebanks give them."""

from augment.formats.coref.sentence import Change
from augment.pronouns import HE, SHE, Case, PronounSet

GENDER_FEATURES = {SHE.subject: "Fem", HE.subject: "Masc"}


def pronoun_change(old: str, case: Case, to: PronounSet) -> Change:
    """Number is grammatical: "they" is plural for one person too, but "themself" is not."""
    form = to.form(case)
    lemmas = {"he": to.subject, "she": to.subject, old.lower(): form}
    if case is Case.POSSESSIVE:
        lemmas |= {"his": to.determiner, "her": to.determiner}
    plural = form.endswith("selves") if case is Case.REFLEXIVE else to.plural_verbs
    features = {"Gender": GENDER_FEATURES.get(to.subject), "Number": "Plur" if plural else "Sing"}
    return Change(form, "PRP$" if case is Case.DETERMINER else "PRP", lemmas, features)


def verb_change(old: str, tag: str | None = None) -> Change:
    """For a verb whose subject is now plural. Without a tag, the verb's form is changing."""
    if tag == "MD":
        return Change(old)
    present = tag == "VBZ" if tag else not old.lower().startswith("was")
    return Change(old, "VBP" if present else None, features={"Number": "Plur"})


def noun_change(old: str, new: str) -> Change:
    lemmas = {} if old.lower() == "a" else {old.lower(): new.lower()}
    return Change(new, lemmas=lemmas, features={"Gender": None})
