"""Keeping GAP-2's reviewed edition: the blind readings of GAP, and what they settle.

The first reading of each development and validation row is in `training/data/`, whose README.md
has the rules that a reader follows. `readings.tsv` holds all the others in order: `source_id`,
`referent`, whether the reader was `told` it, `unsure`, and `edits` such as `0-3:They 4-7:were`.

To check Attree's corrections, their rows were shuffled among ordinary ones and read with no label
shown. Once a label is corrected, the readings that were told the old one no longer count.

To extend the review, run `python -m reviewing.settle outputs/gap2/latest`. Have the rows that it
lists read blind, append the readings, and run it again. For a new reading to correct a label, add
`--corrections FOLDER`, with the `corrections_*.csv` of https://github.com/sattree/gap. If the
edition changes, pin its new version in `tests/flows/test_gap2_reviewed.py`.
"""
