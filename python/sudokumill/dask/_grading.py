"""Files graded in shards, with one report."""

import glob
import os
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from .. import _arguments, _native
from .._arguments import Box, Names
from ._directory import (
    Directory,
    Json,
    StrPath,
    checked_format,
    checked_path,
    claimed,
    sha256,
    shard_name,
)
from ._tasks import check_client, run

#: A file's path, and the name that the caller gave it.
File = tuple[Path, str]


@dataclass(frozen=True)
class Options:
    """All that decides the rows, but for the files."""

    column: str | None
    size: str | None
    boxes: str | None
    first_symbol: str | None
    columns: list[str]
    keep: bool
    max_steps: int | None


@dataclass(frozen=True)
class Shard:
    """The records of one file that start on some lines."""

    name: str
    input: int
    lines: range


def grade(
    client: Any,
    files: StrPath | Iterable[StrPath],
    *,
    out_dir: StrPath,
    shard_size: int = 5_000_000,
    format: str = "csv",
    columns: Names | None = None,
    keep: bool = False,
    column: str | int | None = None,
    size: int | None = None,
    box: Box | None = None,
    first_symbol: str | None = None,
    max_steps: int | None = None,
) -> Json:
    """Grade files into shards such as `graded-00000.csv`, with the command's report in `report/`.

    Together the shards hold the rows that one machine would write. After a failure, call it again.

    Args:
        client: A `dask.distributed.Client`.
        files: Paths or patterns such as "corpus/*.csv.gz", in any layout that the command reads.
        out_dir: A directory that the client and all workers share, as they do the files.
        shard_size: The most lines of a file that go to one shard.
        format: "parquet", or "csv", "tsv" or "jsonl" with perhaps ".gz" or ".zst" after it.
        keep: Also write the files' other columns, each named `input_NAME`.
        column: The puzzle's column, by name or by number from 1, where it can't be told.

    The other arguments are those of `sudokumill.grade`.

    Returns:
        What is written to `manifest.json`. Its `counts` go by status and by difficulty.

    Raises:
        ValueError: An argument is bad, a file holds no puzzles that can be read, or `out_dir` holds another run.
        OSError: A file can't be read or written.
    """
    check_client(client)
    path = checked_path("out_dir", out_dir)
    inputs = _listed(files, path)
    shard_size, format = _arguments.whole("shard_size", shard_size, 1), checked_format(format)
    options = Options(
        column=_arguments.word(column),
        size=_arguments.size(size),
        boxes=_arguments.word(box, "x"),
        first_symbol=_arguments.word(first_symbol),
        columns=_arguments.names("columns", columns),
        keep=_arguments.flag("keep", keep),
        max_steps=_arguments.limit("max_steps", max_steps),
    )
    options = replace(options, columns=_native.Labelling(inputs, options).columns)

    surveys = run(client, partial(_survey, options), inputs)
    pieces = [
        (input, lines[first : first + shard_size])
        for input, (lines, _) in enumerate(surveys)
        for first in range(0, max(1, len(lines)), shard_size)
    ]
    shards = [
        Shard(shard_name("graded", number, len(pieces), format), *it) for number, it in enumerate(pieces)
    ]
    stored = {("box" if name == "boxes" else name): value for name, value in vars(options).items()}
    manifest: Json = {
        "format_version": _native.FORMAT_VERSION,
        "sudokumill_version": _native.VERSION,
        "grade_version": _native.GRADE_VERSION,
        "inputs": [
            {"name": name, "sha256": sha} for (_, name), (_, sha) in zip(inputs, surveys, strict=True)
        ],
        "options": {**stored, "shard_size": shard_size, "format": format},
        "complete": False,
        "files": [],
    }
    with claimed(path, manifest, [*(shard.name for shard in shards), "report"]) as directory:
        run(client, partial(_write, directory, options, inputs), shards)
        return directory.write_manifest({**manifest, "complete": True, **_merged(directory, options, inputs, shards)})


def _listed(files: StrPath | Iterable[StrPath], out_dir: Path) -> list[File]:
    names: list[str] = []
    for file in [files] if isinstance(files, str) or not isinstance(files, Iterable) else files:
        is_there, name = checked_path("files", file).exists(), os.fspath(file)
        if not (matches := [name] if is_there else _matches(name, out_dir)):
            raise FileNotFoundError(f"no file matches {name}")
        names += matches
    if not names:
        raise ValueError("files is empty")
    return [(checked_path("files", name), name) for name in names]


def _matches(pattern: str, out_dir: Path) -> list[str]:
    """The files that a pattern names, without those that this very call would write."""

    def is_input(name: str) -> bool:
        place = os.path.relpath(os.path.realpath(name), os.path.realpath(out_dir))
        return os.path.isfile(name) and not re.fullmatch(
            r"graded-\d+\..*|manifest\.json|report[/\\].*", place
        )

    return sorted(filter(is_input, glob.glob(os.path.expanduser(pattern), recursive=True)))


def _survey(options: Options, file: File) -> tuple[range, str]:
    return range(*_native.Labelling([file], options).lines(0)), sha256(file[0])


def _write(directory: Directory, options: Options, files: list[File], shard: Shard) -> None:
    if directory.finished(shard.name) is None:
        labelling, path = _native.Labelling(files, options), directory.path / shard.name
        tally = labelling.write_shard(directory.check, shard.input, shard.lines.start, shard.lines.stop, path)
        directory.finish(shard.name, tally=tally)


def _merged(directory: Directory, options: Options, files: list[File], shards: list[Shard]) -> Json:
    """Writes the report, and gives the manifest's `files` and `counts`."""
    report, entries, messages = _native.Labelling(files, options).report(), [], []
    for shard in shards:
        record = directory.record(shard.name)
        count, shard_warnings = report.add(record["tally"])
        entries.append(
            {"name": shard.name, "input": files[shard.input][1], "count": count, "sha256": record["sha256"]}
        )
        messages += shard_warnings
    if not any(entry["count"] for entry in entries):
        messages.append("the input has no records")
    for message in dict.fromkeys(messages):
        warnings.warn(message, stacklevel=3)
    try:
        report.write(directory.path / "report")
    except ValueError:
        # No record is a puzzle. The next call will have other files or another column.
        directory.abandon(shard.name for shard in shards)
        raise
    return {"files": entries, "counts": report.counts()}
