"""`check`, `dedup`, `split` and `augment` give what the command gives."""

import json

import numpy as np
import pandas as pd
import pytest
import sudokumill
from common import PUZZLES, as_text, columns_of, command

SOLUTIONS = sudokumill.solve(PUZZLES)["solution"]
SCORES = "line,puzzle,verdict,right_cells,wrong_cells,score,note"


def numbers(grids):
    return np.array([[int(cell) for cell in grid.replace(".", "0")] for grid in grids])


def lines(grids):
    return "\n".join(grids) + "\n"


@pytest.mark.parametrize("extract", [False, True])
def test_check_gives_the_commands_rows(extract):
    forms = ["{s}", "{p}", "So:\n```\n{s}\n```", "No idea", "{s:.40}{rest}", "{s:.80}1"]
    answers = [
        forms[row % len(forms)].format(p=puzzle, s=solution, rest=puzzle[40:])
        for row, (puzzle, solution) in enumerate(zip(PUZZLES, SOLUTIONS, strict=True))
    ]
    records = lines(json.dumps({"puzzle": p, "reply": a}) for p, a in zip(PUZZLES, answers, strict=True))
    options = ["--answers=reply", f"--columns={SCORES}", *["--extract"] * extract]
    theirs = columns_of(command("check", *options, stdin=records).replace("add --extract", "set extract"))
    ours = sudokumill.check(PUZZLES, answers, extract=extract, columns=SCORES)
    assert ours.pop("score") == pytest.approx([float(score) for score in theirs.pop("score")], abs=1e-6)
    assert as_text(ours) == theirs


def test_check_pairs_many_answers_in_any_form():
    puzzles, answers = numbers(PUZZLES * 12), numbers(SOLUTIONS * 12)
    answers[-1] = puzzles[-1]
    scores = [1.0] * (len(puzzles) - 1) + [0.0]
    assert sudokumill.check(puzzles, answers.reshape(-1, 9, 9), columns="score")["score"] == scores
    assert sudokumill.check(PUZZLES * 12, answers, columns="score")["score"] == scores
    assert sudokumill.check(PUZZLES[:2], [None, "?"])["verdict"] == ["malformed"] * 2
    assert sudokumill.check([], [], columns="score") == {"score": []}
    with pytest.raises(ValueError, match="2 answers for 3 puzzles"):
        sudokumill.check(PUZZLES[:3], SOLUTIONS[:2])
