// Drives the built page in Chromium, as a person would, and compares its answers with puzq's.
// CHROMIUM and PUZQ name the two programs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const FILE = new URL("../dist/index.html", import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "puztab-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function puzq(...words) {
  const { stdout, error } = spawnSync(process.env.PUZQ ?? "puzq", [...words, "--json", "--dir", folder], {
    encoding: "utf8",
  });
  assert.ifError(error);
  return JSON.parse(stdout);
}

/** A test on a phone's screen, which also fails on any error, request or sideways scroll. */
function visit(name, hash, body) {
  test(name, async () => {
    const [page, faults] = [await browser.newPage({ viewport: { width: 360, height: 720 } }), []];
    page.on("pageerror", (error) => faults.push(error));
    page.on(
      "request",
      (request) => /^(blob:|data:|file:.*index\.html)/.test(request.url()) || faults.push(request.url()),
    );
    await open(page, hash);
    await body(page);
    assert.deepEqual(faults, []);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= 360"));
    await page.close();
  });
}

async function open(page, hash) {
  await page.goto("about:blank");
  await page.goto(`${FILE}#${hash}`);
}

const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const labels = (page) => page.locator(".tile").evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel));

async function shows(page, { length, moves }) {
  await heading(page, new RegExp(`Shortest answer: ${length} move`));
  const shown = await page.locator("#moves li").allTextContents();
  assert.deepEqual(
    shown.map((word) => word.replace("′", "'").replace(" ×", "*")),
    moves,
  );
}

test("the page is one small file", () => {
  assert.ok(statSync(FILE).size <= 1_500_000);
});

visit("it opens on a solved example, and stepping reaches the goal", "", async (page) => {
  await page.locator("#moves").waitFor();
  for (let left = await page.locator("#moves li").count(); left > 0; left--) await page.click("#next");
  assert.deepEqual(new Set((await labels(page)).map((label) => label.split(": ")[1])), new Set(["off"]));
});

visit("dial answers are puzq's", "clocks=330222212", async (page) => {
  await shows(page, { length: 4, moves: ["4", "5", "8", "9"] });
  for (const [puzzle, length, grid] of [
    ["clocks", "20"],
    ["merlin", "5"],
    ["lights-out", "9", "7x7"],
    ["lights-out", "6", "4x4"],
  ]) {
    const size = grid ? ["--grid", grid] : [];
    const state = puzq("pick", puzzle, "--length", length, ...size).state.join("");
    await open(page, `${puzzle}=${state}${grid ? `&grid=${grid}` : ""}`);
    await shows(page, puzq("dials", puzzle, state, ...size));
  }
});

visit("every built-in opens on an answer", "", async (page) => {
  await page.locator("#puzzle").waitFor();
  for (const name of await page
    .locator("#puzzle option")
    .evaluateAll((options) => options.map((option) => option.value))) {
    await open(page, name);
    await heading(page, /Shortest answer/);
  }
});

visit("taps and keys change the address, and Back and reload follow it", "clocks=330222212", async (page) => {
  await page.locator("#moves").waitFor();
  await page.focus("#tile-0");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const tapped = puzq("clocks", "330322212");
  await shows(page, tapped);
  assert.equal(await page.evaluate("document.activeElement.id"), "tile-3");
  await page.reload();
  await shows(page, tapped);
  await page.goBack();
  await shows(page, puzq("clocks", "330222212"));
});

visit("a hint gives away one move", "clocks=330222212&hint", async (page) => {
  await page.getByText("Play move 4.", { exact: true }).waitFor();
  assert.equal(await page.locator("#moves").count(), 0);
  await page.click("#next");
  await page.getByText("Play move 5.", { exact: true }).waitFor();
});

const PRESSED = 'name = "own"\ngrid = [2, 2]\npress = ["#"]\npositions = 12\nreversible = true';
visit(
  "each cell says how often to press it, and which way",
  new URLSearchParams({ file: PRESSED, state: "0 2 7 11" }),
  async (page) => {
    await page.locator("#moves").waitFor();
    assert.deepEqual(
      (await labels(page)).map((label) => /press.*/.exec(label)?.[0]),
      [undefined, "press 2 times backwards", "press 5 times", "press 1 time"],
    );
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

visit("a game is graded, and can be undone", "clocks=330222212&play=4,5,8", async (page) => {
  await page.click("#move-8");
  await heading(page, "Solved, and optimal");
  await page.click("#undo");
  await heading(page, "Solve it in 4 moves");
  await open(page, "clocks=330222212&play=1,1,1,1,4,5,8,9");
  await heading(page, "Solved, but not optimal");
  await page.selectOption("#difficulty", "8");
  await heading(page, "Solve it in 8 moves");
});

visit("a puzzle made by tapping is saved as a file that puzq and the page read", "make", async (page) => {
  for (const control of ["#add", "#tile-0", "#reversible"]) await page.click(control);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const file = join(folder, "own.toml");
  await download.saveAs(file);
  const state = puzq("pick", file, "--length", "2")
    .state.map((position) => position + 1)
    .join(" ");
  const answer = puzq("dials", file, state);
  // As Windows saves it.
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#file", file);
  await page.click("summary");
  await page.fill("#typed", state);
  await page.click("#set");
  await shows(page, answer);
});

const HOSTILE =
  'name = "own"\ndials = 1\nabout = "<img src=x onerror=alert(1)>"\npositions = 2\nmove = [{ name = "b", turns = [1] }]';
visit("names stay text", new URLSearchParams({ file: HOSTILE, state: "1" }), async (page) => {
  await shows(page, { length: 1, moves: ["b"] });
  await page.getByText("<img src=x").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await open(page, "<img src=x>=1");
  await page.locator("main").getByText("<img src").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
});

visit("a mangled link gets a plain message and a way on", "", async (page) => {
  for (const hash of [
    "clocks=33",
    "nothing=1",
    "file=%5B%5B",
    "make=%7B",
    "draft=1",
    "clocks=330222212&play=99",
    "clocks=330222212&play=x",
    "lights-out=&grid=9999x9999",
  ]) {
    await open(page, hash);
    await heading(page, "This link does not open");
  }
  await page.getByText("Start with an example").click();
  await heading(page, /Shortest answer/);
});

visit("a new question overtakes a slow one", "hourglass=9973,7919,6007,5003,1000003", async (page) => {
  await page.locator("#minutes-0").waitFor();
  await page.evaluate("location.hash = 'clocks=330222212'");
  await shows(page, { length: 4, moves: ["4", "5", "8", "9"] });
});

visit("hourglass plans are puzq's, each one tap away", "hourglass=13,11,27", async (page) => {
  const shown = (plan) => page.locator("#plan").getByText(plan, { exact: true }).waitFor();
  await shown(puzq("hourglass", "13", "11", "27").solutions[0].plan);
  for (const [at, { plan }] of puzq("hourglass", "13", "11", "27", "--all").solutions.entries()) {
    await page.click(`#plan-${at}`);
    await shown(plan);
  }
  for (let left = await page.locator("#lines li").count(); left > 0; left--) await page.click("#next");
  assert.equal(await page.textContent(".timer b"), "27");
  await open(page, "hourglass=5,7,9,13");
  await shown(puzq("hourglass", "5", "7", "9", "13").solutions[0].plan);
  await open(page, "hourglass=4,6,8");
  await page.fill("#minutes-2", "9");
  await heading(page, "Impossible");
});
