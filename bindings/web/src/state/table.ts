// The work on one dial puzzle in Play. It has rules of its own, so Solve and Play cannot spoil each other.

import type { Move, Played, Puzzle } from "../engine/protocol";
import { HOURS } from "./clock";
import { amended, begun, done, type History, MOST_UNDONE, moved, replaced } from "./history";
import { playAlike, type Rules } from "./rules";
import { isSame } from "./same";

export const FIRST_LENGTH = 3;

export interface Round {
  rules: Rules;
  /** The length that was asked for. */
  length: number;
  /** As typed. Until it is dealt, there is none. */
  start: string | null;
  moves: Move[];
}

export interface Table {
  history: History<Round>;
  /** The rules that Solve had when they were last taken from there. */
  taken: Rules;
  /** Why the last move was not made. */
  blocked: string | null;
  wantsHint: boolean;
  /** While the answer is shown, the step that one is at. */
  answerStep: number | null;
}

const UNAIDED = { blocked: null, wantsHint: false, answerStep: null };

export function newRound(rules: Rules, length: number): Round {
  return { rules, length, start: null, moves: [] };
}

/** The moves that the round comes with can be undone one by one. */
export function newTable(round: Round, inSolve: Rules): Table {
  const upTo = (made: number): Round => ({ ...round, moves: round.moves.slice(0, made) });
  const first = Math.max(0, round.moves.length - MOST_UNDONE);
  const later = round.moves.slice(first).map((_, since) => upTo(first + since + 1));
  const history = later.reduce((before, next) => done(before, next), begun(upTo(first)));
  return { history, taken: inSolve, ...UNAIDED };
}

export function withRounds(table: Table, change: (history: History<Round>) => History<Round>): Table {
  return { ...table, history: change(table.history), ...UNAIDED };
}

/** A round that was never dealt is not worth coming back to. */
export function withRound(table: Table, round: Round): Table {
  return withRounds(table, (history) => (history.work.start === null ? moved : replaced)(history, round));
}

/** A new round, by the rules in Solve if those have changed. */
export function withDeal(table: Table, inSolve: Rules, length: number): Table {
  const rules = playAlike(table.taken, inSolve) ? table.history.work.rules : inSolve;
  return { ...withRound(table, newRound(rules, length)), taken: inSolve };
}

/** New rules in Solve hold here too, but only when no move would be lost. */
export function inStepWith(table: Table, inSolve: Rules): Table {
  const { moves, length } = table.history.work;
  return moves.length > 0 || playAlike(table.taken, inSolve) ? table : withDeal(table, inSolve, length);
}

export function withMoves(table: Table, moves: Move[]): Table {
  return withRounds(table, (history) => done(history, { ...history.work, moves }));
}

/** Where a move has any amount, playing it again adds to that. */
export function withMove(table: Table, puzzle: Puzzle, { index, times }: Move): Table {
  const { moves } = table.history.work;
  const last = moves.at(-1);
  const goesOn = puzzle.anyAmount && last?.index === index;
  const sum = times + (goesOn ? last.times : 0);
  const amount = puzzle.look === "rubiksClock" ? (sum + HOURS) % HOURS : sum;
  const earlier = goesOn ? moves.slice(0, -1) : moves;
  return withMoves(table, amount === 0 ? earlier : [...earlier, { index, times: amount }]);
}

// What the engine says is taken only if the round is still the one that was `asked` about.

export function dealt(table: Table, asked: Round, start: string): Table {
  const { history } = table;
  return isSame(history.work, asked) ? { ...table, history: amended(history, { ...asked, start }) } : table;
}

/** Drops the moves that do not count. */
export function withPlayed(table: Table, asked: Round, { steps, blocked }: Played): Table {
  if (!isSame(table.history.work, asked)) return table;
  const moves = steps.map(({ index, times }) => ({ index, times }));
  return { ...table, history: amended(table.history, { ...asked, moves }), blocked };
}
