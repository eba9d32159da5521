"""Which weights a model's name stands for, and where they run."""

import hashlib
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from augment.errors import ModelError


def weights_version(name: str) -> str:
    """The checksum of a local folder, or the commit of a Hugging Face model. Loads no model."""
    if Path(name).is_dir():
        digest = hashlib.sha256()
        for path in sorted(filter(Path.is_file, Path(name).iterdir())):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:12]
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json")).parent.name[:12]
    except (OSError, ValueError) as error:
        raise missing_weights(name, error) from error


def missing_weights(name: str, error: Exception) -> ModelError:
    cause = re.split(r"\n|\. ", str(error).strip())[0].rstrip(".")
    return ModelError(
        f"cannot load the model {name} ({cause}). Name a model on Hugging Face, or copy one with "
        "`hf download NAME --local-dir FOLDER` on a machine that reaches it, and name that folder"
    )


def extra_version(extra: str) -> dict[str, str]:
    try:
        return {extra: version(extra)}
    except PackageNotFoundError as error:
        raise missing_extra(extra, error) from error


def missing_extra(extra: str, error: ImportError) -> ModelError:
    return ModelError(
        f"the {extra} back end cannot be imported ({error}); "
        f"install it with: pip install 'singular-they[{extra}]'"
    )


def choose_device(device: str) -> str:
    """The torch device for a recipe's `device`; `auto` is a CUDA GPU where there is one."""
    import torch

    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise ModelError(f"cannot use the device {device!r}; try auto or cpu") from error
    return device


def choose_precision(precision: str, device: str) -> str:
    """bfloat16 is several times as fast where the processor has it, and far slower elsewhere."""
    if precision != "auto":
        return precision
    import torch

    native = choose_device(device) == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return "bfloat16" if native else "float32"
