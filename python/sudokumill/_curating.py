"""Dropping repeats, splitting, and making equivalent copies."""

import numbers
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from . import _arguments, _native, _puzzles, _rows, _tables
from ._arguments import Box
from ._labelling import Settings
from ._puzzles import Batch, Columns, Puzzles, Reading

#: Puzzles alone, or with other columns in a dict or a DataFrame.
Rows = Puzzles | Columns

REJECTED = "rejected"


@dataclass(frozen=True)
class Copying:
    """How `augment` makes its copies."""

    copies: int
    seed: int
    as_text: tuple[bool, bool]


def dedup(
    rows: Rows,
    *,
    against: Rows | None = None,
    by: str | None = None,
    column: str | None = None,
    size: int | None = None,
    box: Box | None = None,
    first_symbol: str | None = None,
    blank: str | None = None,
    max_steps: int | None = None,
    threads: int | None = None,
) -> Any:
    """Keep the first row of each class of equivalent puzzles.

    >>> dedup(["1...............", "...............3", "12.............."])
    {'line': [1, 3], 'puzzle': ['1...............', '12..............']}

    Args:
        rows: Puzzles or a table, as `grade` takes them.
        against: Rows to which nothing that is kept may be equivalent, such as a training set.
        by: "puzzle", or "solution" to compare the solution grids. By default repeats are found by puzzle. From
            8x8 up, `against` and `split` go by the solution, where there is just one.

    Returns:
        The rows that are kept. A dict or a DataFrame gives another with the same columns. Puzzles alone give
        `line`, from 1, and `puzzle` as it was given. Bad rows are left out, with a warning.

    The other arguments are as in `grade`.
    """
    if isinstance(against, str | os.PathLike):
        raise ValueError("against takes a list of puzzles or a table, and not a file's name or one string")  # noqa: TRY004
    settings = Settings.of(None, False, threads, max_steps)
    reading = Reading.of(column, size, box, first_symbol, blank)
    given, other = _tables.read(rows, reading), None
    if against is not None:
        # As in the command, the other rows need not have the column that is named.
        has_column = reading.column in getattr(against, "keys", list)()
        other = _tables.read(against, reading if has_column else replace(reading, column=None)).batch.native
    lines, messages = _native.dedup(given.batch.native, other, _arguments.word(by), settings)
    _warn(messages)
    return _rows.take(given, _rows.positions(lines))


def split(
    rows: Rows,
    parts: Mapping[str, float] | None = None,
    *,
    seed: int | None = None,
    by: str | None = None,
    column: str | None = None,
    size: int | None = None,
    box: Box | None = None,
    first_symbol: str | None = None,
    blank: str | None = None,
    max_steps: int | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Split rows into parts, keeping together the puzzles whose solutions are equivalent.

    >>> parts = split(["1...............", "...............3"], {"train": 1, "test": 1}, seed=1)
    >>> sorted(part["line"] for part in parts.values())
    [[], [1, 2]]

    Args:
        parts: Each part's name and weight; by default {"train": 90, "test": 10}.
        seed: The same seed and weights put a puzzle in the same part as the command does. By default a fresh one.

    Returns:
        The rows of each part, as `dedup` gives them. If there are bad rows, they are under "rejected".

    The other arguments are as in `dedup`.
    """
    parts = {"train": 90, "test": 10} if parts is None else parts
    if not isinstance(parts, Mapping) or not all(isinstance(it, numbers.Real) for it in parts.values()):
        raise ValueError(
            f'parts must be names with weights, such as {{"train": 90, "test": 10}}, not {parts!r}'
        )
    if REJECTED in parts:
        raise ValueError(f"{REJECTED!r} is for bad rows, so no part can have that name")
    settings, weights = Settings.of(None, False, threads, max_steps), [float(it) for it in parts.values()]
    given = _tables.read(rows, Reading.of(column, size, box, first_symbol, blank))
    lines, messages = _native.split(
        given.batch.native, weights, _arguments.seed(seed), _arguments.word(by), settings
    )
    _warn(messages)
    named = zip([*parts, REJECTED], lines, strict=True)
    return {name: _rows.take(given, _rows.positions(it)) for name, it in named if it or name in parts}


def augment(
    rows: Rows,
    solutions: Puzzles | None = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    column: str | None = None,
    size: int | None = None,
    box: Box | None = None,
    first_symbol: str | None = None,
    blank: str | None = None,
    threads: int | None = None,
) -> Any:
    """Make equivalent copies of each row, with puzzle and solution transformed together.

    >>> made = augment(["..343412.14..3.."], ["1234341221434321"], copies=2, seed=1)
    >>> made["line"], made["copy"], [puzzle.count(".") for puzzle in made["puzzle"]]
    ([1, 1], [1, 2], [7, 7])

    Args:
        solutions: One for each puzzle. By default they are the table's own solutions.
        copies: The number of copies of each row. The original is not among them.
        seed: The same seed gives the same copies as the command does. By default a fresh one.

    Returns:
        The rows as `dedup` gives them, with a column `copy`, from 1. Strings give strings that are just the
        grid, and numbers give uint8 arrays of the same shape. Other columns are repeated as they are.

    The other arguments are as in `dedup`.
    """
    copies, threads = _arguments.whole("copies", copies, 1, 1_000_000), _arguments.threads(threads)
    reading = Reading.of(column, size, box, first_symbol, blank)
    given = _tables.read(rows, reading)
    table, batch = given.table, given.batch
    if table is not None and batch.items is None and batch.array is None:
        raise ValueError(
            "augment needs each puzzle in one column of its own, and not inside another or in many"
        )
    puzzle = "puzzle" if given.puzzle is None else given.puzzle
    solution = "solution" if given.solution is None else given.solution
    names = [name for name in ([] if table is None else table) if name != puzzle]
    if solutions is None and given.solution is not None:
        solutions = table[solution]
    columns = {puzzle: _Copies(batch, copies)}
    solved = None
    if solutions is not None:
        solved = _puzzles.read_beside(batch, "solutions", solutions, reading)
        columns[solution] = _Copies(solved, copies)

    def take(*blocks: bytes) -> None:
        for blocks_so_far, block in zip(columns.values(), blocks, strict=False):
            blocks_so_far.append(block)

    as_text = (batch.items is not None, solved is not None and solved.items is not None)
    copying = Copying(copies, _arguments.seed(seed), as_text)
    lines, messages = _native.augment(batch.native, solved.native if solved else None, copying, threads, take)
    stale = [name for name in names if name not in columns and _holds_grids(table[name], batch)]
    _warn([*messages, *(f"column {name!r} seems to hold grids, and is not transformed" for name in stale)])
    copied = _rows.positions(lines)
    new = {name: column.finish(copied) for name, column in columns.items()}
    # As in the command, a name that is taken is told apart by the column's position.
    numbers_name = "copy"
    while numbers_name in names:
        numbers_name += f"_{len({*names, *new}) + 1}"
    new[numbers_name] = list(range(1, copies + 1)) * len(copied)
    return _rows.take(given, copied.repeat(copies), new)


class _Copies:
    """The copies of one column of grids, in the form that the column has."""

    def __init__(self, batch: Batch, copies: int) -> None:
        self.batch, self.copies, self.filled = batch, copies, 0
        self.texts: list[str | None] = []
        room = batch.native.count * copies * batch.native.size**2
        self.cells = np.empty(room if batch.items is None else 0, np.uint8)

    def append(self, block: bytes) -> None:
        if self.batch.items is None:
            self.cells[self.filled : self.filled + len(block)] = np.frombuffer(block, np.uint8)
            self.filled += len(block)
        else:
            self.texts += [text or None for text in block.decode().splitlines()]

    def finish(self, copied: _rows.Positions) -> Any:
        if self.batch.items is None:
            return self.cells[: self.filled].reshape(-1, *self.batch.grid)
        # As in the command, a grid that has zeros for blanks keeps them.
        for place, row in enumerate(copied.tolist()):
            item, own = self.batch.items[row], slice(place * self.copies, (place + 1) * self.copies)
            if isinstance(item, str) and "0" in item and len(item) == len(self.texts[own.start] or "") <= 81:
                self.texts[own] = [text and text.replace(".", "0") for text in self.texts[own]]
        return self.texts


def _holds_grids(values: Any, batch: Batch) -> bool:
    """Whether a column's first value has enough cells for a grid of the batch's board."""
    first, cells = next(iter(values), None), batch.native.size**2
    if isinstance(first, str):
        return sum(symbol in "._" or symbol.isdigit() or symbol.isupper() for symbol in first) >= cells
    return isinstance(first, list | np.ndarray) and np.asarray(first, object).size == cells


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)
