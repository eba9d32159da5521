"""Tiny models, built on the spot, that the real libraries load."""

import json
from types import SimpleNamespace

import pytest

TAGGED = [
    "Ada/NNP said/VBD she/PRP walks/VBZ home/NN ./.",
    "Bo/NNP met/VBD her/PRP$ aunt/NN ./.",
    # No real tagger calls "zog" a symbol, so this tag can only come from the tiny model.
    "He/PRP walks/VBZ zog/SYM ./.",
]
STANZA_RESOURCES = {
    "en": {
        "lang_name": "English",
        **{processor: {"tiny": {}} for processor in ("tokenize", "pos", "coref")},
        "packages": {"default": dict.fromkeys(("tokenize", "pos", "coref"), "tiny")},
    }
}


@pytest.fixture(scope="session")
def tiny_tokenizer():
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaTokenizerFast

    def train(folder, texts):
        bpe = ByteLevelBPETokenizer()
        specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        bpe.train_from_iterator(texts, 400, 1, show_progress=False, special_tokens=specials)
        tokenizer = RobertaTokenizerFast(*bpe.save_model(str(folder)))
        tokenizer.save_pretrained(folder)
        return tokenizer

    return train


@pytest.fixture(scope="session")
def fastcoref_models(tmp_path_factory, tiny_tokenizer):
    """Folders by architecture. The weights are random, with a bias towards making links."""
    import torch
    from transformers import LongformerConfig, RobertaConfig

    from augment.models.fastcoref_clusterer import import_fastcoref

    modeling = import_fastcoref()
    head = {"max_span_length": 3, "top_lambda": 0.8, "ffnn_size": 8, "dropout_prob": 0.0}
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    folders = {}
    for name, kind, config, more in (
        ("fcoref", modeling.FCorefModel, RobertaConfig, {}),
        ("lingmess", modeling.LingMessModel, LongformerConfig, {"attention_window": [4]}),
    ):
        folder = tmp_path_factory.mktemp(name)
        tokenizer = tiny_tokenizer(folder, ["Ada said she walks home. Bo met her aunt."])
        settings = config(vocab_size=len(tokenizer), intermediate_size=8, **sizes, **more)
        settings.coref_head = head | {"max_segment_len": 64, "max_doc_len": 200}
        torch.manual_seed(0)
        model = kind(settings)
        torch.nn.init.constant_(model.mention_start_classifier.bias, 5)
        model.save_pretrained(folder)
        folders[name] = str(folder)
    return folders


@pytest.fixture(scope="session")
def stanza_dir(tmp_path_factory):
    from stanza.models import tagger

    folder = tmp_path_factory.mktemp("stanza")
    treebank = folder / "tiny.conllu"
    with treebank.open("w") as file:
        for sentence in TAGGED * 10:
            for number, pair in enumerate(sentence.split(), 1):
                word, tag = pair.split("/")
                file.write(f"{number}\t{word}\t_\tX\t{tag}\t_\t{number - 1}\tdep\t_\t_\n")
            file.write("\n")
    options = (
        "--no_pretrain --no_char --lang en --shorthand en_tiny --save_name tiny.pt --cpu "
        "--max_steps 60 --eval_interval 60 --hidden_dim 16 --num_layers 1 --word_emb_dim 16 "
        "--deep_biaff_hidden_dim 16 --composite_deep_biaff_hidden_dim 4 --lr 0.03 --dropout 0 "
        "--word_dropout 0 --word_cutoff 1 --augment_nopunct 0"
    )
    files = {"--train_file": treebank, "--eval_file": treebank, "--save_dir": folder / "en/pos"}
    tagger.main([*options.split(), *(str(part) for pair in files.items() for part in pair)])
    (folder / "resources.json").write_text(json.dumps(STANZA_RESOURCES))
    return str(folder)


@pytest.fixture
def stanza_coref(monkeypatch):
    """Stands in for the network inside Stanza's real coreference processor, which is too large
    to build. Set `.chains` to a function from the words to chains of (start, end) positions."""
    import torch
    from stanza.models.coref.const import CorefResult
    from stanza.models.coref.model import CorefModel

    def run(document):
        chains = network.chains(document["cased_words"])
        heads = [[start for start, _ in chain] for chain in chains]
        # Every mention is offered as a dropped pronoun, which the back end must turn down.
        zeros = torch.ones(sum(map(len, chains)))
        return CorefResult(word_clusters=heads, span_clusters=chains, zero_scores=zeros)

    def link_ada(words):
        return [[(i, i + 1) for i, word in enumerate(words) if word.lower() in ("ada", "she")]]

    network = SimpleNamespace(
        chains=link_ada, run=run, build_doc=lambda document: document, config=SimpleNamespace()
    )
    monkeypatch.setattr(CorefModel, "load_model", lambda **_: network)
    return network
