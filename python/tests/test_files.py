"""pandas reads what the command writes, and the reverse."""

import pandas as pd
import pytest
from common import LADDER, command

EXPECTED = pd.read_csv(LADDER, dtype=str)
READERS = {
    "csv.gz": lambda name: pd.read_csv(name, dtype=str),
    "tsv": lambda name: pd.read_csv(name, sep="\t", dtype=str),
    "jsonl.zst": lambda name: pd.read_json(name, lines=True, dtype=False),
    "parquet": pd.read_parquet,
}


@pytest.mark.parametrize("ending", READERS)
def test_every_format_reads_back(tmp_path, ending):
    command("grade", LADDER, "-o", tmp_path / f"graded.{ending}")
    graded = READERS[ending](tmp_path / f"graded.{ending}")
    for column in ["puzzle", "solution"]:
        assert list(graded[column].fillna("")) == list(EXPECTED[column].fillna(""))
    assert pd.to_numeric(graded.effort).sum() == pd.to_numeric(EXPECTED.effort).sum()


def test_parquet_in_row_groups_keeps_its_types(tmp_path):
    table = pd.DataFrame({"id": range(1066), "question": EXPECTED.puzzle, "rating": 0.5})
    table.to_parquet(tmp_path / "in.parquet", row_group_size=100)
    command("dedup", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), table)
