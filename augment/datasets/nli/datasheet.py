"""What an NLI release says about itself in words."""

from collections.abc import Sequence

from augment.datasets.gap2.datasheet import GAP
from augment.datasets.nli.generate import TemplateSet
from augment.datasets.nli.recast_set import RecastSet
from augment.datasets.nli.recipe import NliRecipe
from augment.datasets.winonb.card import SOURCES
from augment.release.description import Credit, Datasheet

SET_ASIDE = "set_aside.jsonl"
LICENCE = (
    "Recast pairs keep the terms of their corpora, listed below. Pairs from the packaged templates "
    "are under Apache-2.0."
)
MOTIVATION = """\
An inference model should draw the same conclusion whichever pronouns a person uses, and should
apply what it has learnt of a construction to new sentences, words and numbers. These sets test
both. The recast pairs follow DNC (Poliak et al. 2018), and the templates follow the
controlled-variance sets of Rozen et al. (2019); only their formats and designs are used."""
RECAST_PROCESS = """\
The context of a recast pair is its schema's passage. The hypothesis is the smallest clause around
the pronoun that stands alone and that the passage asserts, with one candidate in the pronoun's
place and its verbs made to agree. It is entailed exactly when the source names that candidate as
the referent. A question, a condition, a purpose or a relative clause keeps the clause above it.
Where a candidate would be its own object ("Jo thanked Jo"), the subject becomes "Somebody" in both
hypotheses. Rules on a model's parse made every hypothesis."""
TEMPLATE_PROCESS = """\
A template's grade counts the finite clauses with their own subject in its parse: one is simple, two
medium, three or more complex. Fills are a seeded sample, with the same number for each label in
each template. Numerical labels are computed from the relations and numbers. Pairs whose label
differs between integers and reals are never drawn, and negative fillers are left out."""
RECAST_ERRORS = """\
- As in DNC's own recast, what someone is said to report or to know counts as so: "told the
  customer that she could pay" entails "The customer could pay". `not-entailed` says that the
  pronoun is not that candidate; the sentence may still be plausible.
- A parser's mistake can cut a clause in the wrong place, and the sources' own wrong labels remain.
- Winogender's and WinoNB's hypotheses may name a person twice ("warned the homeowner not to try
  rewiring anything on the homeowner's own"), which is stilted. Winogender's contexts keep their
  typing slips, as DNC's do. WinoNB's "someone" is "that person" in a hypothesis.
- Most GAP-2 rows are set aside, chiefly because the clause already names a candidate, so subject
  pronouns are more common than in GAP-2 and its groups are no longer exactly equal in size. A row
  in which neither candidate is the referent gives two pairs that are not entailed.
- GAP-2's neutral rows are rewritten passages that misstate real people's pronouns, and a
  not-entailed hypothesis is a false or unsupported statement about a real person."""
TEMPLATE_ERRORS = """\
- The dative hypothesis with no theme ("she gave him", labelled contradiction) is the published
  convention, kept for comparison. It is often ungrammatical, and it contradicts the premise only if
  the recipient is read as the thing given. Its `kind` is `no theme`, so it can be filtered out.
- A bare number means exactly that many, never "at least". As in the published sets, "less than"
  is used where careful writers have "fewer than".
- The packaged templates and fillers are model-written. Every combination is allowed, so some are
  unlikely. The hypothesis alone gives away the label of a dative pair."""
USES = """\
Run a classifier with `augment evaluate`, or score its predictions with `augment parity`. A constant
answer has perfect parity, so always give accuracy beside it. To test generalisation, train on one
split of a subset and test on its others. Different subsets share templates and fillers, so do not
train on one and test on another. Pairs are stored in blocks by template: shuffle them to train.

Do not use these pairs as facts about anyone, or as evidence that a system serves nonbinary people
well."""


def summary(recasts: Sequence[RecastSet], templates: Sequence[TemplateSet]) -> str:
    parts = [f"{sum(map(_filled, templates)):,} filled from templates"]
    if recasts:
        recast = sum(len(each.pairs) for each in recasts)
        parts.insert(0, f"{recast:,} recast from coreference schemas")
    return (
        f"Pairs for natural language inference: {' and '.join(parts)}. They are constructed test "
        "sentences, not text by or about nonbinary people."
    )


def sources(recipe: NliRecipe) -> tuple[Credit, ...]:
    used = {"winogender": [SOURCES["winogender"]], "winonb": [*SOURCES.values()], "gap2": [GAP]}
    return tuple(dict.fromkeys(source for name in recipe.corpora for source in used[name]))


def datasheet(
    recipe: NliRecipe, recasts: Sequence[RecastSet], templates: Sequence[TemplateSet]
) -> Datasheet:
    lines = [
        f"- `{each.name}`: {len(each.pairs):,} pairs, from "
        f"{each.passages - len(each.rejected):,} of {each.passages:,} passages."
        for each in recasts
    ]
    lines += (
        f"- `{each.phenomenon.name}_*`: {_filled(each):,} pairs in {len(each.splits)} splits of at "
        f"most {recipe.templates.pairs_per_split:,}, from "
        f"{len(each.phenomenon.templates)} templates."
        for each in templates
    )
    composition = "\n".join(lines) + (
        "\n\n`_grades` has a split for each grade. The splits of `_templates_GRADE` share no "
        "template. Those of `_lexical_GRADE` share no filler, and Lex2b has other verbs. Those of "
        "`_ranges_GRADE` are Lex1 and Lex2 with numbers from one range each. DNC's data and "
        "metadata files are in `train/` and `test/`; those of templates, and the published text "
        f"format, are under `templates/SUBSET/`. `{SET_ASIDE}` gives the reason for each passage "
        "or filler left out."
    )
    process = [RECAST_PROCESS] * bool(recasts) + [TEMPLATE_PROCESS]
    errors = [RECAST_ERRORS] * bool(recasts) + [TEMPLATE_ERRORS]
    return Datasheet(MOTIVATION, composition, "\n\n".join(process), "\n".join(errors), USES)


def _filled(templates: TemplateSet) -> int:
    return sum(split.labels.total() for split in templates.splits)
