// Generated from engine/src by `cargo test`. Do not edit.

export type CellView = {
/**
 * The row, from 0.
 */
row: number,
/**
 * The column, from 0. On a staggered board, neighbours in a row are two columns apart.
 */
column: number,
/**
 * The dial's name, such as `r1c2` or `dial 3`.
 */
name: string,
/**
 * What the game calls the dial, such as `plate 3` or `inner`.
 */
caption: string | null, };

export type ClockTurn = {
/**
 * Whether the back is towards the player.
 */
isOnBack: boolean,
/**
 * Whether the pin at each corner is up, as seen from that side.
 */
pinsUp: [boolean, boolean, boolean, boolean],
/**
 * The corner whose wheel is turned.
 */
wheel: number,
/**
 * How far the wheel is turned: up to 6 clockwise, or up to 5 anticlockwise, which is negative.
 */
hours: number,
/**
 * The turn in the cubers' notation, such as `UR3+`.
 */
word: string, };

export type Draft = { name: string, rows: number, columns: number, holes: Array<number>, positions: number,
/**
 * Whether positions are shown from 1 instead of from 0.
 */
fromOne: boolean, moves: Array<Array<number>>,
/**
 * `None` asks for all dials equal.
 */
goal: Array<number> | null, reversible: boolean, stops: boolean, anyAmount: boolean, about?: string, notation?: string, look?: string,
/**
 * A press pattern, which takes the place of `moves`.
 */
press?: PressEntry, wrap?: boolean,
/**
 * Each cell's number of positions, if they differ.
 */
sizes?: Array<number>, symbols?: Array<string>,
/**
 * The names of the moves. Without them, the moves are numbered from 1.
 */
names?: Array<string>, };

export type Editable = { draft: Draft,
/**
 * The definition's example state, as typed.
 */
example: string | null, };

export type Grid = {
/**
 * The number of rows.
 */
rows: number,
/**
 * The number of columns.
 */
columns: number, };

export type Hint = { step: Step,
/**
 * Whether the step is the rest of the player's last move.
 */
isInHand: boolean, };

export type Lengths = { longest: number,
/**
 * Whether it is known that no state needs more than `longest` moves.
 */
isExact: boolean, };

export type Line = { number: string, action: string,
/**
 * The glasses that this step turns over.
 */
flipped: Array<number>,
/**
 * The timer after this step, if it has started.
 */
timer: string | null,
/**
 * The sand on top of each glass after this step.
 */
sand: Array<string>,
/**
 * For a repeat, the steps of its first rounds.
 */
rounds: Array<Array<Line>>, hasMoreRounds: boolean, };

export type Look = "plain" | "lights" | "clocks" | "rubiksClock" | "lock" | "cubes" | "compass" | "arrows";

export type Measured = { task: string,
/**
 * The target with its unit, such as `27 minutes`.
 */
target: string, glasses: Array<string>,
/**
 * Why there is no plan.
 */
reason: string | null,
/**
 * The best plan under the default options.
 */
best: Way | null, };

export type MoveView = {
/**
 * Words for a button that plays it: its name, or its game's words such as `hit cube 2`.
 */
label: string,
/**
 * The dials that it turns, in rising order.
 */
dials: Array<number>,
/**
 * What it adds to each of those dials: with its sign where there are stops, and otherwise from 0 up.
 */
amounts: Array<number>,
/**
 * One hour of it as a cuber turns it, if the puzzle is Rubik's Clock.
 */
turn: ClockTurn | null, };

export type Play = {
/**
 * The move's place in the definition, from 0.
 */
index: number,
/**
 * How often the move is played. Negative for a move played backwards.
 */
times: number, };

export type Played = { start: State,
/**
 * The moves that count: all but those that are blocked, are a whole turn, or come after the goal.
 */
steps: Array<Step>,
/**
 * Why the last blocked move cannot be made.
 */
blocked: string | null, isSolved: boolean, };

export type PressEntry = string | Array<string>;

export type Proof = {
/**
 * The argument in words. It speaks of the dials that have a weight as "marked".
 */
reason: string,
/**
 * Each dial's weight in the sum that no move changes. Empty with stops, where the proof is that all
 * moves were tried.
 */
weights: Array<number>, };

export type PuzzleView = {
/**
 * The puzzle's name.
 */
name: string,
/**
 * The definition's own line on its rules.
 */
about: string | null,
/**
 * The rules, in a sentence or two each. The last is the goal.
 */
rules: Array<string>,
/**
 * What the author should be told, if the definition could have been meant another way.
 */
note: string | null,
/**
 * What the puzzle looks like.
 */
look: Look,
/**
 * The number of positions of each dial.
 */
positions: Array<number>,
/**
 * How each position is typed. Clocks are typed in quarter turns.
 */
typed: Array<string>,
/**
 * How each position is shown: as an hour, as `off` or `on`, or as it is typed.
 */
shown: Array<string>,
/**
 * The size of the grid, if the puzzle can be given another.
 */
size: Grid | null,
/**
 * Where each dial stands. Empty for a board of more than 1,024 cells, which is too large to draw.
 */
cells: Array<CellView>,
/**
 * Whether the board's rows are offset by half a cell, as a hexagon's are.
 */
staggered: boolean,
/**
 * Whether the moves are presses, one for each cell and in the same order.
 */
presses: boolean,
/**
 * Whether no dial may pass either end, so that the order of moves matters.
 */
stops: boolean,
/**
 * Whether moves may be played backwards.
 */
reversible: boolean,
/**
 * Whether playing one move any number of times costs 1.
 */
anyAmount: boolean,
/**
 * The names of the moves, in the order of an answer's counts.
 */
moveNames: Array<string>,
/**
 * What each move does. Empty for a board of more than 1,024 cells.
 */
moves: Array<MoveView>,
/**
 * The state to reach. `None` if the goal is all dials equal, at any position.
 */
goal: State | null,
/**
 * The definition's example, if it has one that is a state of the puzzle.
 */
example: State | null,
/**
 * The example as the definition has it typed.
 */
typedExample: string | null, };

export type Refusal = { "status": "refused", words: string, } | { "status": "outOfMemory" };

export type Reply = { "op": "catalog", "reply": Array<string> } | { "op": "open", "reply": PuzzleView } | { "op": "read", "reply": State } | { "op": "draft", "reply": Editable } | { "op": "save", "reply": string } | { "op": "solve", "reply": Solved } | { "op": "lengths", "reply": Lengths } | { "op": "deal", "reply": string } | { "op": "play", "reply": Played } | { "op": "hint", "reply": Hint | null } | { "op": "measure", "reply": Measured } | { "op": "front", "reply": Array<Way> };

export type Request = { "op": "catalog" } | { "op": "open", source: Source, } | { "op": "read", source: Source, text: string, } | { "op": "draft", source: Source, } | { "op": "save", source: Source, state: Array<number>, } | { "op": "solve", source: Source, state: Array<number>, } | { "op": "lengths", source: Source, } | { "op": "deal", source: Source, length: number, seed: number, } | { "op": "play", source: Source, start: string, moves: Array<Play>, } | { "op": "hint", source: Source, start: string, moves: Array<Play>, } | { "op": "measure", times: Array<string>, unit: string, } | { "op": "front", times: Array<string>, unit: string, };

export type Solved = {
/**
 * The number of moves, or `None` if the state is impossible.
 */
length: number | null,
/**
 * If the answer is not proved shortest, the fewest moves that any answer could have.
 */
lowerBound: number | null,
/**
 * Why the state is impossible, if it is.
 */
proof: Proof | null, steps: Array<Step>, };

export type Source = { "kind": "builtIn", name: string, grid: string | null, positions: number | null, } | { "kind": "file", text: string, } | { "kind": "draft", draft: Draft, };

export type State = Array<number>;

export type Step = {
/**
 * How many moves it counts as.
 */
cost: number,
/**
 * As an answer writes it, such as `4'`.
 */
word: string,
/**
 * As an instruction, such as `press row 2, column 1`.
 */
sentence: string,
/**
 * The dials once it is done.
 */
after: State,
/**
 * What it is to a cuber, if the puzzle is Rubik's Clock.
 */
turn: ClockTurn | null,
/**
 * The move's place in the definition, from 0.
 */
index: number,
/**
 * How often the move is played. Negative for a move played backwards.
 */
times: number, };

export type Way = { cost: string, notation: string, lines: Array<Line>, };
