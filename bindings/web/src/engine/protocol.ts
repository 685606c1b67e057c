// What the page asks the engine, and what comes back. The engine's Rust has the same shapes.

import type { Draft } from "../state/draft";

/** Each dial's position, from 0. */
export type State = number[];

export type Source =
  | { kind: "builtIn"; name: string; grid: string | null }
  | { kind: "file"; text: string }
  | { kind: "draft"; draft: Draft };

export interface Place {
  row: number;
  column: number;
}

export interface Cell extends Place {
  name: string;
}

export interface Puzzle {
  name: string;
  rules: string[];
  note: string | null;
  positions: number[];
  typed: string[];
  shown: string[];
  cells: Cell[];
  size: [rows: number, columns: number] | null;
  look: "lights" | "clocks" | "lock" | "rubiksClock" | "plain";
  staggered: boolean;
  presses: boolean;
  stops: boolean;
  reversible: boolean;
  anyAmount: boolean;
  moves: { name: string; dials: number[] }[];
  goal: State | "same";
  example: State | null;
}

export interface Read {
  state: State;
  note: string | null;
}

export interface Move {
  index: number;
  times: number;
}

/** A move of Rubik's Clock. Corners go upper left, upper right, lower left, lower right. */
export interface ClockTurn {
  isOnBack: boolean;
  pinsUp: boolean[];
  wheel: number;
  hours: number;
  word: string;
}

export interface Step extends Move {
  word: string;
  sentence: string;
  after: State;
  turn: ClockTurn | null;
}

export interface Solved {
  report: { length?: number; reason?: string; witness?: { weights: number[] } };
  proof: string | null;
  steps: Step[];
}

export interface Lengths {
  longest: number;
  isExact: boolean;
}

export interface Played {
  state: State;
  best: number | null;
  kept: Move[];
  words: string[];
  blocked: string | null;
  grade: { verdict: "optimal" | "suboptimal" | "invalid"; played?: number };
}

export interface Line {
  number: string;
  action: string;
  flipped: number[];
  timer: string | null;
  sand: string[];
}

export interface Way {
  cost: string;
  notation: string;
  lines: Line[];
}

export interface Measured {
  target: string;
  glasses: string[];
  reason: string | null;
  best: Way | null;
}

export interface Operations {
  catalog: { request: object; reply: string[] };
  open: { request: { source: Source }; reply: Puzzle };
  read: { request: { source: Source; text: string }; reply: Read };
  draft: { request: { source: Source }; reply: Draft };
  save: { request: { source: Source; state: State }; reply: string };
  solve: { request: { source: Source; state: State }; reply: Solved };
  lengths: { request: { source: Source }; reply: Lengths };
  deal: { request: { source: Source; length: number; seed: number }; reply: string };
  play: { request: { source: Source; start: string; moves: Move[] }; reply: Played };
  measure: { request: { minutes: string[] }; reply: Measured };
  front: { request: { minutes: string[] }; reply: Way[] };
}

export type Op = keyof Operations;

export type Outcome<Reply> =
  | { status: "done"; reply: Reply }
  | { status: "refused"; words: string }
  | { status: "outOfMemory" }
  | { status: "failed" };

/** The worker's first message. The rest are requests, as JSON. */
export interface Start {
  module: WebAssembly.Module;
  mostBytes: number;
}
