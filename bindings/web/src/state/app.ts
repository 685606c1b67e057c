// The page's whole state. The screen, the address and the requests to the engine all follow from it.

import type { Draft, Editable } from "../engine/protocol";
import { DEFAULT_DRAFT } from "./draft";
import { gameOf, GAMES, isGame } from "./games";
import { claimed, type History, newHistory } from "./history";
import { DEFAULT_LENGTH, newPlaySession, newRound, type PlaySession, syncedWithSolve } from "./play-session";
import { EXAMPLE_TASK, newRiddle, type Riddle } from "./riddle";
import { builtIn, nameFor, OWN, type Rules, sourceOf } from "./rules";
import { newSetup, type Setup } from "./setup";
import { newWorkspace, withChangedRules, withHistory, withOtherPuzzle, type Workspace } from "./workspace";

export type Screen = "solve" | "play" | "make" | "hourglass";

interface View {
  screen: Screen;
  /** The puzzle that Solve and Play show: `OWN`, a game or a built-in. */
  chosen: string;
}

/** The page's state. Work on a puzzle is stored once there is some; until then, defaults stand in for it. */
export interface App extends View {
  workspaces: Record<string, Workspace>;
  playSessions: Record<string, PlaySession>;
  riddleHistory: History<Riddle> | null;
  /** Why the link in the address does not open, if it does not. */
  linkFault: string | null;
}

export const INITIAL_APP: App = {
  screen: "solve",
  chosen: "lights-out",
  workspaces: {},
  playSessions: {},
  riddleHistory: null,
  linkFault: null,
};

/** The work stored under `name`. Only own keys count, since a link may give a name such as "constructor". */
export function lookUp<Work>(all: Record<string, Work>, name: string): Work | undefined {
  return Object.hasOwn(all, name) ? all[name] : undefined;
}

export function defaultSetup(name: string): Setup {
  if (isGame(name)) return newSetup({ kind: "game", game: GAMES[name].defaults }, GAMES[name].start);
  return newSetup(name === OWN ? { kind: "draft", draft: DEFAULT_DRAFT } : builtIn(name));
}

export function workspaceOf(app: App, name: string): Workspace {
  return lookUp(app.workspaces, name) ?? newWorkspace(defaultSetup(name));
}

export function rulesInSolve(app: App, name: string): Rules {
  return workspaceOf(app, name).history.work.rules;
}

export function playSessionOf(app: App, name: string): PlaySession {
  const rules = rulesInSolve(app, name);
  return lookUp(app.playSessions, name) ?? newPlaySession(newRound(rules, DEFAULT_LENGTH), rules);
}

export function riddleHistoryOf(app: App): History<Riddle> {
  return app.riddleHistory ?? newHistory(newRiddle(EXAMPLE_TASK));
}

export function withWorkspace(app: App, name: string, change: (workspace: Workspace) => Workspace): App {
  return { ...app, workspaces: { ...app.workspaces, [name]: change(workspaceOf(app, name)) } };
}

export function withPlaySession(app: App, name: string, change: (session: PlaySession) => PlaySession): App {
  return { ...app, playSessions: { ...app.playSessions, [name]: change(playSessionOf(app, name)) } };
}

export function withRiddleHistory(
  app: App,
  change: (riddleHistory: History<Riddle>) => History<Riddle>,
): App {
  return { ...app, riddleHistory: change(riddleHistoryOf(app)) };
}

export function withView(app: App, view: Partial<View>): App {
  const shown = { ...app, ...view, linkFault: null };
  const { screen, chosen } = shown;
  if (screen === "hourglass") return { ...shown, riddleHistory: riddleHistoryOf(shown) };
  if (screen !== "play") return shown;
  return withPlaySession(shown, chosen, (session) => syncedWithSolve(session, rulesInSolve(shown, chosen)));
}

/** Whether the screen shows the steps of a dial puzzle's answer, or will once the engine has found them. */
export function isOnSteps(app: App): boolean {
  if (app.screen === "play") return playSessionOf(app, app.chosen).answer !== null;
  return app.screen === "solve" && workspaceOf(app, app.chosen).isFollowing;
}

/** Leaves the steps of an answer for the board that they start from. */
export function onBoard(app: App): App {
  if (app.screen === "play")
    return withPlaySession(app, app.chosen, (session) => ({ ...session, answer: null }));
  return withWorkspace(app, app.chosen, (workspace) => ({ ...workspace, isFollowing: false }));
}

/** Puts a puzzle in its workspace and chooses it. Undo brings back what was there. */
export function withPuzzle(app: App, setup: Setup): App {
  const chosen = nameFor(setup.rules);
  const workspace = lookUp(app.workspaces, chosen);
  const placed =
    workspace === undefined ? withHistory(newWorkspace(setup), claimed) : withOtherPuzzle(workspace, setup);
  return { ...withWorkspace(app, chosen, () => placed), chosen };
}

/** Changes the user's own puzzle, and chooses it so that Solve and Play show what was just edited. */
export function withOwnWorkspace(app: App, change: (workspace: Workspace) => Workspace): App {
  return { ...withWorkspace(app, OWN, change), chosen: OWN };
}

/** Edits the user's own puzzle. If its rules are still a file, the edit starts from `shown`, that file's draft. */
export function withEdit(
  app: App,
  shown: Draft,
  change: (draft: Draft) => Draft,
  field: string | null = null,
): App {
  const edited = (rules: Rules): Rules => ({
    kind: "draft",
    draft: change(rules.kind === "draft" ? rules.draft : shown),
  });
  return withOwnWorkspace(app, (workspace) => withChangedRules(workspace, edited, field));
}

/** Opens the editor. A chosen game is first copied to the user's own puzzle, so the game keeps its rules. */
export function inEditor(app: App): App {
  const setup = workspaceOf(app, app.chosen).history.work;
  const copied =
    setup.rules.kind === "game" ? withPuzzle(app, { ...setup, rules: sourceOf(setup.rules) }) : app;
  return withView(copied, { screen: "make" });
}

/** Opens a definition file: as a game in Solve if it has a game's rules, and else as the user's own puzzle. */
export function withFile(app: App, text: string, { draft, example }: Editable): App {
  const game = gameOf(draft);
  if (game === null) return withPuzzle(app, newSetup({ kind: "file", text }));
  return withView(withPuzzle(app, newSetup({ kind: "game", game }, example)), { screen: "solve" });
}
