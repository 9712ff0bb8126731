"""The functions give what the command gives."""

import json
import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import sudokumill
from common import AWKWARD, PUZZLES, RATED, as_text, columns_of, command, flags

MIXED = [*PUZZLES, *columns_of(AWKWARD.read_text())["puzzle"], PUZZLES[0][:80], PUZZLES[1].replace(".", "0")]
QUICK_TO_RATE = [*RATED[::3], "." * 81, "oops", RATED[0].replace(".", "1", 2)]
NUMBERS = np.array([[int(cell) for cell in puzzle.replace(".", "0")] for puzzle in PUZZLES])


@pytest.mark.parametrize(
    ("verb", "options"),
    [
        ("grade", {}),
        ("grade", {"columns": "effort,line"}),
        ("grade", {"columns": "difficulty,rating,rules"}),
        ("rate", {}),
        ("rate", {"max_rating": 4.2, "columns": "pearl,effort,note"}),
        ("solve", {}),
        ("solve", {"any": True, "count": 5}),
        ("solve", {"columns": "canonical,clues,note"}),
    ],
)
def test_columns_are_the_commands(verb, options):
    puzzles = QUICK_TO_RATE if "rat" in verb + options.get("columns", "") else MIXED
    expected = columns_of(command(verb, *flags(options), stdin="\n".join(puzzles)))
    result = as_text(getattr(sudokumill, verb)(puzzles, **options))
    assert list(result.items()) == list(expected.items())


@pytest.mark.parametrize(
    "options",
    [
        {"count": 20},
        {"count": 5, "start": 7, "difficulty": "extreme,any", "symmetry": "rotate180"},
        {"count": 5, "hardest": "claiming", "clues": "26-30", "columns": "canonical,id"},
        {"count": 5, "difficulty": "expert", "columns": "puzzle,rating,rule"},
        {"count": 4, "rating": "7.0-,3.0-4.4", "prefix": "v2"},
        {"count": 3, "rule": "xy-wing", "symmetry": "mirror"},
        {"count": 30, "size": 4, "clues": "minimal"},
        {"count": 3, "box": "3x2", "difficulty": "easy", "allow_equivalent": True},
    ],
)
def test_generated_puzzles_are_the_commands(options):
    expected = columns_of(command("generate", "--seed=3", *flags(options)))
    assert as_text(sudokumill.generate(seed=3, **options)) == expected


@pytest.mark.parametrize("options", [{}, {"rules": True}, {"rules": True, "max_rating": 7}])
def test_steps_are_the_commands(tmp_path, options):
    puzzles = QUICK_TO_RATE[::-4] if options else MIXED[::20] + MIXED[-12:]
    command("explain", *flags(options), "-o", tmp_path / "traces.jsonl", stdin="\n".join(puzzles))
    traces = [json.loads(line) for line in (tmp_path / "traces.jsonl").read_text().splitlines()]
    result = sudokumill.explain(puzzles, **options)
    assert len(traces) == len(puzzles)
    assert result == {name: [trace.get(name) for trace in traces] for name in result}


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", ">i4", "u4", "i8", "u8"])
def test_any_integer_type_and_memory_order_will_do(dtype):
    expected, numbers = sudokumill.solve(PUZZLES), NUMBERS.astype(dtype)
    squares = numbers.reshape(-1, 9, 9)
    strided = np.repeat(numbers, 2, axis=1)[:, ::2]
    for array in [numbers, squares, np.asfortranarray(numbers), np.asfortranarray(squares), strided]:
        assert sudokumill.solve(array) == expected
    assert sudokumill.solve(numbers[::-1])["solution"] == expected["solution"][::-1]


def test_puzzles_come_in_any_container():
    some, expected = PUZZLES[:5], sudokumill.solve(PUZZLES[:5])
    as_lists = NUMBERS[:5].tolist()
    containers = [tuple(some), iter(some), pd.Series(some), np.array(some), np.array(some, "S"), as_lists]
    for puzzles in [*containers, pd.Series(as_lists), list(NUMBERS[:5]), pd.DataFrame(NUMBERS[:5])]:
        assert sudokumill.solve(puzzles) == expected


def test_a_masked_or_missing_number_is_a_blank():
    expected, is_blank = sudokumill.grade(PUZZLES[:5]), NUMBERS[:5] == 0
    masked = np.ma.masked_array(np.where(is_blank, 9, NUMBERS[:5]), is_blank)
    nullable = pd.DataFrame(NUMBERS[:5]).astype("Int64").mask(is_blank)
    assert sudokumill.grade(masked) == sudokumill.grade(nullable) == expected


def test_one_puzzle_gives_one_row():
    expected = {name: values[0] for name, values in sudokumill.grade(PUZZLES[:1]).items()}
    square = NUMBERS[0].reshape(9, 9)
    for puzzle in [PUZZLES[0], PUZZLES[0].encode(), NUMBERS[0], square, square.tolist()]:
        assert sudokumill.grade(puzzle) == expected
    assert sudokumill.canonical(square.T) == sudokumill.canonical(PUZZLES[0])


def test_no_puzzles_give_empty_columns():
    for puzzles in [[], NUMBERS[:0], pd.Series([], dtype=float)]:
        assert pd.DataFrame(sudokumill.grade(puzzles)).shape == (0, 11)
    assert sudokumill.generate(0, arrays=True)["puzzle"].shape == (0, 81)


def test_grids_come_as_arrays_of_the_shape_that_was_given():
    squares = NUMBERS.reshape(-1, 9, 9)
    result = sudokumill.solve(squares, arrays=True)
    assert result["solution"].dtype == np.uint8 and result["solution"].flags.writeable
    assert np.array_equal(result["puzzle"], squares)
    solutions = ["".join(map(str, grid.ravel())) for grid in result["solution"]]
    assert solutions == [solution or "0" * 81 for solution in sudokumill.solve(PUZZLES)["solution"]]
    assert sudokumill.solve(["oops", PUZZLES[0]], arrays=True)["puzzle"].tolist() == [
        [0] * 81,
        list(NUMBERS[0]),
    ]


def test_a_bad_row_is_malformed_and_keeps_its_place():
    bad = [
        None,
        float("nan"),
        pd.NA,
        "",
        "# comment",
        "é" * 81,
        "\ud800",
        "\0",
        b"\xff",
        5.3e80,
        NUMBERS[0][:80],
    ]
    for function in [sudokumill.grade, sudokumill.solve, sudokumill.canonical, sudokumill.explain]:
        result = function([*bad, PUZZLES[0]])
        assert result["status"] == ["malformed"] * len(bad) + ["unique"]
        assert result["note"][:4] == ["the puzzle is missing"] * 4 and all(result["note"][:-1])


def test_a_number_out_of_range_never_wraps_round_to_a_digit():
    numbers = np.repeat(NUMBERS[:1], 5, axis=0)
    numbers[:, list(NUMBERS[0]).index(0)] = [10, 256, -256, -2, -1]
    result = sudokumill.solve(numbers)
    assert result["status"] == ["malformed"] * 4 + ["unique"]
    assert [note.split("'")[1] for note in result["note"][:4]] == ["10", "127 or more", "-128 or less", "-2"]


def test_other_boards_are_told_from_the_puzzles():
    made = sudokumill.generate(16, size=16, difficulty="easy", seed=1, columns="puzzle,solution")
    letters = [
        puzzle.translate(str.maketrans("123456789ABCDEFG", "ABCDEFGHIJKLMNOP")) for puzzle in made["puzzle"]
    ]
    arrays = sudokumill.solve(letters, arrays=True)["puzzle"].reshape(16, 16, 16)
    assert sudokumill.solve(arrays)["solution"] == made["solution"]
    assert sudokumill.solve(arrays[0], size=16)["solution"] == made["solution"][0]
    assert len(sudokumill.solve(np.zeros((16, 16), int))["status"]) == 16


@pytest.mark.parametrize(
    ("function", "arguments", "saying"),
    [
        ("grade", {"puzzles": NUMBERS / 9}, "not float64"),
        ("grade", {"puzzles": NUMBERS[:, :80]}, r"the shape is \(1066, 80\)"),
        ("grade", {"puzzles": NUMBERS.reshape(-1, 3, 27)}, "the shape is"),
        ("grade", {"puzzles": {"puzzle": PUZZLES, "id": [1]}}, "'id' does not have a row for each"),
        ("grade", {"puzzles": PUZZLES, "column": "puzzle"}, "column is for a table"),
        ("grade", {"puzzles": None}, "not NoneType"),
        ("grade", {"puzzles": NUMBERS, "size": 6}, "size is 6"),
        ("grade", {"puzzles": NUMBERS, "box": (2, 3)}, "box makes a 6x6 board"),
        ("grade", {"puzzles": PUZZLES, "columns": ["colour"]}, "'colour' is not one of line"),
        ("rate", {"puzzles": PUZZLES, "max_rating": 4.45}, "max_rating: a rating is"),
        ("explain", {"puzzles": PUZZLES, "max_rating": 5}, "needs rules"),
        ("generate", {"size": 6, "columns": "rating"}, "only for 9x9"),
        ("grade", {"puzzles": PUZZLES, "columns": []}, "columns must be"),
        ("grade", {"puzzles": PUZZLES, "threads": 0}, "threads must be"),
        ("grade", {"puzzles": PUZZLES, "arrays": "yes"}, "arrays must be"),
        ("grade", {"puzzles": NUMBERS, "first_symbol": "0"}, "for strings"),
        ("solve", {"puzzles": PUZZLES, "count": -1}, "count must be"),
        ("canonical", {"puzzles": "oops"}, "4 cells"),
        ("canonical", {"puzzles": ["." * 256]}, "out of reach"),
        ("generate", {"count": 1.5}, "count must be"),
        ("generate", {"seed": 2**64}, "seed must be"),
        ("generate", {"difficulty": "tricky"}, "'tricky' is not one of easy"),
        ("generate", {"rating": 1.8}, "nearest ratings are 1.7 and 2.0"),
        ("generate", {"rating": (3.0, 4.4)}, "unclear"),
        ("generate", {"rating": 4.2, "rule": "bug"}, "can't go together"),
        ("generate", {"count": [1, 2]}, "2 counts for 4 buckets"),
        ("generate", {"clues": 16}, "fewer than 17"),
        ("generate", {"symmetry": "round"}, "symmetry: 'round'"),
        ("generate", {"size": 7}, "prime"),
        ("generate", {"exclude": [PUZZLES[0], "oops"]}, "exclude takes .* item 1 is not"),
    ],
)
def test_a_bad_argument_is_a_value_error(function, arguments, saying):
    with pytest.raises(ValueError, match=saying):
        getattr(sudokumill, function)(**arguments)


def test_excluded_classes_are_not_made():
    first = sudokumill.generate(5, difficulty="easy", seed=1, arrays=True)["puzzle"]
    turned = first.reshape(-1, 9, 9).transpose(0, 2, 1)
    again = sudokumill.generate(5, difficulty="easy", seed=1, arrays=True, exclude=turned[:2])["puzzle"]
    assert (first == again).all(axis=1).tolist() == [False, False, True, True, True]


def test_running_out_of_attempts_keeps_what_was_made():
    with pytest.raises(sudokumill.OutOfAttempts, match="allow_equivalent") as raised:
        sudokumill.generate(40, size=4, clues="minimal", seed=1, attempts=3000)
    assert 20 < len(set(raised.value.made["puzzle"])) <= 36


def test_other_threads_run_meanwhile():
    # With this interval, a thread that does not let go of the GIL is never made to.
    interval, go, order = sys.getswitchinterval(), threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and order.append("other"))
    other.start()
    sys.setswitchinterval(1000)
    try:
        go.set()
        sudokumill.grade(PUZZLES * 20, threads=1)
        order.append("graded")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other", "graded"]


@pytest.mark.parametrize(
    "endless",
    [
        "generate(clues=17, difficulty='any', attempts=10**15)",
        "solve(['.' * 81] * 9, count=10**18)",
        "stream(1, clues=17, difficulty='any', attempts=10**15).send(None)",
    ],
)
def test_ctrl_c_ends_an_endless_call(endless):
    press = "threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()"
    listen = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"import os, signal, threading, sudokumill; {listen}; {press}; sudokumill.{endless}"
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False
    )
    assert ended.returncode == -signal.SIGINT and "KeyboardInterrupt" in ended.stderr


def test_the_threads_of_an_interrupted_count_end():
    script = """if True:
        import os, signal, threading, time, sudokumill
        signal.signal(signal.SIGINT, signal.default_int_handler)
        before = len(os.listdir("/proc/self/task"))
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            sudokumill.solve(["." * 81] * 100, count=10**18)
        except KeyboardInterrupt:
            while len(os.listdir("/proc/self/task")) > before:
                time.sleep(0.01)
    """
    subprocess.run([sys.executable, "-c", script], timeout=120, check=True)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_works_too():
    expected = sudokumill.solve(PUZZLES)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(sudokumill.solve, (PUZZLES,)).get(120) == expected


def test_cells_are_read_as_numbers_whatever_holds_them(tmp_path):
    grids = NUMBERS[:5].reshape(-1, 9, 9)
    nested = [[[cell or None for cell in row] for row in grid] for grid in grids.tolist()]
    flat = [[cell for row in grid for cell in row] for grid in nested]
    pd.DataFrame({"grid": nested, "cells": flat}).to_parquet(tmp_path / "in.parquet")
    frame = pd.read_parquet(tmp_path / "in.parquet")
    scalars = [[list(row) for row in grid] for grid in grids]
    columns = pa.table({str(at): [cells[at] or None for cells in flat] for at in range(81)}).to_pandas()
    forms = [nested, flat, scalars, frame["grid"], frame["cells"], pa.array(nested), list(pa.array(flat))]
    for puzzles in [*forms, grids.astype(float), columns]:
        assert sudokumill.solve(puzzles)["status"] == ["unique"] * 5
        assert (sudokumill.solve(puzzles, arrays=True)["puzzle"].reshape(-1, 9, 9) == grids).all()
    assert sudokumill.solve(nested[0])["status"] == sudokumill.solve(flat[0])["status"] == "unique"


def test_a_missing_row_is_malformed_among_rows_of_any_kind():
    for row in [PUZZLES[0], NUMBERS[0].tolist(), [list(cells) for cells in NUMBERS[0].reshape(9, 9)]]:
        for puzzles in [
            [None, row],
            pd.Series([None, row]),
            pa.array([None, row]),
            list(pa.array([None, row])),
        ]:
            result = sudokumill.solve(puzzles)
            assert (result["status"], result["note"][0]) == (["malformed", "unique"], "the puzzle is missing")


def test_a_blank_can_be_named():
    assert sudokumill.solve(PUZZLES[0].replace(".", "?"), blank="?")["status"] == "unique"


def test_steps_have_the_commands_reasons(tmp_path):
    command("explain", "--reasons", "-o", tmp_path / "out.jsonl", stdin=RATED[400])
    steps = sudokumill.explain(RATED[400], reasons=True)["steps"]
    assert steps == json.loads((tmp_path / "out.jsonl").read_text())["steps"]
    assert all(step["reason"].endswith(".") for step in steps)
