"""Turns an answer to be graded into text. Any form in which a result gives its answer is accepted."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._checks import is_list, numbers, text, whole
from ._results import DialsResult, HourglassResult, Record, Solution

DialsAnswer: TypeAlias = str | Iterable[Any] | DialsResult | None
HourglassAnswer: TypeAlias = str | Solution | HourglassResult


def _word(item: Any) -> str:
    """One word of an answer: a move's name as it is, or a `Play` written as a run, such as `2'*3`."""
    play = item.to_dict() if isinstance(item, Record) else item
    if not isinstance(play, Mapping):
        return str(play)
    times = whole("a play's times", play.get("times"), 1 - 2**31, 2**31 - 1)
    backwards = "'" if times < 0 else ""
    return f"{play.get('move')}{backwards}*{abs(times)}"


def of_dials(answer: DialsAnswer, counts: bool) -> str:
    if isinstance(answer, DialsResult):
        if answer.status == "feasible" and answer.counts is None:
            raise ValueError("that result has no moves; ask for them with best_effort=True")
        answer = answer.counts if counts else answer.moves
    if answer is None:
        return "impossible"
    if isinstance(answer, str) or not is_list(answer):
        return text("an answer that is no list", answer)
    if not counts:
        return text("an answer", " ".join(map(_word, answer)))
    rows = numbers("counts are a list of numbers", "a count", answer, 1 - 2**31, 2**31 - 1)
    return " ".join(str(count) for row in rows for count in row)


def of_hourglass(answer: HourglassAnswer) -> str:
    if isinstance(answer, HourglassResult):
        return answer.solutions[0].plan if answer.solutions else answer.status
    return answer.plan if isinstance(answer, Solution) else text("check", answer)
