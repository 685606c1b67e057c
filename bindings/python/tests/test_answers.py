"""Results are puzq's, and behave as Python objects should."""

import doctest
import itertools
import pickle
import shlex
from pathlib import Path

import numpy
import puztab
import pytest
from puztab import Dials

ROOT = Path(__file__).parents[3]
LOCK = {"symbols": "1234567", "goal": 4, "stops": True, "reversible": True}
SAME_QUESTIONS = {
    "clocks 330222212": lambda: puztab.clocks("330222212"),
    "clocks 111222222 --goal same": lambda: puztab.clocks([[1, 1, 1], [2, 2, 2], [2, 2, 2]], goal="same"),
    "clocks 9 9 12 6 6 6 6 3 6": lambda: puztab.clocks("9 9 12 6 6 6 6 3 6", notation="hours"),
    "clocks 330222212 --check '4 5'": lambda: puztab.clocks("330222212", check=[4, 5]),
    "dials merlin 000000000 --goal 100000000": lambda: Dials("merlin", goal=[1] + [0] * 8).solve([0] * 9),
    "dials lights-out 100000 --grid 2x3": lambda: Dials("lights-out", grid=(2, 3)).solve("100/000"),
    "dials lights-out 1111 --grid 2x2 --counts --check '1 1 1 1'": lambda: Dials(
        "lights-out", grid=(2, 2)
    ).check(numpy.ones((2, 2), bool), [[1, 1], [1, 1]], counts=True),
    "dials custom 17 --moves '1,-1 0,1' --symbols 1234567 --goal 4 --stops --reversible": lambda: (
        Dials.from_moves(numpy.array([[1, -1], [0, 1]]), **LOCK).solve("17")
    ),
    "explain lights-out 110100 --grid 2x3": lambda: Dials("lights-out", grid=(2, 3)).explain("110100"),
    "explain lights-out 100000 --grid 2x3": lambda: Dials("lights-out", grid=(2, 3)).explain("100000"),
    "dials custom 17 --moves '1,-1 0,1' --symbols 1234567 --goal 4 --stops --reversible --any-amount": (
        lambda: Dials.from_moves([[1, -1], [0, 1]], any_amount=True, **LOCK).solve("17")
    ),
    "dials lights-out 11111 --board '#.#/###' --press '###' --wrap": lambda: Dials(
        "lights-out", board=["#.#", "###"], press="###", wrap=True
    ).solve([[1, 1], [1, 1, 1]]),
    "dials rubiks-clock UR1+ y2 D3- --check 'D3+ y2 UR1-'": lambda: Dials("rubiks-clock").check(
        "UR1+ y2 D3-", "D3+ y2 UR1-"
    ),
    "stats merlin": lambda: Dials("merlin").stats(),
    "stats lights-out --grid 10x10": lambda: Dials("lights-out", grid=(10, 10)).stats(),
    "stats lights-out --press cross --sample 9 --seed 2": lambda: Dials("lights-out", press="cross").stats(
        sample=9, seed=2
    ),
    "stats hourglass --sample 9": lambda: puztab.Hourglasses().stats(sample=9),
    "stats hourglass --max 9": lambda: puztab.Hourglasses(9).stats(),
    "times 6 10 15 --count 4": lambda: puztab.times([6, 10, 15], 4),
    "hourglass 13 11 27 --all": lambda: puztab.hourglass([13, 11], 27, all=True),
    "hourglass 5 7 31 9 --prefer steps": lambda: puztab.hourglass((5, 7, 31), 9, prefer="steps"),
    "hourglass 4 6 9": lambda: puztab.hourglass([4, 6], 9),
    f"hourglass 4 7 {2**64 - 1} --check A": lambda: puztab.hourglass([4, 7], 2**64 - 1, check="A"),
}


@pytest.mark.parametrize("command", SAME_QUESTIONS)
def test_a_result_is_puzqs_json_and_survives_pickling(command, puzq):
    result = SAME_QUESTIONS[command]()
    assert [result.to_dict()] == puzq(*shlex.split(command))
    assert result.to_dict().keys() <= set(dir(result))
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy), repr(copy)) == (result, str(result), repr(result))


def test_attributes_nest_and_a_missing_key_is_none():
    assert puztab.hourglass([7, 11], 14).solutions[0].runs[1].times == 2
    impossible = Dials("lights-out", grid=(2, 3)).solve("100000")
    assert (impossible.length, impossible.witness.modulus) == (None, 2)
    assert not hasattr(impossible, "lenght")


def test_numpy_s_numbers_and_booleans_are_as_good_as_python_s():
    board = Dials("lights-out", grid=numpy.array([2, 3]), goal=numpy.int64(1), positions=numpy.uint8(2))
    assert board.solve(list(numpy.array([0, 0, 1, 0, 1, 1], bool))).moves == ["r1c1"]
    assert Dials("merlin", goal=numpy.True_).solve([1] * 9).length == 0


def test_negative_counts_are_graded_and_the_verdict_is_what_prints():
    clocks, state = Dials("clocks", reversible=True), [1, 1, 0, 1, 1, 0, 0, 0, 0]
    assert str(clocks.check(state, clocks.solve(state).counts, counts=True)) == "optimal: 1 move"


def test_the_rules_are_given_in_words_and_as_numbers():
    moves = [[1, -1], [0, 1]]
    lock = Dials.from_moves(moves, **LOCK)
    assert (lock.turns, Dials.from_moves(moves, positions=7).turns) == (moves, [[1, 6], [0, 1]])
    assert lock.solve("17").plays[0].times == 3
    for fact in ("2 plates", "plate 2 right by 1", "holes 1 to 7", "either end", "in hole 4"):
        assert fact in lock.rules


@pytest.mark.parametrize("any_amount", [False, True])
def test_check_takes_whatever_solve_gives(any_amount):
    lock = Dials.from_moves([[1, -1], [0, 1]], any_amount=any_amount, **LOCK)
    board, clock = Dials("lights-out", grid=(2, 3), any_amount=any_amount), Dials("rubiks-clock")
    for puzzle, state in [(lock, "77"), (board, "110100"), (board, "100000"), (clock, "ur1+ y2 D3-")]:
        result = puzzle.solve(state)
        given = [result.plays, result.to_dict().get("plays"), result.wca]
        for answer in [result, result.moves, str(result), *filter(None, given)]:
            assert puzzle.check(state, answer).verdict == "optimal", answer
    assert clock.solve("ur1+", twizzle=True).wca == "DLw1-"
    for riddle in [([13, 11], 27), ([4, 6], 9)]:
        result = puztab.hourglass(*riddle)
        for answer in [result, *result.solutions]:
            assert puztab.hourglass(*riddle, check=answer).verdict == "optimal"


def test_solutions_draw_themselves():
    assert puztab.clocks("330222212")._repr_svg_() == (ROOT / "docs/images/clocks.svg").read_text("utf-8")
    assert puztab.hourglass([4, 6], 9)._repr_svg_() is None


def test_picks_are_puzqs(puzq):
    rows = puzq("pick", "lights-out", "--grid", "4x4", "--length", "2..4", "--count", 3, "--seed", 5)
    assert Dials("lights-out", grid=(4, 4)).pick(range(2, 5), 3, 5) == [row["state"] for row in rows]
    rows = puzq("pick", "hourglass", "--max", 20, "--length", 8, "--count", 3, "--no-trivial")
    assert puztab.Hourglasses(20).pick(8, 3, no_trivial=True) == [
        [*row["glasses"], row["target"]] for row in rows
    ]
    rows = puzq("pick", "lights-out", "--length", 1, "--count", 6, "--distinct")
    assert Dials("lights-out").pick(1, 6, distinct=True) == [row["state"] for row in rows]
    with pytest.warns(UserWarning, match="only 1 of 2"):
        Dials("merlin").pick(9, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_definition_is_read_as_saved_and_pickled_whole(encoding):
    file = Path("own.toml")
    file.write_text((ROOT / "data/merlin.toml").read_text(), encoding, newline="\r\n")
    pickled = pickle.dumps(Dials(file))
    file.unlink()
    assert pickle.loads(pickled).solve("100010001") == Dials("merlin").solve("100010001")


@pytest.mark.parametrize("dtype", [numpy.uint8, numpy.int64, ">i4"])
def test_solve_many_agrees_with_trying_every_count(dtype):
    moves, positions = numpy.array([[1, 2, 0], [0, 2, 3], [1, 0, 3], [2, 2, 0]]), numpy.array([3, 4, 6])
    best = {}
    for counts in sorted(itertools.product(range(6), repeat=4), key=sum):
        best.setdefault(tuple(-(counts @ moves) % positions), sum(counts))
    states = numpy.array(list(numpy.ndindex(*positions)), dtype, order="F")
    puzzle = Dials.from_moves(moves, positions=positions)
    lengths, counts = puzzle.solve_many(states)
    assert lengths.tolist() == [best.get(tuple(state), -1) for state in states]
    assert not ((states + counts @ moves) % positions)[lengths >= 0].any()
    assert counts.sum(axis=1).tolist() == lengths.clip(0).tolist()
    assert puzzle.solve_many(states[:0])[1].shape == (0, 4)


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual_shows_what_python_prints(page):
    outcome = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_docstring_is_true():
    assert doctest.testmod(puztab)[:2] == (0, 3)


def test_pools_are_puzqs(puzq):
    def states(*flags, key="state"):
        return [row[key] for row in puzq("pick", *flags, "--count", "3")]

    assert Dials("lights-out").pick(count=3) == states("lights-out")
    assert Dials("lights-out").pick(count=3, impossible=True) == states("lights-out", "--impossible")
    assert Dials("rubiks-clock").pick(2, 3, wca=True) == states(
        "rubiks-clock", "--length", "2", "--wca", key="scramble"
    )
    for flag in ["no_setup", "impossible"]:
        targets = [target for _, _, target in puztab.Hourglasses().pick(count=3, **{flag: True})]
        assert targets == states("hourglass", "--" + flag.replace("_", "-"), key="target")
    with pytest.raises(ValueError, match="no length"):
        Dials("lights-out").pick(2, impossible=True)
    with pytest.raises(puztab.LimitError, match="sample="):
        Dials("rubiks-clock").stats()


def test_a_large_board_is_solved_and_checked():
    board = Dials("lights-out", grid=(199, 8))
    lit = numpy.ones((199, 8), int)
    result = board.solve(lit)
    assert [board.check(lit, answer).verdict for answer in (result, "r1c1")] == ["optimal", "invalid"]
    with pytest.raises(puztab.LimitError):
        _ = board.turns


def test_a_graph_is_given_as_pairs_as_text_or_as_a_file(tmp_path):
    (tmp_path / "path.txt").write_text("1 2 {}\n2 3 {}\n")
    for edges in ([(1, 2), (2, 3)], {frozenset((1, 2)), (3, 2)}, "1-2 2-3", tmp_path / "path.txt"):
        graph = pickle.loads(pickle.dumps(puztab.Dials("lights-out", edges=edges)))
        assert (graph.solve("111").moves, graph.solve([1, 1, 1]).edges) == (["2"], [[1, 2], [2, 3]])
    with pytest.raises(ValueError, match="count_from=0"):
        graph.solve("1110")
    assert puztab.Dials("lights-out", edges=edges, count_from=1).solve("1111").moves == ["2", "4"]
    assert puztab.Dials("lights-out", edges=edges, count_from=0).solve("1111").moves == ["0", "2"]
    for bad in ([(1, 2, 3)], [1, 2], [("a", "b")], 7, "1-2 3", "missing.txt"):
        with pytest.raises(ValueError):
            puztab.Dials("lights-out", edges=bad)


def test_an_unproved_answer_is_given_only_on_request():
    torus = puztab.Dials("lights-out", grid=(20, 20), wrap=True, effort=0.0001)
    state = torus.pick()[0]
    with pytest.raises(puztab.LimitError, match="best_effort=True"):
        torus.solve(state)
    found, shortest = torus.solve(state, best_effort=True), torus.solve(state, effort=1)
    assert (found.status, shortest.status, shortest.lower_bound) == ("feasible", "solved", None)
    assert found.lower_bound <= shortest.length <= found.length
    assert "may exist" in found._repr_svg_()
    graded = torus.check(state, found)
    assert (graded.verdict, graded.moves) == ("unproved", None)
    assert torus.explain().solutions == str(2**32)

    eager = puztab.Dials("lights-out", grid=(20, 20), wrap=True, effort=0.0001, best_effort=True)
    assert eager.solve(state) == found
    with pytest.raises(puztab.LimitError):
        eager.solve_many([state])
    for effort in (0, -1, float("nan"), "much"):
        with pytest.raises(ValueError, match="effort"):
            torus.solve(state, effort=effort)
