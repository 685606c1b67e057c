// How a player holds Rubik's Clock, and the move that a turn of a wheel then makes. Corners are numbered
// upper left, upper right, lower left, lower right.

import type { ClockTurn, Play, PuzzleView } from "../engine/protocol";
import { isSame } from "./same";

export const HOURS = 12;

/** The side that faces the player, its pins, and the wheel that is held. */
export type Grip = Pick<ClockTurn, "isOnBack" | "pinsUp" | "wheel">;

export const DEFAULT_GRIP: Grip = { isOnBack: false, pinsUp: [false, false, false, false], wheel: 0 };

/** The grip once the Clock is turned over: left and right swap, and each pin that was up is down. */
export function turnedOver({ isOnBack, pinsUp, wheel }: Grip): Grip {
  const [upperLeft, upperRight, lowerLeft, lowerRight] = pinsUp;
  return {
    isOnBack: !isOnBack,
    pinsUp: [!upperRight, !upperLeft, !lowerRight, !lowerLeft],
    wheel: wheel ^ 1,
  };
}

/** Toggles a pin, and takes the wheel of the first raised pin, which is the wheel that a step would name. */
export function withPinToggled(grip: Grip, corner: number): Grip {
  const pinsUp: Grip["pinsUp"] = [...grip.pinsUp];
  pinsUp[corner] = !pinsUp[corner];
  return { ...grip, pinsUp, wheel: pinsUp.includes(true) ? pinsUp.indexOf(true) : grip.wheel };
}

/**
 * The move made by turning the held wheel. If that wheel's pin is down, it is a move of the other side, in
 * the opposite direction.
 */
export function moveOf(puzzle: PuzzleView, grip: Grip, hours: number): Play {
  if (!grip.pinsUp[grip.wheel]) return moveOf(puzzle, turnedOver(grip), -hours);
  const isHeld = (turn: ClockTurn | null): boolean =>
    turn?.isOnBack === grip.isOnBack && isSame(turn.pinsUp, grip.pinsUp);
  return { index: puzzle.moves.findIndex(({ turn }) => isHeld(turn)), times: hours };
}
