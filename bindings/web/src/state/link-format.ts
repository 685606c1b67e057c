// The format of a link: the part of the address from its "#". A link from any release must always open, so keys
// may only be added. A link that says anything else is refused, since it would open as another puzzle.

import type { Play } from "../engine/protocol";
import type { Bookmark } from "./bookmark";
import { DEFAULT_GRIP, type Grip } from "./clock";
import { readDraft } from "./draft";
import { draftOf, gameOf, isGame } from "./games";
import { DEFAULT_UNIT, isUnit, type Progress, type Task } from "./riddle";
import { OWN, type Rules } from "./rules";

/** A dial puzzle in Solve or in the editor. */
export interface SetupLink {
  kind: "setup";
  rules: Rules;
  state: string | null;
  view: "board" | "steps" | "editor";
  isHintOnly: boolean;
  bookmark: Bookmark;
}

/** A round in Play. */
export interface RoundLink {
  kind: "round";
  rules: Rules;
  state: string | null;
  moves: Play[];
  length: number | null;
  grip: Grip;
  answer: Bookmark | null;
}

export interface RiddleLink {
  kind: "riddle";
  task: Task;
  progress: Progress;
}

/** A link that holds a puzzle. */
export type PuzzleLink = SetupLink | RoundLink | RiddleLink;

export type Link =
  | PuzzleLink
  /** One word that names a screen, a game or the user's own puzzle; or no word at all. */
  | { kind: "word"; word: string }
  | { kind: "broken"; words: string };

/** Stands in the address for a link that is too long for a browser to hold. */
export const TOO_LONG = "too-long";
const LONGEST_QUOTE = 40;
const CUT_SHORT = "it has been cut short or changed";

class LinkFault extends Error {}

function refuse(words: string): never {
  throw new LinkFault(words);
}

function quoted(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

/** A link's keys that have not been read yet. */
class Keys {
  private readonly unread = new Map<string, string>();

  constructor(entries: [string, string][]) {
    for (const [key, value] of entries) {
      if (this.unread.has(key)) refuse(`it has ${quoted(key)} twice`);
      this.unread.set(key, value);
    }
  }

  text(key: string, form = /^/): string | null {
    const value = this.unread.get(key) ?? null;
    this.unread.delete(key);
    return value === null || form.test(value) ? value : refuse(`${quoted(key)} cannot be ${quoted(value)}`);
  }

  flag(key: string): boolean {
    return this.text(key, /^$/) !== null;
  }

  /** A link counts from 1, and the page from 0. */
  index(key: string): number | null {
    const text = this.text(key, /^[1-9]\d{0,8}$/);
    return text === null ? null : Number(text) - 1;
  }

  checkAllAreRead(): void {
    for (const key of this.unread.keys())
      refuse(`it has ${quoted(key)}, which means nothing for this puzzle`);
  }
}

function readBookmark(keys: Keys): Bookmark {
  const numbers = keys.text("order", /^[1-9]\d{0,5}(,[1-9]\d{0,5})*$/)?.split(",") ?? [];
  if (new Set(numbers).size < numbers.length) refuse('its "order" has a step twice');
  return { step: keys.index("step") ?? 0, order: numbers.map((number) => Number(number) - 1) };
}

function readMove(word: string): Play {
  const [, number, times = "1"] =
    /^([1-9]\d{0,8})(?:x(-?[1-9]\d{0,8}))?$/.exec(word) ?? refuse(`${quoted(word)} is not a move`);
  return { index: Number(number) - 1, times: Number(times) };
}

function readGrip(keys: Keys): Grip {
  const pins = keys.text("pins", /^[01]{4}$/) ?? "";
  return {
    isOnBack: keys.text("side", /^back$/) !== null,
    pinsUp: [pins[0] === "1", pins[1] === "1", pins[2] === "1", pins[3] === "1"],
    wheel: Number(keys.text("wheel", /^[1-4]$/) ?? 1) - 1,
  };
}

function readRules(name: string, value: string, keys: Keys, isEdited: boolean): Rules {
  if (name === "file") return { kind: "file", text: value };
  if (name !== "draft" && name !== "make") {
    const positions = keys.text("positions", /^[1-9]\d{0,3}$/);
    return { kind: "builtIn", name, grid: keys.text("grid"), positions: Number(positions) || null };
  }
  const { game: look, ...rest } = readDraft(value) ?? refuse(CUT_SHORT);
  const draft = { ...rest, look: look ?? rest.look };
  // A link may name a game but hold rules that the game cannot have. It then opens as the user's own puzzle.
  const game = look === undefined || isEdited ? null : gameOf(draft);
  return game === null ? { kind: "draft", draft } : { kind: "game", game };
}

function readRound(rules: Rules, state: string | null, played: string, keys: Keys): RoundLink {
  const moves = played.split(",").filter(Boolean).map(readMove);
  if (state === null && moves.length > 0) refuse("it has moves, but no state that they start from");
  // The length only says what to deal next, so one that no puzzle can have does no harm.
  const length = Number(keys.text("length", /^\d+$/));
  return {
    kind: "round",
    rules,
    state,
    moves,
    length: length >= 1 && length < 2 ** 31 ? length : null,
    grip: readGrip(keys),
    answer: keys.flag("answer") ? readBookmark(keys) : null,
  };
}

function readDialPuzzle(name: string, value: string, keys: Keys): SetupLink | RoundLink {
  const isBuiltIn = !["file", "draft", "make"].includes(name);
  const isEdited = !isBuiltIn && (keys.flag("edit") || name === "make");
  const rules = readRules(name, value, keys, isEdited);
  const state = isBuiltIn ? value || null : keys.text("state");
  const played = isEdited ? null : keys.text("play");
  if (played !== null) return readRound(rules, state, played, keys);
  const isOnBoard = keys.flag("setup") || state === null;
  const view = isEdited ? "editor" : isOnBoard ? "board" : "steps";
  return { kind: "setup", rules, state, view, isHintOnly: keys.flag("hint"), bookmark: readBookmark(keys) };
}

function readRiddle(text: string, keys: Keys): RiddleLink {
  const fields = text.includes(",") ? text.split(",") : text.trim().split(/\s+/);
  const times = fields.map((field) => field.trim().replaceAll("%2C", ","));
  while (times.length < 3) times.push("");
  const unit = keys.text("unit") ?? DEFAULT_UNIT;
  if (!isUnit(unit)) refuse(`the unit is seconds, minutes or hours, not ${quoted(unit)}`);
  return {
    kind: "riddle",
    task: { times, unit },
    progress: { plan: keys.index("plan"), line: keys.index("step") ?? 0, within: keys.index("within") ?? 0 },
  };
}

function readKeys(name: string, value: string, keys: Keys): Link {
  if (name === TOO_LONG) refuse("the puzzle was too large for an address; it can be shared as a file");
  const isOnlyAWord = name === "" || name === OWN || isGame(name);
  if (isOnlyAWord && value !== "") refuse(`it has a state, but not the rules of ${quoted(name)}`);
  if (value === "" && (isOnlyAWord || name === "make" || name === "hourglass"))
    return { kind: "word", word: name };
  return name === "hourglass" ? readRiddle(value, keys) : readDialPuzzle(name, value, keys);
}

export function readLink(hash: string): Link {
  const [[name, value] = ["", ""], ...others] = new URLSearchParams(hash.replace(/^#/, ""));
  try {
    const keys = new Keys(others);
    const link = readKeys(name, value, keys);
    keys.checkAllAreRead();
    return link;
  } catch (error) {
    if (error instanceof LinkFault) return { kind: "broken", words: error.message };
    throw error;
  }
}

/** The keys of a link, in order. Those that are null are left out. */
type Params = Record<string, string | null>;

const writeIndex = (index: number | null): string | null => (index === null ? null : String(index + 1));
const writeFlag = (isOn: boolean): string | null => (isOn ? "" : null);

function puzzleParams({ rules, state }: SetupLink | RoundLink): Params {
  switch (rules.kind) {
    case "builtIn":
      return { [rules.name]: state ?? "", grid: rules.grid, positions: rules.positions?.toString() ?? null };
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

function bookmarkParams({ step, order }: Bookmark): Params {
  return { step: writeIndex(step || null), order: order.map(writeIndex).join(",") || null };
}

function gripParams({ isOnBack, pinsUp, wheel }: Grip): Params {
  return {
    side: isOnBack ? "back" : null,
    pins: pinsUp.includes(true) ? pinsUp.map(Number).join("") : null,
    wheel: wheel === DEFAULT_GRIP.wheel ? null : writeIndex(wheel),
  };
}

function paramsOf(link: PuzzleLink): Params {
  switch (link.kind) {
    case "setup":
      return {
        ...puzzleParams(link),
        edit: writeFlag(link.view === "editor"),
        setup: writeFlag(link.view === "board"),
        hint: writeFlag(link.isHintOnly),
        ...bookmarkParams(link.bookmark),
      };
    case "round":
      return {
        ...puzzleParams(link),
        play: link.moves.map(({ index, times }) => `${index + 1}${times === 1 ? "" : `x${times}`}`).join(","),
        length: link.length?.toString() ?? null,
        ...gripParams(link.grip),
        ...(link.answer && { answer: "", ...bookmarkParams(link.answer) }),
      };
    case "riddle":
      return {
        hourglass: link.task.times.map((field) => field.replaceAll(",", "%2C")).join(","),
        unit: link.task.unit === DEFAULT_UNIT ? null : link.task.unit,
        plan: writeIndex(link.progress.plan),
        step: writeIndex(link.progress.line || null),
        within: writeIndex(link.progress.within || null),
      };
  }
}

export function writeLink(link: PuzzleLink): string {
  const present = Object.entries(paramsOf(link)).filter(
    (param): param is [string, string] => param[1] !== null,
  );
  return `#${new URLSearchParams(present).toString().replaceAll("%2C", ",")}`;
}
