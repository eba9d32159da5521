"""`augment corpus` for a table in memory: a pandas DataFrame, or a batch of a dataset."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from augment.corpus.options import CorpusOptions, read_mix
from augment.corpus.report import Report
from augment.corpus.rows.rewriting import ROWS_A_SHARD, RowOutcome, augment_rows
from augment.corpus.rows.updating import CopyIds
from augment.errors import AugmentError, NotTextError
from augment.formats.rows.cells import is_list, is_missing
from augment.formats.rows.columns import Columns, NoTextError, Request, find_columns
from augment.formats.rows.record import Updates, by_first_step, updated
from augment.messages import as_message
from augment.models.loading import ModelOptions
from augment.pronouns import Target
from augment.shards import in_shards
from augment.versions import code_version

if TYPE_CHECKING:
    import pandas as pd

CHANGED, ORIGINAL = "changed", "original"


class RowRewriter:
    """Call it on a DataFrame, or give it to `Dataset.map` with `batched=True`.

    The options are those of `augment corpus`. SQuAD's columns and `tokens` need no naming.
    `outcome_column` names a new column, which says "changed" or why the row was left.
    """

    def __init__(
        self,
        columns: str | Iterable[str] = (),
        *,
        spans: str | Iterable[str] = (),
        person_column: str | None = None,
        to: str | Target = "they",
        reflexive: str | None = None,
        fraction: float = 1.0,
        seed: int = 0,
        keep_original: bool = False,
        neutral_nouns: bool = False,
        merge_people: bool = False,
        outcome_column: str | None = None,
        models: ModelOptions | None = None,
    ) -> None:
        mix = read_mix(to, reflexive=reflexive) if isinstance(to, str) else ((to, 1.0),)
        self._options = CorpusOptions(
            mix,
            fraction,
            seed,
            keep_original,
            neutral_nouns,
            models or ModelOptions(),
            merge_people,
        )
        self._request = Request(_several(columns), _several(spans), person_column)
        self._outcome_column = outcome_column
        # `datasets` keys its cache by this object, which must therefore differ after an upgrade.
        self._version = code_version(__name__)["code"]

    @overload
    def __call__(self, table: "pd.DataFrame") -> "pd.DataFrame": ...

    @overload
    def __call__(self, table: Mapping[str, Any]) -> dict[str, list[Any]]: ...

    def __call__(self, table: Any) -> Any:
        _avoid_lost_threads()
        if hasattr(table, "iloc") and hasattr(table, "columns"):
            return self._frame(table)
        if not isinstance(table, Mapping):
            raise NotTextError(
                f"RowRewriter takes a DataFrame or a batch, not a {type(table).__name__}; "
                "for a dataset, write dataset.map(RowRewriter(...), batched=True)"
            )
        return self._batch(table)

    def _batch(self, batch: Mapping[str, Any]) -> dict[str, list[Any]]:
        columns = self._columns("the batch", list(batch))
        # All columns must grow together. Otherwise the others are not even decoded.
        names = list(batch) if self._options.keep_original else columns.names
        cells = {name: batch[name] for name in names}
        is_row = type(batch).__name__ == "LazyRow" or not all(map(is_list, cells.values()))
        if is_row or len(set(map(len, cells.values()))) > 1:
            raise NotTextError("RowRewriter takes a list for each column; give map batched=True")
        outcomes = list(self._rewrite(columns, cells, CopyIds()))
        rows, updates = _versions(outcomes)
        new = {name: _column(name, values, rows, updates) for name, values in cells.items()}
        untouched = {} if hasattr(batch, "pa_table") else dict(batch)
        return untouched | new | self._outcomes(outcomes)

    def _frame(self, frame: "pd.DataFrame") -> "pd.DataFrame":
        import pandas as pd

        columns = self._columns("the DataFrame", list(frame.columns))
        cells = {name: frame[name].tolist() for name in columns.names}
        ids = (name for name in cells.get(columns.id, ()) if not is_missing(name))
        outcomes = list(self._rewrite(columns, cells, CopyIds.after(ids)))
        rows, updates = _versions(outcomes)
        new = frame.copy() if len(rows) == len(frame) else frame.take(rows)
        if len(rows) > len(frame) and frame.index.name is None and frame.index.dtype.kind == "i":
            new = new.reset_index(drop=True)
        for name in {name for row in updates for name in row}:
            values = pd.Series(_column(name, cells[name], rows, updates), new.index, dtype=object)
            dtype = frame[name].dtype
            new[name] = values.astype("category" if dtype == "category" else dtype)
        for name, labels in self._outcomes(outcomes).items():
            new[name] = labels
        report = Report.of_rows(outcomes)
        new.attrs["augment"] = report.summary()
        return new

    def _columns(self, source: str, names: Sequence[Any]) -> Columns:
        if self._outcome_column in names:
            raise AugmentError(f"{source} already has a column called {self._outcome_column}")
        if columns := find_columns(source, names, self._request):
            return columns
        raise NoTextError.among(source, names, "RowRewriter(COLUMN)")

    def _rewrite(
        self, columns: Columns, cells: Mapping[Any, Sequence[Any]], copy_ids: CopyIds
    ) -> Iterator[RowOutcome]:
        rows = (dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True))
        examples = (columns.read(row, f"row {number}") for number, row in enumerate(rows))
        work = partial(augment_rows, options=self._options, copy_ids=copy_ids)
        unmoved: set[str] = set()
        for outcome in in_shards(work, examples, ROWS_A_SHARD):
            unmoved.update(outcome.other_offsets)
            yield outcome
        for name in sorted(unmoved):
            warnings.warn(
                f"{as_message(name)} may now be wrong; if it holds offsets, name it in spans=",
                stacklevel=1,
            )

    def _outcomes(self, outcomes: Sequence[RowOutcome]) -> dict[str, list[Any]]:
        if self._outcome_column is None:
            return {}
        labels = (
            [outcome.left.value] if outcome.left else [ORIGINAL, CHANGED][-len(outcome.versions) :]
            for outcome in outcomes
        )
        return {self._outcome_column: [label for each in labels for label in each]}


def _several(names: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else (names,)


def _versions(outcomes: Sequence[RowOutcome]) -> tuple[list[int], list[dict[Any, Updates]]]:
    """For each row of the result, the row that it comes from, and its updates by column."""
    rows = [number for number, outcome in enumerate(outcomes) for _ in outcome.versions]
    return rows, [by_first_step(updates) for outcome in outcomes for updates in outcome.versions]


def _column(
    name: Any, values: Sequence[Any], rows: list[int], updates: list[dict[Any, Updates]]
) -> list[Any]:
    return [updated(values[row], new.get(name, {})) for row, new in zip(rows, updates, strict=True)]


def _avoid_lost_threads() -> None:
    """A forked worker has none of its parent's threads, and torch would wait for them for ever."""
    pools = filter(None, map(sys.modules.get, ("multiprocess", "multiprocessing")))
    if any(pool.parent_process() for pool in pools) and (torch := sys.modules.get("torch")):
        torch.set_num_threads(1)
