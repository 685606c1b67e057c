"""Checks callers' arguments, so that the native module never meets a wrong type."""

import operator
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, Literal, SupportsIndex, TypeAlias

Folder: TypeAlias = str | os.PathLike[str] | None
State: TypeAlias = str | Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]]
Given: TypeAlias = str | list[int] | list[list[int]]
# Typed pairs, listed pairs, or a file's name and bytes.
Edges: TypeAlias = str | list[list[int]] | tuple[str, bytes]
Form: TypeAlias = Literal["json", "text", "svg"]
Script: TypeAlias = Literal["counts", "twizzle"]
Notation: TypeAlias = Literal["hours", "quarters"]
Prefer: TypeAlias = Literal["perfect", "time", "steps"]
Unit: TypeAlias = Literal["seconds", "minutes", "hours"]

MOST_POSITION = 2**16 - 1


def plain(value: Any) -> Any:
    """NumPy's arrays, numbers and booleans as Python's own, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """`value` as an integer from `least` to `most`. `name` is what an error calls it."""
    try:
        number = int(operator.index(plain(value)))
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def minutes(name: str, value: Any) -> int:
    if isinstance(plain(value), float) and not float(value).is_integer():
        raise ValueError(
            f"{name} must be a whole number, not {value}; give every time in a smaller unit, "
            'and name that, as in unit="seconds"'
        )
    return whole(name, value)


def real(name: str, value: Any) -> float:
    number = plain(value)
    if not isinstance(number, int | float):
        raise ValueError(f"{name} must be a number, not {value!r}")
    return float(number)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be text, not {value!r}")
    # A lone surrogate cannot cross into a Rust string, so it is replaced.
    return value.encode(errors="replace").decode()


def path(name: str, value: Any) -> str:
    named = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(named, str):
        raise ValueError(f"{name} must be a path, as text or a Path, not {value!r}")
    return named


def folder(value: Folder) -> Folder:
    return None if value is None else path("dir", value)


def is_list(value: Any) -> bool:
    return isinstance(plain(value), Iterable) and not isinstance(value, str)


def in_order(what: str, value: Any) -> list[Any]:
    """The items of an ordered collection. Anything else is an error, whose message begins with `what`."""
    if not is_list(value) or isinstance(value, Set | Mapping):
        raise ValueError(f"{what}, not {value!r}")
    return list(plain(value))


def numbers(what: str, name: str, value: Any, least: int, most: int) -> list[list[int]]:
    """The rows of a list of lists of numbers; a list of numbers is one row."""
    items = in_order(what, value)
    rows = [in_order(what, row) for row in items] if items and all(map(is_list, items)) else [items]
    return [[whole(name, number, least, most) for number in row] for row in rows]


def given(state: State) -> Given:
    """Text as it is, or the positions of a state, in the rows that it was given in."""
    if isinstance(state, str):
        return text("a state", state)
    return numbers("a state is text or a list of positions", "a position", state, 0, MOST_POSITION)
