// A dial puzzle as it has been set up: its rules, its board, and the step of its answer that one is at.

import type { Puzzle } from "../engine/protocol";
import type { Place } from "./grid";
import type { Rules } from "./rules";

/** Each dial's position, from 0. */
export type State = number[];

/** Positions by place. A place that a change of the rules takes away keeps its position, in case it comes back. */
type Board = Record<string, number>;

/** Where the start comes from. Once the engine has replied, each of the others becomes `shown`. */
type Start =
  | { kind: "example" }
  | { kind: "typed"; text: string }
  | { kind: "carriedOver" }
  | { kind: "shown"; text: string };

export interface Setup {
  rules: Rules;
  board: Board;
  start: Start;
  step: number;
}

const keyOf = ({ row, column }: Place): string => `${row},${column}`;

/** With no text, it starts at the puzzle's example. */
export function newSetup(rules: Rules, text: string | null = null): Setup {
  return { rules, board: {}, start: text === null ? { kind: "example" } : { kind: "typed", text }, step: 0 };
}

export function solvedState(puzzle: Puzzle): State {
  return puzzle.goal ?? puzzle.cells.map(() => 0);
}

export function stateOf({ board, start }: Setup, puzzle: Puzzle): State {
  const solved = solvedState(puzzle);
  if (start.kind === "example") return puzzle.example ?? solved;
  return puzzle.cells.map((cell, dial) =>
    Math.min(board[keyOf(cell)] ?? solved[dial] ?? 0, (puzzle.positions[dial] ?? 1) - 1),
  );
}

/** The start as it is typed, if that is known. */
export function textOf({ start }: Setup): string | null {
  return "text" in start ? start.text : null;
}

function shown(puzzle: Puzzle, state: State): Start {
  const separator = puzzle.typed.every((symbol) => symbol.length === 1) ? "" : " ";
  return { kind: "shown", text: state.map((position) => puzzle.typed[position]).join(separator) };
}

export function withState(setup: Setup, puzzle: Puzzle, state: State): Setup {
  const board = Object.fromEntries(puzzle.cells.map((cell, dial) => [keyOf(cell), state[dial] ?? 0]));
  return { ...setup, board: { ...setup.board, ...board }, start: shown(puzzle, state) };
}

export function withDial(setup: Setup, puzzle: Puzzle, dial: number, position: number): Setup {
  return withState(setup, puzzle, stateOf(setup, puzzle).with(dial, position));
}

export function withDialTurned(setup: Setup, puzzle: Puzzle, dial: number, direction: number): Setup {
  const positions = puzzle.positions[dial] ?? 1;
  return withDial(
    setup,
    puzzle,
    dial,
    ((stateOf(setup, puzzle)[dial] ?? 0) + direction + positions) % positions,
  );
}

export function withText(setup: Setup, text: string): Setup {
  return { ...setup, start: { kind: "typed", text } };
}

export function withRules(setup: Setup, rules: Rules): Setup {
  return { ...setup, rules, start: setup.start.kind === "shown" ? { kind: "carriedOver" } : setup.start };
}

/** The start as `puzzle` shows it. One that was typed waits until it has been `read`. */
export function withResolvedStart(setup: Setup, puzzle: Puzzle, read: State | null): Setup {
  if (setup.start.kind === "typed") return read === null ? setup : withState(setup, puzzle, read);
  const state = stateOf(setup, puzzle);
  if (setup.start.kind === "example") return withState(setup, puzzle, state);
  // With fewer positions a dial shows the last, but keeps its own.
  return { ...setup, start: shown(puzzle, state) };
}
