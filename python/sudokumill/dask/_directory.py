"""A directory of shards: its manifest, and the record that marks each shard as finished."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import _native

Json = dict[str, Any]
StrPath = str | os.PathLike[str]

FORMAT_VERSION = 1
TEXT_FORMATS = ("csv", "tsv", "jsonl")
FORMATS = ("parquet", *(text + packing for text in TEXT_FORMATS for packing in ("", ".gz", ".zst")))

#: The keys of a manifest that do not say which run it is.
PROGRESS = ("sudokumill_version", "complete", "files", "counts")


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
    """Where a run writes."""

    path: Path

    def private(self, name: str) -> Path:
        """A file that only a rerun needs."""
        return self.path / ".shards" / name

    def manifest(self) -> Json | None:
        """The manifest of an earlier run."""
        path = self.path / "manifest.json"
        try:
            manifest = json.loads(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValueError as error:
            raise ValueError(f"{path} is not a manifest: {error}") from None
        if not isinstance(manifest, dict) or manifest.get("format_version") != FORMAT_VERSION:
            raise ValueError(f"{path} is not a manifest of format {FORMAT_VERSION}")
        return manifest

    def claim(self, manifest: Json, names: Iterable[str]) -> None:
        """Begins a run or goes on with it, unless the directory holds another."""
        if (earlier := self.manifest()) is None:
            taken = (f"{name} but no manifest" for name in names if (self.path / name).exists())
        else:
            ours, theirs = _identity(manifest), _identity(earlier)
            differing = (key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key))
            taken = (f"another run, which differs in its {key}" for key in differing)
        if obstacle := next(taken, None):
            raise ValueError(f"{self.path} holds {obstacle}. Choose another directory")
        self.private("").mkdir(parents=True, exist_ok=True)
        self._write_manifest(manifest)

    def finished(self, name: str) -> Json | None:
        """The record of a shard that is whole and unchanged."""
        if not self.private("").is_dir():
            raise OSError(f"a worker can't see {self.path}; it must be on a file system that all share")
        try:
            record = self.record(name)
            return record if record["sha256"] == sha256(self.path / name) else None
        except (FileNotFoundError, ValueError):
            return None

    def record(self, name: str) -> Json:
        """What was noted when a shard was finished."""
        record: Json = json.loads(self.private(f"{name}.json").read_bytes())
        return record

    def finish(self, name: str, **notes: object) -> Json:
        """Marks a shard as finished."""
        record = {"sha256": sha256(self.path / name), **notes}
        _native.write_whole(self.private(f"{name}.json"), json.dumps(record).encode())
        return record

    def complete(self, manifest: Json) -> Json:
        """Ends the run."""
        manifest = {**manifest, "complete": True}
        self._write_manifest(manifest)
        return manifest

    def _write_manifest(self, manifest: Json) -> None:
        _native.write_whole(self.path / "manifest.json", f"{json.dumps(manifest, indent=2)}\n".encode())


def _identity(manifest: Json) -> Json:
    own = {key: value for key, value in manifest.items() if key not in PROGRESS and key != "options"}
    return {**own, **manifest.get("options", {})}
