// A hook that has the engine open a workspace's puzzle and resolve its starting state.

import { useLayoutEffect } from "preact/hooks";
import { type Query, replyOf, useLatest, useQuery } from "../engine/hooks";
import type { PuzzleView, Source } from "../engine/protocol";
import { type App, withWorkspace, workspaceOf } from "../state/app";
import { sourceOf } from "../state/rules";
import type { Setup, State } from "../state/setup";
import { withReplies, type Workspace } from "../state/workspace";
import { update } from "../store";

export interface OpenWorkspace {
  workspace: Workspace;
  setup: Setup;
  source: Source;
  change: (change: (workspace: Workspace) => Workspace) => void;
  opening: Query<PuzzleView>;
  /** The puzzle of the present rules, or null until the engine has opened it. Requests must use this one. */
  puzzle: PuzzleView | null;
  /** `puzzle`, or the one before it while new rules are opening, so that the board does not flicker. */
  puzzleToDraw: PuzzleView | null;
  reading: Query<State>;
}

export function useWorkspace(app: App, name: string): OpenWorkspace {
  const workspace = workspaceOf(app, name);
  const setup = workspace.history.work;
  const { start } = setup;
  const source = sourceOf(setup.rules);
  const change = (changed: (workspace: Workspace) => Workspace): void =>
    update((now) => withWorkspace(now, name, changed));
  const opening = useQuery("open", { source });
  const reading = useQuery("read", start.kind === "typed" ? { source, text: start.text } : null);
  const puzzle = replyOf(opening);
  const read = replyOf(reading);
  useLayoutEffect(() => {
    if (puzzle !== null && withReplies(workspace, setup, puzzle, read) !== workspace)
      change((now) => withReplies(now, setup, puzzle, read));
  });
  return {
    workspace,
    setup,
    source,
    change,
    opening,
    puzzle,
    puzzleToDraw: useLatest(opening, name),
    reading,
  };
}
