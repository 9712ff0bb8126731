"""`stream` and `Exclusions`."""

import multiprocessing
import pickle
import subprocess
import sys
import threading
from itertools import islice

import pytest
import sudokumill


def rows(batches, count, column="puzzle"):
    return [value for batch in islice(batches, count) for value in batch[column]]


def test_the_buckets_take_turns_with_the_puzzles_of_generate():
    made = sudokumill.generate(35, difficulty="easy,medium,expert", seed=3)
    batches = list(islice(sudokumill.stream(7, difficulty="easy,medium,expert", seed=3), 15))
    for name, values in made.items():
        assert rows(batches, 15, name) == [values[row % 3 * 35 + row // 3] for row in range(105)]


def test_a_stream_resumes_where_it_stopped():
    options = {"rating": "2.0-2.9,7.0-7.9", "seed": 1, "rank": 1, "workers": 3, "arrays": True}
    whole = list(islice(sudokumill.stream(5, **options), 9))
    for batch, resumed in zip(whole[3:], sudokumill.stream(5, start=3, **options), strict=False):
        assert batch["id"] == resumed["id"] and (batch["puzzle"] == resumed["puzzle"]).all()
        assert batch["puzzle"].shape == (5, 81) and {int(rating) for rating in batch["rating"]} == {2, 7}


def test_workers_never_overlap():
    streams = [sudokumill.stream(50, difficulty="easy", seed=1, rank=rank, workers=4) for rank in range(4)]
    puzzles = [puzzle for batches in streams for puzzle in rows(batches, 4)]
    assert len(sudokumill.dedup(puzzles)["line"]) == 800


def test_exclusions_serve_many_calls_and_survive_pickling():
    first = rows(sudokumill.stream(10, difficulty="easy", seed=1), 3)
    exclusions = pickle.loads(pickle.dumps(sudokumill.Exclusions(first)))
    streamed = rows(sudokumill.stream(10, difficulty="easy", seed=1, exclude=exclusions), 3)
    assert len(exclusions) == 30 and not set(streamed) & set(first)
    for exclude in (first, exclusions):
        assert sudokumill.generate(30, difficulty="easy", seed=1, exclude=exclude)["puzzle"] == streamed
    with pytest.raises(ValueError, match="boxes of 3x3, and not of 2x3"):
        sudokumill.generate(size=6, difficulty="easy", exclude=exclusions)


@pytest.mark.parametrize(
    "options",
    [{"rank": 2, "workers": 2}, {"difficulty": "tough"}, {"start": 3}, {"rank": None, "workers": 2}],
)
def test_a_bad_argument_is_refused_before_the_first_batch(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        sudokumill.stream(1, **options)


def test_a_puzzle_that_is_not_found_ends_the_stream():
    with pytest.raises(sudokumill.OutOfAttempts):
        next(sudokumill.stream(50, difficulty="hard", seed=1, attempts=1))


def test_closing_a_stream_ends_its_thread():
    batches = sudokumill.stream(1, seed=1)
    next(batches)
    batches.close()
    for thread in threading.enumerate():
        if thread.name == "sudokumill.stream":
            thread.join(60)
            assert not thread.is_alive()


def test_a_program_can_end_while_its_stream_works():
    script = "import sudokumill; batches = sudokumill.stream(2000, seed=1); next(batches)"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120, check=True)
    assert ended.stderr == b""


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_stream_goes_on_in_a_forked_process():
    batches, context = sudokumill.stream(4, difficulty="extreme", seed=1), multiprocessing.get_context("fork")
    next(batches)
    results = context.Queue()
    context.Process(target=lambda: results.put(rows(batches, 3)), daemon=True).start()
    assert results.get(timeout=120) == rows(batches, 3)
