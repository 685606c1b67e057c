// A link that any release has made opens the same puzzle.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { click, open, shows, text, visit } from "./browser.js";

const lines = readFileSync(new URL("links.txt", import.meta.url), "utf8")
  .trimEnd()
  .split("\n");

visit("released links show what they did", "", async (page) => {
  for (const [hash, shown] of lines.map((line) => line.split("\t"))) {
    await open(page, hash);
    await text(page, shown);
  }
});

const CUBES = {
  name: "Turning cubes",
  rows: 1,
  columns: 3,
  holes: [],
  positions: 4,
  fromOne: true,
  moves: [
    [1, 1, 0],
    [1, 1, 1],
    [0, 1, 1],
    [0, 0, 1],
  ],
  goal: null,
  reversible: false,
  stops: false,
  anyAmount: false,
  game: "cubes",
};

visit("a link to a game with edited rules opens those rules, as a puzzle of one's own", "", async (page) => {
  const moves = ["--moves", "110 111 011 001"];
  for (const [changes, flags] of [
    [{}, ["--goal", "same"]],
    [{ game: "compass", goal: [1, 1, 1] }, ["--goal", "2"]],
    [
      { game: "lock", reversible: true, stops: true, goal: [1, 1, 1] },
      ["--goal", "2", "--reversible", "--stops"],
    ],
  ]) {
    await open(page, new URLSearchParams({ draft: JSON.stringify({ ...CUBES, ...changes }), state: "213" }));
    await shows(page, "custom", "213", "--symbols", "1234", ...moves, ...flags);
    await click(page, "set-up");
    assert.equal(await page.inputValue("#puzzle"), "own");
  }
  await open(page, new URLSearchParams({ draft: JSON.stringify(CUBES), state: "213", edit: "" }));
  await text(page, "Move 4");
});
