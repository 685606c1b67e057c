// Checks puzq's Rubik's Clock scrambles and answers by playing them in cubing.js, which Twizzle uses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzles } from "cubing/puzzles";
import { printed } from "./puzq.js";

const solved = (await puzzles.clock.kpuzzle()).defaultPattern();
/** The indices in cubing.js of the back's five clocks that are not corners. */
const BACK_DIALS = [10, 12, 13, 14, 16];

/** The dials after `moves` are played on a solved Clock: the side that faces the player, and then the other. */
function dialsAfter(moves) {
  const hours = solved.applyAlg(moves).patternData.DIALS.orientation;
  return [...hours.slice(0, 9), ...BACK_DIALS.map((clock) => hours[clock])];
}

const picks = printed("pick rubiks-clock --length 1..7 --count 8 --seed 1 --wca --json".split(" ")).map(
  (line) => JSON.parse(line),
);

test("a picked scramble leaves the picked state", () => {
  assert.equal(picks.length, 56);
  for (const { scramble, state } of picks) assert.deepEqual(dialsAfter(scramble), state, scramble);
});

test("answers written for Twizzle solve their scrambles there, with every set of pins", () => {
  const scrambles = picks.map(({ scramble }) => scramble);
  const answers = printed("dials rubiks-clock --batch - --twizzle".split(" "), scrambles.join("\n"));
  for (const [at, scramble] of scrambles.entries())
    assert.deepEqual(dialsAfter(`${scramble} ${answers[at]}`), Array(14).fill(0), answers[at]);
  assert.equal(new Set(answers.join(" ").match(/[A-Z]+w?/g)).size, 15);
});
