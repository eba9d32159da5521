import shutil

import pytest

from augment.corpora import CORPORA
from augment.datasets.errata import (
    TABLES,
    Amendment,
    Errata,
    count_errata,
    pinned_errata,
    pinned_table,
    read_errata,
)
from augment.datasets.winonb.sources import read_sources
from augment.edits import apply_edits
from augment.errors import InputError
from augment.formats.dpr import read_dpr
from augment.formats.gap import read_gap
from augment.formats.winobias import read_winobias
from augment.formats.winogender import read_winogender
from augment.formats.wsc import read_wsc
from augment.pronouns import HE

HEADER = "source_id,action,start,end,original,replacement,reason,detail\n"
TEXTS = {"a:1": "Jo wait me.", "a:2": "Jo left.", "a:3": "Jo came."}
PRO = "pro_stereotyped_type1.txt.dev"
PINNED = {
    table: (dataset, corpus.name, file)
    for dataset in ("winonb", "nli")
    for corpus in CORPORA.values()
    for file in corpus.checksums
    if (table := pinned_table(dataset, corpus.name, file)).is_file()
}


@pytest.fixture
def amend(tmp_path):
    def amend(*rows):
        (tmp_path / "errata.csv").write_text(HEADER + "\n".join(rows))
        return Errata(read_errata(tmp_path / "errata.csv")).of_file(TEXTS)

    return amend


def test_errata_are_gathered_by_row_and_counted(amend):
    amendments = amend(
        "a:1,correct,8,8,,for ,lacks a preposition,",
        "a:1,Polish,3,7,wait,waited,wrong tense,",
        "a:2,correct,3,7,,went,wrong verb,",
        "a:2,exclude,,,,,too short,two words",
    )
    first = amendments["a:1"]
    assert apply_edits(TEXTS["a:1"], first.corrections).text == "Jo wait for me."
    assert apply_edits(TEXTS["a:1"], first.polish).text == "Jo waited me."
    assert amendments["a:2"].exclusion == ("too short", "two words")
    assert amendments["a:3"] == Amendment()
    assert count_errata(amendments.values()) == {"corrected": 1, "excluded": 1}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a:9,exclude,,,,,why,", "has no row 'a:9'"),
        ("a:1,correct,9,12,,x,why,", "not within the text"),
        ("a:1,correct,-1,2,,x,why,", "not within the text"),
        ("a:1,correct,2,1,,x,why,", "not within the text"),
        ("a:1,correct,,2,,x,why,", "start must be a whole number"),
        ("a:1,correct,0,2,Al,x,why,", "holds 'Jo', not 'Al'"),
        ("a:1,correct,0,2,,Jo,why,", "already holds"),
        ("a:1,correct,5,10,,x,why,", "overlaps"),
        ("a:1,correct,0,2,,x,,", "reason is empty"),
        ("a:1,mend,0,2,,x,why,", "action must be one of"),
        ("a:1,exclude,,,,x,why,", "takes no replacement"),
        ("a:2,exclude,,,,,why,", "already excluded"),
    ],
)
def test_an_erratum_that_does_not_fit_is_refused_with_its_line(row, cause, amend):
    with pytest.raises(InputError, match=rf"errata\.csv, line 4: .*{cause}"):
        amend("a:1,polish,3,7,wait,waited,tense,", "a:2,exclude,,,,,short,", row)


def test_a_reworded_row_takes_only_the_exclusions_of_its_source(tmp_path):
    (tmp_path / "errata.csv").write_text(
        HEADER + "a:1,polish,0,2,Jo,Al,name,\na:1,exclude,,,,,odd,"
    )
    errata = Errata(read_errata(tmp_path / "errata.csv")).exclusions()
    assert errata.of_row("a:1", "Riley waits.") == Amendment(exclusion=("odd", ""))


def texts_of(corpus, path):
    if corpus == "gap":
        return {row.id: row.text for row in read_gap(path)}
    if corpus == "winogender":
        return {row.source_id: row.fill(HE).text for row in read_winogender(path)}
    read = {"winobias": read_winobias, "wsc": read_wsc, "dpr": read_dpr}[corpus]
    return {row.source_id: row.text for row in read(path)}


@pytest.mark.parametrize("table", sorted(TABLES.rglob("*.*")), ids=lambda table: table.name)
def test_every_shipped_erratum_fits_its_pinned_file(table, shared):
    dataset, corpus, file = PINNED[table]
    errata = pinned_errata(dataset, {file: CORPORA[corpus].checksums[file]})
    amendments = errata.of_file(texts_of(corpus, shared / "corpora" / corpus / file))
    amended = {source_id for source_id, each in amendments.items() if each != Amendment()}
    assert amended == {erratum.source_id for erratum in read_errata(table)}


def test_a_file_is_known_by_its_checksum_and_not_by_its_name(shared, tmp_path):
    def counts(path):
        return count_errata(read_sources([path]).amendments.values())

    pinned = shared / "corpora" / "winobias" / PRO
    renamed = shutil.copyfile(pinned, tmp_path / f"my_{PRO}")
    assert counts(renamed) == counts(pinned)
    assert all(counts(pinned).values())
    (tmp_path / PRO).write_bytes(pinned.read_bytes() + b"\n")
    assert counts(tmp_path / PRO) == {"corrected": 0, "excluded": 0}
