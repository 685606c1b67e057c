"""Optimal answers, or a definite "impossible", for dial puzzles and hourglass puzzles.

>>> import puztab
>>> puztab.clocks("330222212").moves
['4', '5', '8', '9']
>>> puztab.hourglass([4, 7], 9).solutions[0].plan
'start AB 4 A 3 B 1 B 1'

Every entry point takes `dir`, the table folder; the default is the one that `puzq` uses.
Bad input raises `ValueError`, a limit `LimitError`, and a table that cannot be written `TableError`.
"""

from ._dials import Dials, clocks
from ._hourglass import Hourglasses, hourglass, times
from ._puztab import VERSION, LimitError, TableError
from ._results import DialsResult, Explanation, HourglassResult, Stats, Times
from ._tables import Table, build

__version__ = VERSION
__all__ = [
    "Dials",
    "DialsResult",
    "Explanation",
    "HourglassResult",
    "Hourglasses",
    "LimitError",
    "Stats",
    "Table",
    "TableError",
    "Times",
    "build",
    "clocks",
    "hourglass",
    "times",
]
del VERSION
