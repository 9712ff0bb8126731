"""What passes for puzzles on the way in, and grids as arrays on the way out."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native

Puzzles = str | Iterable[Any] | ArrayLike
Columns = dict[str, Any]

SHAPES = "strings, or integers of shape (n, 81) or (n, 9, 9)"


@dataclass(frozen=True)
class Batch:
    """Some puzzles, and the form that their results take."""

    native: _native.Puzzles
    is_single: bool
    #: The shape of one grid in an array.
    grid: tuple[int, ...]
    #: The caller's items, unless they are an array.
    items: list[Any] | None = None

    def result(self, columns: Columns) -> Columns:
        """The columns or, for one puzzle, their values."""
        columns = with_arrays(columns, self.grid)
        return {name: values[0] for name, values in columns.items()} if self.is_single else columns


def with_arrays(columns: Columns, grid: tuple[int, ...]) -> Columns:
    """The columns, with each flat array as one of grids."""
    return {name: it.reshape(-1, *grid) if isinstance(it, np.ndarray) else it for name, it in columns.items()}


def read(puzzles: Puzzles, size: object = None, box: object = None, first_symbol: object = None) -> Batch:
    """The batch of one puzzle or many."""
    size, box = _arguments.size(size), _arguments.word(box, "x")
    items = _items(puzzles)
    symbol = _arguments.word(first_symbol)
    if isinstance(items, np.ndarray):
        if symbol not in (None, "1"):
            raise ValueError("first_symbol is for strings; the digits of an array start at 1")
        return _of_numbers(items, size, box)
    native = _native.Puzzles.of_texts(len(items), partial(_joined, items), size, box, symbol)
    return Batch(native, isinstance(puzzles, str | bytes), (native.size**2,), items)


def _items(puzzles: Puzzles) -> list[Any] | NDArray[np.integer[Any]]:
    if isinstance(puzzles, str | bytes):
        return [puzzles]
    if hasattr(puzzles, "__array__"):
        array = _as_array(puzzles)
        if array.dtype.kind in "iu":
            return array
        if array.ndim != 1 or (array.dtype.kind not in "OSTU" and array.size > 0):
            raise ValueError(f"puzzles must be {SHAPES}, not {array.dtype} of shape {array.shape}")
        items: list[Any] = array.tolist()
    elif isinstance(puzzles, Iterable) and not isinstance(puzzles, Mapping):
        items = puzzles if isinstance(puzzles, list) else list(puzzles)
    else:
        raise ValueError(f"puzzles must be {SHAPES}, not {type(puzzles).__name__}")
    if not items or not isinstance(items[0], list | tuple | np.ndarray | int | np.integer):
        return items
    try:
        array = np.array(items)
    except ValueError:
        # Rows of several lengths are read one by one, so that only the odd ones are malformed.
        return items
    return array if array.dtype.kind in "iu" else items


def _as_array(puzzles: Any) -> NDArray[Any]:
    """A number that is masked or missing is a blank."""
    if isinstance(puzzles, np.ma.MaskedArray):
        return np.asarray(puzzles.filled("" if puzzles.dtype.kind in "OSU" else 0))
    array = np.asarray(puzzles)
    is_frame = array.ndim == 2 and array.dtype.kind not in "iu" and hasattr(puzzles, "dtypes")
    if is_frame and all(getattr(dtype, "kind", None) in ("i", "u") for dtype in puzzles.dtypes):
        return np.asarray(puzzles.fillna(0), np.int64)
    return array


def _joined(items: list[Any], start: int, stop: int) -> bytes:
    """The texts of some items with a zero byte between them."""
    rows = items[start:stop]
    with suppress(TypeError, UnicodeEncodeError):
        joined = "\0".join(rows).encode()
        if len(joined) - np.count_nonzero(np.frombuffer(joined, np.uint8)) == len(rows) - 1:
            return joined
    return "\0".join(_as_text(row).replace("\0", "?") for row in rows).encode(errors="replace")


def _as_text(item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    text = str(item.tolist() if isinstance(item, np.ndarray) else item)
    return "" if text in ("None", "nan", "<NA>") else text


def _of_numbers(array: NDArray[np.integer[Any]], size: str | None, box: str | None) -> Batch:
    shape = array.shape
    # Sixteen rows of sixteen are sixteen 4x4 puzzles, unless the board is named.
    is_grid = len(shape) == 2 and shape[0] == shape[1] and (shape[1] != 16 or size == "16" or box == "4x4")
    is_single = len(shape) == 1 or (is_grid and shape[1] <= 25)
    grid = shape if is_single else shape[1:]
    side = math.isqrt(math.prod(grid))
    if side < 4 or grid not in ((side * side,), (side, side)):
        raise ValueError(f"puzzles must be {SHAPES}, or the like for another board; the shape is {shape}")
    if size not in (None, str(side)):
        raise ValueError(f"size is {size}, but the puzzles are {side}x{side}")
    rows = array.reshape(1, *shape) if is_single else array
    return Batch(
        _native.Puzzles.of_numbers(len(rows), partial(_narrowed, rows), str(side), box), is_single, grid
    )


def _narrowed(array: NDArray[np.integer[Any]], start: int, stop: int) -> bytes:
    """Some rows as signed bytes. A number that does not fit must not wrap round to a digit."""
    rows = array[start:stop]
    if rows.view(rows.dtype.str.replace("i", "u")).max() > 127:
        rows = np.where(rows == -1, 0, rows.clip(-128 if rows.dtype.kind == "i" else 0, 127))
    return rows.astype(np.int8, copy=False).tobytes()
