#!/usr/bin/env python3
"""Times one thread against several, for each file format and for generating, turn about.

Times are medians, and so is the gain, over the turns. The last column is the gain from as many separate
processes of one thread, which share only the machine and its disk.

It reads and writes generated puzzles in a temporary directory. TMPDIR chooses its disk.
"""

import argparse
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
SUDOKUMILL = ROOT / "target/release/sudokumill"
TURNS = 9
FORMATS = ["csv", "csv.zst", "csv.gz", "parquet"]


def run(arguments: str, directory: str, processes: int = 1) -> float:
    """The seconds until all the processes have ended. Each has an output of its own."""
    # Replacing a large file would add the time that it takes to delete it.
    for output in Path(directory).glob("out*"):
        output.unlink()

    def run_one(number: int) -> None:
        words = [str(SUDOKUMILL), *arguments.replace("out.", f"out{number}.").split(), "--quiet"]
        subprocess.run(words, cwd=directory, stdout=subprocess.DEVNULL, check=True)

    start = time.perf_counter()
    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(run_one, range(processes)))
    return time.perf_counter() - start


def compare(arguments: str, threads: int, directory: str) -> None:
    def turn() -> list[float]:
        alone = run(f"{arguments} --threads 1", directory)
        together = run(f"{arguments} --threads {threads}", directory)
        apart = run(f"{arguments} --threads 1", directory, processes=threads)
        return [alone, together, alone / together, threads * alone / apart]

    figures = map(median, zip(*(turn() for _ in range(TURNS)), strict=True))
    print(f"{arguments:<52}" + "".join(f"{figure:>8.2f}" for figure in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads: int = parser.parse_args().threads
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    print(f"{'seconds':<52}{'one':>8}{threads:>8}{'gain':>8}{'apart':>8}")
    with tempfile.TemporaryDirectory() as directory:
        for name, count in [("easy", 3_000_000), ("any", 300_000)]:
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
            "generate --count 10000 --seed 1",
        ]:
            compare(job, threads, directory)


if __name__ == "__main__":
    main()
