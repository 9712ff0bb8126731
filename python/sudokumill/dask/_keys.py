"""The classes of a shard's puzzles at their first draw, on disk.

A class is known by its 80-bit key, and a puzzle by its *position* among all the rows of the dataset.
A file holds two rows of 64-bit words, in the order of the first: each key's low 64 bits, and its high
16 above the puzzle's position. So a task reads only the part of each file that it needs.
"""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import _native

POSITION_BITS = 48
MOST_POSITIONS = 1 << POSITION_BITS


def save(path: Path, keys: bytes, first_position: int) -> None:
    """Stores keys that come as 16 bytes each."""
    low, high = np.frombuffer(keys, "<u8").reshape(-1, 2).T
    positions = np.arange(first_position, first_position + len(low), dtype=np.uint64)
    words = np.stack([low, high << np.uint64(POSITION_BITS) | positions])
    file = io.BytesIO()
    np.save(file, np.ascontiguousarray(words[:, np.argsort(low, kind="stable")]))
    _native.write_whole(path, file.getvalue())


def repeats(paths: Sequence[Path], parts: int, part: int) -> list[int]:
    """The positions whose class an earlier one has too, within range `part` of `parts` equal ranges of keys."""
    least, most = (part << 64) // parts, ((part + 1) << 64) // parts - 1
    words = np.concatenate([_between(np.load(path, mmap_mode="r"), least, most) for path in paths], axis=1)
    ordered = np.sort(words[0])
    suspects = words[:, np.isin(words[0], ordered[1:][ordered[1:] == ordered[:-1]])]
    holders = _earliest(suspects)
    return [position for key, position in _decoded(suspects) if holders[key] != position]


def holders(keys: Sequence[int], path: Path) -> dict[int, int]:
    """For each of some keys that a shard has, and perhaps others, the first position that has it."""
    words, lows = np.load(path, mmap_mode="r"), {key % 2**64 for key in keys}
    return _earliest(np.concatenate([_between(words, low, low) for low in lows], axis=1))


def _between(words: NDArray[np.uint64], least: int, most: int) -> NDArray[np.uint64]:
    lows = words[0]
    return np.array(
        words[:, lows.searchsorted(np.uint64(least)) : lows.searchsorted(np.uint64(most), "right")]
    )


def _decoded(words: NDArray[np.uint64]) -> list[tuple[int, int]]:
    return [(rest >> POSITION_BITS << 64 | low, rest % MOST_POSITIONS) for low, rest in words.T.tolist()]


def _earliest(words: NDArray[np.uint64]) -> dict[int, int]:
    return dict(sorted(_decoded(words), reverse=True))
