# The baselines and RoBERTa, on the automatic editions. It needs no extra. The keys are explained in
# evaluate.yaml.
systems: [nearest, parallelism, "lm:FacebookAI/roberta-base"]
datasets:
  - path: ../outputs/gap2/latest
  - path: ../outputs/winonb/latest
sample: 2000
out: outputs/baselines
models:
  precision: float32   # bfloat16 is far slower on a processor that lacks it
