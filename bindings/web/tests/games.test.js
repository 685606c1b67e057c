// Checks in a browser that each game has its own form, and that nothing can give it rules that the game
// lacks.

import assert from "node:assert/strict";
import { writeFileSync, readFileSync } from "node:fs";
import { address, click, heading, labels, open, paste, saved, shows, text, visit } from "./browser.js";

const LOCK = ["--symbols", "1234567", "--goal", "4", "--stops", "--reversible"];

async function setUpLock(page) {
  await page.selectOption("#plates", "3");
  await click(page, "hole-0-0", "hole-1-6", "hole-2-4", "link-0-2", "link-0-2", "link-1-2");
  await isThatLock(page);
}

async function isThatLock(page) {
  await heading(page, "Shortest answer: 11 moves");
  assert.equal(await page.inputValue("#puzzle"), "lock");
  assert.deepEqual(await page.locator(".line small").allTextContents(), ["", "against", "", "with", "", ""]);
}

async function type(page, state) {
  await page.fill("#typed", state);
  await click(page, "set");
  await address(page, `state=${state.replaceAll(" ", "")}`);
}

visit("a lock is set up in a small form, and its steps are runs", "lock", async (page) => {
  await setUpLock(page);
  await click(page, "follow");
  await shows(page, "custom", "175", "--moves", "1,0,-1 0,1,1 0,0,1", ...LOCK);
  await heading(page, "11 moves in 3 steps");
  await text(page, "Plate 1 left ×3, to hole 4.");
});

visit("three cubes have three hits, and five have five", "cubes", async (page) => {
  const cubes = ["--symbols", "1234", "--goal", "same", "--moves"];
  await page.selectOption("#cubes", "3");
  await type(page, "2 1 3");
  await click(page, "follow");
  await shows(page, "custom", "213", ...cubes, "110 111 011");
  await heading(page, "Shortest answer: 3 moves");
  await text(page, "Hit cube 1");
  await click(page, "set-up");
  await page.selectOption("#cubes", "5");
  await click(page, "hit-4-3");
  await type(page, "1 1 1 1 4");
  await click(page, "follow");
  await shows(page, "custom", "11114", ...cubes, "11000 11100 01110 00111 00001");
  await text(page, "Hit cube 5.");
});

visit("a compass has each ring's amount, and the rings that turn together", "compass", async (page) => {
  await page.selectOption("#amount-1", "4");
  await page.selectOption("#amount-2", "-1");
  await click(page, "rings-02", "rings-2");
  await type(page, "1 2 3");
  await click(page, "follow");
  await shows(page, "custom", "123", "--positions", "6", "--moves", "1,4,0 0,4,-1 0,0,-1");
  await text(page, "Rotate inner and middle");
  // A move's number beside its step would be read as a count.
  assert.match(
    (await page.locator("#moves li").allInnerTexts()).join("\n"),
    /^(\d\.\s+Rotate [a-z ]+(×\d)?\s*)+$/,
  );
  assert.equal(await page.isVisible("#in-short"), false);

  await click(page, "set-up");
  const file = await saved(page);
  await page.selectOption("#amount-1", "1");
  await page.setInputFiles("#file", file);
  await address(page, "[1,4,0]");
  assert.equal(await page.inputValue("#amount-1"), "4");
});

visit("each form asks for the rules first, and the position last", "", async (page) => {
  for (const [game, rule, position] of [
    ["lock", "link-3-2", "hole-0-0"],
    ["cubes", "hit-3-3", "tile-0"],
    ["compass", "rings-012", "tile-0"],
  ]) {
    await open(page, game);
    const tops = [];
    for (const part of ["h3:has-text('1. ')", `#${rule}`, "h3:has-text('2. Last')", `#${position}`])
      tops.push((await page.locator(part).boundingBox()).y);
    assert.deepEqual(
      tops,
      tops.toSorted((one, other) => one - other),
    );
  }
});

visit("the cubes may have to be fully lit, which a link and a file keep", "cubes", async (page) => {
  await page.selectOption("#cubes-goal", "lit");
  await page.selectOption("#faces", "3");
  await type(page, "1 1 1 1");
  await text(page, "Light every cube fully.");
  const file = await saved(page);
  const link = new URL(page.url()).hash.slice(1);
  for (const reopen of [() => page.setInputFiles("#file", file), () => open(page, link)]) {
    await page.selectOption("#cubes-goal", "same");
    await heading(page, "Already solved");
    await reopen();
    await heading(page, "Shortest answer");
    assert.equal(await page.inputValue("#cubes-goal"), "lit");
  }
  await click(page, "follow");
  await shows(page, "custom", "1111", "--symbols", "123", "--goal", "3", "--moves", "1100 1110 0111 0011");
});

visit("Clear keeps a game's rules, which may be out of sight", "lock", async (page) => {
  await setUpLock(page);
  await click(page, "clear", "hole-0-0", "hole-1-6", "hole-2-4");
  await isThatLock(page);
  await click(page, "afresh");
  await heading(page, "Already solved");
  assert.equal(await page.locator(".with, .against").count(), 0);
});

visit("the editor works on a copy of a game", "lock", async (page) => {
  await setUpLock(page);
  await click(page, "edit", "stops", "tile-0", "solve");
  assert.equal(await page.inputValue("#puzzle"), "own");
  assert.deepEqual(await labels(page), ["1", "7", "5"]);
  await page.selectOption("#puzzle", "lock");
  await isThatLock(page);
});

visit("a saved lock reopens in its form, with or without its look", "lock", async (page) => {
  await setUpLock(page);
  const file = await saved(page);
  const withLook = readFileSync(file, "utf8");
  assert.match(withLook, /^look = "lock"$/m);
  for (const definition of [withLook, withLook.replace(/^look = .*/m, "")]) {
    writeFileSync(file, definition);
    await page.evaluate("sessionStorage.clear(); Storage.prototype.setItem = () => {}");
    await open(page, "make");
    await page.setInputFiles("#file", file);
    await isThatLock(page);
  }
});

visit("the lock before a Clear, a link or a file is one step away", "lock", async (page) => {
  await heading(page, "6 moves");
  const first = { file: await saved(page), link: new URL(page.url()).hash };
  await setUpLock(page);
  await click(page, "clear");
  await heading(page, "Already solved");
  await click(page, "undo");
  await isThatLock(page);
  await click(page, "redo");
  await heading(page, "Already solved");
  await click(page, "hole-0-1", "hole-1-2", "link-2-0", "link-1-0");
  await page.locator(".reopen", { hasText: "175" }).click();
  await isThatLock(page);

  for (const replace of [() => paste(page, first.link), () => page.setInputFiles("#file", first.file)]) {
    await replace();
    await heading(page, "6 moves");
    await click(page, "undo");
    await isThatLock(page);
  }
});
