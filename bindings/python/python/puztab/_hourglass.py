"""The public interface to hourglass puzzles: `hourglass`, `times` and `Hourglasses`."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from . import _attempts, _puztab
from ._arguments import Draw, Question, sample_of
from ._checks import Folder, Form, Prefer, Unit, folder, is_list, minutes, text, whole
from ._results import HourglassResult, Stats, Times


def _minutes(glasses: Iterable[int]) -> list[int]:
    if not is_list(glasses) or isinstance(glasses, Mapping):
        raise ValueError(f"glasses is a list of minutes, such as [13, 11], not {glasses!r}")
    return [minutes("a glass", glass) for glass in glasses]


def _report(question: Question, form: Form) -> str:
    return _puztab.hourglass(question, form)


def hourglass(
    glasses: Iterable[int],
    target: int,
    *,
    depth: int | None = None,
    prefer: Prefer = "perfect",
    no_setup: bool = False,
    all: bool = False,
    unit: Unit = "minutes",
    check: _attempts.HourglassAnswer | None = None,
    dir: Folder = None,
) -> HourglassResult:
    """The best way to measure `target` minutes, and the grade of the plan in `check` if there is one.

    `depth` allows only plans of at most that many steps, and `no_setup` only those that start the timer at
    once. `prefer` is "perfect" (no setup if possible, then fewest steps), "time" (least setup) or "steps".
    `all` gives the trade-off: every plan that no other beats on both steps and setup. `unit` changes only the
    wording.
    """
    depth = None if depth is None else whole("depth", depth)
    if text("prefer", prefer) not in get_args(Prefer):
        raise ValueError(f'prefer is "perfect", "time" or "steps", not {json.dumps(prefer)}')
    options = json.dumps({"depth": depth, "prefer": prefer, "no_setup": bool(no_setup), "all": bool(all)})
    check = None if check is None else _attempts.of_hourglass(check)
    question = Question(
        _minutes(glasses), minutes("target", target), options, text("unit", unit), check, folder(dir)
    )
    return HourglassResult(partial(_report, question), check)


def times(glasses: Iterable[int], count: int = 10, *, dir: Folder = None) -> Times:
    """The `count` smallest times that the glasses measure with no setup. It needs no table."""
    return Times(json.loads(_puztab.times(_minutes(glasses), whole("count", count))))


@dataclass(frozen=True)
class Hourglasses:
    """All puzzles of two glasses whose glasses and target are 1 to `max` minutes."""

    max: int = 60
    dir: Folder = field(default=None, kw_only=True)

    def stats(self, *, sample: int | None = None, seed: int | None = None) -> Stats:
        """Counts the solvable puzzles by steps; with `sample`, only that many random ones."""
        figures = _puztab.hourglass_stats(whole("max", self.max), sample_of(sample, seed), folder(self.dir))
        return Stats(json.loads(figures))

    def pick(
        self,
        length: int | range | None = None,
        count: int = 1,
        seed: int = 0,
        *,
        target: int | None = None,
        no_trivial: bool = False,
        distinct: bool = False,
        no_setup: bool = False,
        impossible: bool = False,
    ) -> list[list[int]]:
        """`count` puzzles of each length in steps, as [glass, glass, target].

        With no length, any solvable ones, or `impossible` ones. `no_setup` wants those with a perfect plan.
        `no_trivial` leaves out targets that are a sum of the glasses' times. With `distinct`, no two puzzles
        differ only by swapping or scaling the glasses. A seed always gives the same puzzles, which are
        those of `puzq pick`. If there are too few, it warns.
        """
        draw = Draw(
            length,
            count,
            seed,
            target=target,
            no_trivial=no_trivial,
            distinct=distinct,
            no_setup=no_setup,
            impossible=impossible,
        )
        return draw.warn_if_short(_puztab.hourglass_pick(whole("max", self.max), draw.json, folder(self.dir)))
