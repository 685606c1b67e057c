"""Building tables."""

import os
from dataclasses import dataclass
from pathlib import Path

from . import _puztab
from ._arguments import Coverage
from ._checks import Folder, folder, whole
from ._dials import Dials


@dataclass(frozen=True)
class Table:
    """A table in the folder. `kept` says that it was there already."""

    name: str
    coverage: str
    bytes: int
    path: Path
    kept: bool


def build(
    *puzzles: str | os.PathLike[str] | Dials,
    max: int = 60,
    max_target: int | None = None,
    force: bool = False,
    dir: Folder = None,
) -> list[Table]:
    """Builds tables as `puzgen build` does, by default for "clocks" and "hourglass". Ctrl-C stops it.

    `max` and `max_target` are the minutes that the hourglass table covers. An intact table that covers
    the request is kept, unless `force` is set.
    """
    coverage = Coverage(whole("max", max), whole("max_target", max if max_target is None else max_target))
    subjects = [
        coverage if puzzle == "hourglass" else (puzzle if isinstance(puzzle, Dials) else Dials(puzzle))._rules
        for puzzle in puzzles or ("clocks", "hourglass")
    ]
    return [Table(**table) for table in _puztab.build(subjects, bool(force), folder(dir))]
