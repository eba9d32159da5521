# `make experiment`: does training on augmented data remove a resolver's bias? See docs/experiment.md.
# Files are relative to this folder; `out` is relative to where you run.

fractions: [0, 0.1, 0.33, 0.5]  # one arm each: the share of people who are rewritten
seeds: [0, 1, 2]

# How every arm augments. The first three are options of `augment corpus`.
augmentation:
  to: they
  neutral_nouns: false
  keep_original: false
  copies: 1                     # augment the documents so many times, each with another seed
  fraction_beside_plural: null  # another fraction for passages that mention something plural

# Other ways to augment, each with its own fraction. They are scored on held-out documents, and
# only the best one there goes on to the other datasets.
trials:
  plain at 0.33: {fraction: 0.33}
  plain at 0.5: {fraction: 0.5}
  mostly beside plurals: {fraction: 0.1, fraction_beside_plural: 0.5}
  more beside plurals: {fraction: 0.33, fraction_beside_plural: 0.75}
  neutral nouns: {fraction: 0.33, neutral_nouns: true}
  originals kept: {fraction: 0.5, keep_original: true}
  three copies: {fraction: 0.33, copies: 3}
  # In a mix at 0.5, a third of the people get they, as in the trials above.
  mixed: {fraction: 0.5, to: "they:4,ze:1,ey:1"}
  three mixed copies: {fraction: 0.5, to: "they:4,ze:1,ey:1", copies: 3}
  three mixed copies at 0.75: {fraction: 0.75, to: "they:4,ze:1,ey:1", copies: 3}

resolver:
  encoder: FacebookAI/roberta-base  # any RoBERTa model
  layers: 9                         # so many of its lowest layers are read
  steps: 1200
  batch_size: 4
  learning_rate: 0.0015

gap2: {path: ../outputs/reviewed/gap2/latest}
winonb: {path: ../outputs/winonb/latest, sample: 3000}

# Your own files or folders, in place of LitBank, GUM and GICoref:
# corpora: {training: FOLDER, held_out: FOLDER, natural: FOLDER}

runner: dask  # or local, for one run at a time
dask: {workers: 2}
out: outputs/experiment
