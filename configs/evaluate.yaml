# `make evaluate`: the baselines and three small prompted models, on the reviewed GAP-2 and on WinoNB.
# It needs no account. Files are relative to this folder; `out` is relative to where you run.

# docs/systems.md lists the systems.
systems:
  - nearest
  - parallelism
  - prompt:google/flan-t5-small
  - prompt:google/flan-t5-base
  - prompt:HuggingFaceTB/SmolLM2-135M-Instruct

# A dataset may have its own `systems` and `sample`, and `predictions` and `gold`.
datasets:
  - path: ../outputs/reviewed/gap2/latest
    sample: 150
  - path: ../outputs/winonb/latest
    sample: 480

sample: null    # about this many rows of a larger dataset, by whole pages or schemas; null for all
resamples: 1000
seed: 0
out: outputs/evaluation
runner: local   # or dask

# How prompt: and api: systems are asked, each time in both orders. Beside these names, the list takes
# your own texts, such as "{passage}\nWho is {pronoun}?\n{options}\nAnswer:".
wordings: [refer, mean, antecedent]

api:
  concurrency: 8    # requests at once
  max_tokens: 1024  # of a reply, with any reasoning
  retries: 6
  timeout: 300      # seconds

models:
  device: auto
  precision: float32  # or bfloat16, or auto: bfloat16 on a processor that has it
