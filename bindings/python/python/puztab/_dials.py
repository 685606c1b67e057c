"""The public interface to dial puzzles: `Dials`, and the shorthand `clocks`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypedDict, cast, overload

from . import _attempts, _puztab
from ._arguments import Draw, Spec, sample_of
from ._checks import (
    MOST_POSITION,
    Edges,
    Folder,
    Form,
    Given,
    Notation,
    Script,
    State,
    folder,
    given,
    in_order,
    is_list,
    path,
    plain,
    real,
    text,
    whole,
)
from ._results import DialsResult, Explanation, Stats

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

# One byte more than the library accepts, so that it refuses a larger file without all of it being read.
_MOST_OF_DEFINITION = 4 * 2**20 + 1
_MOST_OF_EDGES = 128 * 2**20 + 1


class _Move(TypedDict):
    dials: list[int]
    amounts: list[int]


class _View(TypedDict):
    """The keys of the library's `PuzzleView` that are used here."""

    name: str
    positions: list[int]
    rules: list[str]
    moveNames: list[str]
    moves: list[_Move]


def _file(puzzle: str | os.PathLike[str]) -> bytes | None:
    """The file's bytes, if `puzzle` is meant as a path. No built-in's name has a dot or a slash."""
    if isinstance(puzzle, str) and not set(puzzle) & set("./\\"):
        return None
    return _read(puzzle, _MOST_OF_DEFINITION)


def _read(name: str | os.PathLike[str], most: int) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}; check the path") from error


def _edges(edges: str | os.PathLike[str] | Iterable[Iterable[SupportsIndex]] | None) -> Edges | None:
    if edges is None or (isinstance(edges, str) and _puztab.are_pairs(text("edges", edges))):
        return edges
    if isinstance(edges, str | os.PathLike):
        return text("edges", path("edges", edges)), _read(edges, _MOST_OF_EDGES)
    # Neither the edges nor the ends of one have an order, so sets will do, and NetworkX's views.
    pairs = [list(pair) if is_list(pair) else [] for pair in edges] if is_list(edges) else [[]]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError("edges is a list of pairs of vertex numbers, such as [(1, 2), (2, 3)]")
    return [[whole("a vertex", vertex) for vertex in pair] for pair in pairs]


def _grid(grid: tuple[int, int] | None) -> list[int] | None:
    if grid is None:
        return None
    sides = in_order("grid is (rows, columns)", grid)
    if len(sides) != 2:
        raise ValueError(f"grid is (rows, columns), not {grid!r}")
    return [whole("a side of the grid", side) for side in sides]


def _positions(positions: int | Iterable[int] | None) -> list[int] | None:
    if positions is None:
        return None
    each = in_order("positions is a number or a list", positions) if is_list(positions) else [positions]
    return [whole("positions", number) for number in each]


def _drawing(name: str, rows: str | Iterable[str] | None) -> str | None:
    """The rows of a board or a press pattern, as one text with "/" between them."""
    if rows is None or isinstance(rows, str):
        return rows and text(name, rows)
    return "/".join(
        text(f"a row of {name}", row) for row in in_order(f"{name} is text or a list of rows", rows)
    )


def _symbols(symbols: Iterable[str] | None) -> list[str] | None:
    if symbols is None:
        return None
    each = [symbols] if isinstance(symbols, str) else in_order("symbols is text or a list", symbols)
    return [text("a symbol", str(symbol)) for symbol in each]


def _goal(goal: State | int | None) -> Given | None:
    """The goal as text or positions. A single number becomes text, so that it is read as if typed."""
    goal = plain(goal)
    return None if goal is None else str(int(goal)) if isinstance(goal, int) else given(goal)


class Dials:
    """A dial puzzle: a built-in such as "clocks" or "lights-out", or the path of a definition.

    A state is text as `puzq` reads it, or numbers: each dial's position from 0, flat or in rows.

    These keywords change the rules, as `puzq`'s flags of the same names do:

    - `grid` is the board's (rows, columns), and `positions` is how many positions a dial has.
    - `board` and `press` are rows of "#" and ".", in a list or joined by "/". `press="cross"` turns a whole
      row and column, and `wrap` joins the board's opposite edges.
    - `edges` puts the puzzle on a graph. Give pairs of vertex numbers, text such as "1-2 2-3", or the path of
      a file. `count_from` says whether the vertices count from 0 or from 1.
    - `goal` is a state, "same", or one value for every dial. One number is read as a symbol, as if typed.
    - `symbols` are what a state is typed in, and `notation` says whether clocks are typed in "hours" or
      "quarters".

    `effort` lets the search for a hard state go on that many times as long. `effort` and `best_effort` are
    the defaults for `solve` and `check`.
    """

    def __init__(
        self,
        puzzle: str | os.PathLike[str],
        *,
        grid: tuple[int, int] | None = None,
        board: str | Iterable[str] | None = None,
        press: str | Iterable[str] | None = None,
        wrap: bool = False,
        edges: str | os.PathLike[str] | Iterable[Iterable[SupportsIndex]] | None = None,
        count_from: Literal[0, 1] | None = None,
        positions: int | None = None,
        goal: State | int | None = None,
        symbols: Iterable[str] | None = None,
        notation: Notation | None = None,
        reversible: bool = False,
        stops: bool = False,
        any_amount: bool = False,
        effort: float = 1,
        best_effort: bool = False,
        dir: Folder = None,
    ) -> None:
        spec = Spec(
            text("the puzzle", path("a puzzle that is not built in", puzzle)),
            file=_file(puzzle),
            grid=_grid(grid),
            board=_drawing("board", board),
            press=_drawing("press", press),
            wrap=bool(wrap),
            edges=_edges(edges),
            count_from=None if count_from is None else whole("count_from", count_from),
            positions=_positions(positions),
            symbols=_symbols(symbols),
            goal=_goal(goal),
            notation=notation,
            reversible=bool(reversible),
            stops=bool(stops),
            any_amount=bool(any_amount),
            effort=real("effort", effort),
            best_effort=bool(best_effort),
        )
        self.__setstate__((spec, folder(dir)))

    @classmethod
    def from_moves(
        cls,
        moves: Iterable[Iterable[SupportsIndex]],
        *,
        positions: int | Iterable[int] | None = None,
        goal: State | int | None = None,
        symbols: Iterable[str] | None = None,
        reversible: bool = False,
        stops: bool = False,
        any_amount: bool = False,
        effort: float = 1,
        best_effort: bool = False,
        dir: Folder = None,
    ) -> Dials:
        """A puzzle whose moves, named 1, 2, ..., add these amounts to the dials.

        `positions` is one number for all dials, or one for each; the default is that of the symbols, or 2.
        """
        each_move = "each move is a list with an amount for each dial, such as [1, 1, 0]"
        rows = [in_order(each_move, row) for row in in_order("moves is a list of lists", moves)]
        spec = Spec(
            "custom",
            turns=[[whole("an amount", turn, 1 - 2**63, 2**63 - 1) for turn in row] for row in rows],
            positions=_positions(positions),
            symbols=_symbols(symbols),
            goal=_goal(goal),
            reversible=bool(reversible),
            stops=bool(stops),
            any_amount=bool(any_amount),
            effort=real("effort", effort),
            best_effort=bool(best_effort),
        )
        puzzle = cls.__new__(cls)
        puzzle.__setstate__((spec, folder(dir)))
        return puzzle

    def __getstate__(self) -> tuple[Spec, Folder]:
        return self._spec, self._dir

    def __setstate__(self, state: tuple[Spec, Folder]) -> None:
        self._spec, self._dir = state
        self._rules = _puztab.Rules(self._spec.description(), self._spec.edges)
        self._solver = _puztab.Dials(self._rules, self._dir, self._spec.effort)
        self._resized: Dials | None = None

    def __repr__(self) -> str:
        return f"<Dials {self.name}: {len(self.positions)} dials, {len(self.move_names)} moves>"

    @cached_property
    def _view(self) -> _View:
        return cast("_View", json.loads(self._rules.view()))

    @property
    def name(self) -> str:
        """The puzzle's name."""
        return self._view["name"]

    @property
    def positions(self) -> list[int]:
        """How many positions each dial has."""
        return list(self._view["positions"])

    @property
    def move_names(self) -> list[str]:
        """The moves, in the order of a result's `counts`."""
        return list(self._view["moveNames"])

    @property
    def rules(self) -> str:
        """The rules in words, one on each line: enough to solve the puzzle from."""
        return "\n".join(self._view["rules"])

    @property
    def turns(self) -> list[list[int]]:
        """What each move adds to each dial: with its sign where there are stops, and otherwise from 0 up."""
        self._rules.check_is_small("a matrix of turns")
        dials = range(len(self.positions))
        by_dial = (dict(zip(move["dials"], move["amounts"], strict=True)) for move in self._view["moves"])
        return [[amounts.get(dial, 0) for dial in dials] for amounts in by_dial]

    def solve(
        self,
        state: State,
        *,
        twizzle: bool = False,
        effort: float | None = None,
        best_effort: bool | None = None,
    ) -> DialsResult:
        """The shortest way from `state` to the goal. With `twizzle`, its `wca` has cubing.js's names.

        Where the shortest cannot be proved within `effort`, `best_effort` gives the best that was found.
        """
        script: Script | None = "twizzle" if twizzle else None
        return DialsResult(
            partial(self._report, given(state), None, script, self._search(effort, best_effort))
        )

    def check(
        self,
        state: State,
        answer: _attempts.DialsAnswer,
        *,
        counts: bool = False,
        effort: float | None = None,
        best_effort: bool | None = None,
    ) -> DialsResult:
        """Grades `answer`: text, a list of moves, a result or its `plays`, or `None` for "impossible".

        With `counts` it is how often each move is played. `effort` and `best_effort` are as for `solve`.
        """
        attempt = _attempts.of_dials(answer, counts)
        script: Script | None = "counts" if counts else None
        search = self._search(effort, best_effort)
        return DialsResult(partial(self._report, given(state), attempt, script, search), attempt)

    def explain(self, state: State | None = None) -> Explanation:
        """Which states are solvable, the moves that change nothing, and the optimal answers of `state`."""
        return Explanation(partial(self._explanation, None if state is None else given(state)))

    def stats(self, *, sample: int | None = None, seed: int | None = None) -> Stats:
        """Counts the solvable states by optimal length; with `sample`, only that many random ones."""
        return Stats(json.loads(self._solver.stats(sample_of(sample, seed))))

    @overload
    def pick(
        self,
        length: int | range | None = ...,
        count: int = ...,
        seed: int = ...,
        *,
        unique: bool = ...,
        distinct: bool = ...,
        impossible: bool = ...,
        wca: Literal[False] = ...,
    ) -> list[list[int]]: ...

    @overload
    def pick(
        self,
        length: int | range | None = ...,
        count: int = ...,
        seed: int = ...,
        *,
        unique: bool = ...,
        distinct: bool = ...,
        impossible: bool = ...,
        wca: Literal[True],
    ) -> list[str]: ...

    def pick(
        self,
        length: int | range | None = None,
        count: int = 1,
        seed: int = 0,
        *,
        unique: bool = False,
        distinct: bool = False,
        impossible: bool = False,
        wca: bool = False,
    ) -> list[list[int]] | list[str]:
        """`count` states of each optimal length; with no length, any solvable ones, or `impossible` ones.

        With `unique`, only those with one optimal answer. With `distinct`, no two differ only by being
        turned or mirrored. With `wca`, each state of Rubik's Clock comes as a competition's scramble.
        A seed always gives the same states, which are those of `puzq pick`. If there are too few, it warns.
        """
        draw = Draw(length, count, seed, unique=unique, distinct=distinct, impossible=impossible)
        if wca:
            return draw.warn_if_short(self._solver.pick_scrambles(draw.json))
        return draw.warn_if_short(self._solver.pick(draw.json))

    def solve_many(self, states: ArrayLike) -> tuple[NDArray[numpy.int32], NDArray[numpy.int32]]:
        """The lengths and counts for an array with a state in each row. It needs NumPy.

        An impossible state has length -1 and counts of 0. Every answer is proved, whatever `best_effort` is.
        """
        import numpy

        array, dials = numpy.asarray(states), len(self.positions)
        if array.ndim != 2 or array.shape[1] != dials:
            raise ValueError(
                f"states must have the shape (n, {dials}), a state in each row, not {array.shape}"
            )
        if array.size and array.dtype.kind not in "biu":
            raise ValueError(
                f"states must be whole numbers, not {array.dtype}; convert them with astype(int)"
            )
        if array.size and not 0 <= int(array.min()) <= int(array.max()) <= MOST_POSITION:
            row, dial = numpy.argwhere((array < 0) | (array >= self.positions))[0]
            raise ValueError(
                f"row {row}: positions are 0 to {self.positions[dial] - 1}, not {array[row, dial]}"
            )
        answers = self._solver.solve_many(array.astype(numpy.uint16, copy=False).tobytes())
        lengths, counts = (numpy.frombuffer(part, numpy.int32) for part in answers)
        return lengths, counts.reshape(len(array), len(self.move_names))

    def _search(self, effort: float | None, best_effort: bool | None) -> tuple[float, bool]:
        """A call's own effort and whether it takes the best found, or else the puzzle's."""
        return (
            self._spec.effort if effort is None else real("effort", effort),
            self._spec.best_effort if best_effort is None else bool(best_effort),
        )

    def _solver_of(self, state: Given | None) -> _puztab.Dials:
        """The solver for `state`. A graph has a vertex for each of its values, even one with no edge."""
        if state is None or self._spec.edges is None:
            return self._solver
        vertices = self._rules.count(state)
        if vertices <= len(self.positions):
            return self._solver
        resized = self._resized
        if resized is None or resized._spec.vertices != vertices:
            resized = Dials.__new__(Dials)
            resized.__setstate__((replace(self._spec, vertices=vertices), self._dir))
            self._resized = resized
        return resized._solver

    def _report(
        self, state: Given, check: str | None, script: Script | None, search: tuple[float, bool], form: Form
    ) -> str:
        return self._solver_of(state).report(state, check, script, search, form)

    def _explanation(self, state: Given | None, form: Form) -> str:
        return self._solver_of(state).explain(state, form)


def clocks(
    state: State,
    *,
    goal: State | int | None = None,
    notation: Notation | None = None,
    check: _attempts.DialsAnswer = None,
    dir: Folder = None,
) -> DialsResult:
    """Solves IOI 1994's The Clocks, and grades the moves in `check` if there are any.

    Text is in quarter turns ("330222212") or hours ("9 9 12 6 6 6 6 3 6"); numbers are quarter turns.
    """
    puzzle = Dials("clocks", goal=goal, notation=notation, dir=dir)
    return puzzle.solve(state) if check is None else puzzle.check(state, check)
