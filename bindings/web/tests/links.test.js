// A link that any release has made opens the same puzzle.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { address, click, newTab, open, shows, text, visit } from "./browser.js";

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

visit("a link that says what the page cannot show says why", "", async (page) => {
  for (const [hash, words] of [
    ["lights-out=1000&grid=2x2&wrap=", '"wrap", which means nothing'],
    ["lights-out=1000&grid=2x2&grid=1x4", '"grid" twice'],
    ["lights-out=1000&grid=2x2&positions=three", '"positions" cannot be "three"'],
    ["clocks=330222212&positions=3", "positions of clocks cannot be changed"],
    ["clocks=330222212&step=0", '"step" cannot be "0"'],
    ["clocks=330222212&step=6", "The answer has 4 steps"],
    ["clocks=330222212&order=5", "The answer has 4 steps"],
    ["clocks=330222212&play=4&answer&step=9", "The answer has 4 steps"],
    ["clocks=330222212&play=1x0", '"1x0" is not a move'],
    ["clocks=330222212&play=10", "has only 9 moves"],
    ["clocks&play=1", "no state that they start from"],
    ["lock=1234", 'not the rules of "lock"'],
    [new URLSearchParams({ draft: JSON.stringify({ ...CUBES, wraps: true }) }), "cut short or changed"],
    ["hourglass=4,7,9&unit=days", "seconds, minutes or hours"],
    ["hourglass=13,11,27&step=40", "a step that its plan does not have"],
    ["hourglass=13,11,27&plan=9&step=4", "the link names one that is not among them"],
  ]) {
    await open(page, hash);
    await text(page, words);
    assert.equal(await page.locator("#next").count(), 0);
  }
  await click(page, "from-beginning");
  await text(page, "18 steps");
});

visit(
  "a plan that needs more memory is not replaced by another",
  "hourglass=33,52,54,56,62,44&plan=2&step=3",
  async (page) => {
    await page.locator("#from-beginning").waitFor({ timeout: 120_000 });
    assert.equal(await page.locator("#next").count(), 0);
    await click(page, "from-beginning");
    await text(page, "To begin");
  },
);

visit("a mistyped state leaves the board and its link as they were", "lock", async (page) => {
  await click(page, "hole-0-0");
  await page.fill("#typed", "129");
  await click(page, "set");
  await text(page, "That is not a state");
  await address(page, "state=1563");
  await text(page, "Shortest answer: 7 moves");
});

visit("a link too long for the address stops nothing, and shares no other puzzle", "make", async (page) => {
  // Firefox throws on a long address.
  await page.addInitScript(() => {
    for (const name of ["pushState", "replaceState"]) {
      const real = history[name].bind(history);
      history[name] = (state, title, hash) => {
        if (hash.length > 2 ** 20) throw new DOMException("too long", "SecurityError");
        real(state, title, hash);
      };
    }
  });
  await open(page, "make");
  const rules = `name = "long"\ndials = 1\npositions = 3\nmove = [{ name = "a", turns = [1] }]\n${"#\n".repeat(200_000)}`;
  await page.setInputFiles("#file", {
    name: "long.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(rules),
  });
  await text(page, "too large for a link");
  await click(page, "solve", "tile-0", "follow");
  await text(page, "Shortest answer: 2 moves");
  await page.goBack();
  await page.locator("#follow").waitFor();
  await page.reload();
  await text(page, "Shortest answer: 2 moves");
  await text(await newTab(page, new URL(page.url()).hash.slice(1)), "too large for an address");
});
