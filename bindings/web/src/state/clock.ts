// Rubik's Clock in a player's hands. Corners go upper left, upper right, lower left, lower right.

import type { ClockTurn, Move, Puzzle } from "../engine/protocol";
import { isSame } from "./same";

export const HOURS = 12;

/** The side that faces the player, its pins, and the wheel that is held. */
export type Grip = Pick<ClockTurn, "isOnBack" | "pinsUp" | "wheel">;

export const DEFAULT_GRIP: Grip = { isOnBack: false, pinsUp: [false, false, false, false], wheel: 0 };

/** Left and right change places, and a pin that is up on one side is down on the other. */
export function turnedOver({ isOnBack, pinsUp, wheel }: Grip): Grip {
  const [upperLeft, upperRight, lowerLeft, lowerRight] = pinsUp;
  return {
    isOnBack: !isOnBack,
    pinsUp: [!upperRight, !upperLeft, !lowerRight, !lowerLeft],
    wheel: wheel ^ 1,
  };
}

/** The hand goes to the wheel that a step with these pins names. */
export function withPinToggled(grip: Grip, corner: number): Grip {
  const pinsUp: Grip["pinsUp"] = [...grip.pinsUp];
  pinsUp[corner] = !pinsUp[corner];
  return { ...grip, pinsUp, wheel: pinsUp.includes(true) ? pinsUp.indexOf(true) : grip.wheel };
}

/** A wheel whose pin is down makes a move of the other side, where it is seen to go the other way. */
export function moveOf(puzzle: Puzzle, grip: Grip, hours: number): Move {
  if (!grip.pinsUp[grip.wheel]) return moveOf(puzzle, turnedOver(grip), -hours);
  const isHeld = (turn: ClockTurn | null): boolean =>
    turn?.isOnBack === grip.isOnBack && isSame(turn.pinsUp, grip.pinsUp);
  return { index: puzzle.moves.findIndex(({ turn }) => isHeld(turn)), times: hours };
}
