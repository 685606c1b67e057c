// A workspace: the work on one dial puzzle in Solve and in the editor, with its Undo history.

import type { PuzzleView } from "../engine/protocol";
import { type Bookmark, FIRST_STEP } from "./bookmark";
import { cleared } from "./games";
import {
  amended,
  type History,
  newHistory,
  withChange,
  withFreshStart,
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
  /** Whether this puzzle's answer has been shown. An edit then begins another puzzle, and this stays a recent one. */
  isAnswerSeen: boolean;
}

export function newWorkspace(setup: Setup): Workspace {
  return { history: newHistory(setup), isFollowing: false, isHintOnly: false, isAnswerSeen: false };
}

export function withHistory(
  workspace: Workspace,
  change: (history: History<Setup>) => History<Setup>,
): Workspace {
  return { ...workspace, history: change(workspace.history), isFollowing: false, isAnswerSeen: false };
}

export function withChangedSetup(
  workspace: Workspace,
  change: (setup: Setup) => Setup,
  field: string | null = null,
): Workspace {
  const { work } = workspace.history;
  const setup = change(work);
  if (isSame(setup, work)) return workspace;
  const recorded = workspace.isAnswerSeen || work.bookmark.step > 0 ? withReplacement : withChange;
  return withHistory(workspace, (history) => recorded(history, { ...setup, bookmark: FIRST_STEP }, field));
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

/** Puts a typed state on the board, as another puzzle. */
export function withTypedState(workspace: Workspace, puzzle: PuzzleView, state: State): Workspace {
  const { work } = workspace.history;
  return withOtherPuzzle(workspace, { ...withState(work, puzzle, state), bookmark: FIRST_STEP });
}

export function startedAfresh(workspace: Workspace, setup: Setup): Workspace {
  return withHistory(workspace, (history) => withFreshStart(history, setup));
}

/** Clears the board, under the same rules unless others are given. */
export function withCleared(
  workspace: Workspace,
  puzzle: PuzzleView,
  rules = workspace.history.work.rules,
): Workspace {
  return startedAfresh(workspace, withState(newSetup(rules), puzzle, solvedState(puzzle)));
}

/** Clears a game's rules and its board. */
export function withGameCleared(workspace: Workspace, puzzle: PuzzleView): Workspace {
  const { rules } = workspace.history.work;
  return rules.kind === "game"
    ? withCleared(workspace, puzzle, { kind: "game", game: cleared(rules.game) })
    : workspace;
}

/** Shows the answer from its first step, whole or as hints. */
export function withAnswerShown(workspace: Workspace, isHintOnly: boolean): Workspace {
  return { ...atBookmark(workspace, () => FIRST_STEP), isFollowing: true, isHintOnly, isAnswerSeen: true };
}

export function atBookmark(workspace: Workspace, change: (bookmark: Bookmark) => Bookmark): Workspace {
  const { work } = workspace.history;
  return {
    ...workspace,
    history: withUnrecordedChange(workspace.history, { ...work, bookmark: change(work.bookmark) }),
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
