"""Checks callers' arguments, and puts them in the shapes that the native module reads."""

import json
import operator
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _puztab

Folder: TypeAlias = str | os.PathLike[str] | None
State: TypeAlias = str | Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]]
Given: TypeAlias = str | list[int]
View: TypeAlias = Literal["json", "text", "svg"]
Notation: TypeAlias = Literal["hours", "quarters"]
Prefer: TypeAlias = Literal["perfect", "time", "steps"]

MOST_POSITION = 2**16 - 1


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def given(state: State) -> Given:
    """Text as it is, or the positions of a flat state or of its rows."""
    if isinstance(state, str):
        return state
    if hasattr(state, "tolist"):
        state = state.tolist()
    if not isinstance(state, Iterable):
        raise ValueError(f"a state is text or a list of positions, not {state!r}")
    rows = (item if isinstance(item, Iterable) else [item] for item in state)
    return [whole("a position", value, most=MOST_POSITION) for row in rows for value in row]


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

    def description(self) -> str:
        """The library's `Description`, in JSON."""
        if self.notation not in (None, "hours", "quarters"):
            raise ValueError(f'notation is "hours" or "quarters", not {self.notation!r}')
        keys = dict(vars(self), origin=self._origin())
        for of_origin in ("name", "file", "turns"):
            del keys[of_origin]
        if isinstance(self.goal, list):
            keys["goal_positions"] = keys.pop("goal")
        return json.dumps(keys)

    def _origin(self) -> dict[str, object]:
        if self.turns is not None:
            return {"turns": self.turns}
        if self.file is not None:
            return {"file": {"name": self.name, "text": _puztab.decode(self.file)}}
        return {"built_in": self.name}


@dataclass(frozen=True)
class Question:
    glasses: list[int]
    target: int
    depth: int | None
    prefer: Prefer
    no_setup: bool
    all: bool
    check: str | None
    dir: Folder


@dataclass(frozen=True)
class Coverage:
    max: int
    max_target: int


class Wanted:
    """What to pick."""

    def __init__(
        self,
        length: int | range,
        count: int,
        seed: int,
        *,
        unique: bool = False,
        target: int | None = None,
        no_trivial: bool = False,
    ) -> None:
        if isinstance(length, range) and (not length or length.step != 1):
            raise ValueError(f"a range of lengths must rise by 1, and {length} does not")
        ends = (length[0], length[-1]) if isinstance(length, range) else (length, length)
        self.shortest, self.longest = (whole("length", end) for end in ends)
        self.count, self.seed = whole("count", count), whole("seed", seed)
        self.target = None if target is None else whole("target", target)
        self.unique, self.no_trivial = bool(unique), bool(no_trivial)

    def warn_if_short(self, picked: list[list[int]]) -> list[list[int]]:
        asked = self.count * (self.longest - self.shortest + 1)
        if len(picked) < asked:
            warnings.warn(f"only {len(picked)} of {asked} such puzzles were found; see stats()", stacklevel=3)
        return picked
