"""What a model runs on: optional libraries, a device and a precision."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from augment.errors import ModelError

logger = logging.getLogger(__name__)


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
    """The torch device for a recipe's `device`; `auto` is a CUDA GPU where one works."""
    import torch

    if device == "auto":
        return "cuda" if torch.cuda.is_available() and _gpu_works() else "cpu"
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise ModelError(f"cannot use the device {device!r}; try auto or cpu") from error
    return device


@cache
def _gpu_works() -> bool:
    """A GPU can be too old or too new for the kernels that this torch was built with."""
    import torch

    try:
        probe = torch.ones(2, 2, device="cuda")
        (probe @ probe).cpu()
    except (RuntimeError, AssertionError) as error:
        cause = str(error).partition("\n")[0]
        logger.warning("Using the CPU, because this build of torch cannot use the GPU: %s", cause)
        return False
    return True


def choose_precision(precision: str, device: str) -> str:
    """bfloat16 is several times as fast where the processor has it, and far slower elsewhere."""
    if precision != "auto":
        return precision
    import torch

    native = choose_device(device) == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return "bfloat16" if native else "float32"


@contextmanager
def single_threaded_workers(device: str) -> Iterator[Executor]:
    """One for each core. A sum that threads share would depend on how many there are."""
    import torch

    threads = torch.get_num_threads()
    workers = threads if device == "cpu" else 1
    try:
        with ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            yield pool
    finally:
        torch.set_num_threads(threads)


def runtime_version(device: str, precision: str = "float32") -> dict[str, str]:
    """What `auto` comes to on this machine."""
    return {"device": choose_device(device), "precision": choose_precision(precision, device)}
