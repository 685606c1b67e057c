from pathlib import Path
from typing import TypedDict, final, type_check_only

from typing_extensions import Self

from ._arguments import Coverage, Question, Wanted
from ._checks import Folder, Given, View

__all__ = [
    "VERSION",
    "Dials",
    "LimitError",
    "Rules",
    "TableError",
    "build",
    "decode",
    "hourglass",
    "hourglass_pick",
    "hourglass_stats",
    "times",
]

VERSION: str

class LimitError(Exception): ...
class TableError(Exception): ...

@final
class Rules:
    def __new__(cls, description: str) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def positions(self) -> list[int]: ...
    @property
    def move_names(self) -> list[str]: ...

@final
class Dials:
    def __new__(cls, rules: Rules, dir: Folder) -> Self: ...
    def report(self, state: Given, check: str | None, counts: bool, view: View) -> str: ...
    def explain(self, state: Given | None, view: View) -> str: ...
    def stats(self) -> str: ...
    def pick(self, wanted: Wanted) -> list[list[int]]: ...
    def solve_many(self, states: bytes) -> list[bytearray]: ...

@type_check_only
class Table(TypedDict):
    name: str
    coverage: str
    bytes: int
    path: Path
    kept: bool

def build(subjects: list[Rules | Coverage], force: bool, dir: Folder) -> list[Table]: ...
def decode(bytes: bytes) -> str: ...
def hourglass(question: Question, view: View) -> str: ...
def hourglass_pick(max: int, wanted: Wanted, dir: Folder) -> list[list[int]]: ...
def hourglass_stats(max: int, dir: Folder) -> str: ...
def times(glasses: list[int], count: int) -> str: ...
