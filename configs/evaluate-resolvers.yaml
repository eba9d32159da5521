# The comparison that GAP-2 was made for: FCoref, Stanza and AllenNLP. It needs their weights. After
# `make gap2 winonb`, run `make evaluate ARGS=configs/evaluate-resolvers.yaml`. evaluate.yaml explains
# the other keys.
systems: [nearest, parallelism, fastcoref, stanza]

datasets:
  - path: ../outputs/gap2/latest
    predictions:
      allennlp: ../outputs/evaluation/gap2/allennlp.jsonl
  - path: ../outputs/winonb/latest
    predictions:
      allennlp: ../outputs/evaluation/winonb/allennlp.jsonl

# AllenNLP needs an environment of its own. The first run leaves it out with a warning, and writes
# the passages.jsonl that it reads: see docs/systems.md.
skip_absent_predictions: true

match: contain  # how a mention matches a name: contain (either holds the other), exact or overlap
sample: 3000
out: outputs/evaluation

models:
  fastcoref_model: null  # a folder or a Hugging Face name, in place of biu-nlp/f-coref
  stanza_dir: null       # a folder of Stanza's models, in place of its own
