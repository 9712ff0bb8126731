"""pandas reads what sudokumill writes, and the reverse. SUDOKUMILL names the binary."""

import contextlib
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("SUDOKUMILL", ROOT / "target/debug/sudokumill")
LADDER = ROOT / "tests/data/ladder.csv"


def sudokumill(*arguments):
    subprocess.run([BINARY, *arguments, "--quiet"], check=True, stdout=subprocess.DEVNULL)


class Pandas(unittest.TestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.expected = pd.read_csv(LADDER, dtype=str)

    def test_every_format_reads_back(self):
        readers = {
            "csv.gz": lambda name: pd.read_csv(name, dtype=str),
            "tsv": lambda name: pd.read_csv(name, sep="\t", dtype=str),
            "jsonl.zst": lambda name: pd.read_json(name, lines=True, dtype=False),
            "parquet": pd.read_parquet,
        }
        for ending, read in readers.items():
            sudokumill("grade", LADDER, "-o", f"graded.{ending}")
            graded = read(f"graded.{ending}")
            for column in ["puzzle", "solution"]:
                self.assertEqual(list(graded[column].fillna("")), list(self.expected[column].fillna("")), ending)
            self.assertEqual(pd.to_numeric(graded.effort).sum(), pd.to_numeric(self.expected.effort).sum())

    def test_parquet_in_row_groups_keeps_its_types(self):
        table = pd.DataFrame({"id": range(1066), "question": self.expected.puzzle, "rating": 0.5})
        table.to_parquet("in.parquet", row_group_size=100)
        sudokumill("dedup", "in.parquet", "-o", "out.parquet")
        pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), table)

    def test_the_tutorial_runs_as_it_is_written(self):
        page = (ROOT / "docs/datasets.md").read_text()
        for command in re.findall(r"^\$ sudokumill (.*)", page, re.MULTILINE):
            sudokumill(*shlex.split(command))
        names = {}
        exec(page.split("```python")[1].split("```")[0], names)  # noqa: S102
        train, test = names["train"], names["test"]
        self.assertEqual(len(train) // 2 + len(test), 400)
        self.assertTrue(all(len(steps) > 0 for steps in train.steps))
        self.assertTrue(all(len(solution) == 81 for solution in test.solution))


if __name__ == "__main__":
    unittest.main()
