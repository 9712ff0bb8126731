#!/usr/bin/env python3
"""Times the installed Python package beside the command, on generated puzzles: turn about, best of five.

The command reads a file and writes one. The package is given a list or an array, and its time includes
building the result.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import sudokumill

ROOT = Path(__file__).resolve().parents[1]
RUNS = 5


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    _kept_until_timed = call()
    return time.perf_counter() - start


def run_command(words: list[str], output: Path) -> None:
    with output.open("wb") as file:
        subprocess.run([ROOT / "target/release/sudokumill", *words, "--quiet"], stdout=file, check=True)


def compare(
    output: Path, name: str, rows: int, words: list[str], calls: dict[str, Callable[[], object]]
) -> None:
    sides: list[Callable[[], object]] = [partial(run_command, words, output), *calls.values()]
    theirs, *ours = map(min, zip(*([seconds(side) for side in sides] for _ in range(RUNS)), strict=True))
    ratios = "".join(f"   {kind} {took / theirs:.2f}" for kind, took in zip(calls, ours, strict=True))
    print(f"{name:<16}{theirs / rows * 1e6:8.2f} µs{ratios}", flush=True)


def compare_dataset_verbs(directory: Path, output: Path, threads: int) -> None:
    """Times the dataset functions on arrays, and the stream."""
    rows, file = 300_000, directory / "solved.csv"
    run_command(
        ["generate", f"--count={rows}", "--difficulty=any", "--seed=1", "--columns=puzzle,solution"], file
    )
    made = sudokumill.generate(rows, difficulty="any", seed=1, columns="puzzle,solution", arrays=True)
    cases: list[tuple[list[str], Callable[..., object]]] = [
        (
            ["check", "--answers=solution"],
            partial(sudokumill.check, made["puzzle"], made["solution"], arrays=True),
        ),
        (["dedup"], partial(sudokumill.dedup, made)),
        (["split", "--seed=1", f"--out-dir={directory / 'parts'}"], partial(sudokumill.split, made, seed=1)),
        (["augment", "--seed=1", "--copies=4"], partial(sudokumill.augment, made, copies=4, seed=1)),
    ]
    for words, call in cases:
        words += [str(file), f"--threads={threads}"]
        compare(output, words[0], rows, words, {"uint8": partial(call, threads=threads)})

    def draw() -> None:
        for _ in islice(sudokumill.stream(200, seed=1, arrays=True, threads=threads), 1000):
            pass

    words = ["generate", "--count=50000", "--seed=1", f"--threads={threads}"]
    compare(output, "stream", 200_000, words, {"uint8": draw})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--discard", action="store_true", help="let the command write to /dev/null")
    arguments = parser.parse_args()
    threads: int = arguments.threads
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    print(f"{'':<16} command   the package's time over the command's")
    with tempfile.TemporaryDirectory() as directory:
        file, traces = Path(directory, "puzzles.txt"), Path(directory, "traces.jsonl")
        output = Path("/dev/null") if arguments.discard else Path(directory, "output")
        traces.symlink_to(output)
        words = [str(file), f"--threads={threads}"]
        for difficulty, rows in [("easy", 1_000_000), ("any", 300_000)]:
            texts = sudokumill.generate(rows, difficulty=difficulty, seed=1, columns="puzzle")["puzzle"]
            file.write_text("\n".join(texts))
            small = sudokumill.solve(texts, columns="puzzle", arrays=True)["puzzle"]
            for verb in ["solve", "grade"]:
                call = partial(getattr(sudokumill, verb), threads=threads)
                calls: dict[str, Callable[[], object]] = {
                    "strings": partial(call, texts),
                    "uint8": partial(call, small, arrays=True),
                    "int64": partial(call, small.astype(np.int64), arrays=True),
                }
                compare(output, f"{verb} {difficulty}", rows, [verb, *words], calls)

        file.write_text("\n".join(texts[:50_000]))
        forms = partial(sudokumill.canonical, texts[:50_000], threads=threads)
        compare(output, "canonical", 50_000, ["solve", "--columns=canonical", *words], {"strings": forms})
        file.write_text("\n".join(texts[:10_000]))
        steps = partial(sudokumill.explain, texts[:10_000], threads=threads)
        compare(output, "explain", 10_000, ["explain", f"--output={traces}", *words], {"strings": steps})
        made = partial(sudokumill.generate, 5000, seed=1, threads=threads)
        compare(
            output, "generate", 20_000, ["generate", "--count=5000", "--seed=1", words[1]], {"strings": made}
        )
        compare_dataset_verbs(Path(directory), output, threads)


if __name__ == "__main__":
    main()
