"""Keeping GAP-2's reviewed edition: the blind readings of GAP, and what they settle.

`readings.tsv` holds every reading in order: `source_id`, `referent`, whether the reader was `told`
it, `unsure`, and `edits` such as `0-3:They 4-7:were`. A reading follows these rules:

- Every pronoun of the target's person changes, inside quotations too. The reflexive is "themself".
- Other people's pronouns stay, and so do nouns and the titles of works. An actor and their
  character are two people, unless the passage treats them as one.
- A verb changes when its subject is a changed he or she, also through coordination or inversion.

To check Attree's corrections, their rows were shuffled among ordinary ones and read with no label
shown. Once a label is corrected, the readings that were told the old one no longer count.

To extend the review, run `python -m reviewing.settle outputs/gap2/latest --corrections FOLDER`,
where FOLDER holds the `corrections_*.csv` files of https://github.com/sattree/gap. Have the rows
that it lists read blind, append the readings, and run it again. If `configs/reviews/` changes, so
does the edition: pin its new version in `tests/flows/test_gap2_reviewed.py`.
"""
