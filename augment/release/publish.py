"""Publishing: a release appears whole under its version, and only then does `latest` move."""

import errno
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from augment.atomic import flush_to_disk
from augment.errors import AugmentError
from augment.formats.manifest import CARD, Manifest, read_manifest
from augment.recipe import DatasetRecipe
from augment.release.card import dataset_card
from augment.release.description import Release
from augment.release.documents import write_documents
from augment.release.manifest import make_manifest
from augment.release.manifest_faults import edited_fields
from augment.release.verify import file_faults, row_faults

LATEST = "latest"
STAGING_PREFIX = ".staging-"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Published:
    folder: Path
    manifest: Manifest
    is_new: bool

    def describe(self) -> str:
        name = f"{self.manifest.dataset} {self.manifest.version}"
        return f"Published {name}" if self.is_new else f"Unchanged: {name} is already published"

    def summary(self) -> str:
        """What a build prints. The last line is the release's path."""
        lines = [self.describe()]
        for subset in self.manifest.subsets:
            sizes = [f"{split} {size:,}" for split, size in self.manifest.rows(subset).items()]
            lines.append(f"  {subset.name}: {', '.join(sizes) or 'no rows'}")
        if count := sum(self.manifest.set_aside.values()):
            lines.append(f"  set aside: {count:,} (report.html gives the reasons)")
        return "\n".join([*lines, str(self.folder)])


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """Yield an empty, hidden folder for a release's data files, on the same disk as `out`."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(out)
        workspace = Path(mkdtemp(prefix=STAGING_PREFIX, dir=out))
    except OSError as error:
        raise AugmentError(f"{out}: cannot hold releases: {error.strerror}") from None
    try:
        with FileLock(workspace / "lock"):
            (workspace / "release").mkdir()
            yield workspace / "release"
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise AugmentError(f"{out}: {error.strerror}; earlier releases are untouched") from None
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def _remove_abandoned(out: Path) -> None:
    # A build makes `release` once it holds the lock, and the system frees a killed build's lock.
    for folder in out.glob(f"{STAGING_PREFIX}*/release"):
        with suppress(Timeout, OSError), FileLock(folder.parent / "lock", blocking=False):
            shutil.rmtree(folder.parent)


def publish(
    dataset: str,
    release: Release,
    recipe: DatasetRecipe,
    folder: Path,
    *,
    expected: Manifest | None = None,
) -> Published:
    """Check and document the staged files, move them to their version, and point `latest` there."""
    manifest = make_manifest(dataset, release, recipe, folder)
    if expected is not None:
        _require_same_data(manifest, expected)
    target = recipe.out / dataset / manifest.version
    if not _is_whole(target):
        if fault := next(row_faults(folder, manifest), None):
            raise AugmentError(f"nothing was published, because the data has a fault: {fault}")
        write_documents(folder, release, manifest, recipe.publication)
        for path in [*folder.rglob("*"), folder]:
            flush_to_disk(path)
        if _install(folder, target):
            _point_latest(target, folder.parent)
            return Published(target, manifest, is_new=True)
    _point_latest(target, folder.parent)
    # A published folder may have been cited or uploaded, so it never changes.
    card = dataset_card(release, manifest, recipe.publication)
    earlier = read_manifest(target)
    if expected is None and not _has_card(target, card):
        logger.warning("%s keeps its earlier card; for a new one, remove it and build", target)
    if earlier.tasks != manifest.tasks:
        has = "keeps its earlier" if earlier.tasks else "has no"
        logger.warning("%s %s task files; for new ones, remove it and build", target, has)
    return Published(target, earlier, is_new=False)


def _has_card(folder: Path, card: str) -> bool:
    return (folder / CARD).is_file() and (folder / CARD).read_bytes() == card.encode()


def _require_same_data(manifest: Manifest, expected: Manifest) -> None:
    names = sorted(manifest.outputs.keys() | expected.outputs.keys())
    differing = [name for name in names if manifest.outputs.get(name) != expected.outputs.get(name)]
    if differing:
        parts = ("inputs", "models", "packages")
        causes = [part for part in parts if getattr(manifest, part) != getattr(expected, part)]
        raise AugmentError(
            f"cannot reproduce {expected.dataset} {expected.version}: {differing[0]} would differ"
            + (f"; the {' and '.join(causes)} are not those in the manifest" if causes else "")
        )


def _is_whole(folder: Path) -> bool:
    try:
        manifest = read_manifest(folder)
        is_edited = any(edited_fields(folder, manifest))
        return not (is_edited or any(file_faults(folder, manifest, allow_others=True)))
    except AugmentError:
        return False


def _install(folder: Path, target: Path) -> bool:
    """Move a release into place, over a damaged copy, unless another build has just done so."""
    target.parent.mkdir(exist_ok=True)
    with FileLock(target.parent.parent / ".publishing.lock"):
        if _is_whole(target):
            return False
        if target.exists():
            target.rename(folder.with_name("damaged"))
        folder.rename(target)
        folder.mkdir()  # keeps the workspace recognisable, should this build be killed now
        flush_to_disk(target.parent)
        return True


def _point_latest(target: Path, workspace: Path) -> None:
    latest = target.with_name(LATEST)
    if latest.is_dir() and not latest.is_symlink():
        raise AugmentError(f"{latest}: is a folder, where a link to {target.name} must go; move it")
    link = workspace / LATEST
    link.symlink_to(target.name, target_is_directory=True)
    link.replace(latest)
    flush_to_disk(target.parent)
