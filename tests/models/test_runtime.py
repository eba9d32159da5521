from functools import cache

import pytest

from augment.errors import ModelError
from augment.models import runtime
from augment.models.runtime import choose_device, extra_version


def test_a_missing_extra_is_found_without_importing_anything():
    with pytest.raises(ModelError, match=r"pip install 'singular-they\[absent\]'"):
        extra_version("absent")


@pytest.mark.slow
def test_an_unknown_device_is_refused():
    assert choose_device("cpu") == "cpu"
    with pytest.raises(ModelError, match="abacus"):
        choose_device("abacus")


@pytest.mark.slow
def test_auto_passes_over_a_gpu_that_torch_cannot_use(monkeypatch, caplog):
    import torch

    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nA long hint follows.")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernel)
    monkeypatch.setattr(runtime, "_gpu_works", cache(runtime._gpu_works.__wrapped__))
    assert [choose_device("auto"), choose_device("auto")] == ["cpu", "cpu"]
    [warning] = caplog.messages
    assert warning.endswith("cannot use the GPU: CUDA error: no kernel image is available")
