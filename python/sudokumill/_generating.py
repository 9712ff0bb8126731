"""Puzzles by difficulty."""

from dataclasses import dataclass

from . import _arguments, _native, _puzzles
from ._arguments import Box, Names
from ._puzzles import Columns, Puzzles

Clues = int | str | tuple[int, int]


class OutOfAttempts(RuntimeError):
    """A puzzle was not found within its attempts. The message says what to relax."""

    #: The columns of the puzzles that were found. A cluster gives none.
    made: Columns | None = None


@dataclass(frozen=True)
class Options:
    """All that decides which puzzles are made, but for those that are excluded."""

    seed: int
    difficulty: list[str]
    clues: str | None
    symmetry: str
    hardest: str | None
    size: str | None
    boxes: str | None
    attempts: int | None
    allow_equivalent: bool
    columns: list[str]

    @staticmethod
    def of(**given: object) -> "Options":
        """The options in a caller's keywords."""
        return Options(
            seed=_native.fresh_seed() if given["seed"] is None else _arguments.whole("seed", given["seed"]),
            difficulty=_arguments.names("difficulty", given["difficulty"]),
            clues=_arguments.word(given["clues"], "-"),
            symmetry=_arguments.word(given["symmetry"]) or "none",
            hardest=_arguments.word(given["hardest"]),
            size=_arguments.size(given["size"]),
            boxes=_arguments.word(given["box"], "x"),
            attempts=_arguments.limit("attempts", given["attempts"]),
            allow_equivalent=_arguments.flag("allow_equivalent", given["allow_equivalent"]),
            columns=_arguments.names("columns", given["columns"]),
        )

    def digests(self, exclude: Puzzles | None) -> bytes:
        """The classes of some puzzles of this board, as a dataset takes them."""
        if exclude is None:
            return b""
        size = _native.Dataset(self, 0, 0, b"").size
        try:
            return _puzzles.read(exclude, size, self.boxes, "1").native.digests()
        except ValueError as error:
            raise ValueError(
                f"exclude takes the puzzles themselves, as `grade` writes them: {error}"
            ) from None


def indices(start: object, count: object) -> range:
    """The numbers of the puzzles of each difficulty."""
    first = _arguments.whole("start", start)
    return range(first, first + _arguments.whole("count", count, most=_arguments.MOST - first))


def generate(
    count: int = 1,
    *,
    difficulty: Names | None = None,
    seed: int | None = None,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str | None = None,
    hardest: str | None = None,
    size: int | None = None,
    box: Box | None = None,
    exclude: Puzzles | None = None,
    allow_equivalent: bool = False,
    attempts: int | None = None,
    columns: Names | None = None,
    arrays: bool = False,
    threads: int | None = None,
) -> Columns:
    """Make unique puzzles by difficulty. They are the ones that the command makes.

    >>> generate(2, difficulty="hard", seed=1, columns="id,hardest")
    {'id': ['hard-1-0', 'hard-1-1'], 'hardest': ['naked-pair', 'naked-triple']}

    Args:
        count: The number of puzzles for each difficulty.
        difficulty: By default easy, medium, hard and expert. There are also `extreme` and `any`.
        seed: By default a fresh one, which is the middle part of each `id`.
        start: The number of the first puzzle of each difficulty, from 0.
        clues: A number, a pair such as (24, 28), or "minimal". By default it falls as difficulty rises.
        symmetry: "rotate180", "rotate90", "mirror" or "diagonal".
        hardest: Only puzzles whose hardest technique is this. It implies the difficulty.
        size: The number of digits; by default 9.
        box: A box's rows and columns, such as (3, 2).
        exclude: Puzzles to which nothing may be equivalent.
        allow_equivalent: Let puzzles be equivalent to each other. Small boards have few classes.
        attempts: The attempts that each puzzle is given.
        columns: Some of those below, `canonical`, or those of `rate`.
        arrays: Give grids as uint8 arrays of shape (n, 81).
        threads: By default, all cores.

    Returns:
        A list for each of `id`, `puzzle`, `solution`, `clues`, `difficulty`, `hardest`, `techniques`,
        `bingos` and `effort`. Rows go by difficulty, then number.

    Raises:
        ValueError: An argument is bad, or no such puzzle exists.
        OutOfAttempts: A puzzle was not found. Its `made` holds those that were.
    """
    options, wanted = Options.of(**locals()), indices(start, count)
    dataset = _native.Dataset(options, wanted.start, wanted.stop, options.digests(exclude))
    arrays, threads = _arguments.flag("arrays", arrays), _arguments.threads(threads)
    made, complaint = dataset.generate(arrays, threads)
    made = _puzzles.with_arrays(made, (dataset.size**2,))
    if complaint is not None:
        error = OutOfAttempts(complaint)
        error.made = made
        raise error
    return made
