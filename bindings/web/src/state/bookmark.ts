// How far the user has followed a dial puzzle's answer, and in what order they have taken its steps.

import type { PuzzleView, Step } from "../engine/protocol";

export interface Bookmark {
  /** How many steps have been made. */
  step: number;
  /** The steps that come first, by their places in the answer. The others follow in the answer's order. */
  order: number[];
}

export const FIRST_STEP: Bookmark = { step: 0, order: [] };

export function isOrderFree(puzzle: PuzzleView): boolean {
  // Any order solves Rubik's Clock, but its steps say when to turn it over.
  return !puzzle.stops && puzzle.look !== "rubiksClock";
}

/** Whether an answer has the steps that a bookmark names. One from a link may name others. */
export function fits({ step, order }: Bookmark, puzzle: PuzzleView, steps: Step[]): boolean {
  return step <= steps.length && order.every((place) => place < steps.length && isOrderFree(puzzle));
}

function places(order: number[], steps: Step[]): number[] {
  return [...new Set([...order, ...steps.keys()])];
}

/** The steps in the bookmark's order, each with the state that it then leaves. */
export function stepsInOrder(
  { order }: Bookmark,
  puzzle: PuzzleView,
  start: number[],
  steps: Step[],
): Step[] {
  if (order.length === 0) return steps;
  let state = start;
  return places(order, steps).flatMap((place) => {
    const step = steps[place];
    if (step === undefined) return [];
    const before = steps[place - 1]?.after ?? start;
    state = puzzle.positions.map(
      (positions, dial) =>
        ((state[dial] ?? 0) + (step.after[dial] ?? 0) - (before[dial] ?? 0) + positions) % positions,
    );
    return [{ ...step, after: state }];
  });
}

/** The bookmark `by` steps on, kept within an answer of `count` steps. */
export function stepped(bookmark: Bookmark, by: number, count: number): Bookmark {
  return { ...bookmark, step: Math.max(0, Math.min(bookmark.step + by, count)) };
}

/** Makes the first step to come that plays `move`, looking no further than `reach` steps ahead. */
export function withStepMade(bookmark: Bookmark, steps: Step[], move: number, reach: number): Bookmark {
  const { step, order } = bookmark;
  const all = places(order, steps);
  const made = all.slice(step, step + reach).find((place) => steps[place]?.index === move);
  if (made === undefined) return bookmark;
  return { step: step + 1, order: made === all[step] ? order : [...all.slice(0, step), made] };
}
