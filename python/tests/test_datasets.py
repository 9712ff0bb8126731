"""`check`, `dedup`, `split` and `augment` give what the command gives."""

import json
import subprocess

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sudokumill
from common import LADDER, as_text, columns_of, command

UNIQUE = pd.read_csv(LADDER, dtype=str).query("status == 'unique'")
PUZZLES, SOLUTIONS = list(UNIQUE.puzzle), list(UNIQUE.solution)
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
    with pytest.raises(ValueError, match="answers: 2 for 3"):
        sudokumill.check(PUZZLES[:3], SOLUTIONS[:2])


@pytest.mark.parametrize("by", ["puzzle", "solution"])
def test_dedup_gives_the_commands_rows(tmp_path, by):
    easier = [solution[:30] + puzzle[30:] for puzzle, solution in zip(PUZZLES[:50], SOLUTIONS, strict=False)]
    rows = [*PUZZLES[:200], *sudokumill.augment(PUZZLES[100:300], seed=1)["puzzle"], *easier]
    (tmp_path / "train.txt").write_text(lines(PUZZLES[20:40]))
    options = [f"--by={by}", "--against", tmp_path / "train.txt", "--columns=line,puzzle"]
    theirs = columns_of(command("dedup", *options, stdin=lines(rows)))
    assert as_text(sudokumill.dedup(rows, against=PUZZLES[20:40], by=by)) == theirs
    from_array = sudokumill.dedup(numbers(rows), against=numbers(PUZZLES[20:40]), by=by)
    assert (from_array["puzzle"] == numbers(theirs["puzzle"])).all()


@pytest.mark.parametrize("by", ["puzzle", "solution"])
def test_split_gives_the_commands_parts(tmp_path, by):
    options = ["--parts=a=3,b=1,c=0.5", "--seed=4", f"--by={by}", "--columns=line", "--out-dir", tmp_path]
    command("split", *options, stdin=lines([*PUZZLES, PUZZLES[0][:80]]))
    with pytest.warns(UserWarning, match=f"left out: 1. The first is item {len(PUZZLES)}: 80 cells"):
        parts = sudokumill.split([*PUZZLES, PUZZLES[0][:80]], {"a": 3, "b": 1, "c": 0.5}, seed=4, by=by)
    assert list(parts) == ["a", "b", "c", "rejected"]
    for name, part in parts.items():
        assert as_text(part)["line"] == columns_of((tmp_path / f"{name}.csv").read_text())["line"]


def test_solutions_do_not_leak_by_default():
    relatives = [SOLUTIONS[0][:cells] + PUZZLES[0][cells:] for cells in range(60)]
    for by, are_together in [(None, True), ("puzzle", False)]:
        parts = sudokumill.split(relatives, {"a": 1, "b": 1}, seed=1, by=by)
        assert (len(parts["a"]["line"]) in (0, 60)) == are_together
        assert (sudokumill.dedup(relatives[:20], against=relatives[-1:], by=by)["line"] == []) == are_together


def test_augment_gives_the_commands_copies():
    puzzles = [PUZZLES[0].replace(".", "0"), *PUZZLES[1:]]
    solutions = [*SOLUTIONS[:-1], None]
    table = lines(["puzzle,solution", *(f"{p},{s or ''}" for p, s in zip(puzzles, solutions, strict=True))])
    theirs = columns_of(command("augment", "--copies=9", "--seed=2", "--add=copy", stdin=table))
    assert as_text(sudokumill.augment({"puzzle": puzzles, "solution": solutions}, copies=9, seed=2)) == theirs

    arrays = sudokumill.augment(numbers(PUZZLES).reshape(-1, 9, 9), numbers(SOLUTIONS), copies=9, seed=2)
    assert arrays["puzzle"].dtype == np.uint8 and arrays["line"][8:10] == [1, 2]
    assert (arrays["puzzle"] == numbers(theirs["puzzle"]).reshape(-1, 9, 9)).all()
    assert (arrays["solution"][:-9] == numbers(theirs["solution"][:-9])).all()


def test_a_table_keeps_its_kind_and_its_other_columns():
    frame = pd.DataFrame(
        {"puzzle": [PUZZLES[0], PUZZLES[0], PUZZLES[1]], "tag": list("abc")}, index=[7, 8, 9]
    )
    assert sudokumill.dedup(frame).equals(frame.loc[[7, 9]])
    assert sudokumill.split(frame, {"all": 1})["all"].equals(frame)
    assert list(sudokumill.augment(frame, copies=2).tag) == list("aabbcc")
    assert sudokumill.dedup(frame.to_dict("list"))["tag"] == ["a", "c"]
    with pytest.raises(ValueError, match="'tag' does not have a row for each"):
        sudokumill.dedup({"puzzle": PUZZLES[:2], "tag": ["a"]})


def test_an_unreadable_solution_leaves_its_row_out():
    with pytest.warns(UserWarning, match="item 0: in the solution"):
        assert sudokumill.augment(PUZZLES[:2], ["5.2E+80", SOLUTIONS[1]])["line"] == [2]


def test_augment_transforms_other_columns_as_the_command_does(tmp_path):
    table = sudokumill.explain(PUZZLES[:20], reasons=True)
    table["prompt"] = [
        "Solve:\n" + "\n".join(it[at : at + 9] for at in range(0, 81, 9)) for it in PUZZLES[:20]
    ]
    table["mask"] = (numbers(PUZZLES[:20]) > 0).tolist()
    pd.DataFrame(table).to_json(tmp_path / "in.jsonl", orient="records", lines=True)
    command(
        "augment", tmp_path / "in.jsonl", "--copies=2", "--seed=1", "--add=copy", "-o", tmp_path / "out.jsonl"
    )
    theirs = pa.Table.from_pylist(
        [json.loads(it) for it in (tmp_path / "out.jsonl").read_text().splitlines()]
    )
    assert pa.table(sudokumill.augment(table, copies=2, seed=1)).equals(theirs)

    pq.write_table(pa.table(table), tmp_path / "in.parquet")
    command(
        "augment",
        tmp_path / "in.parquet",
        "--copies=2",
        "--seed=1",
        "--add=copy",
        "-o",
        tmp_path / "out.parquet",
    )
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == theirs.to_pylist()
    frame = sudokumill.augment(pa.table(table), copies=2, seed=1)
    assert pa.Table.from_pandas(frame, preserve_index=False).to_pylist() == theirs.to_pylist()


def test_augment_transforms_masks_and_labels_in_arrays(tmp_path):
    puzzles = numbers(PUZZLES[:20])
    arrays = {"x": puzzles, "y": numbers(SOLUTIONS[:20]) - 1, "mask": puzzles > 0, "open": 1 - (puzzles > 0)}
    np.savez(tmp_path / "in.npz", **arrays)
    command("augment", tmp_path / "in.npz", "--seed=1", "-o", tmp_path / "out.npz")
    for made in [sudokumill.augment(arrays, seed=1), np.load(tmp_path / "out.npz")]:
        assert (made["x"] != puzzles).any() and made["mask"].dtype == bool
        assert (made["y"] + 1 == sudokumill.solve(made["x"], arrays=True)["solution"]).all()
        assert (made["mask"] == (made["x"] > 0)).all() and (made["open"] == (made["x"] == 0)).all()


def test_augment_refuses_a_column_that_names_cells():
    for name, value in [("why", "r1c1 must be 5"), ("next_cell", 3)]:
        with pytest.raises(ValueError, match=f"column '{name}' can't be transformed"):
            sudokumill.augment(pd.DataFrame({"puzzle": PUZZLES[:1], name: [value]}))


def test_dedup_drops_near_puzzles_on_request():
    at = PUZZLES[0].index(".")
    easier = PUZZLES[0].replace(".", SOLUTIONS[0][at], 1)
    assert sudokumill.dedup([PUZZLES[0], easier], near=True)["line"] == [1]


def test_what_is_not_a_table_of_puzzles_is_refused():
    with pytest.raises(ValueError, match="not a file's name"):
        sudokumill.dedup(PUZZLES, against="train.csv")
    with pytest.raises(ValueError, match="No record is a puzzle"):
        sudokumill.split(pd.DataFrame({"name": ["one", "two"], "level": ["easy", "hard"]}))


def test_a_tables_own_column_copy_is_kept_as_by_the_command():
    options, table = ["--copies=2", "--seed=1", "--add=copy"], f"puzzle,copy\n{PUZZLES[0]},mine\n"
    ours = sudokumill.augment(columns_of(table), copies=2, seed=1)
    assert ours["copy"] == ["mine", "mine"]
    assert as_text(ours) == columns_of(command("augment", *options, stdin=table))


def test_integers_with_gaps_stay_exact():
    ids = [2**60 + 1, None]
    assert sudokumill.dedup(pa.table({"puzzle": PUZZLES[:2], "id": ids})).id.tolist() == [ids[0], pd.NA]


def test_rows_say_what_their_boxes_are():
    puzzles = sudokumill.generate(2, difficulty="easy", box="3x2", seed=1)["puzzle"]
    assert sudokumill.dedup({"puzzle": puzzles}, box="3x2")["variant"] == ["box:3x2"] * 2


def test_what_parquet_keeps_beside_its_columns_is_not_lost(tmp_path):
    frame, path = pd.DataFrame({"id": [7, 8], "puzzle": PUZZLES[:2]}).set_index("id"), tmp_path / "a.parquet"
    frame.set_axis(pd.RangeIndex(7, 9, name="id")).to_parquet(path)
    command("dedup", path, "-o", path)
    assert pd.read_parquet(path).set_index("id").equals(frame)
    pq.write_table(pa.table({"puzzle": PUZZLES[:2]}, metadata={"licence": "CC0"}), path)
    with pytest.raises(subprocess.CalledProcessError):
        command("dedup", path, "-o", path)
    assert pq.read_schema(path).metadata[b"licence"] == b"CC0"


def test_the_index_of_a_slice_is_kept(tmp_path):
    path = tmp_path / "a.parquet"
    pd.DataFrame({"puzzle": PUZZLES[:3]})[1:].to_parquet(path)
    command("dedup", path, "-o", path)
    assert pd.read_parquet(path)["__index_level_0__"].tolist() == [1, 2]
