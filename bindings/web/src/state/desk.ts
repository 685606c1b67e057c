// The work on one dial puzzle in Solve and in the editor.

import type { Puzzle, Read } from "../engine/protocol";
import { cleared } from "./games";
import { amended, begun, done, type History, moved, replaced } from "./history";
import type { Rules } from "./rules";
import { isSame } from "./same";
import { atRest, newSetup, settled, type Setup, withRules, withState } from "./setup";

export interface Desk {
  history: History<Setup>;
  /** What was assumed in reading the start. */
  note: string | null;
  isFollowing: boolean;
  isHintOnly: boolean;
}

export function newDesk(setup: Setup): Desk {
  return { history: begun(setup), note: null, isFollowing: false, isHintOnly: false };
}

export function withHistory(desk: Desk, change: (history: History<Setup>) => History<Setup>): Desk {
  return { ...desk, history: change(desk.history), note: null, isFollowing: false };
}

export function changed(desk: Desk, change: (setup: Setup) => Setup, field: string | null = null): Desk {
  const setup = change(desk.history.work);
  if (isSame(setup, desk.history.work)) return desk;
  return withHistory(desk, (history) => done(history, { ...setup, step: 0 }, field));
}

export function withChangedRules(
  desk: Desk,
  change: (rules: Rules) => Rules,
  field: string | null = null,
): Desk {
  const { rules } = desk.history.work;
  const next = change(rules);
  return isSame(next, rules) ? desk : changed(desk, (setup) => withRules(setup, next), field);
}

export function withOtherPuzzle(desk: Desk, setup: Setup): Desk {
  return withHistory(desk, (history) => replaced(history, setup));
}

export function withCleared(desk: Desk, puzzle: Puzzle): Desk {
  const { rules } = desk.history.work;
  const plain: Rules = rules.kind === "game" ? { kind: "game", game: cleared(rules.game) } : rules;
  return withOtherPuzzle(desk, withState(newSetup(plain), puzzle, atRest(puzzle)));
}

export function atStep(desk: Desk, change: (step: number) => number): Desk {
  const { work } = desk.history;
  return { ...desk, history: moved(desk.history, { ...work, step: change(work.step) }) };
}

/** Takes the engine's word on the start, if the puzzle is still the one that was `asked` about. */
export function withReplies(desk: Desk, asked: Setup, puzzle: Puzzle, read: Read | null): Desk {
  const { work } = desk.history;
  if (!isSame([work.rules, work.start], [asked.rules, asked.start])) return desk;
  const setup = settled(work, puzzle, read?.state ?? null);
  if (isSame(setup, work)) return desk;
  return { ...desk, history: amended(desk.history, setup), note: read?.note ?? null };
}
