// A workspace: the work on one dial puzzle in Solve and in the editor, with its Undo history.

import type { PuzzleView } from "../engine/protocol";
import { cleared } from "./games";
import {
  amended,
  type History,
  newHistory,
  withChange,
  withReplacement,
  withUnrecordedChange,
} from "./history";
import type { Rules } from "./rules";
import { isSame } from "./same";
import {
  newSetup,
  type Setup,
  solvedState,
  type State,
  withResolvedStart,
  withRules,
  withState,
} from "./setup";

export interface Workspace {
  history: History<Setup>;
  isFollowing: boolean;
  isHintOnly: boolean;
}

export function newWorkspace(setup: Setup): Workspace {
  return { history: newHistory(setup), isFollowing: false, isHintOnly: false };
}

export function withHistory(
  workspace: Workspace,
  change: (history: History<Setup>) => History<Setup>,
): Workspace {
  return { ...workspace, history: change(workspace.history), isFollowing: false };
}

export function withChangedSetup(
  workspace: Workspace,
  change: (setup: Setup) => Setup,
  field: string | null = null,
): Workspace {
  const setup = change(workspace.history.work);
  if (isSame(setup, workspace.history.work)) return workspace;
  return withHistory(workspace, (history) => withChange(history, { ...setup, step: 0 }, field));
}

export function withChangedRules(
  workspace: Workspace,
  change: (rules: Rules) => Rules,
  field: string | null = null,
): Workspace {
  const { rules } = workspace.history.work;
  const next = change(rules);
  return isSame(next, rules)
    ? workspace
    : withChangedSetup(workspace, (setup) => withRules(setup, next), field);
}

export function withOtherPuzzle(workspace: Workspace, setup: Setup): Workspace {
  return withHistory(workspace, (history) => withReplacement(history, setup));
}

export function withCleared(workspace: Workspace, puzzle: PuzzleView): Workspace {
  const { rules } = workspace.history.work;
  const plain: Rules = rules.kind === "game" ? { kind: "game", game: cleared(rules.game) } : rules;
  return withOtherPuzzle(workspace, withState(newSetup(plain), puzzle, solvedState(puzzle)));
}

export function atStep(workspace: Workspace, change: (step: number) => number): Workspace {
  const { work } = workspace.history;
  return {
    ...workspace,
    history: withUnrecordedChange(workspace.history, { ...work, step: change(work.step) }),
  };
}

/**
 * Fills in the start from the engine's replies. They are ignored if the rules or the start have changed since
 * `asked`.
 */
export function withReplies(
  workspace: Workspace,
  asked: Setup,
  puzzle: PuzzleView,
  read: State | null,
): Workspace {
  const { work } = workspace.history;
  if (!isSame([work.rules, work.start], [asked.rules, asked.start])) return workspace;
  const setup = withResolvedStart(work, puzzle, read);
  if (isSame(setup, work)) return workspace;
  return { ...workspace, history: amended(workspace.history, setup) };
}
