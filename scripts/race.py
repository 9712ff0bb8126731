#!/usr/bin/env python3
"""Races sudokumill against the `sudoku` crate: whole processes, one thread, turn about.

The crate is AGPL, so it is built in a temporary directory and is no part of this project.
With no FILE, the puzzles are generated. A FILE has one puzzle a line.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SUDOKUMILL = ROOT / "target/release/sudokumill"
RUNS = 3
GENERATED = 20_000

MANIFEST = """
[package]
name = "rival"
version = "0.0.0"
edition = "2024"
[dependencies]
sudoku = "=0.8.0"
[profile.release]
lto = true
codegen-units = 1
"""

RIVAL = """
use std::io::Write;
use sudoku::Sudoku;
use sudoku::strategy::{Strategy::*, StrategySolver};

fn answer(job: &str, line: &str) -> Option<String> {
    let puzzle = Sudoku::from_str_line(line).ok()?;
    let rungs = [NakedSingles, HiddenSingles, LockedCandidates, NakedPairs, NakedTriples, XWing, HiddenPairs,
                 Swordfish, HiddenTriples, NakedQuads, Jellyfish, HiddenQuads];
    Some(match job {
        "solve" => puzzle.solution()?.to_str_line().to_string(),
        _ => StrategySolver::from_sudoku(puzzle).solve(&rungs).is_ok().to_string(),
    })
}

fn main() {
    let [job, argument] = [1, 2].map(|position| std::env::args().nth(position).unwrap());
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let mut print = |line: &str| writeln!(out, "{line}").unwrap();
    if job == "generate" {
        (0..argument.parse().unwrap()).for_each(|_: u32| print(&Sudoku::generate().to_str_line()));
    } else {
        let text = std::fs::read_to_string(argument).unwrap();
        text.lines().for_each(|line| print(&answer(&job, line).unwrap_or_default()));
    }
}
"""

Command = Sequence[str | Path]


def build_rival(directory: Path) -> Path:
    """Builds the crate for this very processor, which sudokumill is not."""
    (directory / "src").mkdir()
    (directory / "Cargo.toml").write_text(MANIFEST)
    (directory / "src/main.rs").write_text(RIVAL)
    environment = os.environ | {"RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": "target"}
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=directory, env=environment, check=True)
    return directory / "target/release/rival"


def make_corpus(directory: Path, difficulty: str, count: int, copies: int) -> Path:
    """Equivalent copies of generated puzzles, one a line."""
    made = directory / "made.csv"
    options = ["--difficulty", difficulty, "--count", str(count), "--columns", "puzzle", "-o", str(made)]
    subprocess.run([SUDOKUMILL, "generate", "--quiet", "--seed", "1", *options], check=True)
    augment: Command = [SUDOKUMILL, "augment", made, "--quiet", "--seed", "1", "--copies", str(copies)]
    corpus = directory / f"{difficulty}.txt"
    corpus.write_text(subprocess.check_output(augment, text=True).removeprefix("puzzle\n"))
    return corpus


def make_sparse(directory: Path, easy: Path) -> Path:
    """Easy puzzles cut down to between 5 and 30 clues, so that most have several solutions."""
    chance, lines = random.Random(1), []
    for puzzle in easy.read_text().splitlines()[:GENERATED]:
        clues = [cell for cell, symbol in enumerate(puzzle) if symbol != "."]
        kept = chance.sample(clues, chance.randint(5, 30))
        lines.append("".join(symbol if cell in kept else "." for cell, symbol in enumerate(puzzle)) + "\n")
    corpus = directory / "sparse.txt"
    corpus.write_text("".join(lines))
    return corpus


def race(name: str, puzzles: int, ours: Command, theirs: Command) -> None:
    best = [float("inf")] * 2
    for _ in range(RUNS):
        for side, command in enumerate([ours, theirs]):
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            best[side] = min(best[side], (time.perf_counter() - start) * 1e6 / puzzles)
    print(f"{name:<34}{best[0]:>10.2f}{best[1]:>10.2f}{best[1] / best[0]:>8.1f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--backend", default="auto")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    settings = ["--quiet", "--threads", "1", "--backend", arguments.backend]

    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        rival = build_rival(directory)
        kinds = [("easy", 20_000, 10), ("any", 20_000, 5), ("extreme", 500, 40)]
        corpora = arguments.files or [make_corpus(directory, *kind) for kind in kinds]
        only_solved = [] if arguments.files else [make_sparse(directory, corpora[0])]
        print(f"{'microseconds a puzzle':<34}{'sudokumill':>10}{'crate':>10}{'ratio':>9}")
        for job in ["solve", "grade"]:
            for corpus in corpora + (only_solved if job == "solve" else []):
                puzzles = len(corpus.read_text().splitlines())
                race(
                    f"{job} {corpus.stem}",
                    puzzles,
                    [SUDOKUMILL, job, corpus, *settings],
                    [rival, job, corpus],
                )
        for difficulties in ["any", "easy,medium,hard,expert"]:
            count = GENERATED // len(difficulties.split(","))
            options = [
                "--difficulty",
                difficulties,
                "--count",
                str(count),
                "--clues",
                "minimal",
                "--seed",
                "1",
            ]
            ours: Command = [SUDOKUMILL, "generate", *options, *settings]
            race(f"generate {difficulties}", GENERATED, ours, [rival, "generate", str(GENERATED)])


if __name__ == "__main__":
    main()
