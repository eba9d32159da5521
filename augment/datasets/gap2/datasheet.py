"""What a GAP-2 release says about itself in words."""

from collections import Counter
from statistics import fmean

from augment.corpora import CORPORA
from augment.datasets.gap2.assembly import Dataset
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.selection import GROUPS
from augment.release.description import Credit, Datasheet

GAP = Credit(
    "GAP",
    f"https://github.com/{CORPORA['gap'].repository}",
    "Apache-2.0; the passages are from Wikipedia, CC BY-SA",
    "Kellie Webster, Marta Recasens, Vera Axelrod and Jason Baldridge. 2018. Mind the GAP: A "
    "Balanced Corpus of Gendered Ambiguous Pronouns. TACL 6.",
)
MOTIVATION = """\
Coreference systems are trained and tested mostly on he and she, and often fail people who use other
pronouns. This dataset measures that gap on passages that are alike in all but their pronouns."""
USES = """\
Compare a system's accuracy between the groups, or on each row of `paired.jsonl` against its
`original`. `train.jsonl` can be added to training data. `paired.jsonl` holds the rows of both
splits, so do not test on it after training on `train.jsonl`.

Do not use these passages as a source of facts about anyone, to infer a person's gender, or as
evidence that a system serves nonbinary people well."""


def summary(dataset: Dataset, recipe: Gap2Recipe) -> str:
    return (
        f"{len(dataset.placed):,} passages, each with a pronoun and two candidate names. In the "
        f"neutral group, the pronoun's person has been rewritten to use {recipe.to.subject}. These "
        "are rewritten passages, not text by or about nonbinary people, and wherever the people "
        "in them are real, they misstate those people's pronouns."
    )


def datasheet(dataset: Dataset, recipe: Gap2Recipe) -> Datasheet:
    sizes = Counter(placed.group for placed in dataset.placed)
    pairs = sum(not each.fault for each in dataset.rewrites)
    origin = "GAP's Wikipedia passages" if dataset.passages.is_gap else "the recipe's input files"
    composition = (
        f"The rows come from {origin}: {', '.join(f'{sizes[g]:,} {g}' for g in GROUPS)}. A group's "
        "name describes the pronouns in the passage, not anyone's gender. Feminine and masculine "
        f"rows are unaltered, and all labels are the source's. {len(dataset.set_aside):,} input "
        f"rows are in neither split. `paired.jsonl` has {pairs:,} rows, each rewritten and "
        "with its original. `gap2.tsv` holds both splits in GAP's own columns."
    )
    known_errors = f"""\
- The rewrites are model-made. {_accuracy(dataset, recipe)}
- Names and gendered nouns stay, so a passage can still suggest a gender. A rewritten they can be
  ambiguous with a plural one where the original was clear.
- Real people's pronouns are misstated, and the source's own errors and biases remain.
- `review.tsv` lists the neutral rows that are most likely to be wrong."""
    return Datasheet(MOTIVATION, composition, _process(dataset, recipe), known_errors, USES)


def _process(dataset: Dataset, recipe: Gap2Recipe) -> str:
    scope = {
        "chain": f"A model ({recipe.models.resolver}) found the pronouns of the target's person.",
        "gender": "Every pronoun of the target's gender was taken, whoever it refers to.",
    }
    choice = {"confident": "by confidence", "random": "at random"}
    judged = sum(bool(each.decision.verdict) for each in dataset.rewrites)
    return (
        f"{scope[recipe.scope]} Rules on a dependency parse chose each new form and made the verbs "
        f"agree; every other character was kept. The neutral group was chosen "
        f"{choice[recipe.selection]} within strata of source file, gender, number of pronouns and "
        "whether a second person is predicted, so that it keeps its share of hard rows. "
        f"{'No page is in both splits. ' * recipe.split.by_page}"
        f"Rows with a verdict from a review file: {judged:,}."
    )


def _accuracy(dataset: Dataset, recipe: Gap2Recipe) -> str:
    if recipe.scope == "gender":
        return (
            "Where two people share the target's pronouns, both were rewritten. `confidence` "
            "covers the grammar alone."
        )
    usual = "The usual error gives one person's pronoun to another who has the same pronouns."
    if recipe.models.resolver != "linker":
        return f"{usual} This resolver's `confidence` is not a calibrated probability."
    neutral, pairs = (fmean(each) for each in dataset.confidences().values())
    return (
        f"By the models' own confidence, {neutral:.1%} of the neutral group and {pairs:.1%} of "
        f"the pairs are wholly right. That is an estimate, not a measurement. {usual}"
    )
