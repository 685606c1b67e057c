// The work on one dial puzzle in Play. It has rules of its own, so Solve and Play cannot spoil each other.

import type { Move, Played, Puzzle } from "../engine/protocol";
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
  /** The length that was asked for. */
  length: number;
  /** As typed. Until it is dealt, there is none. */
  start: string | null;
  moves: Move[];
}

export interface PlaySession {
  history: History<Round>;
  /** The rules that Solve had when they were last taken from there. */
  rulesFromSolve: Rules;
  /** Why the last move was not made. */
  blocked: string | null;
  wantsHint: boolean;
  /** While the answer is shown, the step that one is at. */
  answerStep: number | null;
}

const NO_HELP_SHOWN = { blocked: null, wantsHint: false, answerStep: null };

export function newRound(rules: Rules, length: number): Round {
  return { rules, length, start: null, moves: [] };
}

/** The moves that the round comes with can be undone one by one. */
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

/** A round that was never dealt is not worth coming back to. */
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

/** New rules in Solve hold here too, but only when no move would be lost. */
export function syncedWithSolve(session: PlaySession, inSolve: Rules): PlaySession {
  const { moves, length } = session.history.work;
  return moves.length > 0 || isSamePuzzle(session.rulesFromSolve, inSolve)
    ? session
    : withNewRound(session, inSolve, length);
}

export function withMoves(session: PlaySession, moves: Move[]): PlaySession {
  return withRoundHistory(session, (history) => withChange(history, { ...history.work, moves }));
}

/** Where a move has any amount, playing it again adds to that. */
export function withMove(session: PlaySession, puzzle: Puzzle, { index, times }: Move): PlaySession {
  const { moves } = session.history.work;
  const last = moves.at(-1);
  const goesOn = puzzle.anyAmount && last?.index === index;
  const sum = times + (goesOn ? last.times : 0);
  const amount = puzzle.look === "rubiksClock" ? (sum + HOURS) % HOURS : sum;
  const earlier = goesOn ? moves.slice(0, -1) : moves;
  return withMoves(session, amount === 0 ? earlier : [...earlier, { index, times: amount }]);
}

// What the engine says is taken only if the round is still the one that was `asked` about.

export function withDealtStart(session: PlaySession, asked: Round, start: string): PlaySession {
  const { history } = session;
  return isSame(history.work, asked)
    ? { ...session, history: amended(history, { ...asked, start }) }
    : session;
}

/** Drops the moves that do not count. */
export function withPlayed(session: PlaySession, asked: Round, { steps, blocked }: Played): PlaySession {
  if (!isSame(session.history.work, asked)) return session;
  const moves = steps.map(({ index, times }) => ({ index, times }));
  return { ...session, history: amended(session.history, { ...asked, moves }), blocked };
}
