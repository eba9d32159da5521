import hashlib
import os
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from augment import corpora
from augment.corpora import CORPORA, MissingCorpusError, corpus_files
from augment.errors import DownloadError, InputError

CONTENT = b"a tiny corpus\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        if self.server.content is None:
            return  # the connection closes with no answer
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.content = [], CONTENT
        monkeypatch.setattr(corpora, "HOST", f"http://127.0.0.1:{server.server_port}")
        checksums = {"tiny.xml": hashlib.sha256(CONTENT).hexdigest()}
        monkeypatch.setitem(CORPORA, "wsc", replace(CORPORA["wsc"], checksums=checksums))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("AUGMENT_MIRROR", str(tmp_path / "mirror"))
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(server):
    (path,) = corpus_files("wsc")
    assert corpus_files("wsc") == [path]
    assert server.paths == [f"/{CORPORA['wsc'].repository}/{CORPORA['wsc'].commit}/tiny.xml"]
    path.write_text("damaged")
    assert corpus_files("wsc")[0].read_bytes() == CONTENT


def test_the_mirror_comes_first_and_is_checked(server, tmp_path):
    path = tmp_path / "mirror/wsc/tiny.xml"
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    assert corpus_files("wsc") == [path]
    path.write_text("altered")
    with pytest.raises(InputError, match=r"tiny\.xml: wrong checksum"):
        corpus_files("wsc")
    assert server.paths == []


def test_the_first_of_several_folders_that_has_the_file_is_read(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, content in (".", b"not a mirror"), ("second", CONTENT), ("third", b"altered"):
        (tmp_path / folder / "wsc").mkdir(parents=True)
        (tmp_path / folder / "wsc/tiny.xml").write_bytes(content)
    monkeypatch.setenv("AUGMENT_MIRROR", os.pathsep.join(["", "first", "second", "third"]))
    assert [path.as_posix() for path in corpus_files("wsc")] == ["second/wsc/tiny.xml"]
    assert server.paths == []


def test_a_large_corpus_is_counted_and_not_listed(server):
    with pytest.raises(MissingCorpusError, match=r"the 100 files that .*corpora\.yaml") as caught:
        corpus_files("litbank", download=False)
    assert str(caught.value).count(".conll") == 1


def test_a_download_with_the_wrong_checksum_is_not_kept(server, tmp_path):
    server.content = b"something else"
    with pytest.raises(InputError, match="wrong checksum"):
        corpus_files("wsc")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_with_no_answer_the_message_says_which_files_go_where(server, monkeypatch):
    server.content = None
    monkeypatch.delenv("AUGMENT_MIRROR")
    with pytest.raises(DownloadError, match=r"Put tiny\.xml .* in FOLDER/wsc.*AUGMENT_MIRROR"):
        corpus_files("wsc")


def test_downloading_can_be_refused(server):
    with pytest.raises(MissingCorpusError):
        corpus_files("wsc", download=False)
    assert server.paths == []


def test_the_pinned_checksums_are_the_mirrors(mirror):
    sizes = {name: len(corpus_files(name, download=False)) for name in CORPORA}
    assert sizes == {
        "gap": 3,
        "winogender": 2,
        "winobias": 10,
        "wsc": 1,
        "dpr": 2,
        "gicoref": 1,
        "litbank": 100,
        "gum": 43,
    }
