import pytest
import torch

from augment.edits import Span
from augment.errors import ModelError
from augment.models.linker import Linker
from augment.models.linker_network import Architecture, save_adapter
from augment.models.loading import ADAPTERS, ModelOptions, load_resolver
from augment.models.protocols import Query
from augment.rewrite.mentions import find_pronouns
from augment.rewriter import Rewriter, pronoun_query

pytestmark = pytest.mark.slow

SISTERS = "Ana is a pilot, and she flies on Mondays. Eva is a vet, and she treats horses."


def name_query(text, name):
    mention = Span(0, len(name)).shifted(text.index(name))
    return Query(text, (mention,), tuple(find_pronouns(text)))


def test_the_adapters_are_small():
    assert 0 < sum(path.stat().st_size for path in ADAPTERS.iterdir()) < 10_000_000


@pytest.mark.parametrize("linker", ["fast", "accurate"])
def test_each_name_gets_its_own_pronoun(linker):
    resolver = load_resolver(
        ModelOptions() if linker == "accurate" else ModelOptions(linker=linker)
    )
    ana, eva = resolver.link([name_query(SISTERS, name) for name in ("Ana", "Eva")])
    assert ana[0] > 0.5 > ana[1]
    assert eva[0] < 0.5 < eva[1]


def test_an_answer_depends_on_neither_its_batch_nor_the_threads():
    resolver = load_resolver(ModelOptions())
    query = name_query(SISTERS, "Ana")
    other = pronoun_query("He ran. " + "It rained. " * 20 + "His coat was wet.", Span(0, 2))
    together = resolver.link([other, query, other])[1]
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        assert resolver.link([query]) == [together]
    finally:
        torch.set_num_threads(threads)


def test_a_document_longer_than_the_encoder():
    filler = "The harbour was quiet, and the boats lay still under a grey sky. " * 15
    ana = "Ana Silva opened the shop, and she counted the stock. "
    eva = "Eva Costa mended nets while she sang. "
    result = Rewriter(person="Ana Silva").rewrite((ana + filler + eva + filler) * 3)
    assert result.text == (ana.replace("she", "they") + filler + eva + filler) * 3


def test_the_encoders_own_marks_are_plain_text():
    text = "Ana wrote </s> and <mask> in her notes."
    assert Rewriter(person="Ana").rewrite(text).text == text.replace("her", "their")


def test_an_encoder_that_cannot_be_had_is_named(tmp_path):
    adapter = tmp_path / "adapter.safetensors"
    save_adapter(adapter, Architecture(str(tmp_path / "absent"), (1,)), {})
    with pytest.raises(ModelError, match=r"cannot load the model .*absent"):
        Linker([adapter])
