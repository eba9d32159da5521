"""Batches, with random weights. The padded ones are read on a GPU if there is one."""

from random import Random

import pytest
import torch
from transformers import AutoTokenizer, RobertaConfig, RobertaModel

from augment.edits import Span
from augment.models.linker import Linker
from augment.models.linker_network import Architecture, LinkerNetwork, load_network, save_adapter
from augment.models.linker_tokens import Tokens
from augment.models.packing import shared_size
from augment.models.runtime import choose_device, single_threaded_workers
from augment.rewriter import pronoun_query
from augment.shards import batches

pytestmark = pytest.mark.slow

WORDS = "she her the boat left and rain came home , .".split()


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = RobertaConfig(
        vocab_size=len(tokenizer), num_hidden_layers=3, initializer_range=0.3, **sizes
    )
    RobertaModel(config).save_pretrained(folder)
    architecture = Architecture(str(folder), exits=(1, 3), cuts=((1, 20), (2, 10)))
    weights = LinkerNetwork(architecture).named_parameters()
    own = {name: torch.randn_like(w) / 3 for name, w in weights if not name.startswith("encoder.")}
    save_adapter(folder / "adapter.safetensors", architecture, own)
    return folder / "adapter.safetensors"


@pytest.fixture(scope="module")
def queries():
    random = Random(0)
    texts = ["She " + " ".join(random.choices(WORDS, k=k)) for k in [*range(2, 90, 2), 700]]
    return [pronoun_query(text, Span(0, 3)) for text in texts]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_windows_that_share_products_give_the_bits_that_they_give_alone(adapter, queries, dtype):
    network, linker = load_network(adapter, dtype), Linker([adapter], device="cpu")
    windows = [window for query in queries[:-1] for window in linker._windows(query)]
    with single_threaded_workers("cpu") as pool:
        size = shared_size(len(windows), 8, network.widths, dtype, pool)

        def last_logits(size):
            read = pool.map(lambda batch: [*network(batch, apart=True)][-1], batches(windows, size))
            return torch.cat(list(read))

        assert torch.equal(last_logits(size), last_logits(1))


def test_a_settled_window_is_read_no_further(adapter, queries):
    network, linker = load_network(adapter), Linker([adapter], device="cpu")
    windows = [window for query in queries[20:23] for window in linker._windows(query)]
    for apart in (True, False):
        settled = set()
        exits = network(windows, apart=apart, settled=settled)
        next(exits)
        settled |= {0, 2}
        assert torch.allclose(next(exits), [*network(windows[1:2])][-1], atol=1e-4)


def test_padded_batches_give_the_answers_of_single_windows(adapter, queries):
    alone = Linker([adapter] * 2, device="cpu", precision="float32").link(queries)
    batched = Linker([adapter] * 2, device=choose_device("auto"), precision="float32", batch_size=8)
    assert len({chance for chances in alone for chance in chances}) > 100
    assert batched.link(queries) == [pytest.approx(chances, abs=0.002) for chances in alone]


def test_a_cut_keeps_the_marked_the_asked_and_the_most_heeded_in_order():
    places = torch.arange(6).expand(2, 6)
    heed = torch.tensor([[0.0, 0, 5, 1, 0, 9], [0, 0, 0, 9, 9, 9]])
    real = places < torch.tensor([[6], [2]])
    asked = places == torch.tensor([[4], [1]])
    kept = Tokens(places, places, places, heed, (places == 0).long(), asked, real, places)
    kept = kept.most_heeded(2)
    assert [row[own].tolist() for row, own in zip(kept.hidden, kept.real, strict=True)] == [
        [0, 2, 4, 5],
        [0, 1],
    ]
