// Draws a grid of tiles to tap. Each tile keeps its element from one redraw to the next, so no tap is lost.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { CellView } from "../engine/protocol";

export interface Tile extends Omit<CellView, "caption"> {
  face: ComponentChildren;
  /** What a screen reader says after the name. */
  spoken: string;
  /** The text under the tile. */
  caption?: string | null;
  isLit?: boolean;
  isHole?: boolean;
  mark?: Mark;
}

export interface Mark {
  /** Why the tile is marked: it is to be pressed now or later, this step turns it, or a proof counts it. */
  kind: "now" | "later" | "turned" | "proof";
  spoken: string;
  /** A few letters to show under the tile's face, which shrinks to make room. */
  badge?: string;
}

export type Marks = Map<number, Mark>;

/** Handles a tap on a tile. `direction` is -1 if Shift is held, and otherwise 1. */
export type OnTap = (tile: number, direction: number) => void;

interface Props {
  id?: string;
  tiles: Tile[];
  label: string;
  isRound: boolean;
  /** Whether one long row may be folded into several, which is safe where the layout is no part of the rules. */
  canFold?: boolean;
  isStaggered?: boolean;
  onTap: OnTap | null;
  children?: ComponentChildren;
}

const ARROWS: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The index of the tile that an arrow key leads to, or -1 if there is none that way. */
function neighbour(tiles: Tile[], from: Tile, [down, right]: [number, number]): number {
  const distances = tiles.map(({ row, column }) => {
    const rows = row - from.row;
    const columns = column - from.column;
    const isThatWay = rows * down + columns * right > 0 && (down !== 0 || rows === 0);
    return isThatWay ? 100 * Math.abs(rows) + Math.abs(columns) : Infinity;
  });
  const least = Math.min(...distances);
  return least === Infinity ? -1 : distances.indexOf(least);
}

/** One long row is folded, so that its tiles stay large enough to tap. */
function folded(tiles: Tile[]): Tile[] {
  const LONGEST_ROW = 6;
  if (tiles.length <= LONGEST_ROW + 1 || tiles.some((tile, at) => tile.row !== 0 || tile.column !== at))
    return tiles;
  const across = Math.min(LONGEST_ROW, Math.ceil(Math.sqrt(2 * tiles.length)));
  return tiles.map((tile, at) => ({ ...tile, row: Math.floor(at / across), column: at % across }));
}

export function Tiles({
  id = "tile",
  label,
  isRound,
  canFold,
  isStaggered,
  onTap,
  children,
  ...props
}: Props): JSX.Element {
  const [focused, setFocused] = useState(0);
  const tiles = canFold ? folded(props.tiles) : props.tiles;
  const columnSpacing = isStaggered ? 0.5 : 1;
  const hasCaptions = tiles.some((tile) => tile.caption);
  const rowSpacing = isStaggered ? 0.88 : hasCaptions ? 1.25 : 1;
  const across = Math.max(...tiles.map(({ column }) => column)) * columnSpacing + 1;
  const down = Math.max(...tiles.map(({ row }) => row)) * rowSpacing + Math.max(rowSpacing, 1);
  const draw = (tile: Tile, at: number): JSX.Element => {
    const classes = [
      "tile",
      tile.isLit && "lit",
      tile.isHole && "hole",
      tile.mark?.kind,
      tile.mark?.badge && "badged",
    ];
    const onKeyDown = (event: KeyboardEvent): void => {
      const arrow = ARROWS[event.key];
      if (arrow === undefined) return;
      event.preventDefault();
      document.getElementById(`${id}-${neighbour(tiles, tile, arrow)}`)?.focus();
    };
    return (
      <button
        key={at}
        id={`${id}-${at}`}
        class={classes.filter(Boolean).join(" ")}
        style={{ "--x": tile.column * columnSpacing, "--y": tile.row * rowSpacing }}
        aria-label={`${tile.caption ?? tile.name}: ${tile.spoken}${tile.mark ? `, ${tile.mark.spoken}` : ""}`}
        aria-disabled={onTap === null}
        tabIndex={at === Math.min(focused, tiles.length - 1) ? 0 : -1}
        onFocus={() => setFocused(at)}
        onClick={(event) => onTap?.(at, event.shiftKey ? -1 : 1)}
        onKeyDown={onKeyDown}
      >
        <span class="face">{tile.face}</span>
        {tile.mark?.badge !== undefined && <span class="badge">{tile.mark.badge}</span>}
        {tile.caption && <span class="under">{tile.caption}</span>}
      </button>
    );
  };
  return (
    <div class="frame">
      <div
        class={isRound ? "board fitted round" : "board fitted"}
        role="group"
        aria-label={label}
        style={{ "--across": across, "--down": down }}
      >
        {tiles.map(draw)}
        {children}
      </div>
    </div>
  );
}

export function Label({ text }: { text: string }): JSX.Element {
  return (
    <span class="symbol" style={{ "--letters": text.length }}>
      {text}
    </span>
  );
}

/** A ring of `count` lights, of which the first `lit` are on. */
export function Lights({ lit, count }: { lit: number; count: number }): JSX.Element {
  return (
    <svg class="lights" viewBox="-50 -50 100 100" aria-hidden>
      {Array.from({ length: count }, (_, light) => (
        <circle
          cy="-33"
          r="9"
          class={light < lit ? "on" : ""}
          transform={`rotate(${(360 * light) / count})`}
        />
      ))}
    </svg>
  );
}

/** A dial's hand, pointing `degrees` clockwise from the top. */
export function Hand({
  shape,
  degrees,
}: {
  shape: "clock" | "arrow" | "notch";
  degrees: number;
}): JSX.Element {
  const path = { clock: "M0 0V-34", arrow: "M0 24V-26M-17 -9L0 -26L17 -9", notch: "M-7 -34L0 -43L7 -34Z" }[
    shape
  ];
  return (
    <svg class="hand" viewBox="-50 -50 100 100" aria-hidden>
      <path d={path} transform={`rotate(${degrees})`} />
      {shape === "clock" && <circle r="6" />}
    </svg>
  );
}
