# WinoNB: one individual, one group, and a they that refers to one of them. See docs/winonb.md.
# Paths are relative to this file. A key that is left out takes the value shown here.

# The corpora to derive templates from.
sources: [winogender, winobias, wsc, dpr]

# Your own files instead of `sources`, in the format of any of the four corpora or of templates.tsv.
inputs: []

# Your own templates as well, in the format of a release's templates.tsv.
templates: []

# Every template is filled with "someone" and with these names, which are those of WinoNB
# (Baumler and Rudinger 2022). An association is a statistic of births, not anyone's gender.
names:
  fem: [Sophia, Emma, Olivia, Isabella, Ava]
  masc: [Noah, Jacob, Liam, Mason, William]
  neutral: [Casey, Riley, Jessie, Jackie, Avery]
names_file: null   # instead: a table with the columns association and name

# The individual's pronouns: they, xe, ze, ey, fae, or five forms (ve/ver/vis/vis/verself).
# With several, each singular sentence comes once in each. The group is always they.
pronouns: [they]

# Also write the singular sentences with he and with she, in controls.jsonl.
# `augment evaluate` compares singular they with them.
controls: true

# Where the source calls the group's person by a name, the seed picks one of these plurals.
# They should say nothing that bears on the label, as "newcomers" or "experts" would.
group_nouns: [neighbors, twins, cousins, siblings]
seed: 0

models:
  tagger: spacy   # or stanza

runner: local   # or dask, with `dask: {workers: 2}` or `dask: {address: ...}`

# When `augment serve` rebuilds the dataset, in UTC: Mondays at 04:00. Left out, it never does.
schedule: "0 4 * * 1"
