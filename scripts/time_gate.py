#!/usr/bin/env python3
"""Counts the regression gate's verdicts on a rival that is unchanged, and on one that is made 25% slower.

The rival is qqwing. It is slowed by being given a quarter of the puzzles twice. In the busy trials, a
loop runs on each core during the baseline or during the later runs, by turns.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PUZZLES = 800
RIVAL = f"qqwing --solve --one-line < work.sdm | sed -n 1,{PUZZLES}p"


@contextmanager
def busy_loops(are_on: bool) -> Iterator[None]:
    cores = (os.cpu_count() or 1) if are_on else 0
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def verdicts(sudokumill: Path, directory: Path, is_slow: bool, options: list[str]) -> list[str]:
    """The engine's verdict and the rival's, if the options name a baseline."""
    puzzles = (directory / "puzzles.sdm").read_text().splitlines(keepends=True)
    (directory / "work.sdm").write_text("".join(puzzles + (puzzles[: PUZZLES // 4] if is_slow else [])))
    command = [str(sudokumill), "bench", "puzzles.sdm", "--against", f"sh -c '{RIVAL}'", *options]
    report = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False).stdout
    return [line.split()[-1] for line in report.partition("Against the baseline")[2].splitlines()[1:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sudokumill", type=Path, default=ROOT / "target/release/sudokumill")
    parser.add_argument("--trials", type=int, default=20)
    arguments = parser.parse_args()
    sudokumill: Path = arguments.sudokumill.resolve()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        generate = f"generate --difficulty any --count {PUZZLES} --seed 1 --quiet -o puzzles.sdm"
        subprocess.run([str(sudokumill), *generate.split()], cwd=directory, check=True)
        for is_busy in [False, True]:
            counts: dict[str, Counter[str]] = {"engine": Counter(), "rival": Counter(), "slower": Counter()}
            for trial in range(arguments.trials):
                with busy_loops(is_busy and trial % 2 == 0):
                    verdicts(sudokumill, directory, False, ["-o", "base.csv"])
                with busy_loops(is_busy and trial % 2 == 1):
                    engine, rival = verdicts(sudokumill, directory, False, ["--baseline", "base.csv"])
                    _, slower = verdicts(sudokumill, directory, True, ["--baseline", "base.csv"])
                for counter, verdict in zip(counts.values(), [engine, rival, slower], strict=True):
                    counter[verdict] += 1
            for solver, counter in counts.items():
                print(f"{'busy' if is_busy else 'quiet':<7}{solver:<8}{dict(counter)}", flush=True)


if __name__ == "__main__":
    main()
