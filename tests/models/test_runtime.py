import pytest

from augment.errors import ModelError
from augment.models.runtime import choose_device, extra_version


def test_a_missing_extra_is_found_without_importing_anything():
    with pytest.raises(ModelError, match=r"pip install 'singular-they\[absent\]'"):
        extra_version("absent")


@pytest.mark.slow
def test_an_unknown_device_is_refused():
    assert choose_device("cpu") == "cpu"
    with pytest.raises(ModelError, match="abacus"):
        choose_device("abacus")
