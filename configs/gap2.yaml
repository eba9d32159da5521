# GAP-2: GAP with a third of its passages rewritten to use singular they. See docs/gap2.md.
# Paths are relative to this file. A key that is left out takes the value shown here.

# Your own GAP-style files: TSV, CSV or JSON lines. With none, GAP's three files are used.
inputs: []

# The relative sizes of the groups, which are as large as the input allows.
proportions:
  feminine: 1
  masculine: 1
  neutral: 1

split:
  test: 0.2       # each group's share of test rows
  by_page: true   # keep all rows with one URL on the same side

seed: 0

# The neutral group's pronouns: they, xe, ze, ey, fae, or five forms (ve/ver/vis/vis/verself).
pronouns: they
reflexive: null   # instead of the set's own, which for they is themself

# chain: the pronouns of the target's person. gender: every pronoun of the target's gender.
scope: chain

# confident: prefer confident rewrites for the neutral group, within strata. random: do not.
selection: confident

# A marked copy of an earlier release's review.tsv, and how many rows a new one lists.
review: null
review_rows: 200
review_note: ""   # who made the review, for the card

# A table of rows whose label is wrong: source_id, referent (A, B, neither or both) and reason.
label_errata: null

models:
  tagger: spacy      # or stanza
  grammar: judge     # or rules, which asks no model about doubtful grammar
  resolver: linker   # or fastcoref, or stanza
  linker: accurate   # or fast, which never asks the larger encoder
  device: auto       # a GPU where there is one

runner: local   # or dask, with `dask: {workers: 2}` or `dask: {address: ...}`

# When `augment serve` rebuilds the dataset, in UTC: Mondays at 03:00. Left out, it never does.
schedule: "0 3 * * 1"
