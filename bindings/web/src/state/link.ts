// Links, both ways. Whatever a release has written here must open for ever.

import type { Move } from "../engine/protocol";
import {
  type App,
  deskOf,
  FIRST,
  nameFor,
  OWN,
  riddlesOf,
  rulesInSolve,
  tableOf,
  withDesk,
  withPuzzle,
  withTable,
  withView,
  workOn,
} from "./app";
import { atStep } from "./desk";
import { readDraft } from "./draft";
import { draftOf, gameOf, isGame } from "./games";
import { begun, moved, replaced } from "./history";
import { newRiddle, progressOf } from "./riddle";
import { playAlike, type Rules } from "./rules";
import { isSame } from "./same";
import { newSetup, textOf } from "./setup";
import { newTable, type Round, withRound } from "./table";

type Parts = Record<string, string | null>;

/** A number from 1 as a place from 0. */
function readPlace(text: string | null): number | null {
  return text !== null && /^[1-9]\d{0,8}$/.test(text) ? Number(text) - 1 : null;
}

function readMoves(text: string): Move[] | null {
  const moves = text
    .split(",")
    .filter(Boolean)
    .map((word) => {
      const [number = "", times = "1"] = word.split("x");
      return { index: Number(number) - 1, times: Number(times) };
    });
  const isWhole = ({ index, times }: Move): boolean =>
    Number.isInteger(index) && index >= 0 && Number.isInteger(times);
  return moves.every(isWhole) ? moves : null;
}

function readRules(key: string, value: string, parts: URLSearchParams, isEdited: boolean): Rules | null {
  if (key === "file") return { kind: "file", text: value };
  if (key !== "draft" && key !== "make") return { kind: "builtIn", name: key, grid: parts.get("grid") };
  const linked = readDraft(value);
  if (linked === null) return null;
  const { game: look, ...rest } = linked;
  const draft = { ...rest, look: look ?? rest.look };
  // Some links name a game whose rules have been edited. Those are a puzzle of one's own.
  const game = look === undefined || isEdited ? null : gameOf(draft);
  return game === null ? { kind: "draft", draft } : { kind: "game", game };
}

function withLinkedRiddle(app: App, text: string, parts: URLSearchParams): App {
  const fields = text.includes(",") ? text.split(",") : text.trim().split(/\s+/);
  const minutes = fields.map((field) => field.trim().replaceAll("%2C", ","));
  while (minutes.length < 3) minutes.push("");
  const riddle = newRiddle(minutes, {
    plan: readPlace(parts.get("plan")),
    line: readPlace(parts.get("step")) ?? 0,
    within: readPlace(parts.get("within")) ?? 0,
  });
  if (app.riddles === null) return { ...app, riddles: begun(riddle) };
  const { work } = app.riddles;
  if (!isSame(work.minutes, minutes)) return { ...app, riddles: replaced(app.riddles, riddle) };
  return isSame(progressOf(work), progressOf(riddle)) ? app : { ...app, riddles: moved(app.riddles, riddle) };
}

function withLinkedSetup(app: App, rules: Rules, text: string | null, parts: URLSearchParams): App {
  const name = nameFor(rules);
  const { work } = deskOf(app, name).history;
  const isThere = playAlike(work.rules, rules) && (text === null || text === textOf(work));
  return withDesk(isThere ? app : withPuzzle(app, newSetup(rules, text)), name, (desk) => ({
    ...atStep(desk, () => readPlace(parts.get("step")) ?? 0),
    isFollowing: text !== null && !parts.has("setup") && !parts.has("edit"),
    isHintOnly: parts.has("hint"),
  }));
}

function withLinkedRound(app: App, linked: Omit<Round, "length">, parts: URLSearchParams): App {
  const { rules, start } = linked;
  const name = nameFor(rules);
  // Solve takes the rules too, if it has no work to lose.
  const hasNoDesk = workOn(app.desks, name) === undefined && !playAlike(rules, rulesInSolve(app, name));
  const furnished = hasNoDesk ? withPuzzle(app, newSetup(rules)) : app;
  const inSolve = rulesInSolve(furnished, name);
  return withTable(furnished, name, (table) => {
    const { work } = table.history;
    const length = (readPlace(parts.get("length")) ?? work.length - 1) + 1;
    const round = { ...linked, length, moves: start === null ? [] : linked.moves };
    const answerStep = parts.has("answer") ? (readPlace(parts.get("step")) ?? 0) : null;
    if (workOn(app.tables, name) === undefined) return { ...newTable(round, inSolve), answerStep };
    const isThere = playAlike(work.rules, rules) && isSame({ ...work, rules }, round);
    return isThere ? { ...table, answerStep } : { ...withRound(table, round), taken: inSolve, answerStep };
  });
}

/** The page once a link is opened in it. What the link replaces is one step away. */
export function opened(app: App, hash: string): App {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  const [key, value] = [...parts][0] ?? ["", ""];
  if (key === "") return withView(app, { screen: "solve", chosen: FIRST.chosen });
  if (key === "hourglass")
    return withView(value === "" ? app : withLinkedRiddle(app, value, parts), { screen: "hourglass" });
  if (key === "make" && value === "") return withView(app, { screen: "make" });
  if (key === OWN || isGame(key)) return withView(app, { screen: "solve", chosen: key });

  const isEdited = key === "make" || parts.has("edit");
  const rules = readRules(key, value, parts, isEdited);
  const moves = readMoves(parts.get("play") ?? "");
  if (rules === null || moves === null) return { ...app, isLinkBroken: true };
  const chosen = nameFor(rules);
  const start = rules.kind === "builtIn" ? value || null : parts.get("state");
  if (parts.has("play") && !isEdited)
    return {
      ...withLinkedRound(app, { rules, start, moves }, parts),
      screen: "play",
      chosen,
      isLinkBroken: false,
    };
  const screen = isEdited && chosen === OWN ? "make" : "solve";
  return withView(withLinkedSetup(app, rules, start, parts), { screen, chosen });
}

/** Back or Forward. The editor and Solve show one puzzle, so going between them keeps what was done to it. */
export function returnedTo(app: App, hash: string): App {
  const reached = opened(app, hash);
  const isOnOwnDesk = ({ screen, chosen }: App): boolean =>
    screen === "make" || (screen === "solve" && chosen === OWN);
  const changesOnlyScreen = isOnOwnDesk(app) && isOnOwnDesk(reached) && app.screen !== reached.screen;
  return changesOnlyScreen ? withView(app, { screen: reached.screen, chosen: OWN }) : reached;
}

const writePlace = (place: number | null): string | null => (place === null ? null : String(place + 1));
const flag = (isOn: boolean): string | null => (isOn ? "" : null);

function puzzleParts(rules: Rules, state: string | null): Parts {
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

function partsOf(app: App): Parts {
  switch (app.screen) {
    case "solve":
    case "make": {
      const isEdited = app.screen === "make";
      const { history, isFollowing, isHintOnly } = deskOf(app, isEdited ? OWN : app.chosen);
      return {
        ...puzzleParts(history.work.rules, textOf(history.work)),
        edit: flag(isEdited),
        setup: flag(!isFollowing && !isEdited),
        hint: flag(isHintOnly),
        step: writePlace(history.work.step || null),
      };
    }
    case "play": {
      const { history, answerStep } = tableOf(app, app.chosen);
      const { rules, start, moves, length } = history.work;
      return {
        ...puzzleParts(rules, start),
        play: moves.map(({ index, times }) => `${index + 1}${times === 1 ? "" : `x${times}`}`).join(","),
        length: String(length),
        answer: flag(answerStep !== null),
        step: writePlace(answerStep || null),
      };
    }
    case "hourglass": {
      const { work } = riddlesOf(app);
      const { plan, line, within } = progressOf(work);
      return {
        hourglass: work.minutes.map((field) => field.replaceAll(",", "%2C")).join(","),
        plan: writePlace(plan),
        step: writePlace(line || null),
        within: writePlace(within || null),
      };
    }
  }
}

/** The link to what is on the screen. */
export function linkTo(app: App): string {
  const present = Object.entries(partsOf(app)).filter((part): part is [string, string] => part[1] !== null);
  return `#${new URLSearchParams(present).toString().replaceAll("%2C", ",")}`;
}
