"""NumPy and `datasets` load what the command writes."""

import numpy as np
import pytest
from common import LADDER, PUZZLES, columns_of, command

from datasets import load_dataset

FORMATS = ["csv", "tsv", "jsonl", "parquet"]


def test_numpy_loads_the_arrays(tmp_path):
    (tmp_path / "in.txt").write_text(f"{PUZZLES[0]}\nnaïve\n")
    command("rate", tmp_path / "in.txt", "--columns=solution,clues,rating,status", "-o", tmp_path / "out.npz")
    arrays = np.load(tmp_path / "out.npz")
    row = columns_of(command("rate", "-n", PUZZLES[0], "--columns=solution,clues,rating"))
    assert arrays["solution"].dtype == np.uint8
    assert arrays["solution"].tolist() == [[int(digit) for digit in row["solution"][0]], [0] * 81]
    assert arrays["clues"].tolist() == [int(row["clues"][0]), -1]
    assert arrays["rating"][0] == float(row["rating"][0]) and np.isnan(arrays["rating"][1])
    assert arrays["status"].tolist() == ["unique", "malformed"]

    command(
        "generate", "--size=6", "--difficulty=easy", "--count=3", "--columns=puzzle", "-o", tmp_path / "x.npy"
    )
    assert np.load(tmp_path / "x.npy").shape == (3, 36)


@pytest.mark.parametrize("ending", FORMATS)
def test_datasets_loads_a_split(tmp_path, ending):
    options = ["--parts=train=8,held-out=2,none=1e-9", "--seed=1", f"--format={ending}", "--card"]
    command("grade", LADDER, "-o", tmp_path / "graded.csv")
    with (tmp_path / "graded.csv").open("a") as file:
        file.write("0,oops\n")
    command("split", tmp_path / "graded.csv", *options, "--out-dir", tmp_path / "data")
    data = load_dataset(str(tmp_path / "data"))
    assert list(data) == ["train", "held_out"]
    assert sorted([*data["train"]["puzzle"], *data["held_out"]["puzzle"]]) == sorted(PUZZLES)
    types = {name: feature.dtype for name, feature in data["train"].features.items()}
    assert (types["solution"], types["clues"], types["note"]) == ("string", "int64", "string")
    assert set(data["train"]["bingos"]) == {0, 1, 2, None}


@pytest.mark.parametrize("ending", FORMATS)
def test_datasets_loads_a_generated_directory(tmp_path, ending):
    options = ["--rating=2.0-2.9,8.0-", "--count=3,5", "--seed=1"]
    command("generate", *options, f"--format={ending}", "--out-dir", tmp_path)
    data, expected = load_dataset(str(tmp_path)), columns_of(command("generate", *options))
    assert data.num_rows == {"rating_2.0_2.9": 3, "rating_8.0_up": 5}
    assert list(data["rating_8.0_up"]["solution"]) == expected["solution"][3:]
    assert list(data["rating_2.0_2.9"]["rating"]) == [float(rating) for rating in expected["rating"][:3]]
