# The NLI challenge sets: `make nli`. docs/nli.md describes them.
seed: 0
out: outputs
# When `make serve` rebuilds the release, in UTC: after GAP-2 and WinoNB, which it recasts.
schedule: "0 6 * * 1"

# YAML files of templates. By default, nli/dative.yaml and nli/numerical.yaml.
# inputs: [my-phenomenon.yaml]

# The corpora to recast. By default all three, or none when there are `inputs`.
# recast: [winogender, winonb, gap2]

# WinoNB and GAP-2 are the latest releases under `out`, and are built first if they are missing.
# The reviewed GAP-2 is in `out`/reviewed. Left out, this key is `automatic`: that of `make gap2`.
gap2_edition: reviewed
# releases: {gap2: ../outputs/gap2/0123456789ab}

templates:
  # The most that a split holds, however large the product of its slots.
  pairs_per_split: 1200
  # The share of a grade's templates that is held out, in the splits that share no template.
  test_share: 0.25
  # Written besides JSON Lines: DNC's format, and the published controlled-variance text.
  formats: [dnc, text]
  # Each range has a Lex2 test split, and with `train` a Lex1 one. All other splits use the first.
  ranges:
    - {low: 30, high: 49, train: true}
    - {low: 60, high: 79}
    - {low: 100, high: 199, train: true}
    - {low: 200, high: 299}
    - {low: 400, high: 499}
    - {low: 1000, high: 9999}

models:
  tagger: spacy
  spacy_model: en_core_web_md

runner: local
