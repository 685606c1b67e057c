// A draft: the rules that the editor makes, how a link's copy is checked, and the edits, which never change a
// draft in place.

import * as v from "valibot";
import type { Draft } from "../engine/protocol";
import { cellAt, type Place, placeOf, zeroPerCell } from "./grid";

const MAX_CELLS = 4096;
/** The amounts that taps on a dial cycle through. Any other amount must be typed. */
const AMOUNTS = [0, 1, -1, 2, -2];

export const DEFAULT_DRAFT: Draft = {
  name: "My puzzle",
  rows: 1,
  columns: 3,
  holes: [],
  positions: 3,
  fromOne: true,
  moves: [
    [1, 1, 0],
    [1, 1, 1],
    [0, 1, 1],
  ],
  goal: [0, 0, 0],
  reversible: false,
  stops: false,
  anyAmount: false,
};

const whole = v.pipe(v.number(), v.safeInteger());
const within = (min: number, max: number) => v.pipe(whole, v.minValue(min), v.maxValue(max));
const position = within(0, 65535);

/**
 * The schema of a draft in a link. Old links must still open, so keys may only be added. Moves, sizes and the
 * goal cover every cell, holes included.
 */
const DRAFT = v.pipe(
  v.strictObject({
    name: v.string(),
    rows: within(1, MAX_CELLS),
    columns: within(1, MAX_CELLS),
    holes: v.array(whole),
    positions: within(2, 65535),
    fromOne: v.boolean(),
    moves: v.array(v.array(whole)),
    goal: v.nullable(v.array(position)),
    reversible: v.boolean(),
    stops: v.boolean(),
    anyAmount: v.boolean(),
    press: v.optional(v.union([v.array(v.string()), v.string()])),
    wrap: v.optional(v.boolean()),
    about: v.optional(v.string()),
    notation: v.optional(v.string()),
    look: v.optional(v.string()),
    sizes: v.optional(v.array(position)),
    symbols: v.optional(v.array(v.string())),
    names: v.optional(v.array(v.string())),
    game: v.optional(v.picklist(["lock", "cubes", "compass"])),
  }),
  v.check(({ rows, columns, moves, goal, sizes }) => {
    const lists = [...moves, goal, sizes].filter((list) => list != null);
    return rows * columns <= MAX_CELLS && lists.every((list) => list.length === rows * columns);
  }),
);

/**
 * The draft in a link, or null if it is malformed. Its `game`, if any, names the game whose form should open
 * it.
 */
export function readDraft(json: string): (Draft & { game?: string }) | null {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), DRAFT), json);
  return read.success ? read.output : null;
}

export function resized(draft: Draft, rows: number, columns: number): Draft {
  const grown = { ...draft, rows, columns };
  const origins = zeroPerCell(grown).map((_, cell) => cellAt(draft, placeOf(grown, cell)) ?? -1);
  const carry = (values: number[], fresh: number): number[] =>
    origins.map((origin) => values[origin] ?? fresh);
  const isUniform = new Set(draft.goal).size === 1;
  return {
    ...grown,
    holes: origins.flatMap((origin, cell) => (draft.holes.includes(origin) ? [cell] : [])),
    moves: draft.moves.map((turns) => carry(turns, 0)),
    goal: draft.goal && carry(draft.goal, isUniform ? (draft.goal[0] ?? 0) : 0),
    sizes: draft.sizes && carry(draft.sizes, draft.positions),
  };
}

export function withPositions(draft: Draft, positions: number): Draft {
  const goal = draft.goal?.map((wanted) => Math.min(wanted, positions - 1)) ?? null;
  return { ...draft, positions, goal, sizes: undefined, symbols: undefined, notation: undefined };
}

export function withAmount(draft: Draft, move: number, cell: number, amount: number): Draft {
  return {
    ...draft,
    moves: draft.moves.map((turns, at) => (at === move ? turns.with(cell, amount) : turns)),
  };
}

export function withNextAmount(draft: Draft, move: number, cell: number): Draft {
  // Where dials wrap round, a turn back equals some turn forwards, so only the shorter is offered (forwards,
  // in a tie).
  const fits = (turn: number): boolean =>
    draft.stops ? Math.abs(turn) < draft.positions : 2 * Math.abs(turn) + Number(turn < 0) <= draft.positions;
  const amounts = AMOUNTS.filter(fits);
  const next = amounts[amounts.indexOf(draft.moves[move]?.[cell] ?? 0) + 1] ?? 0;
  return withAmount(draft, move, cell, next);
}

export function withNewMove(draft: Draft): Draft {
  let number = draft.moves.length + 1;
  while (draft.names?.includes(String(number))) number++;
  const names = draft.names && [...draft.names, String(number)];
  return { ...draft, moves: [...draft.moves, zeroPerCell(draft)], names };
}

export function withoutMove(draft: Draft, move: number): Draft {
  return { ...draft, moves: draft.moves.toSpliced(move, 1), names: draft.names?.toSpliced(move, 1) };
}

export function withGoalTurned(draft: Draft, cell: number): Draft {
  const goal = draft.goal ?? zeroPerCell(draft);
  return {
    ...draft,
    goal: goal.with(cell, ((goal[cell] ?? 0) + 1) % (draft.sizes?.[cell] ?? draft.positions)),
  };
}

export function withHoleToggled(draft: Draft, cell: number): Draft {
  const others = draft.holes.filter((hole) => hole !== cell);
  return { ...draft, holes: draft.holes.includes(cell) ? others : [...others, cell] };
}

/** Moves are listed one by one, or every cell is pressed: with a drawn pattern, or with its row and column. */
export type MoveKind = "listed" | "drawn" | "cross";

export function moveKindOf({ press }: Draft): MoveKind {
  if (press === undefined) return "listed";
  return Array.isArray(press) ? "drawn" : "cross";
}

export function withMoveKind(draft: Draft, kind: MoveKind): Draft {
  switch (kind) {
    case "listed":
      return { ...(draft.moves.length === 0 ? withNewMove(draft) : draft), press: undefined };
    case "drawn":
      return { ...draft, press: [".....", "..#..", ".###.", "..#..", "....."] };
    case "cross":
      return { ...draft, press: "cross", wrap: undefined };
  }
}

export function withPressToggled(draft: Draft, { row, column }: Place): Draft {
  const toggled = (line: string): string =>
    line.slice(0, column) + (line[column] === "#" ? "." : "#") + line.slice(column + 1);
  if (!Array.isArray(draft.press)) return draft;
  return { ...draft, press: draft.press.map((line, at) => (at === row ? toggled(line) : line)) };
}
