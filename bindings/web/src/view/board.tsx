// Draws a dial puzzle's board. A position always shows as a shape or a symbol, never by colour alone.

import type { ComponentChildren, JSX } from "preact";
import type { PuzzleView, Step } from "../engine/protocol";
import type { State } from "../state/setup";
import { Plates } from "./lock";
import { RubiksClock } from "./rubiks-clock";
import { Hand, Label, type Mark, type Marks, type OnTap, type Tile, Tiles } from "./tiles";
import { counted, letter } from "./words";

/** The most holes that a lock's plates are drawn with. A lock with more is drawn as numbered tiles. */
const MAX_HOLES = 9;

export function isDrawnAsLock(puzzle: PuzzleView): boolean {
  return puzzle.look === "lock" && puzzle.shown.length <= MAX_HOLES;
}

/**
 * Marks for the steps to come. Where moves are presses, they mark the cells to press (only the next, if dials
 * stop and order matters). Otherwise they mark the dials that the next step turns.
 */
export function stepMarks(puzzle: PuzzleView, steps: Step[]): Marks {
  const [next] = steps;
  if (next === undefined) return new Map();
  if (!puzzle.presses) {
    const turned = puzzle.moves[next.index]?.dials ?? [];
    return new Map(turned.map((dial) => [dial, { kind: "turned", spoken: "this step turns it" }]));
  }
  const mark = ({ times }: Step, at: number): Mark => ({
    kind: at === 0 ? "now" : "later",
    spoken: `press ${counted(Math.abs(times), "time")}${times < 0 ? " backwards" : ""}`,
    badge: puzzle.shown.length > 2 ? `×${Math.abs(times)}${times < 0 ? "′" : ""}` : undefined,
  });
  return new Map((puzzle.stops ? [next] : steps).map((step, at) => [step.index, mark(step, at)]));
}

export function proofMarks(weights: number[]): Marks {
  const isPlain = weights.every((weight) => weight <= 1);
  const mark = (weight: number): Mark => ({
    kind: "proof",
    spoken: `marked${isPlain ? "" : `, weight ${weight}`}`,
    badge: isPlain ? "!" : `!${weight}`,
  });
  return new Map(weights.flatMap((weight, dial) => (weight === 0 ? [] : [[dial, mark(weight)]])));
}

function face(puzzle: PuzzleView, position: number, positions: number): ComponentChildren {
  const degrees = (360 * position) / positions;
  const symbol = <Label text={puzzle.shown[position] ?? ""} />;
  if (puzzle.look === "lights") return position === 1 && <span class="dot" />;
  if (puzzle.look === "clocks") return <Hand shape="clock" degrees={degrees} />;
  if (puzzle.look === "compass") return <Hand shape="arrow" degrees={degrees - 90} />;
  if (puzzle.look === "cubes") return [<Hand shape="notch" degrees={degrees} />, symbol];
  if (puzzle.look === "arrows") return <Hand shape="arrow" degrees={degrees} />;
  if (puzzle.presses || puzzle.stops || positions === 2) return symbol;
  return [<Hand shape="notch" degrees={degrees} />, symbol];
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
      face: face(puzzle, position, puzzle.positions[dial] ?? 2),
      spoken: `${puzzle.shown[position] ?? ""}${puzzle.look === "clocks" ? " o'clock" : ""}`,
      caption: cell.caption ?? (isLettered ? letter(dial) : null),
      isLit: position !== goal,
      mark: marks.get(dial),
    };
  });
  return (
    <Tiles
      tiles={tiles}
      label="Board"
      isRound={puzzle.staggered || !(puzzle.presses || puzzle.look === "cubes")}
      canFold={!puzzle.presses}
      isStaggered={puzzle.staggered}
      onTap={onTap}
    />
  );
}

/** A picture of the dials that a move turns, small enough for a button. */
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
