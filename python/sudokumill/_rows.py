"""Puzzles, perhaps with other columns beside them, from which some rows are taken."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._puzzles import Batch

Positions = NDArray[np.int64]


def plain(data: Any) -> Any:
    """A table of Arrow, polars or `datasets` as a DataFrame, and anything else as it is."""
    names = getattr(data, "column_names", None) or getattr(data, "columns", ())
    if hasattr(data, "to_pandas") and "puzzle" in names:
        return data.to_pandas()
    has_texts = _is_frame(data) and len(names) > 1 and any(it.kind == "O" for it in data.dtypes)
    if has_texts and "puzzle" not in names:
        raise ValueError(f'a table needs a column named "puzzle", and this has {list(names)[:10]}')
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        raise ValueError("a table must be a dict of columns or a DataFrame, and not a list of rows")
    return data


def is_table(data: Any) -> bool:
    """Whether it is a dict of columns, or a pandas DataFrame that has a column `puzzle`."""
    return isinstance(data, Mapping) or (_is_frame(data) and "puzzle" in data.columns)


def puzzles_of(data: Any) -> Any:
    """A table's column `puzzle`. Anything else is taken for the puzzles themselves."""
    if not is_table(data := plain(data)):
        return data
    if "puzzle" not in data or isinstance(data["puzzle"], str | bytes):
        raise ValueError('a dict of columns needs one named "puzzle", with a row for each puzzle')
    return data["puzzle"]


def positions(lines: bytes) -> Positions:
    """The positions, from 0, of some lines as the native module packs them."""
    return np.frombuffer(lines, "<i8").astype(np.int64) - 1


def take(data: Any, batch: Batch, rows: Positions, new: Mapping[str, Any] | None = None) -> Any:
    """Some rows of `data`, whose puzzles are `batch`, with `new` columns beside or in place of its own."""
    new = new or {}
    if not is_table(data):
        data = {"puzzle": batch.array if batch.items is None else batch.items}
        return {"line": (rows + 1).tolist(), **take(data, batch, rows, new)}
    if _is_frame(data):
        return data.iloc[rows].assign(**{name: list(values) for name, values in new.items()})
    for name, values in data.items():
        if not hasattr(values, "__len__") or len(values) != batch.native.count:
            raise ValueError(f"column {name!r} does not have a row for each puzzle")
    return {name: new[name] if name in new else _take(data[name], rows) for name in [*data, *new]}


def _take(values: Any, rows: Positions) -> Any:
    if isinstance(values, np.ndarray):
        return values[rows]
    items = values if isinstance(values, list) else list(values)
    return [items[row] for row in rows.tolist()]


def _is_frame(data: Any) -> bool:
    return hasattr(data, "iloc") and hasattr(data, "columns")
