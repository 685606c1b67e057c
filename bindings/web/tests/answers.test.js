// Checks in a browser that the page's answers are right, and can be followed step by step.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { address, click, FILE, heading, labels, open, shows, text, visit } from "./browser.js";
import { puzq } from "./puzq.js";

const CHEST = `name = "chest"\ndials = 4\nsymbols = "1234567"\ngoal = "4"\nstops = true\nreversible = true
move = [{ name = "1", turns = [1, 0, 0, 1] }, { name = "2", turns = [1, 1, 0, 1] }, { name = "3", turns = [1, -1, 1, 0] }, { name = "4", turns = [0, 0, 0, 1] }]`;
const link = (parts) => new URLSearchParams(parts).toString();

test("the page is one small file", () => {
  assert.ok(statSync(FILE).size <= 1_500_000);
});

visit("dial answers are puzq's", "", async (page) => {
  for (const [puzzle, length, grid] of [
    ["clocks", "20"],
    ["merlin", "5"],
    ["lights-out", "9", "7x7"],
  ]) {
    const size = grid ? ["--grid", grid] : [];
    const state = puzq("pick", puzzle, "--length", length, ...size).state.join("");
    await open(page, `${puzzle}=${state}${grid ? `&grid=${grid}` : ""}`);
    await shows(page, puzzle, state, ...size);
  }
});

visit("every puzzle in the list opens on an answer, and deals a game", "", async (page) => {
  await heading(page, /Shortest answer/);
  const names = await page
    .locator("#puzzle option")
    .evaluateAll((options) => options.map(({ value }) => value));
  assert.ok(names.length > 12);
  for (const name of names) {
    await page.selectOption("#puzzle", name);
    await heading(page, name === "own" ? "Already solved" : /Shortest answer/);
    await click(page, "to-play");
    await heading(page, /Solve it in \d move/);
    await click(page, "to-solve");
  }
});

visit(
  "pressing the current cell follows the answer, and a cell with no ring changes nothing",
  "",
  async (page) => {
    await click(page, "follow");
    const steps = await page.locator("#moves li").count();
    await page.locator(".tile:not(.now, .later)").first().click();
    for (let step = 1; step <= steps; step++) {
      await text(page, `Step ${step} of ${steps}`);
      await page.click(".tile.now");
    }
    assert.deepEqual(new Set(await labels(page)), new Set(["off"]));
  },
);

visit("the board, the step and Next are in view together, and Next never moves", "", async (page) => {
  for (const hash of [
    "clocks=330222212",
    "rubiks-clock=3+3+5+5+5+1+8+11+8+10+10+1+8+1",
    link({ file: CHEST, state: "7761" }),
    `lights-out=${"1".repeat(25)}`,
    "hourglass=33,34,61",
  ]) {
    await open(page, hash);
    const next = await page.locator("#next").boundingBox();
    for (let step = 0; step < 6; step++) {
      const board = await page.locator(".board, .lock, .glasses").last().boundingBox();
      const dock = await page.locator(".dock").boundingBox();
      assert.ok(board.y > 0 && board.y + board.height <= dock.y && dock.y + dock.height <= 720, hash);
      assert.deepEqual(await page.locator("#next").boundingBox(), next);
      await page.mouse.click(next.x + 9, next.y + 9);
    }
  }
});

visit("a hint gives away one step", "clocks=330222212&hint", async (page) => {
  await text(page, "Play move 4.");
  assert.equal(await page.locator("#moves").count(), 0);
  await click(page, "next");
  await text(page, "Play move 5.");
});

const PRESSED = 'name = "own"\ngrid = [2, 2]\npress = ["#"]\npositions = 12\nreversible = true';
visit(
  "each cell says how often to press it, and which way",
  link({ file: PRESSED, state: "0 2 7 11" }),
  async (page) => {
    await page.locator("#moves").waitFor();
    assert.deepEqual(await labels(page), [
      "0",
      "2, press 2 times backwards",
      "7, press 5 times",
      "11, press 1 time",
    ]);
  },
);

visit("impossible shows puzq's witness on the board", `lights-out=1${"0".repeat(24)}`, async (page) => {
  await heading(page, "Impossible");
  const { weights } = puzq("dials", "lights-out", `1${"0".repeat(24)}`).witness;
  assert.deepEqual(
    (await labels(page)).map((label) => Number(label.includes("marked"))),
    weights,
  );
});

visit("a pasted scramble is undone with pins and wheels", "rubiks-clock", async (page) => {
  await page.fill("#typed", "UR3+ y2 D2- y2");
  await click(page, "set");
  await heading(page, "Shortest answer: 2 moves");
  await click(page, "follow");
  await text(
    page,
    "On the front, raise only the upper right pin; turn the upper right wheel 3 hours anticlockwise.",
  );
  await click(page, "next");
  await text(
    page,
    /^Turn the puzzle over.*on the back, raise only the lower left and lower right pins;.* 2 hours clockwise\./,
  );
  assert.equal(await page.locator(".side:not(.away) .pin.up").count(), 2);
});

visit(
  "Rubik's Clock is played with pins and wheels, as its hints say",
  "rubiks-clock=UR3%2B+y2+D2-+y2&play=",
  async (page) => {
    await click(page, "hint");
    await text(
      page,
      "on the front, raise only the upper right pin; turn the upper right wheel 3 hours anticlockwise",
    );
    await click(page, "pin-1", "anticlockwise", "anticlockwise", "anticlockwise", "hint");
    await text(page, /on the back, raise only the lower left and lower right pins;.* 2 hours clockwise/);
    await text(page, "1 move so far");
    await click(page, "turn-over");
    assert.equal(await page.getByLabel("Upper left pin: down").count(), 1);
    await click(page, "pin-1", "clockwise", "clockwise");
    await heading(page, "Solved, and optimal");
    await text(page, "UR3- y2 D2+");
  },
);

visit("a deal of nine 3s in a link is in quarter turns", "clocks=3+3+3+3+3+3+3+3+3&play=", async (page) => {
  await text(page, "Solve it in 13 moves");
});

visit("what is refused is said in the user's own text", "clocks=3+3+3+3+3+3+3+3+3", async (page) => {
  await text(page, "write 3 o'clock as 3:00");
  await open(page, "hourglass=4, 7, 9");
  assert.equal(await page.locator("input").count(), 3);
  for (const typed of ["4 7", "2,5"]) {
    await page.fill("#minutes-0", typed);
    await text(page, new RegExp(`"${typed}"`));
  }
});

visit("hourglass plans are puzq's, and end with the target measured", "hourglass=13,11,27", async (page) => {
  const shown = (plan) => page.locator("#plan").getByText(plan, { exact: true }).waitFor();
  await shown(puzq("hourglass", "13", "11", "27").solutions[0].plan);
  for (const [at, { plan }] of puzq("hourglass", "13", "11", "27", "--all").solutions.entries()) {
    await page.selectOption("#plans", String(at));
    await shown(plan);
  }
  while (await page.isEnabled("#next")) await click(page, "next");
  await text(page, "you have measured 27 min");
  assert.equal(await page.textContent(".timer b"), "27");
  await open(page, "hourglass=4,6,9");
  await heading(page, "Impossible");
});

visit("the task is stated, and a repeat is followed round by round", "hourglass=7,4,20", async (page) => {
  await text(page, "Measure 20 minutes with glasses A (7 min) and B (4 min).");
  const times = new Set();
  while (await page.isEnabled("#next")) {
    times.add(await page.textContent(".timer b"));
    await click(page, "next");
  }
  assert.deepEqual([...times], ["–", "0", "4", "8", "12", "16"]);
  assert.equal(await page.textContent(".timer b"), "20");
  await click(page, "back", "back", "back", "back");
  await address(page, "within=");
  await open(page, new URL(page.url()).hash.slice(1));
  await text(page, "Step 7: repeat 2 of 3");
  await click(page, "skip");
  assert.equal(await page.textContent(".timer b"), "20");
});

visit(
  "a repeat of very many rounds says how many are left to do",
  "hourglass=7,4,4000000&step=6&within=401",
  async (page) => {
    await text(page, /more times, of which you have done 200\./);
  },
);

visit("a search that is cut short claims nothing", "hourglass=33,52,54,56,62,44", async (page) => {
  await page.locator("#plan").waitFor();
  await page.getByText(/The search for other plans/).waitFor({ timeout: 120_000 });
  assert.equal(await page.getByText("No plan has").count(), 0);
});

visit(
  "a game has the puzzle's own lengths, hints, and a verdict that stays",
  "clocks=330222212&play=4,5",
  async (page) => {
    await click(page, "move-7", "hint");
    await text(page, "Hint: play move 9.");
    await click(page, "move-8", "move-0");
    await heading(page, "Solved, and optimal");
    await click(page, "undo");
    await heading(page, "Solve it in 4 moves");
    await page.selectOption("#difficulty", "27");
    await heading(page, "Solve it in 27 moves");
    assert.equal(await page.locator("#difficulty option").count(), 27);
    await open(page, "clocks=330222212&play=1,1,1,1,4,5,8,9");
    await heading(page, "Solved, but not optimal");
  },
);

const HOSTILE =
  'name = "own"\ndials = 1\nabout = "<img src=x onerror=alert(1)>"\npositions = 2\nmove = [{ name = "b", turns = [1] }]';
visit("names stay text", link({ file: HOSTILE, state: "1" }), async (page) => {
  await page.locator("#moves").waitFor();
  await page.click("summary");
  await text(page, "<img src=x");
  await open(page, "<img src=x>=1");
  await text(page, "<img src");
  assert.equal(await page.locator("main img").count(), 0);
});

visit("a mangled link gets a plain message and a way on", "", async (page) => {
  for (const hash of [
    "clocks=33",
    "file=%5B%5B",
    "lights-out=&grid=9999x9999",
    "make=%7B",
    "draft=1",
    "clocks=330222212&play=x",
    "__proto__=1",
  ]) {
    await open(page, hash);
    await heading(page, /does not open|do not work/);
  }
  await page.getByText("Start with an example").click();
  await heading(page, /Shortest answer|do not work/);
});

visit("a failed worker is reported, and can be tried again", "", async (page) => {
  await page.addInitScript(() => {
    const Real = Worker;
    globalThis.Worker = function (script) {
      return new Real(
        globalThis.isMended ? script : URL.createObjectURL(new Blob(["onmessage = () => { throw 0; }"])),
      );
    };
    addEventListener("error", (event) => event.preventDefault());
  });
  page.context().removeAllListeners("weberror");
  await open(page, "hourglass=4,7,9");
  await heading(page, "The solver has stopped");
  await page.evaluate("isMended = true");
  await click(page, "retry");
  await heading(page, "8 steps");
});

visit(
  "work stops short of 256 MB, and goes on when asked",
  "hourglass=9973,7919,6007,5003,1000003",
  async (page) => {
    await page.getByRole("heading", { name: "This needs more memory" }).waitFor({ timeout: 120_000 });
    await click(page, "retry");
    await page.getByRole("heading", { name: /steps|No answer/ }).waitFor({ timeout: 120_000 });
  },
);
