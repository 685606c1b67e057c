// Links, both ways. Whatever a release has written here must open for ever.

import type { Move, Puzzle, Source } from "../engine/protocol";
import { type App, deskOf, FIRST, isGame, OWN, type Riddle, withDesk, withView } from "./app";
import { asTyped, type Desk, isSame, newGame, startOf, withOtherPuzzle } from "./desk";
import { readDraft } from "./draft";

type Parts = Record<string, string | null>;

function readMove(text: string): Move {
  const [number = "", times = "1"] = text.split("x");
  return { index: Number(number) - 1, times: Number(times) };
}

/** A number from 1 as a place from 0. */
function readPlace(text: string | null): number | null {
  return text !== null && /^[1-9]\d{0,8}$/.test(text) ? Number(text) - 1 : null;
}

function readRiddle(text: string, parts: URLSearchParams): Riddle {
  const fields = text.includes(",") ? text.split(",") : text.trim().split(/\s+/);
  const minutes = fields.map((field) => field.trim().replaceAll("%2C", ","));
  while (minutes.length < 3) minutes.push("");
  return { minutes, plan: readPlace(parts.get("plan")), step: readPlace(parts.get("step")) ?? 0 };
}

function readSource(key: string, value: string, parts: URLSearchParams): Source | null {
  if (key === "file") return { kind: "file", text: value };
  if (key !== "draft" && key !== "make") return { kind: "builtIn", name: key, grid: parts.get("grid") };
  const draft = readDraft(value);
  return draft && { kind: "draft", draft };
}

function deskFor(source: Source): string {
  if (source.kind === "builtIn") return source.name;
  return (source.kind === "draft" ? source.draft.game : undefined) ?? OWN;
}

/** The page once a link is opened in it. What the link replaces on a desk can be brought back with Undo. */
export function opened(app: App, hash: string): App {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  const [key, value] = [...parts][0] ?? ["", ""];
  if (key === "") return withView(app, { screen: "solve", chosen: FIRST.chosen });
  if (key === "hourglass") {
    return {
      ...withView(app, { screen: "hourglass" }),
      riddle: value === "" ? app.riddle : readRiddle(value, parts),
    };
  }
  if (key === "make" && value === "") return withView(app, { screen: "make", edited: OWN });
  if (key === OWN || isGame(key)) return withView(app, { screen: "solve", chosen: key });

  const source = readSource(key, value, parts);
  const play = parts.get("play");
  const moves = (play ?? "").split(",").filter(Boolean).map(readMove);
  const isWhole = ({ index, times }: Move): boolean =>
    Number.isInteger(index) && index >= 0 && Number.isInteger(times);
  if (source === null || !moves.every(isWhole)) return { ...app, isLinkBroken: true };

  const name = deskFor(source);
  const typed = source.kind === "builtIn" ? value || null : parts.get("state");
  const onDesk = (before: Desk): Desk => {
    const desk = isSame(before.source, source) ? before : withOtherPuzzle(before, source);
    if (play !== null) return { ...desk, game: typed === null ? null : newGame(0, typed, moves) };
    const step = readPlace(parts.get("step")) ?? 0;
    return {
      ...desk,
      typed,
      step,
      isFollowing: typed !== null && !parts.has("setup"),
      isHintOnly: parts.has("hint"),
    };
  };
  const length = (readPlace(parts.get("length")) ?? app.length - 1) + 1;
  const isEdited = key === "make" || parts.has("edit");
  return withView(
    { ...withDesk(app, name, onDesk), length },
    isEdited
      ? { screen: "make", edited: name, chosen: name }
      : { screen: play === null ? "solve" : "play", chosen: name },
  );
}

const writePlace = (place: number | null): string | null => (place === null ? null : String(place + 1));
const flag = (isOn: boolean): string | null => (isOn ? "" : null);

function puzzleParts(source: Source, state: string | null): Parts {
  if (source.kind === "builtIn") return { [source.name]: state ?? "", grid: source.grid };
  return source.kind === "file"
    ? { file: source.text, state }
    : { draft: JSON.stringify(source.draft), state };
}

function partsOf(app: App, puzzle: Puzzle | null): Parts {
  if (app.screen === "hourglass") {
    const { minutes, plan, step } = app.riddle;
    const hourglass = minutes.map((field) => field.replaceAll(",", "%2C")).join(",");
    return { hourglass, plan: writePlace(plan), step: writePlace(step || null) };
  }
  const desk = deskOf(app, app.screen === "make" ? app.edited : app.chosen);
  if (app.screen === "play") {
    const moves = desk.game?.moves.map(({ index, times }) => `${index + 1}${times === 1 ? "" : `x${times}`}`);
    return {
      ...puzzleParts(desk.source, desk.game?.start ?? null),
      play: moves?.join(",") ?? "",
      length: String(app.length),
    };
  }
  const parts = puzzleParts(desk.source, desk.typed ?? (puzzle && asTyped(puzzle, startOf(desk, puzzle))));
  if (app.screen === "make") return { ...parts, edit: "" };
  return {
    ...parts,
    setup: flag(!desk.isFollowing),
    hint: flag(desk.isHintOnly),
    step: writePlace(desk.step || null),
  };
}

/** The link to what is on the screen. It holds the board only once `puzzle` has opened. */
export function linkTo(app: App, puzzle: Puzzle | null): string {
  const present = Object.entries(partsOf(app, puzzle)).filter(
    (part): part is [string, string] => part[1] !== null,
  );
  return `#${new URLSearchParams(present).toString().replaceAll("%2C", ",")}`;
}
