// Checks the engine's hints against a plain breadth-first search, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as page from "../target/state.js";
import { ask, refusal } from "./engine.js";
import { seededRandom } from "./random.js";

const DIALS = 3;
const POSITIONS = 5;

/** The state after a move is played so many times, or null if a stop is in the way. */
function after(draft, state, move, times) {
  const next = state.map((position, dial) => position + times * draft.moves[move][dial]);
  if (!draft.stops) return next.map((position) => ((position % POSITIONS) + POSITIONS) % POSITIONS);
  return next.every((position) => position >= 0 && position < POSITIONS) ? next : null;
}

function amountsOf({ anyAmount, reversible }) {
  const forwards = anyAmount ? [1, 2, 3, 4] : [1];
  return reversible ? forwards.flatMap((times) => [times, -times]) : forwards;
}

function distance(draft, start) {
  const found = new Map([[String(start), 0]]);
  for (const [key, moves] of found) {
    const state = key.split(",").map(Number);
    if (state.every((position) => position === 0)) return moves;
    for (const move of draft.moves.keys()) {
      for (const next of amountsOf(draft).map((times) => after(draft, state, move, times)))
        if (next !== null && !found.has(String(next))) found.set(String(next), moves + 1);
    }
  }
  return Infinity;
}

/** Follows hints one notch at a time, asking again after each. Returns the cost of the whole game. */
function costByHints(source, puzzle, start, moves) {
  let session = page.newPlaySession({ ...page.newRound(source, 1), start, moves }, source);
  let expected = null;
  for (let notches = 0; notches < 200; notches++) {
    const game = { source, start, moves: session.history.work.moves };
    const { steps, isSolved } = ask("play", game);
    if (isSolved) return steps.reduce((sum, { cost }) => sum + cost, 0);
    session = page.withPlayed(session, session.history.work, { steps, blocked: null });
    const hint = ask("hint", game);
    if (hint === null) return Infinity;
    const { index, times, turn } = hint.step;
    if (expected !== null) assert.deepEqual([hint.isInHand, index, hint.step.after], [true, ...expected]);
    const amount = turn?.hours ?? times;
    expected = Math.abs(amount) > 1 ? [index, hint.step.after] : null;
    session = page.withMove(session, puzzle, { index, times: Math.sign(amount) });
  }
  assert.fail("the hints go round in a circle");
}

test("hints finish the turn in hand and give the shortest game, under every kind of rule", () => {
  const { below, of } = seededRandom(1);
  let solved = 0;
  for (let kind = 0; kind < 8 * 25; kind++) {
    const draft = {
      ...page.DEFAULT_DRAFT,
      positions: POSITIONS,
      fromOne: false,
      moves: Array.from({ length: 5 }, () => Array.from({ length: DIALS }, () => of([-1, 0, 0, 1]))),
      reversible: (kind & 1) > 0,
      stops: (kind & 2) > 0,
      anyAmount: (kind & 4) > 0,
    };
    const source = { kind: "draft", draft };
    const puzzle = ask("open", { source });
    const state = Array.from({ length: DIALS }, () => below(POSITIONS));
    const best = distance(draft, state);
    assert.equal(costByHints(source, puzzle, state.join(""), []), best);
    solved += Number(best < Infinity);
  }
  assert.ok(solved > 100);
});

test("a turn that no hint asked for is finished in the best way, or taken back", () => {
  const { below, of } = seededRandom(2);
  for (let round = 0; round < 60; round++) {
    const moves = Array.from({ length: 5 }, () => Array.from({ length: DIALS }, () => of([-1, 0, 1, 2])));
    const draft = { ...page.DEFAULT_DRAFT, positions: POSITIONS, fromOne: false, anyAmount: true, moves };
    const source = { kind: "draft", draft };
    const state = Array.from({ length: DIALS }, () => 1 + below(POSITIONS - 1));
    const index = below(moves.length);
    const endings = [0, 1, 2, 3, 4].map(
      (times) => Math.sign(times) + distance(draft, after(draft, state, index, times)),
    );
    const cost = costByHints(source, ask("open", { source }), state.join(""), [{ index, times: 1 }]);
    if (distance(draft, after(draft, state, index, 1)) > 0) assert.equal(cost, Math.min(...endings));
  }
});

test("hints on Rubik's Clock, asked for after every hour, give the shortest game", () => {
  const source = page.builtIn("rubiks-clock");
  const puzzle = ask("open", { source });
  for (const length of [2, 3, 4, 5, 6])
    assert.equal(costByHints(source, puzzle, ask("deal", { source, length, seed: length }), []), length);
});

test("a move that the rules forbid is not made", () => {
  const game = { source: page.builtIn("clocks"), start: "330222212", moves: [{ index: 1, times: -1 }] };
  assert.deepEqual(
    [ask("play", game).steps, ask("play", game).blocked],
    [[], "move 2 cannot be played backwards"],
  );
  assert.match(refusal("hint", { ...game, start: "33" }), /9/);
});
