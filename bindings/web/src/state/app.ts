// All that the page knows. The screen, the address and the questions to the engine follow from it.

import { type Desk, newDesk } from "./desk";
import { FIRST_DRAFT, type GameName, GAMES } from "./games";

export type Screen = "solve" | "play" | "make" | "hourglass";

/** The desk of the user's own puzzle. The others are named for a game or a built-in puzzle. */
export const OWN = "own";

export interface Riddle {
  /** The glasses and then the target, as typed. */
  minutes: string[];
  /** A place in the front, if the default plan is not the one. */
  plan: number | null;
  step: number;
}

/** What an entry of the history stands for. It holds no work, so going back loses none. */
export interface View {
  screen: Screen;
  /** The desk that Solve and Play show. */
  chosen: string;
  /** The desk that the editor shows. */
  edited: string;
}

export interface App extends View {
  desks: Record<string, Desk>;
  riddle: Riddle;
  /** The length of a new game. */
  length: number;
  isLinkBroken: boolean;
}

export const FIRST: App = {
  screen: "solve",
  chosen: "lights-out",
  edited: OWN,
  desks: {},
  riddle: { minutes: ["7", "11", "15"], plan: null, step: 0 },
  length: 3,
  isLinkBroken: false,
};

export function isGame(name: string): name is GameName {
  return Object.hasOwn(GAMES, name);
}

export function deskOf(app: App, name: string): Desk {
  const desk = Object.hasOwn(app.desks, name) ? app.desks[name] : undefined;
  if (desk !== undefined) return desk;
  if (isGame(name)) return newDesk({ kind: "draft", draft: GAMES[name].draft }, GAMES[name].start);
  return newDesk(
    name === OWN ? { kind: "draft", draft: FIRST_DRAFT } : { kind: "builtIn", name, grid: null },
  );
}

export function withDesk(app: App, name: string, change: (desk: Desk) => Desk): App {
  return { ...app, desks: { ...app.desks, [name]: change(deskOf(app, name)) } };
}

/** Whoever edits a puzzle wants Solve and Play to show that one. */
export function withEdit(app: App, change: (desk: Desk) => Desk): App {
  return { ...withDesk(app, app.edited, change), chosen: app.edited };
}

export function withView(app: App, view: Partial<View>): App {
  return { ...app, ...view, isLinkBroken: false };
}

export function onTab(app: App, screen: Screen): App {
  return withView(app, screen === "make" ? { screen, edited: OWN } : { screen });
}

export function withMinutes(app: App, change: (minutes: string[]) => string[]): App {
  return { ...app, riddle: { minutes: change(app.riddle.minutes), plan: null, step: 0 } };
}

/** A step along, or to one, within `last`. */
export function stepped(step: number, by: number, last: number): number {
  return Math.max(0, Math.min(Math.min(step, last) + by, last));
}
