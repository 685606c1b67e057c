// Generated from engine/src by `cargo test`. Do not edit.

export type Cell = { row: number, column: number, name: string,
/**
 * What its game calls it.
 */
caption: string | null, };

export type ClockTurn = { isOnBack: boolean, pinsUp: [boolean, boolean, boolean, boolean], wheel: number, hours: number, word: string, };

export type Draft = { name: string, rows: number, columns: number, holes: Array<number>, positions: number,
/**
 * Whether positions are shown from 1 instead of from 0.
 */
fromOne: boolean, moves: Array<Array<number>>,
/**
 * `None` asks for all dials equal.
 */
goal: Array<number> | null, reversible: boolean, stops: boolean, anyAmount: boolean,
/**
 * Each cell's positions, if they differ.
 */
sizes?: Array<number>, symbols?: Array<string>,
/**
 * The names of the moves, if they are not numbers.
 */
names?: Array<string>, about?: string, notation?: string, look?: string,
/**
 * It takes the place of the moves.
 */
press?: Press, wrap?: boolean, };

export type Editable = { draft: Draft,
/**
 * The start, as typed.
 */
example: string | null, };

export type Lengths = { longest: number,
/**
 * Whether it is known that none is longer.
 */
isExact: boolean, };

export type Line = { number: string, action: string,
/**
 * The glasses that it turns over.
 */
flipped: Array<number>, timer: string | null, sand: Array<string>,
/**
 * For a repeat, the steps of its first rounds.
 */
rounds: Array<Array<Line>>, hasMoreRounds: boolean, };

export type Look = "plain" | "lights" | "clocks" | "rubiksClock" | "lock" | "cubes" | "compass" | "arrows";

export type Measured = { task: string, target: string, glasses: Array<string>,
/**
 * Why there is no plan.
 */
reason: string | null,
/**
 * The default answer.
 */
best: Way | null, };

export type Move = { index: number, times: number, };

export type MoveView = {
/**
 * Its name, or what its game calls playing it.
 */
label: string, dials: Array<number>, turn: ClockTurn | null, };

export type Played = { start: Array<number>, best: number | null,
/**
 * The moves that count: all but those that are blocked, or come after the goal.
 */
steps: Array<Step>,
/**
 * Why the last blocked move cannot be made.
 */
blocked: string | null,
/**
 * What they have cost, if they reach the goal.
 */
solvedIn: number | null, };

export type Press = Array<string> | string;

export type Puzzle = { name: string, rules: Array<string>, note: string | null, positions: Array<number>,
/**
 * How each position is typed, and how it is shown.
 */
typed: Array<string>, shown: Array<string>,
/**
 * Dials that form no board are one row.
 */
cells: Array<Cell>,
/**
 * The rows and columns, if they can be changed.
 */
size: [number, number] | null, look: Look, staggered: boolean, presses: boolean, stops: boolean, reversible: boolean, anyAmount: boolean, moves: Array<MoveView>,
/**
 * `None` asks for all dials equal.
 */
goal: Array<number> | null, example: Array<number> | null, };

export type Read = { state: Array<number>,
/**
 * What was assumed.
 */
note: string | null, };

export type Refusal = { "status": "refused", words: string, } | { "status": "outOfMemory" };

export type Reply = { "op": "catalog", "reply": Array<string> } | { "op": "open", "reply": Puzzle } | { "op": "read", "reply": Read } | { "op": "draft", "reply": Editable } | { "op": "save", "reply": string } | { "op": "solve", "reply": Solved } | { "op": "lengths", "reply": Lengths } | { "op": "deal", "reply": string } | { "op": "play", "reply": Played } | { "op": "measure", "reply": Measured } | { "op": "front", "reply": Array<Way> };

export type Request = { "op": "catalog" } | { "op": "open", source: Source, } | { "op": "read", source: Source, text: string, } | { "op": "draft", source: Source, } | { "op": "save", source: Source, state: Array<number>, } | { "op": "solve", source: Source, state: Array<number>, } | { "op": "lengths", source: Source, } | { "op": "deal", source: Source, length: number, seed: number, } | { "op": "play", source: Source, start: string, moves: Array<Move>, } | { "op": "measure", minutes: Array<string>, } | { "op": "front", minutes: Array<string>, };

export type Solved = {
/**
 * An impossible state has none.
 */
length: number | null,
/**
 * Why it is impossible, and the weight that this gives each dial.
 */
reason: string | null, weights: Array<number>, steps: Array<Step>,
/**
 * The first step by itself, for a player who may be facing either side.
 */
hint: string | null, };

export type Source = { "kind": "builtIn", name: string, grid: string | null, } | { "kind": "file", text: string, } | { "kind": "draft", draft: Draft, };

export type Step = { word: string, sentence: string, after: Array<number>, turn: ClockTurn | null, index: number, times: number, };

export type Way = { cost: string, notation: string, lines: Array<Line>, };
