// The puzzles of three video games. Each is set by its own parameters, which can only make rules that the
// game has.

import type { Draft } from "../engine/protocol";
import { DEFAULT_DRAFT } from "./draft";
import { isSame } from "./same";

export const MIN_PARTS = 2;
/** The most plates or cubes. Effects are always stored for this many, so choosing fewer loses nothing. */
export const MAX_PARTS = 8;
export const MAX_FACES = 8;
export const RINGS = 3;
/** The amounts that a compass ring may turn by, in sixths of a circle. Positive is clockwise. */
export const RING_AMOUNTS = [1, 2, 3, 4, 5, -1, -2, -3, -4, -5];
export const RING_SETS = [[0], [1], [2], [0, 1], [1, 2], [0, 2], [0, 1, 2]];

const HOLES = 7;
const MIDDLE_HOLE = 3;
const SIXTHS = 6;

/** `effects[moved][other]` is how far plate or cube `other` goes when `moved` is moved. */
export type Effects = number[][];

type Titled = Pick<Draft, "name" | "about">;

export interface Lock extends Titled {
  look: "lock";
  plates: number;
  links: Effects;
}

export interface Cubes extends Titled {
  look: "cubes";
  cubes: number;
  /** How many ways a cube can face, or how many lights it has. */
  faces: number;
  /** Whether the cubes must all be fully lit. If not, they must all face one way, whichever that is. */
  mustBeLit: boolean;
  hits: Effects;
}

export interface Compass extends Titled {
  look: "compass";
  amounts: number[];
  /** The sets of rings that turn together. */
  sets: number[][];
}

export type Game = Lock | Cubes | Compass;
export type GameName = Game["look"];
export type GameWith<Look extends GameName> = Extract<Game, { look: Look }>;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, part) => part);

function effects(of: (moved: number, other: number) => number, parts = MAX_PARTS): Effects {
  return upTo(parts).map((moved) => upTo(parts).map((other) => of(moved, other)));
}

export function effectsInUse(all: Effects, parts: number): Effects {
  return effects((moved, other) => all[moved]?.[other] ?? 0, parts);
}

const unlinked = (moved: number, other: number): number => Number(moved === other);
const withNeighbours = (moved: number, other: number): number => Number(Math.abs(moved - other) <= 1);

const LOCK: Lock = { look: "lock", name: "Plate lock", plates: 4, links: effects(unlinked) };
const CUBES: Cubes = {
  look: "cubes",
  name: "Turning cubes",
  cubes: 4,
  faces: 4,
  mustBeLit: false,
  hits: effects(withNeighbours),
};
const COMPASS: Compass = {
  look: "compass",
  name: "Compass rings",
  amounts: [1, -2, 1],
  sets: [
    [0, 1],
    [1, 2],
    [0, 2],
  ],
};

export const GAMES: Record<GameName, { title: string; defaults: Game; start: string }> = {
  lock: { title: "Plate lock (Gothic)", defaults: LOCK, start: "2563" },
  cubes: { title: "Turning cubes (Genshin Impact)", defaults: CUBES, start: "1323" },
  compass: { title: "Compass rings (Star Rail)", defaults: COMPASS, start: "325" },
};

export function isGame(name: string): name is GameName {
  return Object.hasOwn(GAMES, name);
}

export function draftOf(game: Game): Draft {
  const common = { ...DEFAULT_DRAFT, name: game.name, about: game.about, look: game.look };
  switch (game.look) {
    case "lock":
      return {
        ...common,
        columns: game.plates,
        positions: HOLES,
        moves: effectsInUse(game.links, game.plates),
        goal: upTo(game.plates).map(() => MIDDLE_HOLE),
        reversible: true,
        stops: true,
      };
    case "cubes":
      return {
        ...common,
        columns: game.cubes,
        positions: game.faces,
        moves: effectsInUse(game.hits, game.cubes),
        goal: game.mustBeLit ? upTo(game.cubes).map(() => game.faces - 1) : null,
      };
    case "compass": {
      const moves = game.sets.map((set) =>
        game.amounts.map((amount, ring) => (set.includes(ring) ? amount : 0)),
      );
      return {
        ...common,
        columns: RINGS,
        positions: SIXTHS,
        fromOne: false,
        moves,
        goal: upTo(RINGS).map(() => 0),
      };
    }
  }
}

/** The game whose parameters come nearest to a draft. `gameOf` checks whether the match is exact. */
function nearestGame(look: GameName, { name, about, columns, positions, moves, goal }: Draft): Game {
  const within = (count: number, max: number): number => Math.max(MIN_PARTS, Math.min(count, max));
  const parts = within(columns, MAX_PARTS);
  const way = (moved: number, other: number): number => Math.sign(moves[moved]?.[other] ?? 0);
  switch (look) {
    case "lock":
      return {
        look,
        name,
        about,
        plates: parts,
        links: effects((moved, other) => unlinked(moved, other) || way(moved, other)),
      };
    case "cubes": {
      const hits = effects((moved, other) =>
        Math.max(moved, other) < parts ? Math.abs(way(moved, other)) : withNeighbours(moved, other),
      );
      return {
        look,
        name,
        about,
        cubes: parts,
        faces: within(positions, MAX_FACES),
        mustBeLit: goal !== null,
        hits,
      };
    }
    case "compass": {
      const amountOf = (ring: number): number =>
        moves.map((turns) => turns[ring] ?? 0).find((amount) => RING_AMOUNTS.includes(amount)) ?? 1;
      const turned = upTo(moves.length).map((move) => upTo(RINGS).filter((ring) => way(move, ring) !== 0));
      const sets = new Set(turned.flatMap((rings) => RING_SETS.filter((set) => isSame(set, rings))));
      return {
        look,
        name,
        about,
        amounts: upTo(RINGS).map(amountOf),
        sets: sets.size > 0 ? [...sets] : COMPASS.sets,
      };
    }
  }
}

/** The game that the draft's look names, if its parameters can give exactly these rules. Otherwise null. */
export function gameOf(draft: Draft): Game | null {
  if (draft.look === undefined || !isGame(draft.look)) return null;
  const game = nearestGame(draft.look, draft);
  const isNumbered = draft.names?.every((name, move) => name === String(move + 1));
  return isSame(draftOf(game), isNumbered ? { ...draft, names: undefined } : draft) ? game : null;
}

/** The game with its default rules, keeping its number of plates, or the cubes' number, faces and goal. */
export function cleared(game: Game): Game {
  if (game.look === "lock") return { ...LOCK, plates: game.plates };
  return game.look === "cubes"
    ? { ...game, name: CUBES.name, about: CUBES.about, hits: CUBES.hits }
    : COMPASS;
}

function withEffect(all: Effects, moved: number, other: number, change: (effect: number) => number): Effects {
  return all.map((row, part) => (part === moved ? row.with(other, change(row[other] ?? 0)) : row));
}

/** Cycles the link between two plates: none, with, against. A plate always goes with itself. */
export function withNextLink(lock: Lock, moved: number, other: number): Lock {
  if (moved === other) return lock;
  return { ...lock, links: withEffect(lock.links, moved, other, (link) => (link === 1 ? -1 : link + 1)) };
}

export function withHitToggled(cubes: Cubes, hit: number, other: number): Cubes {
  return { ...cubes, hits: withEffect(cubes.hits, hit, other, (turn) => 1 - turn) };
}

export function withRingAmount(compass: Compass, ring: number, amount: number): Compass {
  return { ...compass, amounts: compass.amounts.with(ring, amount) };
}

/** Adds or removes a set of rings that turn together. The last set stays, since a puzzle needs a move. */
export function withSetToggled(compass: Compass, set: number[]): Compass {
  const others = compass.sets.filter((other) => !isSame(other, set));
  if (others.length === 0) return compass;
  return { ...compass, sets: others.length < compass.sets.length ? others : [...others, set] };
}
