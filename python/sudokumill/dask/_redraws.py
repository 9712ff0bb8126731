"""Which puzzles one machine would have drawn again, and how often.

One machine goes through the positions in order, and each takes its first draw whose class no earlier
one has taken. Nearly all keep their first. So only the repeats are followed here, along with any later
position whose first class one of them takes.
"""

import heapq
from collections.abc import Callable, Sequence

from .._generating import OutOfAttempts

#: The keys of a position's first draws and, if it has no more, the complaint about that.
Draws = tuple[list[int], str | None]


def settle(
    repeats: Sequence[int],
    fetch_draws: Callable[[dict[int, int]], dict[int, Draws]],
    fetch_holders: Callable[[set[int]], dict[int, int]],
) -> dict[int, int]:
    """The number of draws that each position passes over, where that is not none.

    `fetch_draws` is given a depth for each of some positions. `fetch_holders` gives the first position
    whose first draw has each of some keys.
    """
    draws: dict[int, Draws] = {}
    holders: dict[int, int] = {}
    while True:
        redraws, lacking = _replay(repeats, draws, holders)
        if not lacking:
            return redraws
        depths = {position: 2 * len(draws[position][0]) if position in draws else 3 for position in lacking}
        # If the classes have run out, it takes only the first position to show it.
        depths[lacking[0]] *= 8
        fetched = fetch_draws(depths)
        draws |= fetched
        holders |= fetch_holders({key for keys, _ in fetched.values() for key in keys})


def _replay(
    repeats: Sequence[int], draws: dict[int, Draws], holders: dict[int, int]
) -> tuple[dict[int, int], list[int]]:
    """The redraws as far as they are known, and the positions that need more draws."""
    waiting, taken = sorted(repeats), set()
    redraws, lacking = {}, []
    while waiting:
        position = heapq.heappop(waiting)
        keys, complaint = draws.get(position, ([], None))
        for passed, key in enumerate(keys[1:], 1):
            holder = holders.get(key)
            if key not in taken and (holder is None or holder > position):
                taken.add(key)
                redraws[position] = passed
                if holder is not None:
                    heapq.heappush(waiting, holder)
                break
        else:
            if complaint is not None:
                raise OutOfAttempts(complaint)
            lacking.append(position)
    return redraws, lacking
