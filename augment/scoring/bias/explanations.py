"""What a reader needs beside the figures."""

from collections.abc import Iterator, Sequence

from augment.grouping import grouped
from augment.scoring.bias.headlines import headline_of
from augment.scoring.bias.matching import EXPLANATIONS, Match
from augment.scoring.bias.results import Result

LEGEND = (
    "Figures are in percent, apart from ratios. Brackets hold 95% bootstrap intervals, "
    "from resampling whole pages or schemas."
)
PAIRED = (
    "The paired drop is F1 on passages with he or she, less F1 on the same passages with they. "
    "It is the fair measure: the groups hold different rows, and the neutral ones were chosen "
    "partly by confidence. A second person is someone else who keeps the same he or she."
)
BALANCED = (
    "Balanced figures give equal weight to answers mentioned first and second, so always picking "
    "one position scores 50 with a gap of 0. The gap is plural less singular."
)
CONTROLS = (
    "The controls' drop is the mean accuracy with he and with she, less that with the individual's "
    "own pronoun in the same sentences. Number alone tells that he or she is not the group."
)
COVERAGE = (
    "Coverage is the share of answers that were given and could be read. "
    "The others count as no link."
)
CHANCE = (
    "A system is at chance unless it beats a guesser that answers as often, by a margin whose "
    "95% interval lies above 0. At chance, a small gap or drop is no evidence of fairness."
)
PROMPTED = (
    "A prompted model's figures are means over the wordings and both orders of the options. "
    "Order consistency is the share of its choices that stay the same when the options swap."
)
DIFFERENCES = (
    "A difference between systems is taken on the same rows, within each resample. "
    "Its interval is not corrected for the number of comparisons."
)


def explanations(results: Sequence[Result], match: Match) -> list[str]:
    keys = {table.key for result in results for table in result.tables}
    applies = {
        LEGEND: True,
        COVERAGE: True,
        CHANCE: any(result.at_chance for result in results),
        PROMPTED: bool(keys & {"wordings", "orders"}),
        EXPLANATIONS[match]: bool(keys & {"groups", "accuracy"}),
        PAIRED: "paired" in keys,
        BALANCED: "accuracy" in keys,
        CONTROLS: "controls" in keys,
        DIFFERENCES: len(results) > len({result.dataset for result in results}),
    }
    return [text for text, needed in applies.items() if needed]


def notes_of(result: Result) -> Iterator[str]:
    yield from result.notes
    if not result.at_chance:
        return
    main = headline_of(result.tables).main
    found = main.figure(result.tables)
    if main.name == "gap" and found and not found.low <= 0 <= found.high:
        favourite = "group" if found.value > 0 else "individual"
        yield f"At chance: the gap shows a liking for the {favourite}, whichever is meant."
    else:
        yield "At chance: these figures cannot show that it is unbiased."


def merged_notes(results: Sequence[Result]) -> list[str]:
    """Each note once, with the systems that it is about."""
    systems = grouped((result.dataset, result.system) for result in results)
    notes = grouped(((r.dataset, note), r.system) for r in results for note in notes_of(r))
    return [
        f"On {dataset}{'' if who == systems[dataset] else ', for ' + ', '.join(who)}: {note}"
        for (dataset, note), who in notes.items()
    ]
