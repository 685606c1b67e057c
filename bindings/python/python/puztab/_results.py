"""Results, whose attributes are the keys of `puzq`'s JSON. A key that the JSON leaves out is `None`."""

import copy
import json
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from ._checks import Form, Prefer

Status: TypeAlias = Literal["solved", "feasible", "impossible", "excluded"]
Source: TypeAlias = Literal["table", "search"]
Verdict: TypeAlias = Literal["optimal", "suboptimal", "invalid", "unproved"]

_BRIEF = reprlib.Repr()
_BRIEF.maxlist, _BRIEF.maxstring, _BRIEF.maxother = 30, 200, 300


class Record:
    """A JSON object whose keys are attributes."""

    # The keys that `repr` shows. If there are none, it shows all.
    _headline: ClassVar[tuple[str, ...]] = ()

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    # A type checker must see only the attributes that each class declares.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in type(self).__annotations__:
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
            return _wrapped(name, self._fields.get(name))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self).__annotations__]

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `puzq` prints."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields == other._fields

    def __repr__(self) -> str:
        keys = (key for key in self._headline or self._fields if key in self._fields)
        return (
            f"{type(self).__name__}({', '.join(f'{key}={_BRIEF.repr(getattr(self, key))}' for key in keys)})"
        )


class Worded(Record):
    """A result that prints as `puzq` does. Words and pictures are made only when they are asked for."""

    def __init__(self, show: Callable[[Form], str], answer: str | None = None) -> None:
        super().__init__(json.loads(show("json")) | ({} if answer is None else {"answer": answer}))
        self._show = show

    def __str__(self) -> str:
        return self._show("text")


class Drawn(Worded):
    """A result that a notebook shows as a picture."""

    def _repr_svg_(self) -> str | None:
        return self._show("svg") or None


class Witness(Record):
    """No move changes the sum of weight times position, modulo `modulus`; the state's is not the goal's."""

    weights: list[int]
    modulus: int


class Play(Record):
    """One move, played so many `times` in a row; backwards if that is negative."""

    move: str
    times: int


class DialsResult(Drawn):
    """The shortest way to the goal, or why there is none; and the grade of an answer that was checked.

    If the status is "feasible", the way is the best that was found, and none is shorter than `lower_bound`.
    """

    _headline = ("status", "length", "lower_bound", "moves", "reason", "verdict", "detail")
    status: Status
    source: Source
    length: int | None
    lower_bound: int | None
    counts: list[int] | None
    moves: list[str] | None
    plays: list[Play] | None
    wca: str | None
    reason: str | None
    witness: Witness | None
    verdict: Verdict | None
    detail: str | None
    played: int | None
    answer: str | None
    puzzle: str
    state: list[int]
    goal: list[int] | Literal["same"]
    grid: list[int] | None
    cells: list[str] | None
    press: list[str] | Literal["cross"] | None
    edges: list[list[int]] | None
    turns: list[list[int]] | str | None
    positions: int | list[int] | None
    symbols: list[str] | None
    wrap: bool | None
    reversible: bool | None
    stops: bool | None
    any_amount: bool | None


class Explanation(Worded):
    """A puzzle's structure. `states`, `solvable` and `solutions` are decimal text, as in the JSON."""

    _headline = ("status", "puzzle", "states", "solvable", "length", "optimal_answers")
    status: Status
    puzzle: str
    states: str
    solvable: str
    solutions: str | None
    quiet: list[list[int]] | None
    length: int | None
    optimal_answers: int | None
    reason: str | None
    witness: Witness | None


class Run(Record):
    """Steps that are done `times` over: `{"flip": ["A"]}`, `{"wait": 4}` or `{"start": True}`."""

    times: int
    do: list[dict[str, Any]]


class Solution(Record):
    """One plan, with its steps and its minutes of setup."""

    _headline = ("steps", "setup", "plan")
    steps: int
    setup: int
    plan: str
    runs: list[Run]


class HourglassResult(Drawn):
    """The best plans, or why there is none; and the grade of a plan that was checked."""

    _headline = ("status", "solutions", "reason", "verdict", "detail")
    status: Status
    source: Source
    solutions: list[Solution]
    perfect_depth: int | None
    reason: str | None
    verdict: Verdict | None
    detail: str | None
    played: int | None
    answer: str | None
    glasses: list[int]
    target: int
    depth: int | None
    prefer: Prefer | None
    no_setup: bool | None


class Stats(Record):
    """How many solvable puzzles have each optimal length, and up to ten of the hardest.

    If only some puzzles were counted, `sample` is their number.
    """

    _headline = ("puzzle", "sample", "solvable", "histogram")
    status: Status
    source: Source
    histogram: list[int]
    hardest: list[list[int]]
    solvable: int
    sample: int | None
    puzzle: str


class Times(Record):
    """The smallest times that need no setup, and the largest multiple of `divisor` that does."""

    _headline = ("glasses", "first", "largest_unmeasurable", "divisor")
    status: Status
    source: Source
    first: list[int]
    largest_unmeasurable: int | None
    divisor: int
    glasses: list[int]


_NESTED: dict[str, type[Record]] = {"witness": Witness, "solutions": Solution, "runs": Run, "plays": Play}


def _wrapped(key: str, value: Any) -> Any:
    """A JSON value, with the objects under a key of `_NESTED` turned into their `Record` classes."""
    if key not in _NESTED or not isinstance(value, list | dict):
        return value
    return [_NESTED[key](item) for item in value] if isinstance(value, list) else _NESTED[key](value)
