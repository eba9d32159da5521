"""The path under which 0.1.0 offered pronoun sets."""

from augment.pronouns import HE, PRONOUN_SETS, SHE, THEY, Case, PronounSet, pronoun_set

__all__ = ["HE", "PRONOUN_SETS", "SHE", "THEY", "Case", "PronounSet", "pronoun_set"]
