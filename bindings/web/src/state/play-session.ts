// The work on one dial puzzle in Play. It keeps its own copy of the rules, so Solve and Play cannot spoil
// each other's work.

import type { Play, Played, PuzzleView } from "../engine/protocol";
import { HOURS } from "./clock";
import {
  amended,
  type History,
  MAX_UNDO_STEPS,
  newHistory,
  withChange,
  withReplacement,
  withUnrecordedChange,
} from "./history";
import { isSamePuzzle, type Rules } from "./rules";
import { isSame } from "./same";

export const DEFAULT_LENGTH = 3;

export interface Round {
  rules: Rules;
  /** The difficulty that the user asked for: the number of moves in the shortest answer. */
  length: number;
  /** The starting state as text, or null until the engine has dealt one. */
  start: string | null;
  moves: Play[];
}

export interface PlaySession {
  history: History<Round>;
  /** Solve's rules when Play last took them, kept to tell whether they have changed since. */
  rulesFromSolve: Rules;
  /** Why the last move was refused, if it was. */
  blocked: string | null;
  wantsHint: boolean;
  /** The step of the answer that the user is at, or null if the answer is not shown. */
  answerStep: number | null;
}

const NO_HELP_SHOWN = { blocked: null, wantsHint: false, answerStep: null };

export function newRound(rules: Rules, length: number): Round {
  return { rules, length, start: null, moves: [] };
}

/** Starts play at `round`. Each move that it already has, as from a link, gets its own entry for Undo. */
export function newPlaySession(round: Round, inSolve: Rules): PlaySession {
  const upTo = (made: number): Round => ({ ...round, moves: round.moves.slice(0, made) });
  const first = Math.max(0, round.moves.length - MAX_UNDO_STEPS);
  const later = round.moves.slice(first).map((_, since) => upTo(first + since + 1));
  const history = later.reduce((before, next) => withChange(before, next), newHistory(upTo(first)));
  return { history, rulesFromSolve: inSolve, ...NO_HELP_SHOWN };
}

export function withRoundHistory(
  session: PlaySession,
  change: (history: History<Round>) => History<Round>,
): PlaySession {
  return { ...session, history: change(session.history), ...NO_HELP_SHOWN };
}

/** Switches to another round. The present one is kept for Undo only if it has been dealt. */
export function withRound(session: PlaySession, round: Round): PlaySession {
  return withRoundHistory(session, (history) =>
    (history.work.start === null ? withUnrecordedChange : withReplacement)(history, round),
  );
}

/** A new round, by the rules in Solve if those have changed. */
export function withNewRound(session: PlaySession, inSolve: Rules, length: number): PlaySession {
  const rules = isSamePuzzle(session.rulesFromSolve, inSolve) ? session.history.work.rules : inSolve;
  return { ...withRound(session, newRound(rules, length)), rulesFromSolve: inSolve };
}

/** Starts a new round if the rules in Solve have changed, unless that would lose the player's moves. */
export function syncedWithSolve(session: PlaySession, inSolve: Rules): PlaySession {
  const { moves, length } = session.history.work;
  return moves.length > 0 || isSamePuzzle(session.rulesFromSolve, inSolve)
    ? session
    : withNewRound(session, inSolve, length);
}

export function withMoves(session: PlaySession, moves: Play[]): PlaySession {
  return withRoundHistory(session, (history) => withChange(history, { ...history.work, moves }));
}

/** Plays a move. Where any amount of a move counts as one, repeating the last move adds to its amount. */
export function withMove(session: PlaySession, puzzle: PuzzleView, { index, times }: Play): PlaySession {
  const { moves } = session.history.work;
  const last = moves.at(-1);
  const goesOn = puzzle.anyAmount && last?.index === index;
  const sum = times + (goesOn ? last.times : 0);
  const amount = puzzle.look === "rubiksClock" ? (sum + HOURS) % HOURS : sum;
  const earlier = goesOn ? moves.slice(0, -1) : moves;
  return withMoves(session, amount === 0 ? earlier : [...earlier, { index, times: amount }]);
}

// The next two functions ignore a late reply: one for a round, `asked`, that is no longer the present one.

export function withDealtStart(session: PlaySession, asked: Round, start: string): PlaySession {
  const { history } = session;
  return isSame(history.work, asked)
    ? { ...session, history: amended(history, { ...asked, start }) }
    : session;
}

/** Keeps only the moves that the engine accepted, dropping those that were blocked or came after the goal. */
export function withPlayed(session: PlaySession, asked: Round, { steps, blocked }: Played): PlaySession {
  if (!isSame(session.history.work, asked)) return session;
  const moves = steps.map(({ index, times }) => ({ index, times }));
  return { ...session, history: amended(session.history, { ...asked, moves }), blocked };
}
