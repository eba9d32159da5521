"""The source corpora, pinned and checked by SHA-256: from the mirror, or downloaded once."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from augment.errors import AugmentError, DownloadError, InputError
from augment.paths import cache_dir, mirror_dir
from augment.versions import file_checksum

HOST = "https://raw.githubusercontent.com"
REGISTRY = Path(__file__).with_name("corpora.txt")
TIMEOUT_SECONDS = 30

logger = logging.getLogger(__name__)


class MissingCorpusError(AugmentError):
    """A corpus is neither in the mirror nor in the cache, and was not to be downloaded."""


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    """Also its folder in a mirror."""
    repository: str
    commit: str
    folder: str = ""

    @property
    def checksums(self) -> dict[str, str]:
        """Each file's name and SHA-256."""
        prefix = f"{self.name}/"
        return {p.removeprefix(prefix): s for p, s in _registry().items() if p.startswith(prefix)}

    def url(self, file: str) -> str:
        return f"{HOST}/{self.repository}/{self.commit}/{self.folder}{file}"


CORPORA = {
    corpus.name: corpus
    for corpus in (
        Corpus(
            "gap",
            "google-research-datasets/gap-coreference",
            "83135f26025cdd705c04f77e940d0c9201116b80",
        ),
        Corpus(
            "winogender",
            "rudinger/winogender-schemas",
            "1c7f8b481ad8a234b41e9f76a424d6e856e13f7f",
            "data/",
        ),
        Corpus(
            "winobias",
            "uclanlp/corefBias",
            "0bce984dd081bbc10b0622f326727a024c607895",
            "WinoBias/wino/data/",
        ),
        Corpus("wsc", "panda0881/e2e-coref", "4a5d0b19e5ac11b9a7d585d1da9c2f71d6b55e48"),
        Corpus(
            "dpr",
            "sgbalogh/nlu-winograd",
            "5c067ae9b03dffddfb5627d4764e771f7f2470d2",
            "datasets/rahman-ng-2012/",
        ),
    )
}


def corpus_files(name: str, *, download: bool = True) -> list[Path]:
    """Every file of a corpus, checked. Without `download`, one that is not here is an error."""
    return [corpus_file(name, file, download=download) for file in CORPORA[name].checksums]


def corpus_file(name: str, file: str, *, download: bool = True) -> Path:
    """One checked file, from `AUGMENT_MIRROR` if it is there, or else from the cache."""
    corpus = CORPORA[name]
    checksum = corpus.checksums[file]
    if (mirror := mirror_dir()) and (path := mirror / name / file).is_file():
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
    return f"Put {', '.join(corpus.checksums)} from {corpus.url('')} in {folder}{setting}."


@cache
def _registry() -> dict[str, str]:
    return dict(line.split() for line in REGISTRY.read_text(encoding="utf-8").splitlines())
