// Draws dials as buttons where they stand. A position always shows as a shape or a symbol, never by colour alone.

import { el, shape } from "./dom";
import type { Cell, Puzzle, State } from "./protocol";

/** Dials that form no board are set in rows of at most this many. */
const ROW = 8;

export interface Tile extends Cell {
  face: Node | string;
  /** What a screen reader says after the name. */
  spoken: string;
  isLit?: boolean;
  isMarked?: boolean;
  isHole?: boolean;
  badge?: string;
}

export interface Mark {
  spoken: string;
  badge?: string;
  /** Whether it is ringed, as what matters now. */
  isRinged: boolean;
}

interface Look {
  label: string;
  isRound: boolean;
  isStaggered: boolean;
}

const ARROWS: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The tile that an arrow key leads to. */
function neighbour(tiles: Tile[], from: Tile, [down, right]: [number, number]): number {
  const distances = tiles.map(({ row, column }) => {
    const [rows, columns] = [row - from.row, column - from.column];
    return rows * down + columns * right > 0 && (down !== 0 || rows === 0)
      ? 100 * Math.abs(rows) + Math.abs(columns)
      : Infinity;
  });
  const least = Math.min(...distances);
  return least === Infinity ? -1 : distances.indexOf(least);
}

/** `tap` gets 1, or -1 for a tap with Shift. With no `tap` the tiles only show. */
export function tiles(
  all: Tile[],
  look: Look,
  tap: ((tile: number, way: number) => void) | null,
): HTMLElement {
  const [step, leading] = look.isStaggered ? [0.5, 0.88] : [1, 1];
  const across = Math.max(...all.map(({ column }) => column)) * step + 1;
  const down = Math.max(...all.map(({ row }) => row)) * leading + 1;
  const focused = Number(/^tile-(\d+)$/.exec(document.activeElement?.id ?? "")?.[1] ?? 0);
  const elements = all.map((tile, at) => {
    const classes = ["tile", tile.isLit && "lit", tile.isMarked && "marked", tile.isHole && "hole"];
    const made = el(
      tap === null ? "div" : "button",
      {
        id: `tile-${at}`,
        class: classes.filter(Boolean).join(" "),
        role: tap === null ? "img" : null,
        "aria-label": `${tile.name}: ${tile.spoken}`,
        tabindex: tap === null ? null : at === Math.min(focused, all.length - 1) ? 0 : -1,
        style: `--x:${tile.column * step};--y:${tile.row * leading}`,
      },
      tile.face,
      tile.badge !== undefined && el("span", { class: "badge" }, tile.badge),
    );
    made.onclick = (event) => tap?.(at, event.shiftKey ? -1 : 1);
    made.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (arrow === undefined) return;
      event.preventDefault();
      document.getElementById(`tile-${neighbour(all, tile, arrow)}`)?.focus();
    };
    return made;
  });
  const label = tap === null ? look.label : `${look.label}. Arrow keys move between cells`;
  const style = `--across:${across};--down:${down}`;
  return el(
    "div",
    { class: "frame" },
    el(
      "div",
      { class: look.isRound ? "board round" : "board", role: "group", "aria-label": label, style },
      ...elements,
    ),
  );
}

function shown(puzzle: Puzzle, position: number): string {
  return `${puzzle.shown[position] ?? ""}${puzzle.clocks ? " o'clock" : ""}`;
}

export function cells(puzzle: Puzzle): Cell[] {
  if (puzzle.cells.length > 0) return puzzle.cells;
  return puzzle.positions.map((_, dial) => ({
    row: Math.floor(dial / ROW),
    column: dial % ROW,
    name: `dial ${dial + 1}`,
  }));
}

function face(puzzle: Puzzle, position: number, positions: number): Node {
  if (puzzle.lights) return el("span", { class: position === 1 ? "dot" : null });
  const symbol = puzzle.shown[position] ?? "";
  const text = el("span", { class: "symbol", style: `--letters:${symbol.length}` }, symbol);
  if (puzzle.presses || positions === 2) return text;
  const turn = puzzle.stops ? 270 * (position / (positions - 1) - 0.5) : (360 * position) / positions;
  const hand = shape("path", { d: puzzle.clocks ? "M0 0V-34" : "M0 -33V-43", transform: `rotate(${turn})` });
  const hub = puzzle.clocks && shape("circle", { r: 6 });
  return el(
    "span",
    { class: "face" },
    shape("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, hand, hub),
    !puzzle.clocks && text,
  );
}

export function board(
  puzzle: Puzzle,
  state: State,
  marks: Map<number, Mark>,
  tap: ((dial: number, way: number) => void) | null,
): HTMLElement {
  const all = cells(puzzle).map((cell, dial): Tile => {
    const [position, mark] = [state[dial] ?? 0, marks.get(dial)];
    return {
      ...cell,
      face: face(puzzle, position, puzzle.positions[dial] ?? 2),
      spoken: shown(puzzle, position) + (mark === undefined ? "" : `, ${mark.spoken}`),
      isLit: position !== (puzzle.lights || puzzle.goal === "same" ? 0 : puzzle.goal[dial]),
      isMarked: mark?.isRinged,
      badge: mark?.badge,
    };
  });
  return tiles(
    all,
    { label: "Board", isRound: !puzzle.presses || puzzle.staggered, isStaggered: puzzle.staggered },
    tap,
  );
}

/** The dials that a move turns, small enough for a button. */
export function thumbnail(puzzle: Puzzle, dials: number[]): SVGElement {
  const all = cells(puzzle);
  const [across, down] = [
    Math.max(...all.map(({ column }) => column)) + 1,
    Math.max(...all.map(({ row }) => row)) + 1,
  ];
  const dots = all.map(({ row, column }, dial) =>
    shape("circle", { cx: column + 0.5, cy: row + 0.5, r: dials.includes(dial) ? 0.42 : 0.14 }),
  );
  return shape("svg", { class: "thumbnail", viewBox: `0 0 ${across} ${down}`, "aria-hidden": true }, ...dots);
}
