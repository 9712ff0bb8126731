"""A directory of shards: its manifest, and the record that marks each shard as finished."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import _native

Json = dict[str, Any]
StrPath = str | os.PathLike[str]

TEXT_FORMATS = ("csv", "tsv", "jsonl")
FORMATS = ("parquet", *(text + packing for text in TEXT_FORMATS for packing in ("", ".gz", ".zst")))


def checked_format(format: object) -> str:
    """The ending of the shards' names."""
    if isinstance(format, str) and format in FORMATS:
        return format
    raise ValueError(f"format must be one of {', '.join(FORMATS)}; not {format!r}")


def checked_path(name: str, path: object) -> Path:
    """An absolute path, since workers have directories of their own."""
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        raise ValueError(f"{name} must be a path on a file system that all workers share, not {path!r}")
    return Path(path).expanduser().absolute()


def columns_to_resume(path: Path, columns: list[str]) -> list[str]:
    """The columns for a run in a directory. A run that was begun without `variant` goes on without it."""
    earlier = _native.Manifest.read(path)
    others = [name for name in columns if name != "variant"]
    return others if earlier and json.loads(str(earlier))["options"].get("columns") == others else columns


def shard_name(stem: str, number: int, total: int, format: str) -> str:
    """A name that sorts in the order of the rows."""
    return f"{stem}-{number:0{max(5, len(str(total - 1)))}}.{format}"


def sha256(path: Path) -> str:
    """The digest of a file."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@dataclass(frozen=True)
class Directory:
    """Where a call writes, for as long as it holds its claim."""

    path: Path
    #: The digest of all that decides the shards. A record from another run does not count.
    run: str
    #: Tasks outlive a call that is interrupted. They stop once the file of this name is gone.
    lease: str

    def private(self, name: str) -> Path:
        """A file that only a rerun needs."""
        return self.path / ".shards" / name

    def check(self) -> None:
        """Raises if a task should not go on."""
        if not self.private(self.lease).exists():
            raise OSError(
                f"a worker can't see {self.path}, which all must share, or another call has taken it over"
            )

    def finished(self, name: str) -> Json | None:
        """The record of a shard of this run that is whole and unchanged."""
        self.check()
        try:
            record = self.record(name)
            return (
                record if record["run"] == self.run and record["sha256"] == sha256(self.path / name) else None
            )
        except (FileNotFoundError, ValueError):
            return None

    def record(self, name: str) -> Json:
        """What was noted when a shard was finished."""
        record: Json = json.loads(self.private(f"{name}.json").read_bytes())
        return record

    def finish(self, name: str, **notes: object) -> Json:
        """Marks a shard as finished."""
        record = {"run": self.run, "sha256": sha256(self.path / name), **notes}
        self.check()
        _native.write_whole(self.private(f"{name}.json"), json.dumps(record).encode())
        return record

    def write_manifest(self, manifest: Json) -> Json:
        """Writes the manifest, and gives it back."""
        _native.Manifest(json.dumps(manifest)).write(self.path)
        return manifest

    def abandon(self, names: Iterable[str]) -> None:
        """Removes a run that is of no use, so that the directory can take another."""
        for name in [*names, "manifest.json"]:
            (self.path / name).unlink()
        shutil.rmtree(self.private(""))


@contextmanager
def claimed(path: Path, manifest: Json, names: Iterable[str]) -> Iterator[Directory]:
    """Begins a run or goes on with it, unless the directory holds another or is being written to."""
    with closing(_native.Lock(path)):
        checked = _native.Manifest(json.dumps(manifest))
        checked.check_directory(path, list(names))
        identity = json.loads(str(checked.identity()))
        run = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
        directory = Directory(path, run, f"lease-{uuid.uuid4().hex}")
        directory.private("").mkdir(parents=True, exist_ok=True)
        for lease in directory.private("").glob("lease-*"):
            lease.unlink(missing_ok=True)
        directory.private(directory.lease).touch()
        try:
            directory.write_manifest(manifest)
            yield directory
        finally:
            directory.private(directory.lease).unlink(missing_ok=True)
