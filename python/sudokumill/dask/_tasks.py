"""All that is asked of Dask."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from .. import _native

Item = TypeVar("Item")
Result = TypeVar("Result")


def check_client(client: object) -> None:
    """Refuses what is not a client, without importing Dask."""
    if not hasattr(client, "gather"):
        raise ValueError(f"client must be a dask.distributed.Client, not {type(client).__name__}")


def run(client: Any, task: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results of a task for each item, in order. If one fails, the others are called off."""
    # What a task finds depends on the files, so Dask must not answer from an earlier call's results.
    futures = client.map(partial(_call, _native.VERSION, task), list(items), key="sudokumill", pure=False)
    try:
        results: list[Result] = client.gather(futures)
    except BaseException:
        client.cancel(futures)
        raise
    return results


def _call(version: str, task: Callable[[Item], Result], item: Item) -> Result:
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has sudokumill {_native.VERSION}, and the client has {version}")
    return task(item)
