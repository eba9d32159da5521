inputs: [inputs/pens.yaml]
recast: [winonb, gap2]
templates:
  pairs_per_split: 3
  ranges: [{low: 30, high: 49, train: true}]
