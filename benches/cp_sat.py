"""Runs OR-Tools' CP-SAT beside puzq on Lights Out puzzles, and checks that their proved optima agree.

    pip install ortools
    cargo build --release && python benches/cp_sat.py target/release/puzq

It prints a table in Markdown. puzq is timed as a whole process, and CP-SAT by its search alone, without the
time that Python takes to start and to build the model. Both use every core.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ortools.sat.python import cp_model

SECONDS = 10

Edges = list[tuple[int, int]]


@dataclass(frozen=True)
class Puzzle:
    """Lights Out on a graph, scrambled by so many presses, or else by a random count for every vertex."""

    name: str
    edges: Edges
    positions: int = 2
    presses: int | None = None

    def neighbourhoods(self) -> list[list[int]]:
        near = [[vertex] for vertex in range(1 + max(map(max, self.edges)))]
        for one, other in self.edges:
            near[one].append(other)
            near[other].append(one)
        return near

    def state(self) -> list[int]:
        chance, near = random.Random(1), self.neighbourhoods()
        counts = chance.choices(range(self.positions), k=len(near))
        if self.presses is not None:
            pressed = set(chance.sample(range(len(near)), self.presses))
            counts = [int(vertex in pressed) for vertex in range(len(near))]
        return [-sum(counts[vertex] for vertex in vertices) % self.positions for vertices in near]


@dataclass(frozen=True)
class Outcome:
    """The length of the best answer that a solver found, if it found any, and its lower bound."""

    length: int | None
    bound: int
    seconds: float

    def __str__(self) -> str:
        if self.length == self.bound:
            return f"proves {self.length:,} in {self.seconds:.3f} s"
        found = "nothing" if self.length is None else f"{self.length:,}"
        return f"finds {found}, bound {self.bound:,}, in {self.seconds:.1f} s"


def square(side: int) -> Edges:
    across = [(cell, cell + 1) for cell in range(side * side) if (cell + 1) % side]
    return across + [(cell, cell + side) for cell in range(side * side - side)]


def tree(vertices: int) -> Edges:
    chance = random.Random(1)
    return [(chance.randrange(vertex), vertex) for vertex in range(1, vertices)]


def tangle(vertices: int, edges: int) -> Edges:
    chance = random.Random(1)
    pairs = (chance.sample(range(vertices), 2) for _ in range(edges))
    return sorted({(min(pair), max(pair)) for pair in pairs})


def hypercube(dimensions: int) -> Edges:
    bits = [1 << dimension for dimension in range(dimensions)]
    return [(corner, corner | bit) for corner in range(1 << dimensions) for bit in bits if not corner & bit]


def puzzles() -> Iterator[Puzzle]:
    for side in (5, 9, 19, 61):
        yield Puzzle(f"{side}x{side}", square(side))
    yield Puzzle("5x5, three positions", square(5), positions=3)
    yield Puzzle("19x19, four positions", square(19), positions=4)
    yield Puzzle("79x79, 5 presses", square(79), presses=5)
    yield Puzzle("79x79, 300 presses", square(79), presses=300)
    yield Puzzle("79x79", square(79))
    yield Puzzle("a tree of 1,000", tree(1000))
    yield Puzzle("a tree of 100,000", tree(100_000))
    yield Puzzle("a tree of 1,000, three positions", tree(1000), positions=3)
    yield Puzzle("2,000 vertices, 2,000 random edges", tangle(2000, 2000))
    yield Puzzle("a 7-cube", hypercube(7))
    yield Puzzle("a 9-cube, 12 presses", hypercube(9), presses=12)
    yield Puzzle("a 9-cube, 30 presses", hypercube(9), presses=30)


def by_puzq(puzq: str, puzzle: Puzzle) -> Outcome:
    state = puzzle.state()
    with tempfile.TemporaryDirectory() as folder:
        edges = Path(folder, "edges.txt")
        edges.write_text("".join(f"{one} {other}\n" for one, other in puzzle.edges))
        rules = ["--edges", str(edges), "--count-from", "0", "--positions", str(puzzle.positions)]
        command = [puzq, "lights-out", *rules, "--best-effort", "--json", "--dir", folder]
        began = time.perf_counter()
        output = subprocess.run(
            command, input="".join(map(str, state)), capture_output=True, text=True, check=True
        )
        seconds = time.perf_counter() - began
    reply = json.loads(output.stdout)
    for value, vertices in zip(state, puzzle.neighbourhoods(), strict=True):
        if (value + sum(reply["counts"][vertex] for vertex in vertices)) % puzzle.positions:
            sys.exit(f"{puzzle.name}: puzq's answer misses the goal")
    return Outcome(reply["length"], reply.get("lower_bound", reply["length"]), seconds)


def by_cp_sat(puzzle: Puzzle) -> Outcome:
    model, near, positions = cp_model.CpModel(), puzzle.neighbourhoods(), puzzle.positions
    counts = [model.new_int_var(0, positions - 1, "") for _ in near]
    for value, vertices in zip(puzzle.state(), near, strict=True):
        turning = [counts[vertex] for vertex in vertices]
        if positions == 2:
            # The constraint asks for an odd number of true literals.
            model.add_bool_xor(turning if value else [*turning, model.new_constant(1)])
        else:
            model.add(sum(turning) + value == positions * model.new_int_var(0, len(vertices), ""))
    model.minimize(sum(counts))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = SECONDS
    solver.parameters.num_workers = os.cpu_count() or 1
    has_answer = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    length = round(solver.objective_value) if has_answer else None
    return Outcome(length, round(solver.best_objective_bound), solver.wall_time)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"| puzzle | `puzq --best-effort` | CP-SAT, given {SECONDS} s |\n|---|---|---|")
    for puzzle in puzzles():
        ours, theirs = by_puzq(sys.argv[1], puzzle), by_cp_sat(puzzle)
        print(f"| {puzzle.name} | {ours} | {theirs} |", flush=True)
        # No answer may beat either's bound. Where both are proved, that makes their lengths equal.
        lengths = [outcome.length for outcome in (ours, theirs) if outcome.length is not None]
        if min(lengths) < max(ours.bound, theirs.bound):
            sys.exit(f"{puzzle.name}: the solvers disagree")


if __name__ == "__main__":
    main()
