import csv

from experiment.report import write_report


def measures(they):
    return {"gap2_original": 80, "gap2_rewritten": they, "winonb_singular": 5, "winonb_plural": 95}


def test_means_intervals_and_paired_changes(tmp_path):
    found = {(0.0, seed): measures(30 + seed) for seed in range(3)}
    found |= {(0.5, seed): measures(70 + seed) for seed in range(3)}
    write_report(found, tmp_path)
    report = (tmp_path / "report.md").read_text().replace("\\", "")
    # Student's t with two degrees of freedom is 4.303, and the standard error is 1/√3.
    assert "| GAP-2, paired drop | 49.0 ± 2.5 | 9.0 ± 2.5 |" in report
    assert "| GAP-2, they | 40.0 ± 0.0 |" in report
    assert "fraction 0.5, they: 71.0 (68.5 to 73.5)" in (tmp_path / "chart.svg").read_text()
    rows = list(csv.reader((tmp_path / "runs.csv").read_text().splitlines()))
    assert rows[0] == ["fraction", "seed", "measure", "value"]
    assert ["0.5", "2", "gap2_rewritten", "72"] in rows
    assert len(rows) == 1 + 2 * 3 * 4


def test_one_seed_has_no_interval_and_a_trials_name_stays_text(tmp_path):
    tables = write_report({(0.1, 0): measures(50), ("=<b>", 0): {"heldout_they": 1}}, tmp_path)
    assert "±" not in tables
    assert "<b>" not in (tmp_path / "report.html").read_text()
    assert "'=<b>,0,heldout_they,1" in (tmp_path / "trials.csv").read_text()


def test_the_chosen_trial_is_marked_and_shown_unless_it_repeats_an_arm(tmp_path):
    arm = measures(50) | {"heldout_they": 60}
    found = {(0.5, 0): arm, ("other", 0): {"heldout_they": 1}}
    assert write_report(found | {("best", 0): arm}, tmp_path).count("best") == 1
    tables = write_report(found | {("best", 0): arm | measures(70)}, tmp_path)
    assert (tables.count("best"), tables.count("best (chosen)")) == (2, 1)
