import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from augment import versions
from augment.formats.prompts import WORDINGS
from augment.models.loading import ModelOptions, load_tagger
from flows.session import prefect_session

# No test may report to the server of a contributor's own Prefect profile.
os.environ["PREFECT_PROFILES_PATH"] = str(Path(__file__).with_name("no-profiles.toml"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and reference files beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{folder} is missing")
    return folder


@pytest.fixture
def mirror(shared, monkeypatch):
    """Every pinned corpus is found with no download."""
    folders = (str(shared / name) for name in ("corpora", "coref"))
    monkeypatch.setenv("AUGMENT_MIRROR", os.pathsep.join(folders))


@pytest.fixture(scope="session")
def tagger():
    return load_tagger(ModelOptions())


@pytest.fixture(scope="session")
def prefect_server():
    """One private server for all tests. Subprocesses find it in PREFECT_API_URL."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PREFECT_API_URL", "")
        with prefect_session() as url:
            patch.setenv("PREFECT_API_URL", url)
            yield url


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Its random weights are large, so that its answers depend on the whole prompt."""
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import GPT2TokenizerFast, LlamaConfig, LlamaForCausalLM

    folder = tmp_path_factory.mktemp("tiny")
    bpe = ByteLevelBPETokenizer()
    texts = [*WORDINGS.values(), " A B C"]
    bpe.train_from_iterator(texts, 500, 1, show_progress=False, special_tokens=["<|endoftext|>"])
    tokenizer = GPT2TokenizerFast(*bpe.save_model(str(folder)), pad_token="<|endoftext|>")
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = LlamaConfig(len(tokenizer), num_hidden_layers=2, initializer_range=0.5, **sizes)
    torch.manual_seed(0)
    LlamaForCausalLM(config).save_pretrained(folder)
    return folder


@pytest.fixture
def change_code(tmp_path, monkeypatch):
    """Changes a file of the package, in the copy from which versions are now taken."""
    package = tmp_path / "augment"
    ignored = shutil.ignore_patterns("adapters", "configs", "__pycache__")
    shutil.copytree(versions.ROOT / "augment", package, ignore=ignored)
    monkeypatch.setattr(versions, "ROOT", tmp_path)
    return lambda file: (package / file).write_text(f"{(package / file).read_text()}CHANGED = 1\n")
