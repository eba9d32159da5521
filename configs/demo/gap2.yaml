# A small GAP-2 from sixty passages about invented people. configs/gap2.yaml explains every key.
inputs: [passages.tsv]
models:
  linker: fast
