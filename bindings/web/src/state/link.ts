// Opens a link in the page's state, and gives the link to what is on the screen.

import {
  type App,
  INITIAL_APP,
  lookUp,
  playSessionOf,
  riddleHistoryOf,
  rulesInSolve,
  withPlaySession,
  withPuzzle,
  withView,
  withWorkspace,
  workspaceOf,
} from "./app";
import { claimed, newHistory, withReplacement, withUnrecordedChange } from "./history";
import {
  type PuzzleLink,
  readLink,
  type RiddleLink,
  type RoundLink,
  type SetupLink,
  writeLink,
} from "./link-format";
import { newPlaySession, withRound } from "./play-session";
import { newRiddle, progressOf } from "./riddle";
import { isSamePuzzle, nameFor, OWN } from "./rules";
import { isSame } from "./same";
import { newSetup, textOf } from "./setup";
import { atBookmark } from "./workspace";

function withRiddleLink(app: App, { task, progress }: RiddleLink): App {
  const riddle = newRiddle(task, progress);
  const history = app.riddleHistory;
  if (history === null) return { ...app, riddleHistory: claimed(newHistory(riddle)) };
  if (!isSame(history.work.task, task)) return { ...app, riddleHistory: withReplacement(history, riddle) };
  if (isSame(progressOf(history.work), progress)) return app;
  return { ...app, riddleHistory: withUnrecordedChange(history, riddle) };
}

/** Whether the link's rules and state are those in its workspace already. */
function isInWorkspace(app: App, { rules, state }: SetupLink): boolean {
  const { work } = workspaceOf(app, nameFor(rules)).history;
  return isSamePuzzle(work.rules, rules) && (state === null || state === textOf(work));
}

function withSetupLink(app: App, link: SetupLink): App {
  const placed = isInWorkspace(app, link) ? app : withPuzzle(app, newSetup(link.rules, link.state));
  return withWorkspace(placed, nameFor(link.rules), (workspace) => ({
    ...atBookmark(workspace, () => link.bookmark),
    isFollowing: link.view === "steps",
    isAnswerSeen: workspace.isAnswerSeen || link.view === "steps",
    isHintOnly: link.isHintOnly,
  }));
}

/** Whether the link's rules and start are those of the round in Play, whatever moves have been made. */
function isInPlay(app: App, { rules, state }: RoundLink): boolean {
  const { work } = playSessionOf(app, nameFor(rules)).history;
  return isSamePuzzle(work.rules, rules) && work.start === state;
}

function withRoundLink(app: App, { rules, state, moves, length, grip, answer }: RoundLink): App {
  const name = nameFor(rules);
  // Solve takes the link's rules too, if it has no work on this puzzle to lose.
  const needsWorkspace =
    lookUp(app.workspaces, name) === undefined && !isSamePuzzle(rules, rulesInSolve(app, name));
  const withSolveRules = needsWorkspace ? withPuzzle(app, newSetup(rules)) : app;
  const rulesFromSolve = rulesInSolve(withSolveRules, name);
  return withPlaySession(withSolveRules, name, (session) => {
    const { work } = session.history;
    const round = { rules, start: state, moves, grip, length: length ?? work.length };
    if (lookUp(app.playSessions, name) === undefined)
      return { ...newPlaySession(round, rulesFromSolve), answer };
    const isThere = isSamePuzzle(work.rules, rules) && isSame({ ...work, rules }, round);
    return { ...(isThere ? session : withRound(session, round)), rulesFromSolve, answer };
  });
}

/** The state after a link is opened. Undo brings back any puzzle that the link replaces. */
export function withLinkOpened(app: App, hash: string): App {
  const link = readLink(hash);
  switch (link.kind) {
    case "broken":
      return { ...app, linkFault: link.words };
    case "word":
      if (link.word === "make" || link.word === "hourglass") return withView(app, { screen: link.word });
      return withView(app, { screen: "solve", chosen: link.word || INITIAL_APP.chosen });
    case "riddle":
      return withView(withRiddleLink(app, link), { screen: "hourglass" });
    case "round":
      return withView(withRoundLink(app, link), { screen: "play", chosen: nameFor(link.rules) });
    case "setup": {
      const screen = link.view === "editor" ? "make" : "solve";
      return withView(withSetupLink(app, link), { screen, chosen: nameFor(link.rules) });
    }
  }
}

/** The state after the browser's Back or Forward, which takes back no work where it only changes the view. */
export function afterBackOrForward(app: App, hash: string): App {
  const link = readLink(hash);
  if (link.kind === "round" && isInPlay(app, link)) {
    const view = { screen: "play", chosen: nameFor(link.rules) } as const;
    return withView(
      withPlaySession(app, view.chosen, (session) => ({ ...session, answer: link.answer })),
      view,
    );
  }
  if (link.kind !== "setup") return withLinkOpened(app, hash);
  const chosen = nameFor(link.rules);
  const screen = link.view === "editor" ? "make" : "solve";
  // The editor and Solve share the user's own puzzle, so going between them keeps the edits.
  const isOnOwnWorkspace = app.screen === "make" || (app.screen === "solve" && app.chosen === OWN);
  const keepsEdits = isOnOwnWorkspace && chosen === OWN && screen !== app.screen;
  const keepsStep = link.view === "board" && isInWorkspace(app, link);
  if (!keepsEdits && !keepsStep) return withLinkOpened(app, hash);
  const isFollowing = link.view === "steps" && isInWorkspace(app, link);
  return withView(
    withWorkspace(app, chosen, (workspace) => ({ ...workspace, isFollowing })),
    { screen, chosen },
  );
}

function linkOf(app: App): PuzzleLink {
  switch (app.screen) {
    case "solve":
    case "make": {
      const { history, isFollowing, isHintOnly } = workspaceOf(app, app.screen === "make" ? OWN : app.chosen);
      const { rules, bookmark } = history.work;
      const view = app.screen === "make" ? "editor" : isFollowing ? "steps" : "board";
      return { kind: "setup", rules, state: textOf(history.work), view, isHintOnly, bookmark };
    }
    case "play": {
      const { history, answer } = playSessionOf(app, app.chosen);
      const { start, ...round } = history.work;
      return { kind: "round", ...round, state: start, answer };
    }
    case "hourglass": {
      const { work } = riddleHistoryOf(app);
      return { kind: "riddle", task: work.task, progress: progressOf(work) };
    }
  }
}

/** The link to what is on the screen. */
export function linkTo(app: App): string {
  return writeLink(linkOf(app));
}
