"""The command, which is what the package is compared with. SUDOKUMILL names its binary."""

import csv
import io
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("SUDOKUMILL", ROOT / "target/debug/sudokumill")).absolute()
LADDER = ROOT / "tests/data/ladder.csv"
RATINGS = ROOT / "tests/data/ratings.csv"
AWKWARD = ROOT / "tests/data/awkward.csv"


def command(*arguments, stdin=""):
    words = [BINARY, *map(str, arguments), "--quiet"]
    return subprocess.run(words, input=stdin, check=True, stdout=subprocess.PIPE, text=True).stdout


def flags(options):
    """Keywords as the command's options."""
    return [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in options.items()
    ]


def columns_of(text):
    header, *rows = csv.reader(io.StringIO(text))
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def as_text(columns):
    return {
        name: ["" if value is None else str(value) for value in values] for name, values in columns.items()
    }


PUZZLES = columns_of(LADDER.read_text())["puzzle"]
RATED = columns_of(RATINGS.read_text())["puzzle"]
