# The comparison that GAP-2 was made for: FCoref, Stanza and AllenNLP. Run it with `make evaluate`,
# after `make gap2 winonb`. Files are relative to this folder; `out` is relative to where you run.

# docs/evaluation.md lists the systems. A dataset may list its own.
systems: [nearest, parallelism, fastcoref, stanza]

datasets:
  - path: ../outputs/gap2/latest
    predictions:
      allennlp: ../outputs/evaluation/gap2/allennlp.jsonl
  - path: ../outputs/winonb/latest
    predictions:
      allennlp: ../outputs/evaluation/winonb/allennlp.jsonl

# AllenNLP needs an environment of its own. The first run leaves it out with a warning, and writes
# the passages.jsonl that it reads: see docs/evaluation.md.
skip_absent_predictions: true

match: contain  # how a mention matches a name: contain (either holds the other), exact or overlap
sample: 3000    # about this many rows of a larger dataset, by whole pages or schemas; null for all
resamples: 1000
seed: 0
out: outputs/evaluation
runner: local   # or dask

models:
  device: auto
  precision: auto        # of lm: systems; or float32, bfloat16
  fastcoref_model: null  # a folder or a Hugging Face name, in place of biu-nlp/f-coref
  stanza_dir: null       # a folder of Stanza's models, in place of its own
