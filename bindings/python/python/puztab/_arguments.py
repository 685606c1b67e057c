"""The arguments of the native module's calls, in the forms that it reads."""

import json
import warnings
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _puztab
from ._checks import Edges, Folder, Given, Notation, minutes, whole

Puzzle = TypeVar("Puzzle")


@dataclass(frozen=True)
class Spec:
    """All that makes a dial puzzle. It holds a file's bytes, so that a pickle does not need the file."""

    name: str
    file: bytes | None = None
    turns: list[list[int]] | None = None
    grid: list[int] | None = None
    positions: list[int] | None = None
    symbols: list[str] | None = None
    goal: Given | None = None
    notation: Notation | None = None
    reversible: bool = False
    stops: bool = False
    any_amount: bool = False
    board: str | None = None
    press: str | None = None
    wrap: bool = False
    edges: Edges | None = None
    count_from: int | None = None
    # How many vertices the graph has, where a state has told that.
    vertices: int | None = None
    effort: float = 1
    best_effort: bool = False

    def description(self) -> str:
        """The library's `Description`, in JSON."""
        if self.notation not in (None, "hours", "quarters"):
            raise ValueError(f'notation is "hours" or "quarters", not {self.notation!r}')
        if self.count_from not in (None, 0, 1):
            raise ValueError(f"count_from is 0 or 1, not {self.count_from!r}")
        counting = None if self.count_from is None else ("from_zero", "from_one")[self.count_from]
        keys: dict[str, Any] = dict(vars(self), origin=self._origin(), count_from=counting)
        for passed_apart in ("name", "file", "turns", "edges", "effort", "best_effort"):
            keys.pop(passed_apart, None)
        if isinstance(self.goal, list):
            goal = keys.pop("goal")
            keys["goal_positions"] = goal if all(isinstance(row, list) for row in goal) else [goal]
        return json.dumps(keys)

    def _origin(self) -> dict[str, object]:
        if self.turns is not None:
            return {"turns": self.turns}
        if self.file is not None:
            return {"file": {"name": self.name, "text": _puztab.decode(self.file)}}
        return {"built_in": self.name}


@dataclass(frozen=True)
class Question:
    """One hourglass puzzle. `options` is the library's `Options`, in JSON, and `check` a plan to grade."""

    glasses: list[int]
    target: int
    options: str
    unit: str
    check: str | None
    dir: Folder


@dataclass(frozen=True)
class Coverage:
    """The most minutes of a glass, and of a target, that an hourglass table is to cover."""

    max: int
    max_target: int


def sample_of(count: int | None, seed: int | None) -> tuple[int, int] | None:
    """The size and seed of a sample, or `None` to count every puzzle."""
    if count is None and seed is not None:
        raise ValueError("seed chooses a sample; give its size too, as in sample=1000")
    return None if count is None else (whole("sample", count, 1), whole("seed", seed or 0))


def _ends(length: int | range) -> list[int]:
    """The shortest and the longest length to pick."""
    if isinstance(length, range) and (not length or length.step != 1):
        raise ValueError(f"a range of lengths must rise by 1, and {length} does not")
    ends = (length[0], length[-1]) if isinstance(length, range) else (length, length)
    return [whole("length", end) for end in ends]


class Draw:
    """What to pick. Its `json` is the library's `Draw`."""

    def __init__(
        self,
        length: int | range | None,
        count: int,
        seed: int,
        *,
        impossible: bool = False,
        unique: bool = False,
        distinct: bool = False,
        target: int | None = None,
        no_trivial: bool = False,
        no_setup: bool = False,
    ) -> None:
        if impossible and length is not None:
            raise ValueError("an impossible puzzle has no length; leave out one of the two")
        shortest, longest = (0, 0) if length is None else _ends(length)
        count = whole("count", count)
        self._asked = count * (longest - shortest + 1)
        keys = {
            "pool": "impossible" if impossible else "solvable" if length is None else "each_length",
            "lengths": {"start": shortest, "end": longest},
            "count": count,
            "seed": whole("seed", seed),
            "target": None if target is None else minutes("target", target),
            "unique": bool(unique),
            "distinct": bool(distinct),
            "no_trivial": bool(no_trivial),
            "no_setup": bool(no_setup),
            "skips_lengths": True,
        }
        self.json = json.dumps(keys)

    def warn_if_short(self, picked: list[Puzzle]) -> list[Puzzle]:
        if len(picked) < self._asked:
            message = f"only {len(picked)} of {self._asked} such puzzles were found; see stats()"
            warnings.warn(message, stacklevel=3)
        return picked
