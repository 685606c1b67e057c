// Draws a dial puzzle's board. A position always shows as a shape or a symbol, never by colour alone.

import type { ComponentChildren, JSX } from "preact";
import type { PuzzleView, Step } from "../engine/protocol";
import type { State } from "../state/setup";
import { Plates } from "./lock";
import { RubiksClock } from "./rubiks-clock";
import { Hand, Label, Lights, type Mark, type Marks, type OnTap, type Tile, Tiles } from "./tiles";
import { counted, letter } from "./words";

/** The most holes that a lock's plates are drawn with. A lock with more is drawn as numbered tiles. */
const MAX_HOLES = 9;

export function isDrawnAsLock(puzzle: PuzzleView): boolean {
  return puzzle.look === "lock" && puzzle.shown.length <= MAX_HOLES;
}

/** Whether each cell is a move, which is played by tapping it. */
export function isPlayedByTapping(puzzle: PuzzleView): boolean {
  return puzzle.presses || puzzle.look === "cubes";
}

/** Whether the dials are cubes that must all reach their last position, which is drawn as fully lit. */
export function hasLitCubes({ look, goal, positions }: PuzzleView): boolean {
  return (
    look === "cubes" && goal !== null && goal.every((position, cube) => position + 1 === positions[cube])
  );
}

/**
 * Marks for some steps to come. Where cells are moves, they mark the cells to tap. Otherwise they mark the dials
 * that the first step turns.
 */
export function stepMarks(puzzle: PuzzleView, steps: Step[]): Marks {
  const [next] = steps;
  if (next === undefined) return new Map();
  if (!isPlayedByTapping(puzzle)) {
    const turned = puzzle.moves[next.index]?.dials ?? [];
    return new Map(turned.map((dial) => [dial, { kind: "turned", spoken: "this step turns it" }]));
  }
  const mark = ({ times }: Step, at: number): Mark => ({
    kind: at === 0 ? "now" : "later",
    spoken: `${puzzle.presses ? "press" : "hit"} ${counted(Math.abs(times), "time")}${times < 0 ? " backwards" : ""}`,
    badge: puzzle.shown.length > 2 ? `×${Math.abs(times)}${times < 0 ? "′" : ""}` : undefined,
  });
  return new Map(steps.map((step, at) => [step.index, mark(step, at)]));
}

export function proofMarks(weights: number[]): Marks {
  const isPlain = weights.every((weight) => weight <= 1);
  const mark = (weight: number): Mark => ({
    kind: "proof",
    spoken: `marked${isPlain ? "" : `, weight ${weight}`}`,
    badge: isPlain ? undefined : `×${weight}`,
  });
  return new Map(weights.flatMap((weight, dial) => (weight === 0 ? [] : [[dial, mark(weight)]])));
}

function face(puzzle: PuzzleView, position: number, positions: number, mark?: Mark): ComponentChildren {
  const degrees = (360 * position) / positions - (puzzle.look === "compass" ? 90 : 0);
  const symbol = <Label text={puzzle.shown[position] ?? ""} />;
  const numbered = [<Hand shape="notch" degrees={degrees} />, symbol];
  switch (puzzle.look) {
    case "lights":
      return position === 1 && <span class="dot" />;
    case "clocks":
      return <Hand shape="clock" degrees={degrees} />;
    case "compass":
    case "arrows":
      // A proof adds up the positions, so it needs their numbers.
      return mark?.kind === "proof" ? numbered : <Hand shape="arrow" degrees={degrees} />;
    case "cubes":
      return hasLitCubes(puzzle) ? [<Lights lit={position + 1} count={positions} />, symbol] : numbered;
    default:
      return puzzle.presses || puzzle.stops || positions === 2 ? symbol : numbered;
  }
}

interface Props {
  puzzle: PuzzleView;
  state: State;
  marks: Marks;
  /** The step that is to be made now. */
  step?: Step;
  onTap: OnTap | null;
}

export function Board({ puzzle, state, marks, step, onTap }: Props): JSX.Element {
  if (puzzle.look === "rubiksClock")
    return <RubiksClock state={state} marks={marks} turn={step?.turn ?? null} onTap={onTap} />;
  if (isDrawnAsLock(puzzle)) return <Plates puzzle={puzzle} state={state} step={step} />;
  const isLettered =
    !puzzle.presses && puzzle.cells.length <= 26 && puzzle.cells.every(({ row }) => row === 0);
  const tiles = puzzle.cells.map((cell, dial): Tile => {
    const position = state[dial] ?? 0;
    const goal = puzzle.look === "lights" ? 0 : (puzzle.goal?.[dial] ?? position);
    return {
      ...cell,
      face: face(puzzle, position, puzzle.positions[dial] ?? 2, marks.get(dial)),
      spoken: `${puzzle.shown[position] ?? ""}${puzzle.look === "clocks" ? " o'clock" : ""}`,
      caption: cell.caption ?? (isLettered ? letter(dial) : null),
      isLit: hasLitCubes(puzzle) ? position === goal : position !== goal,
      mark: marks.get(dial),
    };
  });
  return (
    <Tiles
      tiles={tiles}
      label="Board"
      isRound={puzzle.staggered || !isPlayedByTapping(puzzle)}
      canFold={!puzzle.presses}
      isStaggered={puzzle.staggered}
      onTap={onTap}
    />
  );
}

/** How to read a board that does not speak for itself. */
export function BoardNote({
  puzzle,
  isPlayable,
}: {
  puzzle: PuzzleView;
  isPlayable?: boolean;
}): JSX.Element | null {
  if (isDrawnAsLock(puzzle))
    return <p class="quiet">The pins stay still. Left and right are the way that the plate slides.</p>;
  if (puzzle.look !== "rubiksClock") return null;
  return (
    <p class="quiet">
      {isPlayable
        ? "Tap a pin to raise or lower it, and a corner to take its wheel. Turning one wheel is one move, however far."
        : "To see the back, turn the puzzle over sideways, with 12 still on top."}{" "}
      A filled pin is up.
    </p>
  );
}

/** A picture of some of the dials, such as those that a move turns, small enough for a button. */
export function Thumbnail({ puzzle, dials }: { puzzle: PuzzleView; dials: number[] }): JSX.Element {
  const across = Math.max(...puzzle.cells.map(({ column }) => column)) + 1;
  const down = Math.max(...puzzle.cells.map(({ row }) => row)) + 1;
  return (
    <svg class="thumbnail" viewBox={`0 0 ${across} ${down}`} aria-hidden>
      {puzzle.cells.map(({ row, column }, dial) => (
        <circle cx={column + 0.5} cy={row + 0.5} r={dials.includes(dial) ? 0.42 : 0.14} />
      ))}
    </svg>
  );
}
