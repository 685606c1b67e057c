// Reads links into the page's state, and writes the state as a link. A link from any release must always
// open.

import type { Play } from "../engine/protocol";
import {
  type App,
  INITIAL_APP,
  lookUp,
  nameFor,
  OWN,
  playSessionOf,
  riddleHistoryOf,
  rulesInSolve,
  withPlaySession,
  withPuzzle,
  withView,
  withWorkspace,
  workspaceOf,
} from "./app";
import { readDraft } from "./draft";
import { draftOf, gameOf, isGame } from "./games";
import { newHistory, withReplacement, withUnrecordedChange } from "./history";
import { newPlaySession, type Round, withRound } from "./play-session";
import { newRiddle, progressOf } from "./riddle";
import { isSamePuzzle, type Rules } from "./rules";
import { isSame } from "./same";
import { newSetup, textOf } from "./setup";
import { atStep } from "./workspace";

type Params = Record<string, string | null>;

/** Reads a link's number, which counts from 1, as an index from 0. Null if it is missing or malformed. */
function readIndex(text: string | null): number | null {
  return text !== null && /^[1-9]\d{0,8}$/.test(text) ? Number(text) - 1 : null;
}

function readMoves(text: string): Play[] | null {
  const moves = text
    .split(",")
    .filter(Boolean)
    .map((word) => {
      const [number = "", times = "1"] = word.split("x");
      return { index: Number(number) - 1, times: Number(times) };
    });
  const isWhole = ({ index, times }: Play): boolean =>
    Number.isInteger(index) && index >= 0 && Number.isInteger(times);
  return moves.every(isWhole) ? moves : null;
}

function readRules(key: string, value: string, params: URLSearchParams, isEdited: boolean): Rules | null {
  if (key === "file") return { kind: "file", text: value };
  if (key !== "draft" && key !== "make") return { kind: "builtIn", name: key, grid: params.get("grid") };
  const linked = readDraft(value);
  if (linked === null) return null;
  const { game: look, ...rest } = linked;
  const draft = { ...rest, look: look ?? rest.look };
  // A link may name a game but hold rules that the game cannot have. It then opens as the user's own puzzle.
  const game = look === undefined || isEdited ? null : gameOf(draft);
  return game === null ? { kind: "draft", draft } : { kind: "game", game };
}

function withLinkedRiddle(app: App, text: string, params: URLSearchParams): App {
  const fields = text.includes(",") ? text.split(",") : text.trim().split(/\s+/);
  const minutes = fields.map((field) => field.trim().replaceAll("%2C", ","));
  while (minutes.length < 3) minutes.push("");
  const riddle = newRiddle(minutes, {
    plan: readIndex(params.get("plan")),
    line: readIndex(params.get("step")) ?? 0,
    within: readIndex(params.get("within")) ?? 0,
  });
  if (app.riddleHistory === null) return { ...app, riddleHistory: newHistory(riddle) };
  const { work } = app.riddleHistory;
  if (!isSame(work.minutes, minutes))
    return { ...app, riddleHistory: withReplacement(app.riddleHistory, riddle) };
  return isSame(progressOf(work), progressOf(riddle))
    ? app
    : { ...app, riddleHistory: withUnrecordedChange(app.riddleHistory, riddle) };
}

function withLinkedSetup(app: App, rules: Rules, text: string | null, params: URLSearchParams): App {
  const name = nameFor(rules);
  const { work } = workspaceOf(app, name).history;
  const isThere = isSamePuzzle(work.rules, rules) && (text === null || text === textOf(work));
  return withWorkspace(isThere ? app : withPuzzle(app, newSetup(rules, text)), name, (workspace) => ({
    ...atStep(workspace, () => readIndex(params.get("step")) ?? 0),
    isFollowing: text !== null && !params.has("setup") && !params.has("edit"),
    isHintOnly: params.has("hint"),
  }));
}

function withLinkedRound(app: App, linked: Omit<Round, "length">, params: URLSearchParams): App {
  const { rules, start } = linked;
  const name = nameFor(rules);
  // Solve takes the link's rules too, if it has no work on this puzzle to lose.
  const needsWorkspace =
    lookUp(app.workspaces, name) === undefined && !isSamePuzzle(rules, rulesInSolve(app, name));
  const withSolveRules = needsWorkspace ? withPuzzle(app, newSetup(rules)) : app;
  const inSolve = rulesInSolve(withSolveRules, name);
  return withPlaySession(withSolveRules, name, (session) => {
    const { work } = session.history;
    const length = (readIndex(params.get("length")) ?? work.length - 1) + 1;
    const round = { ...linked, length, moves: start === null ? [] : linked.moves };
    const answerStep = params.has("answer") ? (readIndex(params.get("step")) ?? 0) : null;
    if (lookUp(app.playSessions, name) === undefined)
      return { ...newPlaySession(round, inSolve), answerStep };
    const isThere = isSamePuzzle(work.rules, rules) && isSame({ ...work, rules }, round);
    return isThere
      ? { ...session, answerStep }
      : { ...withRound(session, round), rulesFromSolve: inSolve, answerStep };
  });
}

/** The state after a link is opened. Undo brings back any puzzle that the link replaces. */
export function withLinkOpened(app: App, hash: string): App {
  const params = new URLSearchParams(hash.replace(/^#/, ""));
  const [key, value] = [...params][0] ?? ["", ""];
  if (key === "") return withView(app, { screen: "solve", chosen: INITIAL_APP.chosen });
  if (key === "hourglass")
    return withView(value === "" ? app : withLinkedRiddle(app, value, params), { screen: "hourglass" });
  if (key === "make" && value === "") return withView(app, { screen: "make" });
  if (key === OWN || isGame(key)) return withView(app, { screen: "solve", chosen: key });

  const isEdited = key === "make" || params.has("edit");
  const rules = readRules(key, value, params, isEdited);
  const moves = readMoves(params.get("play") ?? "");
  if (rules === null || moves === null) return { ...app, isLinkBroken: true };
  const chosen = nameFor(rules);
  const start = rules.kind === "builtIn" ? value || null : params.get("state");
  if (params.has("play") && !isEdited)
    return {
      ...withLinkedRound(app, { rules, start, moves }, params),
      screen: "play",
      chosen,
      isLinkBroken: false,
    };
  const screen = isEdited && chosen === OWN ? "make" : "solve";
  return withView(withLinkedSetup(app, rules, start, params), { screen, chosen });
}

/**
 * The state after the browser's Back or Forward. The editor and Solve share the user's own puzzle, so going
 * between them changes only the screen, and keeps the edits.
 */
export function afterBackOrForward(app: App, hash: string): App {
  const reached = withLinkOpened(app, hash);
  const isOnOwnWorkspace = ({ screen, chosen }: App): boolean =>
    screen === "make" || (screen === "solve" && chosen === OWN);
  const changesOnlyScreen =
    isOnOwnWorkspace(app) && isOnOwnWorkspace(reached) && app.screen !== reached.screen;
  return changesOnlyScreen ? withView(app, { screen: reached.screen, chosen: OWN }) : reached;
}

const writeIndex = (index: number | null): string | null => (index === null ? null : String(index + 1));
const flag = (isOn: boolean): string | null => (isOn ? "" : null);

function puzzleParams(rules: Rules, state: string | null): Params {
  switch (rules.kind) {
    case "builtIn":
      return { [rules.name]: state ?? "", grid: rules.grid };
    case "file":
      return { file: rules.text, state };
    case "draft":
      return { draft: JSON.stringify(rules.draft), state };
    case "game":
      return {
        draft: JSON.stringify({ ...draftOf(rules.game), look: undefined, game: rules.game.look }),
        state,
      };
  }
}

function paramsOf(app: App): Params {
  switch (app.screen) {
    case "solve":
    case "make": {
      const isEdited = app.screen === "make";
      const { history, isFollowing, isHintOnly } = workspaceOf(app, isEdited ? OWN : app.chosen);
      return {
        ...puzzleParams(history.work.rules, textOf(history.work)),
        edit: flag(isEdited),
        setup: flag(!isFollowing && !isEdited),
        hint: flag(isHintOnly),
        step: writeIndex(history.work.step || null),
      };
    }
    case "play": {
      const { history, answerStep } = playSessionOf(app, app.chosen);
      const { rules, start, moves, length } = history.work;
      return {
        ...puzzleParams(rules, start),
        play: moves.map(({ index, times }) => `${index + 1}${times === 1 ? "" : `x${times}`}`).join(","),
        length: String(length),
        answer: flag(answerStep !== null),
        step: writeIndex(answerStep || null),
      };
    }
    case "hourglass": {
      const { work } = riddleHistoryOf(app);
      const { plan, line, within } = progressOf(work);
      return {
        hourglass: work.minutes.map((field) => field.replaceAll(",", "%2C")).join(","),
        plan: writeIndex(plan),
        step: writeIndex(line || null),
        within: writeIndex(within || null),
      };
    }
  }
}

/** The link to what is on the screen. */
export function linkTo(app: App): string {
  const present = Object.entries(paramsOf(app)).filter(
    (param): param is [string, string] => param[1] !== null,
  );
  return `#${new URLSearchParams(present).toString().replaceAll("%2C", ",")}`;
}
