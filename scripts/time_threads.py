#!/usr/bin/env python3
"""Times one thread against several, for each file format and for generating: turn about, best of seven.

It reads and writes generated puzzles in a temporary directory. TMPDIR chooses its disk.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SUDOKUMILL = ROOT / "target/release/sudokumill"
RUNS = 7
FORMATS = ["csv", "csv.zst", "csv.gz", "parquet"]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(arguments: str, directory: str) -> tuple[float, float]:
    """The seconds on the clock, and those of the processors."""
    start, used = time.perf_counter(), processor_seconds()
    words = [str(SUDOKUMILL), *arguments.split(), "--quiet"]
    subprocess.run(words, cwd=directory, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, processor_seconds() - used


def compare(arguments: str, threads: int, directory: str) -> None:
    def side(count: int) -> tuple[float, float]:
        # Replacing a large file would add the time that it takes to delete it.
        for output in Path(directory).glob("out.*"):
            output.unlink()
        return run(f"{arguments} --threads {count}", directory)

    runs = [(side(1), side(threads)) for _ in range(RUNS)]
    (alone, used), (together, _) = (min(times) for times in zip(*runs, strict=True))
    print(f"{arguments:<52}{alone:>8.2f}{used:>8.2f}{together:>8.2f}{alone / together:>8.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads: int = parser.parse_args().threads
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    print(f"{'seconds':<52}{'one':>8}{'its CPU':>8}{threads:>8}{'gain':>8}")
    with tempfile.TemporaryDirectory() as directory:
        for name, count in [("easy", 1_000_000), ("any", 300_000)]:
            run(f"generate --difficulty {name} --count {count} --seed 1 -o {name}.sdm", directory)
        compare("solve easy.sdm", threads, directory)
        for ending in FORMATS:
            compare(f"solve easy.sdm -o out.{ending}", threads, directory)
        for ending in FORMATS:
            run(f"solve easy.sdm --columns puzzle -o easy.{ending}", directory)
            compare(f"solve easy.{ending}", threads, directory)
        for job in [
            "grade any.sdm -o out.csv",
            "rate any.sdm --max-rating 4.4",
            "generate --count 5000 --seed 1",
        ]:
            compare(job, threads, directory)


if __name__ == "__main__":
    main()
