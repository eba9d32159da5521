"""The source corpora, pinned and checked by SHA-256: from the mirror, or downloaded once."""

import logging
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from augment.errors import AugmentError, DownloadError, InputError
from augment.paths import cache_dir, mirror_dir, mirror_dirs
from augment.recipe import read_yaml
from augment.versions import file_checksum

HOST = "https://raw.githubusercontent.com"
REGISTRY = Path(__file__).with_name("corpora.yaml")
TIMEOUT_SECONDS = 30
MOST_FILES_NAMED = 10

logger = logging.getLogger(__name__)


class MissingCorpusError(AugmentError):
    """A corpus is neither in the mirror nor in the cache, and was not to be downloaded."""


@dataclass(frozen=True)
class Credit:
    name: str
    url: str
    licence: str
    citation: str
    bibtex: str = ""
    licence_urls: tuple[str, ...] = ()
    """Where the terms are that its rows keep."""


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    repository: str
    commit: str
    checksums: dict[str, str]
    credit: Credit
    folder: str = ""

    def url(self, file: str) -> str:
        return f"{HOST}/{self.repository}/{self.commit}/{self.folder}{file}"


CORPORA = {
    each.name: each for each in TypeAdapter(list[Corpus]).validate_python(read_yaml(REGISTRY))
}


def corpus_files(name: str, *, download: bool = True) -> list[Path]:
    """Every file of a corpus, checked. Without `download`, one that is not here is an error."""
    return [corpus_file(name, file, download=download) for file in CORPORA[name].checksums]


def corpus_file(name: str, file: str, *, download: bool = True) -> Path:
    """One checked file, from the first folder of `AUGMENT_MIRROR` that has it, or the cache."""
    corpus = CORPORA[name]
    checksum = corpus.checksums[file]
    for path in filter(Path.is_file, (mirror / name / file for mirror in mirror_dirs())):
        if (found := file_checksum(path)) != checksum:
            cause = f"wrong checksum: SHA-256 is {found}, not {checksum}"
            raise InputError(path, f"{cause}; replace the file with {corpus.url(file)}")
        return path
    path = cache_dir() / "corpora" / name / file
    if path.is_file() and file_checksum(path) == checksum:
        return path
    if not download:
        raise MissingCorpusError(f"{name}/{file} has not been downloaded. {_how_to_mirror(corpus)}")
    return _download(corpus, path)


def _download(corpus: Corpus, path: Path) -> Path:
    import pooch

    url = corpus.url(path.name)
    logger.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        pooch.retrieve(
            url,
            f"sha256:{corpus.checksums[path.name]}",
            fname=path.name,
            path=path.parent,
            downloader=pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS),
        )
    except OSError as error:
        cause = f"cannot download {url} to {path.parent} ({type(error).__name__})"
        raise DownloadError(f"{cause}. {_how_to_mirror(corpus)}") from error
    except ValueError as error:
        cause = f"wrong checksum: the download's SHA-256 is not {corpus.checksums[path.name]}"
        raise InputError(url, f"{cause}. {_how_to_mirror(corpus)}") from error
    return path


def _how_to_mirror(corpus: Corpus) -> str:
    folder = (mirror_dir() or Path("FOLDER")) / corpus.name
    setting = "" if mirror_dir() else ", and set AUGMENT_MIRROR=FOLDER"
    files = ", ".join(corpus.checksums)
    if (count := len(corpus.checksums)) > MOST_FILES_NAMED:
        files = f"the {count} files that {REGISTRY} lists for {corpus.name}"
    return f"Put {files} from {corpus.url('')} in {folder}{setting}."
