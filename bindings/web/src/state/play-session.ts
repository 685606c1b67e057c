// The work on one dial puzzle in Play. It keeps its own copy of the rules, so Solve and Play cannot spoil
// each other's work.

import type { Play, Played, PuzzleView } from "../engine/protocol";
import type { Bookmark } from "./bookmark";
import { DEFAULT_GRIP, type Grip, HOURS } from "./clock";
import {
  amended,
  claimed,
  type History,
  MAX_UNDO_STEPS,
  newHistory,
  withChange,
  withFreshStart,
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
  /** How the player holds the puzzle, if it is Rubik's Clock. */
  grip: Grip;
}

export interface PlaySession {
  history: History<Round>;
  /** Solve's rules when Play was last entered, kept to tell whether they have changed since. */
  rulesFromSolve: Rules;
  /** Why the last move was refused, if it was. */
  blocked: string | null;
  /** The hint to show: the next move, or only what is left of the hinted move that the player has begun. */
  hint: "next" | "rest" | null;
  /** How far the user has followed the answer, or null if the answer is not shown. */
  answer: Bookmark | null;
}

const NO_HELP_SHOWN = { blocked: null, hint: null, answer: null };

export function newRound(rules: Rules, length: number): Round {
  return { rules, length, start: null, moves: [], grip: DEFAULT_GRIP };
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
  const history = change(session.history);
  // Setting a pin, taking a wheel or turning the Clock over is no move, so a hint stays.
  const isSameGame = isSame({ ...history.work, grip: null }, { ...session.history.work, grip: null });
  return { ...session, history, ...NO_HELP_SHOWN, hint: isSameGame ? session.hint : null };
}

/** Switches to another round. The present one is kept for Undo only if it has been dealt. */
export function withRound(session: PlaySession, round: Round): PlaySession {
  return withRoundHistory(session, (history) => {
    const isDealt = history.work.start !== null;
    const switched = isDealt ? withFreshStart(history, round) : { ...history, work: round };
    return round.moves.length > 0 ? claimed(switched) : switched;
  });
}

/** A new round, by the rules that are on the screen. */
export function withNewRound(session: PlaySession, length: number): PlaySession {
  return withRound(session, newRound(session.history.work.rules, length));
}

/** Starts a round by the rules in Solve if they have changed, unless that would lose the player's moves. */
export function syncedWithSolve(session: PlaySession, inSolve: Rules): PlaySession {
  if (isSamePuzzle(session.rulesFromSolve, inSolve)) return session;
  const { rules, moves, length } = session.history.work;
  const isKept = moves.length > 0 || isSamePuzzle(rules, inSolve);
  return { ...(isKept ? session : withRound(session, newRound(inSolve, length))), rulesFromSolve: inSolve };
}

export function withMoves(session: PlaySession, moves: Play[]): PlaySession {
  return withRoundHistory(session, (history) => withChange(history, { ...history.work, moves }));
}

/**
 * Plays a move. Where any amount of a move counts as one, repeating the last move adds to its amount. If it is
 * the `hinted` move, the hint goes on to say what is left of it.
 */
export function withMove(
  session: PlaySession,
  puzzle: PuzzleView,
  { index, times }: Play,
  hinted: number | null = null,
): PlaySession {
  const { moves } = session.history.work;
  const last = moves.at(-1);
  const goesOn = puzzle.anyAmount && last?.index === index;
  const sum = times + (goesOn ? last.times : 0);
  const amount = puzzle.look === "rubiksClock" ? (sum + HOURS) % HOURS : sum;
  const earlier = goesOn ? moves.slice(0, -1) : moves;
  const moved = withMoves(session, amount === 0 ? earlier : [...earlier, { index, times: amount }]);
  return index === hinted ? { ...moved, hint: amount === 0 ? "next" : "rest" } : moved;
}

export function withGrip(session: PlaySession, change: (grip: Grip) => Grip): PlaySession {
  return withRoundHistory(session, (history) =>
    withChange(history, { ...history.work, grip: change(history.work.grip) }),
  );
}

// The next two functions ignore a late reply: one for a round, `asked`, that is no longer the present one.

export function withDealtStart(session: PlaySession, asked: Round, start: string): PlaySession {
  const { history } = session;
  return isSame(history.work, asked)
    ? { ...session, history: amended(history, { ...asked, start }) }
    : session;
}

/** Keeps only the moves that the engine accepted, and notes why it blocked one, if it did. */
export function withPlayed(session: PlaySession, asked: Round, { steps, blocked }: Played): PlaySession {
  if (!isSame(session.history.work, asked)) return session;
  const moves = steps.map(({ index, times }) => ({ index, times }));
  return { ...session, history: amended(session.history, { ...asked, moves }), blocked };
}
