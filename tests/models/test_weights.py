import pytest

from augment.errors import ModelError
from augment.models.weights import choose_device, weights_version


def test_a_folders_version_follows_its_content(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"one")
    first = weights_version(str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(b"two")
    assert weights_version(str(tmp_path)) != first
    (tmp_path / "model.safetensors").write_bytes(b"one")
    assert weights_version(str(tmp_path)) == first


def test_a_missing_folder_says_how_to_get_the_model(tmp_path):
    with pytest.raises(ModelError, match="hf download"):
        weights_version(str(tmp_path / "absent"))


@pytest.mark.slow
def test_an_unknown_device_is_refused():
    assert choose_device("cpu") == "cpu"
    with pytest.raises(ModelError, match="abacus"):
        choose_device("abacus")
