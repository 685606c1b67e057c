// What the page asks the engine, and what comes back. The engine's Rust has the same shapes.

/** Each dial's position, from 0. */
export type State = number[];

export type Source =
  | { kind: "builtIn"; name: string; grid: string | null }
  | { kind: "file"; text: string }
  | { kind: "draft"; text: string };

export interface Cell {
  row: number;
  column: number;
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
  staggered: boolean;
  presses: boolean;
  clocks: boolean;
  lights: boolean;
  stops: boolean;
  reversible: boolean;
  anyAmount: boolean;
  moves: { name: string; dials: number[] }[];
  goal: State | "same";
  state: State;
  file: string | null;
}

export interface Step extends Move {
  word: string;
  sentence: string;
  after: State;
}

export interface Solved {
  report: { length?: number; reason?: string; witness?: { weights: number[] } };
  proof: string | null;
  steps: Step[];
}

export interface Move {
  index: number;
  times: number;
}

export interface Game {
  state: State;
  best: number | null;
  played: string[];
  grade: { verdict: "optimal" | "suboptimal" | "invalid"; detail: string };
}

/** A puzzle described by tapping. Moves and the goal have a value for every cell, holes included. */
export interface Draft {
  name: string;
  rows: number;
  columns: number;
  holes: number[];
  positions: number;
  fromOne: boolean;
  moves: number[][];
  goal: State | null;
  reversible: boolean;
  stops: boolean;
  anyAmount: boolean;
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
  task: string;
  glasses: string[];
  reason: string | null;
  plans: Way[];
  preferred: number;
}

export interface Operations {
  catalog: { request: object; reply: string[] };
  open: { request: { source: Source; state: string | null }; reply: Puzzle };
  solve: { request: { source: Source; state: State }; reply: Solved };
  deal: { request: { source: Source; length: number; seed: number }; reply: State };
  play: { request: { source: Source; state: State; moves: Move[] }; reply: Game };
  draft: { request: { draft: string }; reply: Draft };
  hourglass: { request: { minutes: string[] }; reply: Measured };
}

export type Reply = { ok: unknown } | { error: string };
