inputs: [inputs/passages.tsv]
models:
  linker: fast
review: marked.tsv
