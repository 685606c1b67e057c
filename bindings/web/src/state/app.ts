// All that the page knows. The screen, the address and the questions to the engine follow from it.

import type { Draft, Editable } from "../engine/protocol";
import { type Desk, newDesk, withChangedRules, withOtherPuzzle } from "./desk";
import { FIRST_DRAFT } from "./draft";
import { gameOf, GAMES, isGame } from "./games";
import { begun, type History } from "./history";
import { newRiddle, type Riddle } from "./riddle";
import { type Rules, sourceOf } from "./rules";
import { newSetup, type Setup } from "./setup";
import { FIRST_LENGTH, inStepWith, newRound, newTable, type Table } from "./table";

export type Screen = "solve" | "play" | "make" | "hourglass";

/** The name of the user's own puzzle, which is the only one that the editor changes. */
export const OWN = "own";

interface View {
  screen: Screen;
  /** The puzzle that Solve and Play show: `OWN`, a game or a built-in. */
  chosen: string;
}

/** It holds work only on what has been shown. */
export interface App extends View {
  desks: Record<string, Desk>;
  tables: Record<string, Table>;
  riddles: History<Riddle> | null;
  isLinkBroken: boolean;
}

export const FIRST: App = {
  screen: "solve",
  chosen: "lights-out",
  desks: {},
  tables: {},
  riddles: null,
  isLinkBroken: false,
};

/** A name may come from a link, and be one that every object has. */
export function workOn<Work>(all: Record<string, Work>, name: string): Work | undefined {
  return Object.hasOwn(all, name) ? all[name] : undefined;
}

export function nameFor(rules: Rules): string {
  if (rules.kind === "builtIn") return rules.name;
  return rules.kind === "game" ? rules.game.look : OWN;
}

export function firstSetup(name: string): Setup {
  if (isGame(name)) return newSetup({ kind: "game", game: GAMES[name].first }, GAMES[name].start);
  return newSetup(
    name === OWN ? { kind: "draft", draft: FIRST_DRAFT } : { kind: "builtIn", name, grid: null },
  );
}

export function deskOf(app: App, name: string): Desk {
  return workOn(app.desks, name) ?? newDesk(firstSetup(name));
}

export function rulesInSolve(app: App, name: string): Rules {
  return deskOf(app, name).history.work.rules;
}

export function tableOf(app: App, name: string): Table {
  const rules = rulesInSolve(app, name);
  return workOn(app.tables, name) ?? newTable(newRound(rules, FIRST_LENGTH), rules);
}

export function riddlesOf(app: App): History<Riddle> {
  return app.riddles ?? begun(newRiddle(["7", "11", "15"]));
}

export function withDesk(app: App, name: string, change: (desk: Desk) => Desk): App {
  return { ...app, desks: { ...app.desks, [name]: change(deskOf(app, name)) } };
}

export function withTable(app: App, name: string, change: (table: Table) => Table): App {
  return { ...app, tables: { ...app.tables, [name]: change(tableOf(app, name)) } };
}

export function withRiddles(app: App, change: (riddles: History<Riddle>) => History<Riddle>): App {
  return { ...app, riddles: change(riddlesOf(app)) };
}

export function withView(app: App, view: Partial<View>): App {
  const shown = { ...app, ...view, isLinkBroken: false };
  const { screen, chosen } = shown;
  if (screen === "hourglass") return { ...shown, riddles: riddlesOf(shown) };
  if (screen !== "play") return shown;
  return withTable(shown, chosen, (table) => inStepWith(table, rulesInSolve(shown, chosen)));
}

/** Puts a puzzle on its desk and chooses it. What was there is one step away. */
export function withPuzzle(app: App, setup: Setup): App {
  const chosen = nameFor(setup.rules);
  const desk = workOn(app.desks, chosen);
  const placed = desk === undefined ? newDesk(setup) : withOtherPuzzle(desk, setup);
  return { ...withDesk(app, chosen, () => placed), chosen };
}

/** Whoever works in the editor wants Solve and Play to show that puzzle. */
export function withOwnDesk(app: App, change: (desk: Desk) => Desk): App {
  return { ...withDesk(app, OWN, change), chosen: OWN };
}

/** `shown` is the draft on the screen, which stands for a file until the first change. */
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
  return withOwnDesk(app, (desk) => withChangedRules(desk, edited, field));
}

/** The chosen puzzle in the editor. A game is copied there, and stays as it is. */
export function inEditor(app: App): App {
  const setup = deskOf(app, app.chosen).history.work;
  const copied =
    setup.rules.kind === "game" ? withPuzzle(app, { ...setup, rules: sourceOf(setup.rules) }) : app;
  return withView(copied, { screen: "make" });
}

/** A game's file opens in the game's form. */
export function withFile(app: App, text: string, { draft, example }: Editable): App {
  const game = gameOf(draft);
  if (game === null) return withPuzzle(app, newSetup({ kind: "file", text }));
  return withView(withPuzzle(app, newSetup({ kind: "game", game }, example)), { screen: "solve" });
}
