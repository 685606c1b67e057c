// A dial puzzle as it has been set up: its rules, its board, and the step of its answer that the user is at.

import type { PuzzleView } from "../engine/protocol";
import { type Bookmark, FIRST_STEP } from "./bookmark";
import type { Place } from "./grid";
import type { Rules } from "./rules";

/** Each dial's position, from 0. */
export type State = number[];

/**
 * Each dial's position, keyed by "row,column". A cell that new rules remove keeps its entry, in case it comes
 * back.
 */
type Board = Record<string, number>;

/**
 * Where the starting state comes from: the puzzle's example, the text in a link, or the board as it was before the
 * rules changed. Each becomes `shown` once the engine's replies have resolved it.
 */
type Start =
  | { kind: "example" }
  | { kind: "typed"; text: string }
  | { kind: "carriedOver" }
  | { kind: "shown"; text: string };

export interface Setup {
  rules: Rules;
  board: Board;
  start: Start;
  bookmark: Bookmark;
}

const keyOf = ({ row, column }: Place): string => `${row},${column}`;

/** A setup that starts at the typed state `text`, or at the puzzle's example if there is none. */
export function newSetup(rules: Rules, text: string | null = null): Setup {
  return {
    rules,
    board: {},
    start: text === null ? { kind: "example" } : { kind: "typed", text },
    bookmark: FIRST_STEP,
  };
}

export function solvedState(puzzle: PuzzleView): State {
  return puzzle.goal ?? puzzle.cells.map(() => 0);
}

export function stateOf({ board, start }: Setup, puzzle: PuzzleView): State {
  const solved = solvedState(puzzle);
  if (start.kind === "example") return puzzle.example ?? solved;
  return puzzle.cells.map((cell, dial) =>
    Math.min(board[keyOf(cell)] ?? solved[dial] ?? 0, (puzzle.positions[dial] ?? 1) - 1),
  );
}

/** The starting state as text, or null while the engine has yet to resolve an example or a carried-over board. */
export function textOf({ start }: Setup): string | null {
  return "text" in start ? start.text : null;
}

function shown(puzzle: PuzzleView, state: State): Start {
  const separator = puzzle.typed.every((symbol) => symbol.length === 1) ? "" : " ";
  return { kind: "shown", text: state.map((position) => puzzle.typed[position]).join(separator) };
}

export function withState(setup: Setup, puzzle: PuzzleView, state: State): Setup {
  const board = Object.fromEntries(puzzle.cells.map((cell, dial) => [keyOf(cell), state[dial] ?? 0]));
  return { ...setup, board: { ...setup.board, ...board }, start: shown(puzzle, state) };
}

export function withDial(setup: Setup, puzzle: PuzzleView, dial: number, position: number): Setup {
  return withState(setup, puzzle, stateOf(setup, puzzle).with(dial, position));
}

export function withDialTurned(setup: Setup, puzzle: PuzzleView, dial: number, direction: number): Setup {
  const positions = puzzle.positions[dial] ?? 1;
  return withDial(
    setup,
    puzzle,
    dial,
    ((stateOf(setup, puzzle)[dial] ?? 0) + direction + positions) % positions,
  );
}

export function withRules(setup: Setup, rules: Rules): Setup {
  return { ...setup, rules, start: setup.start.kind === "shown" ? { kind: "carriedOver" } : setup.start };
}

/** Resolves the start into positions of `puzzle`. A typed start stays as it is until the engine has `read` it. */
export function withResolvedStart(setup: Setup, puzzle: PuzzleView, read: State | null): Setup {
  if (setup.start.kind === "typed") return read === null ? setup : withState(setup, puzzle, read);
  const state = stateOf(setup, puzzle);
  if (setup.start.kind === "example") return withState(setup, puzzle, state);
  // The board is left alone, so a dial that shows a lower position under the new rules gets its own back if
  // they change again.
  return { ...setup, start: shown(puzzle, state) };
}
