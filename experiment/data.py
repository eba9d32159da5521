"""The experiment's documents: their split, their augmented versions, and rows to score on."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.atomic import atomic_text
from augment.corpora import corpus_files
from augment.corpus.job import augment_corpus
from augment.corpus.options import CorpusOptions, read_mix
from augment.errors import AugmentError, InputError
from augment.formats.coref import formats
from augment.formats.gap import GapRow, format_gap
from augment.models.loading import judge_version, tagger_version
from augment.versions import code_version, digest, files_version
from experiment.passages import has_plural, read_passages
from experiment.questions import held_out_rows, natural_rows
from experiment.recipe import SEEDS, Augmentation, ExperimentRecipe
from training.documents import Annotated, part_of

HELD_OUT_FRACTION = 0.5


@dataclass(frozen=True)
class Documents:
    training: list[Path]
    held_out: list[Path]
    natural: list[Path]


def find_documents(recipe: ExperimentRecipe) -> Documents:
    """LitBank and GUM are split by document, as they are for the linker."""
    if own := recipe.corpora:
        documents = Documents(*map(_files_of, (own.training, own.held_out, own.natural)))
        for path in set(documents.training) & {*documents.held_out, *documents.natural}:
            raise InputError(path, "cannot be both trained and scored on")
        return documents
    documents = Documents([], [], corpus_files("gicoref"))
    for corpus in "litbank", "gum":
        for path in corpus_files(corpus):
            is_training = part_of(corpus, next(formats.read_corpus(path)).name) == "training"
            (documents.training if is_training else documents.held_out).append(path)
    return documents


def _files_of(path: Path) -> list[Path]:
    return list(formats.corpus_files(path))


def augmented_passages(
    files: Sequence[Path], augmentation: Augmentation, seed: int, recipe: ExperimentRecipe
) -> list[Annotated]:
    def passages(fraction: float, copy: int) -> list[Annotated]:
        if not fraction:
            return read_passages(files)
        options = CorpusOptions(
            to=read_mix(augmentation.to),
            fraction=fraction,
            seed=seed + copy * SEEDS,
            keep_original=augmentation.keep_original,
            neutral_nouns=augmentation.neutral_nouns,
            models=recipe.models,
        )
        return read_passages(_augmented_files(files, options, recipe.out / "corpora"))

    found: list[Annotated] = []
    for copy in range(augmentation.copies):
        usual = special = passages(augmentation.fraction, copy)
        if augmentation.fraction_beside_plural is not None:
            special = passages(augmentation.fraction_beside_plural, copy)
        found += (b if has_plural(a) else a for a, b in zip(usual, special, strict=True))
    return found


def _augmented_files(files: Sequence[Path], options: CorpusOptions, home: Path) -> list[Path]:
    """As `augment corpus` writes them, in a folder that is named for all that decides them."""
    models = tagger_version(options.models), judge_version(options.models)
    version = digest(
        repr(options), files_version(files), code_version("augment.corpus.job"), models
    )
    target = home / f"fraction-{options.fraction:g}-seed-{options.seed}-{version[:8]}"
    names = [f"{number}-{path.name}" for number, path in enumerate(files)]
    if not all((target / name).is_file() for name in names):
        target.mkdir(parents=True, exist_ok=True)  # two runs may then write it at once
        with TemporaryDirectory() as source:
            for path, name in zip(files, names, strict=True):
                shutil.copyfile(path, Path(source, name))
            augment_corpus(Path(source), target, options)
    return [target / name for name in names]


def write_held_out(documents: Documents, recipe: ExperimentRecipe) -> dict[str, Path]:
    """The same half of the people get they in one version, and xe in another."""
    versions = (
        augmented_passages(documents.held_out, Augmentation(fraction=fraction, to=to), 0, recipe)
        for fraction, to in ((0, "they"), (HELD_OUT_FRACTION, "they"), (HELD_OUT_FRACTION, "xe"))
    )
    return _write(held_out_rows(*versions), recipe.out, "held-out")


def write_natural(documents: Documents, recipe: ExperimentRecipe) -> dict[str, Path]:
    return _write(natural_rows(read_passages(documents.natural)), recipe.out, "natural")


def _write(rows: Mapping[str, Sequence[GapRow]], out: Path, kind: str) -> dict[str, Path]:
    if not rows:
        raise AugmentError(f"the {kind} documents have no pronoun with two candidates to ask about")
    paths = {measure: out / "rows" / f"{measure}.tsv" for measure in rows}
    for measure, path in paths.items():
        with atomic_text(path) as file:
            file.write(format_gap(rows[measure]))
    return paths
