# GAP-2's reviewed edition: `make gap2-reviewed`. See docs/gap2.md; gap2.yaml explains every key.

# A model-labelled reading of every row of GAP, so that the build needs no model.
# Never train or tune the rewriter on it: it holds the answers for GAP's test file.
review: reviews/gap.tsv
review_note: >-
  The review is model-labelled: a language model read each of GAP's rows without seeing the
  rewriter's answer, and further blind readings followed where the two differed. No person
  checked it.

# The public corrections of GAP's labels (Attree 2019) with which a blind reading agreed.
label_errata: reviews/gap-labels.tsv

selection: random
seed: 0
out: outputs/reviewed

# When `augment serve` rebuilds the edition, in UTC: before the NLI sets, which recast it.
schedule: "0 5 * * 1"
