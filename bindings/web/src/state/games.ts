// Ready-made drafts for the puzzles of three games, and each game's own words for them.

import type { Step } from "../engine/protocol";
import { blank, type Draft, resized, withAmount } from "./draft";

export type GameName = NonNullable<Draft["game"]>;

const RINGS = ["inner", "middle", "outer"];

export const FIRST_DRAFT: Draft = {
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

interface Game {
  title: string;
  draft: Draft;
  start: string;
  howToSetUp: string;
  howToAdjust: string;
}

export const GAMES: Record<GameName, Game> = {
  lock: {
    title: "Plate lock (Gothic)",
    draft: withPlates(
      {
        ...FIRST_DRAFT,
        game: "lock",
        name: "Plate lock",
        positions: 7,
        moves: [],
        goal: [3, 3, 3],
        reversible: true,
        stops: true,
      },
      4,
    ),
    start: "2563",
    howToSetUp: "Tap the hole that each plate's pin is in, counting from the left.",
    howToAdjust:
      "Move k slides plate k one hole to the left. A plate at +1 goes with it, and one at −1 against it.",
  },
  cubes: {
    title: "Turning cubes (Genshin Impact)",
    draft: {
      ...FIRST_DRAFT,
      game: "cubes",
      name: "Turning cubes",
      columns: 4,
      positions: 4,
      moves: [
        [1, 1, 0, 0],
        [1, 1, 1, 0],
        [0, 1, 1, 1],
        [0, 0, 1, 1],
      ],
      goal: null,
    },
    start: "1323",
    howToSetUp: "Tap each cube until it faces as yours does. Check in the rules which cubes each hit turns.",
    howToAdjust:
      "Move k is a hit on cube k. Hit each cube once in the game, and mark the cubes that turn: +1 is clockwise.",
  },
  compass: {
    title: "Compass rings (Star Rail)",
    draft: {
      ...FIRST_DRAFT,
      game: "compass",
      name: "Compass rings",
      positions: 6,
      fromOne: false,
      moves: [
        [1, -2, 0],
        [0, -2, 1],
        [1, 0, 1],
      ],
    },
    start: "325",
    howToSetUp:
      "Tap each ring until it points as yours does; all must point left. Check in the rules how they turn.",
    howToAdjust:
      "The dials are the inner, middle and outer ring. A move is rings that rotate together, by so many sixths: + is clockwise.",
  },
};

/** A lock has one move for each plate, which always slides that plate. */
export function withPlates(lock: Draft, plates: number, earlier: Draft[] = []): Draft {
  const moves = Array.from({ length: plates }, (_, plate) => lock.moves[plate] ?? blank(lock));
  const sized = resized({ ...lock, moves, names: undefined }, 1, plates, earlier);
  const linksOf = (plate: number): number[] | undefined =>
    plate < lock.moves.length ? undefined : earlier.find((other) => plate < other.moves.length)?.moves[plate];
  const restored = (turns: number[], plate: number): number[] =>
    turns.map((turn, other) => (other === plate ? 1 : (linksOf(plate)?.[other] ?? turn)));
  return { ...sized, moves: sized.moves.map(restored) };
}

export function withoutLinks(lock: Draft): Draft {
  return withPlates({ ...lock, moves: [] }, lock.columns);
}

/** Goes from not linked, to with, to against. */
export function withNextLink(lock: Draft, moved: number, other: number): Draft {
  const link = lock.moves[moved]?.[other] ?? 0;
  return withAmount(lock, moved, other, link === 0 ? 1 : link > 0 ? -1 : 0);
}

export function dialName(draft: Draft | null, dial: number): string | null {
  if (draft?.game === "cubes") return `cube ${dial + 1}`;
  return draft?.game === "compass" && draft.rows * draft.columns === RINGS.length
    ? (RINGS[dial] ?? null)
    : null;
}

/** A move in the game's words, where it has any. */
export function moveName(draft: Draft | null, move: number): string | null {
  if (draft === null || dialName(draft, 0) === null || draft.press !== undefined || draft.holes.length > 0)
    return null;
  if (draft.game === "cubes")
    return draft.moves.length === draft.columns * draft.rows ? `hit cube ${move + 1}` : null;
  const ringsOf = (turns: number[]): string => RINGS.filter((_, ring) => turns[ring] !== 0).join(" and ");
  const all = draft.moves.map(ringsOf);
  return new Set(all).size === all.length ? `rotate ${all[move] ?? ""}` : null;
}

export function instruction(draft: Draft | null, { index, times, sentence }: Step): string {
  const name = times > 0 ? moveName(draft, index) : null;
  if (name === null) return sentence;
  return times === 1 ? name : `${name} ×${times}`;
}
