"""Bad input, damaged tables, threads, forks and Ctrl-C."""

import fcntl
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
import puztab
import pytest
from puztab import Dials, LimitError, TableError


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "9", lambda: puztab.clocks("33022221")),
        (ValueError, "9", lambda: puztab.clocks([])),
        (ValueError, "4", lambda: puztab.clocks([4] * 9)),
        (ValueError, "-1", lambda: puztab.clocks([-1] * 9)),
        (ValueError, "whole number", lambda: puztab.clocks([0.5] * 9)),
        (ValueError, "text or a list", lambda: puztab.clocks(330222212)),
        (ValueError, "3x2", lambda: Dials("lights-out", grid=(2, 3)).solve([[1, 1], [0, 1], [0, 0]])),
        (ValueError, "3x2", lambda: Dials("lights-out", grid=(2, 3), goal=numpy.zeros((3, 2), int))),
        (ValueError, "4, 2", lambda: Dials("lights-out", grid=(2, 3)).solve([[1, 1, 0, 1], [0, 0]])),
        (ValueError, "whole number", lambda: Dials.from_moves([[1, 1, 1]]).solve([1, [1, 1]])),
        (ValueError, "text or a list", lambda: Dials.from_moves([[1, 1]]).solve({1, 0})),
        (ValueError, "text or a list", lambda: Dials.from_moves([[1, 1]]).solve({0: 1, 1: 1})),
        (ValueError, "each move", lambda: Dials.from_moves([{0, 1}, {1, 2}])),
        (ValueError, "symbols", lambda: Dials.from_moves([[1]], symbols={"on", "off"})),
        (ValueError, "dir must", lambda: Dials("clocks", dir=5)),
        (ValueError, "path", lambda: Dials(5)),
        (ValueError, "an answer", lambda: puztab.clocks("330222212", check=4589)),
        (ValueError, "check must", lambda: puztab.hourglass([4, 7], 9, check=["start"])),
        (ValueError, "prefer must", lambda: puztab.hourglass([4, 7], 9, prefer=None)),
        (ValueError, "smaller unit", lambda: puztab.hourglass([2.5, 7], 9)),
        (ValueError, "notation", lambda: puztab.clocks("330222212", notation="x")),
        (ValueError, "lights-out", lambda: Dials("lightsout")),
        (ValueError, "cannot read", lambda: Dials("missing.toml")),
        (ValueError, "grid", lambda: Dials("lights-out", grid=(0, 3))),
        (ValueError, "grid", lambda: Dials("lights-out", grid="3x3")),
        (LimitError, "1048576", lambda: Dials("lights-out", grid=(2**40, 2**40))),
        (ValueError, "moves", lambda: Dials.from_moves([])),
        (ValueError, "dials", lambda: Dials.from_moves([[]])),
        (ValueError, "2", lambda: Dials.from_moves([[1, 1], [1]])),
        (ValueError, "positions", lambda: Dials.from_moves([[1]], positions=0)),
        (ValueError, "positions", lambda: Dials.from_moves([[1]], positions=[])),
        (ValueError, "positions", lambda: Dials.from_moves([[1]], symbols=[])),
        (ValueError, "shape", lambda: Dials("clocks").solve_many(numpy.zeros(9, int))),
        (ValueError, "float64", lambda: Dials("clocks").solve_many(numpy.zeros((1, 9)))),
        (ValueError, "row 1", lambda: Dials("clocks").solve_many([[0] * 9, [4] * 9])),
        (ValueError, "row 1", lambda: Dials("clocks").solve_many([[0] * 9, [2**16] * 9])),
        (ValueError, "rise", lambda: Dials("clocks").pick(range(0))),
        (LimitError, "limit", lambda: Dials("clocks").pick(range(2**63), 2**63)),
        (ValueError, "glass", lambda: puztab.hourglass([], 3)),
        (ValueError, "glass", lambda: puztab.hourglass([0, 2], 3)),
        (ValueError, "target", lambda: puztab.hourglass([3, 2], 2**64)),
        (ValueError, "prefer", lambda: puztab.hourglass([3, 2], 1, prefer="fast")),
        (LimitError, "limit", lambda: puztab.times([3, 2], 2**60)),
        (LimitError, "limit", lambda: puztab.build("clocks", "hourglass", max=10**6)),
        (TableError, "dir=", lambda: puztab.build("merlin", dir=f"{__file__}/tables")),
    ],
)
def test_a_fault_raises_the_documented_error(error, words, call, folder):
    with pytest.raises(error, match=words):
        call()
    assert not list(folder.glob("*.puztab"))


def test_remedies_and_doubts_name_keywords():
    assert "depth=10" in puztab.hourglass([13, 11], 27, depth=9).reason
    with pytest.raises(ValueError, match=r"grid=\(3, 3\)"):
        Dials("lights-out").solve("111/111/111")
    with pytest.raises(ValueError, match="case"):
        Dials("lights-out", grid=(1, 3), symbols="DL").solve("DdL")
    with pytest.raises(ValueError, match="unit="):
        puztab.hourglass([1.5, 2.5], 4)


def test_clocks_at_three_follow_what_stands_beside_them_or_are_refused():
    threes, hours = "3 3 3 3 3 3 3 3 3", "9 9 12 6 6 6 6 3 6"
    assert puztab.clocks("333333333").state == [3] * 9
    assert puztab.clocks(threes, goal=12).state == [1] * 9
    for goal in (3, threes):
        puzzle = Dials("clocks", goal=goal)
        assert [puzzle.solve(state).goal[0] for state in (hours, "330222212", hours)] == [1, 3, 1]
    for call in (lambda: puztab.clocks(threes), puzzle.stats, lambda: puzzle.solve([0] * 9)):
        with pytest.raises(ValueError, match="notation="):
            call()
    puzzle = Dials("clocks", goal=3)
    assert (puzzle.solve(hours).goal[0], puzzle.solve([0] * 9).goal[0]) == (1, 3)


def test_a_unit_changes_only_the_words():
    result = puztab.hourglass([90, 150], 240, unit="seconds")
    assert "240 seconds" in str(result) and "min" not in str(result)
    assert result == puztab.hourglass([90, 150], 240)
    with pytest.raises(ValueError, match="seconds, minutes or hours"):
        puztab.hourglass([4, 7], 9, unit="days")


def test_tables_are_shared_with_puzq_and_a_damaged_one_warns(puzq):
    [table] = puztab.build(Dials("lights-out", grid=(3, 3)))
    assert puzq("dials", "lights-out", "1" * 9, "--grid", "3x3")[0]["source"] == "table"
    assert [table.kept for table in puztab.build(Dials("lights-out", grid=(3, 3)))] == [True]
    table.path.write_bytes(b"damaged")
    with pytest.warns(UserWarning, match="puztab.build"):
        assert Dials("lights-out", grid=(3, 3)).solve([1] * 9).length == 5


def test_threads_share_a_puzzle():
    clocks = Dials("clocks")
    with ThreadPoolExecutor(4) as pool:
        assert {result.length for result in pool.map(clocks.solve, clocks.pick(12, 200))} == {12}


def solvable(grid):
    return Dials("lights-out", grid=grid).stats().solvable


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_works_after_its_parent_has_used_threads():
    expected = solvable((4, 6))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(solvable, [(4, 6)]).get(120) == expected


def test_ctrl_c_stops_a_build_and_leaves_nothing(folder):
    # The signal comes from a Python thread, which can only run if the build has released the GIL.
    program = f"""
import os, pathlib, signal, threading, time, puztab
def interrupt():
    while not list(pathlib.Path({str(folder)!r}).glob(".puztab.partial*")):
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, daemon=True).start()
puztab.build("hourglass", max=600)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert done.returncode == -signal.SIGINT and "KeyboardInterrupt" in done.stderr
    assert [path.name for path in folder.iterdir()] in ([], [".puztab.lock"])


STOPPED = """
import os, signal, numpy, puztab
clock = puztab.Dials("rubiks-clock")
if {forks} and (child := os.fork()):
    raise SystemExit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
signal.setitimer(signal.ITIMER_REAL, 0.2)
{work}
"""


@pytest.mark.parametrize("forks", [False, True])
@pytest.mark.parametrize(
    "work",
    ["clock.solve_many(numpy.random.default_rng(1).integers(12, size=(10**6, 14)))", "clock.pick(10, 10**6)"],
)
def test_a_signal_stops_hours_of_work(work, forks):
    program = STOPPED.format(forks=forks, work=work)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert "ZeroDivisionError" in done.stderr


def test_a_handled_signal_does_not_end_the_wait_for_the_folder(folder):
    folder.mkdir()
    with (folder / ".puztab.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        signal.signal(signal.SIGALRM, lambda *_: fcntl.flock(lock, fcntl.LOCK_UN))
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        assert [table.name for table in puztab.build("merlin")] == ["merlin"]


def test_only_solve_many_needs_numpy():
    program = "import sys, puztab; puztab.clocks([0] * 9); assert 'numpy' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
