// The work on one dial puzzle: its rules, its start, the step that one is at, and a game.

import type { Move, Place, Puzzle, Read, Source, State } from "../engine/protocol";
import type { Draft } from "./draft";

const MOST_UNDONE = 100;

/** Positions by place. A place that a change of the rules takes away keeps its position, in case it comes back. */
export type Board = Record<string, number>;

export interface Setup {
  source: Source;
  /** Until the puzzle has opened, there is none. */
  board: Board | null;
}

export interface Game {
  /** As typed. Until it is dealt, there is none. */
  start: string | null;
  seed: number;
  moves: Move[];
  /** Why the last move was not made. */
  blocked: string | null;
  wantsHint: boolean;
}

export interface Desk extends Setup {
  /** Text that is to replace the board, once it has been read. */
  typed: string | null;
  /** What was assumed in reading it. */
  note: string | null;
  /** Newest first. */
  earlier: Setup[];
  isFollowing: boolean;
  step: number;
  isHintOnly: boolean;
  game: Game | null;
}

export function newDesk(source: Source, typed: string | null = null): Desk {
  return {
    source,
    board: null,
    typed,
    note: null,
    earlier: [],
    isFollowing: false,
    step: 0,
    isHintOnly: false,
    game: null,
  };
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function draftOf({ source }: Setup): Draft | null {
  return source.kind === "draft" ? source.draft : null;
}

const keyOf = ({ row, column }: Place): string => `${row},${column}`;

function boardOf(puzzle: Puzzle, state: State): Board {
  return Object.fromEntries(puzzle.cells.map((cell, dial) => [keyOf(cell), state[dial] ?? 0]));
}

export function atRest(puzzle: Puzzle): State {
  return puzzle.goal === "same" ? puzzle.cells.map(() => 0) : puzzle.goal;
}

export function startOf({ board }: Setup, puzzle: Puzzle): State {
  const rest = atRest(puzzle);
  if (board === null) return puzzle.example ?? rest;
  return puzzle.cells.map((cell, dial) =>
    Math.min(board[keyOf(cell)] ?? rest[dial] ?? 0, (puzzle.positions[dial] ?? 1) - 1),
  );
}

export function asTyped(puzzle: Puzzle, state: State): string {
  const separator = puzzle.typed.every((symbol) => symbol.length === 1) ? "" : " ";
  return state.map((position) => puzzle.typed[position]).join(separator);
}

function withSetup(desk: Desk, setup: Setup): Desk {
  const game = isSame(setup.source, desk.source) ? desk.game : null;
  return { ...desk, ...setup, typed: null, note: null, step: 0, game };
}

/** A change that can be undone. */
function changed(desk: Desk, { source = desk.source, board = desk.board }: Partial<Setup>): Desk {
  const before = { source: desk.source, board: desk.board };
  const earlier = isSame(before, { source, board }) ? desk.earlier : [before, ...desk.earlier];
  return { ...withSetup(desk, { source, board }), earlier: earlier.slice(0, MOST_UNDONE) };
}

export function undone(desk: Desk): Desk {
  const [last, ...earlier] = desk.earlier;
  return last === undefined ? desk : { ...withSetup(desk, last), earlier };
}

export function withRules(desk: Desk, source: Source): Desk {
  return { ...changed(desk, { source }), typed: desk.typed, isFollowing: false };
}

/** Other rules altogether, at their own example. */
export function withOtherPuzzle(desk: Desk, source: Source): Desk {
  return { ...changed(desk, { source, board: null }), isFollowing: false };
}

/** `shown` is the draft on the screen, which stands for a file until the first change. */
export function withDraft(desk: Desk, shown: Draft, change: (draft: Draft, earlier: Draft[]) => Draft): Desk {
  const earlier = desk.earlier.map(draftOf).filter((draft) => draft !== null);
  return withRules(desk, { kind: "draft", draft: change(draftOf(desk) ?? shown, earlier) });
}

export function withStart(desk: Desk, puzzle: Puzzle, state: State): Desk {
  return changed(desk, { board: boardOf(puzzle, state) });
}

export function withDial(desk: Desk, puzzle: Puzzle, dial: number, position: number): Desk {
  return changed(desk, {
    board: { ...desk.board, ...boardOf(puzzle, startOf(desk, puzzle).with(dial, position)) },
  });
}

export function withDialTurned(desk: Desk, puzzle: Puzzle, dial: number, way: number): Desk {
  const positions = puzzle.positions[dial] ?? 1;
  return withDial(desk, puzzle, dial, ((startOf(desk, puzzle)[dial] ?? 0) + way + positions) % positions);
}

// What the engine says is taken only if the desk is still as it was when it was asked.

export function withExample(desk: Desk, asked: Source, puzzle: Puzzle): Desk {
  if (desk.board !== null || !isSame(desk.source, asked)) return desk;
  return { ...desk, board: boardOf(puzzle, startOf(desk, puzzle)) };
}

export function withRead(
  desk: Desk,
  asked: Pick<Desk, "source" | "typed">,
  puzzle: Puzzle,
  read: Read,
): Desk {
  if (desk.typed !== asked.typed || !isSame(desk.source, asked.source)) return desk;
  const board = boardOf(puzzle, read.state);
  const taken = desk.board === null ? { ...desk, board, typed: null } : changed(desk, { board });
  return { ...taken, step: desk.step, note: read.note };
}

export function withGame(desk: Desk, change: (game: Game) => Game): Desk {
  return { ...desk, game: desk.game && change(desk.game) };
}

export function newGame(seed: number, start: string | null = null, moves: Move[] = []): Game {
  return { start, seed, moves, blocked: null, wantsHint: false };
}

export function dealt(game: Game, seed: number, start: string): Game {
  return game.start === null && game.seed === seed ? { ...game, start } : game;
}

export function withMoves(game: Game, moves: Move[]): Game {
  return { ...game, moves, blocked: null, wantsHint: false };
}

/** Where a move has any amount, playing it again adds to that. */
export function withMove(game: Game, puzzle: Puzzle, made: Move): Game {
  const last = game.moves.at(-1);
  if (!puzzle.anyAmount || last?.index !== made.index) return withMoves(game, [...game.moves, made]);
  const times = last.times + made.times;
  return withMoves(game, [...game.moves.slice(0, -1), ...(times === 0 ? [] : [{ ...made, times }])]);
}

/** Drops the moves that the engine has not kept, and none that have been made since. */
export function withKept(game: Game, asked: Move[], kept: Move[], blocked: string | null): Game {
  if (!isSame(game.moves.slice(0, asked.length), asked)) return game;
  return { ...game, moves: [...kept, ...game.moves.slice(asked.length)], blocked };
}
