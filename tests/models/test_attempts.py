"""Downloads from a stand-in for Hugging Face, and damaged copies."""

import shutil
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from huggingface_hub import constants, file_download

from augment.errors import DownloadError, ModelError
from augment.models import attempts, spacy_download
from augment.models.loading import JUDGE, ModelOptions, load_judge
from augment.models.pretrained import PINNED, pinned_file
from augment.models.spacy_download import locate_spacy_model, repair_advice

BODY = b'{"model_type": "roberta"}'
MODEL = ModelOptions().spacy_model


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(attempts, "RETRY_DELAYS", (0, 0))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)


@pytest.fixture
def faults(monkeypatch, tmp_path):
    """What the next requests meet: a status, or a body that is cut short."""
    faults = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(faults.pop(0) if faults and faults[0] != "cut" else 200)
            self.send_header("X-Repo-Commit", PINNED[JUDGE])
            self.send_header("ETag", '"1"')
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(BODY[:5] if faults and faults.pop(0) else BODY)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        address = f"http://127.0.0.1:{server.server_port}/file"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(file_download, "hf_hub_url", lambda *_, **__: address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield faults
        server.shutdown()


@pytest.mark.parametrize("met", [[429], ["cut"], [408, "cut"]])
def test_a_download_is_tried_again(faults, met):
    faults += met
    assert Path(pinned_file(JUDGE, "config.json")).read_bytes() == BODY
    assert faults == []


@pytest.mark.parametrize(("status", "tries"), [(429, 3), (401, 1), (404, 1)])
def test_only_a_failure_that_may_pass_is_tried_again_or_left_to_a_flow(faults, status, tries):
    faults += [status] * 9
    with pytest.raises(ModelError, match="hf download") as caught:
        pinned_file(JUDGE, "config.json")
    assert 9 - len(faults) == tries
    assert isinstance(caught.value, DownloadError) == (tries > 1)


def test_a_machine_without_a_network_is_told_at_once():
    tries = []

    def look_up():
        tries.append(1)
        raise OSError("no answer") from socket.gaierror()

    with pytest.raises(DownloadError):
        attempts.attempt(look_up, what="it", remedy="", downloads=True)
    assert len(tries) == 1


@pytest.mark.slow
def test_a_damaged_download_is_named(faults, tmp_path):
    Path(pinned_file(JUDGE, "config.json")).write_text("{")
    with pytest.raises(ModelError, match=f"{tmp_path}/models--FacebookAI.* is damaged, delete it"):
        load_judge.__wrapped__("cpu", "float32")


@pytest.mark.parametrize("failures", [2, 3])
def test_a_spacy_download_is_tried_three_times(monkeypatch, tmp_path, failures):
    left = [RuntimeError("reset")] * failures

    async def extract(model, folder):
        if left:
            raise left.pop()
        (folder / "site-packages" / model / f"{model}-{spacy_download.VERSION}").mkdir(parents=True)

    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_download, "find_spec", lambda name: None)
    monkeypatch.setattr(spacy_download, "_extract", extract)
    if failures < 3:
        assert locate_spacy_model(MODEL).is_dir()
    else:
        with pytest.raises(DownloadError, match=f"reset.*spacy download {MODEL}"):
            locate_spacy_model(MODEL)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "content"),
    [("config.cfg", b"[nlp"), ("meta.json", None), ("vocab/vectors", b""), ("vocab/key2row", None)],
)
def test_a_damaged_spacy_model_says_what_to_delete(monkeypatch, tmp_path, file, content):
    from augment.models.spacy_tagger import SpacyTagger

    copy = tmp_path / "spacy" / f"{MODEL}-{spacy_download.VERSION}"
    shutil.copytree(
        locate_spacy_model(MODEL), copy, copy_function=lambda a, b: Path(b).symlink_to(a)
    )
    (copy / file).unlink()
    if content is not None:
        (copy / file).write_bytes(content)
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_download, "find_spec", lambda name: None)
    with pytest.raises(ModelError, match=f"delete {copy}, and the next run will download it"):
        SpacyTagger(MODEL)


def test_a_model_that_is_not_ours_has_its_own_remedy(tmp_path):
    assert "fresh copy" in repair_advice(str(tmp_path), tmp_path)
    assert f"pip uninstall {MODEL}" in repair_advice(MODEL, tmp_path)
