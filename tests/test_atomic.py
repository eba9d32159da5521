import pytest

from augment.atomic import atomic_text


def test_the_old_file_stays_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "new/file.txt"
    with atomic_text(path) as file:
        file.write("é\r\n")
        assert not path.exists()
    with pytest.raises(KeyboardInterrupt), atomic_text(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert path.read_bytes() == "é\r\n".encode()
    assert list(path.parent.iterdir()) == [path]
