"""What the Stanza back ends share: loading a pipeline, and giving it spaCy's tokens."""

from itertools import groupby
from pathlib import Path
from typing import Any

from augment.errors import ModelError
from augment.models.runtime import choose_device, extra_version, missing_extra
from augment.parse import Parse, Token
from augment.versions import files_version


def load_stanza(processor: str, *, folder: str | None, device: str) -> Any:
    """An English pipeline for pretokenised text.

    A folder that the user names is only read. Stanza's own folder gets what it lacks.
    """
    processors = f"tokenize,{processor}"
    where = f", dir={folder!r}" if folder else ""
    remedy = (
        "fetch it, on a machine with a network, by running in Python: "
        f"stanza.Pipeline('en'{where}, processors='{processors}')"
    )
    try:
        import stanza

        return stanza.Pipeline(
            "en",
            processors=processors,
            tokenize_pretokenized=True,
            coref_use_zeros=False,
            download_method=None if folder else "reuse_resources",
            device=choose_device(device),
            logging_level="ERROR",
            **({"dir": folder} if folder else {}),
        )
    except ImportError as error:
        raise missing_extra("stanza", error) from error
    except (OSError, ValueError) as error:
        cause = str(error).partition("  ")[0]
        raise ModelError(f"cannot load Stanza's {processor} model ({cause}); {remedy}") from error


def stanza_version(processor: str, folder: str | None) -> dict[str, str]:
    """Loads no model. Each release of Stanza fixes its default weights."""
    own = Path(folder, "en", processor) if folder else None
    weights = files_version(own.iterdir()) if own and own.is_dir() else "default"
    return extra_version("stanza") | {"weights": weights}


def sentences(parse: Parse) -> list[list[Token]]:
    """The tokens of each tree, which is how spaCy divides sentences."""
    roots = [token for token in parse.tokens if token.head is None]
    root_of = {token.index: root.index for root in roots for token in root.subtree()}
    return [list(run) for _, run in groupby(parse.tokens, lambda token: root_of[token.index])]


def words_of(divided: list[list[Token]]) -> list[list[str]]:
    return [[token.text for token in sentence] for sentence in divided]
