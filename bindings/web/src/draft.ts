// Changes to a puzzle that is being described.

import type { Draft } from "./protocol";

/** What a tap makes of a move's amount, in turn. */
const AMOUNTS = [0, 1, -1, 2, -2, 3, -3];

export function firstDraft(): Draft {
  return {
    name: "my-puzzle",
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
}

export function blank(draft: Draft): number[] {
  return Array<number>(draft.rows * draft.columns).fill(0);
}

/** Keeps what is known of the cells that stay. */
export function resized(draft: Draft, rows: number, columns: number): Draft {
  const origins = Array.from({ length: rows * columns }, (_, cell) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    return row < draft.rows && column < draft.columns ? row * draft.columns + column : -1;
  });
  const carry = (values: number[]): number[] => origins.map((origin) => values[origin] ?? 0);
  const holes = origins.flatMap((origin, cell) => (draft.holes.includes(origin) ? [cell] : []));
  return {
    ...draft,
    rows,
    columns,
    holes,
    moves: draft.moves.map(carry),
    goal: draft.goal && carry(draft.goal),
  };
}

export function withPositions(draft: Draft, positions: number): Draft {
  return { ...draft, positions, goal: draft.goal?.map((position) => position % positions) ?? null };
}

function nextAmount(draft: Draft, amount: number, way: number): number {
  // Where dials wrap round, a turn back is some turn forwards, and is offered only if that is longer.
  const fits = (turn: number): boolean =>
    draft.stops ? Math.abs(turn) < draft.positions : 2 * Math.abs(turn) + Number(turn < 0) <= draft.positions;
  const amounts = AMOUNTS.filter(fits);
  return amounts.at((amounts.indexOf(amount) + way) % amounts.length) ?? 0;
}

export function withTurn(draft: Draft, move: number, cell: number, way: number): Draft {
  const turned = (turns: number[]): number[] =>
    turns.map((amount, other) => (other === cell ? nextAmount(draft, amount, way) : amount));
  return { ...draft, moves: draft.moves.map((turns, other) => (other === move ? turned(turns) : turns)) };
}

export function withGoalTurned(draft: Draft, cell: number, way: number): Draft {
  const goal = (draft.goal ?? blank(draft)).map((position, other) =>
    other === cell ? (position + way + draft.positions) % draft.positions : position,
  );
  return { ...draft, goal };
}

export function withHoleToggled(draft: Draft, cell: number): Draft {
  return {
    ...draft,
    holes: draft.holes.includes(cell) ? draft.holes.filter((hole) => hole !== cell) : [...draft.holes, cell],
  };
}
