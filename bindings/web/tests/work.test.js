// Checks in a browser that the page loses no work and no taps.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { address, click, heading, labels, open, paste, saved, shows, text, visit } from "./browser.js";
import { puzq } from "./puzq.js";

async function slowDown(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

async function tapQuickly(page, id, times) {
  const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
  for (let tap = 0; tap < times; tap++) await page.mouse.click(x + width / 2, y + height / 2, { delay: 10 });
}

const hasValue = (page, id, value) =>
  page.waitForFunction(([id, value]) => document.getElementById(id)?.value === value, [id, value]);

visit("quick taps all count on a slow phone, and fill no history", "arrow-hexagon", async (page) => {
  await click(page, "clear");
  await slowDown(page);
  const entries = await page.evaluate("history.length");
  for (const cell of [0, 1, 2, 3]) await tapQuickly(page, `tile-${cell}`, 5);
  assert.deepEqual(
    (await labels(page)).slice(0, 5).map((label) => label[0]),
    ["6", "6", "6", "6", "1"],
  );
  await address(page, "=66661");
  await click(page, "turn-back", "tile-4");
  await address(page, "=666661");
  assert.equal(await page.evaluate("history.length"), entries);
});

visit("quick moves all count in a game", "clocks=330222212&play=", async (page) => {
  await page.locator(".tile").first().waitFor();
  await slowDown(page);
  await tapQuickly(page, "move-0", 11);
  await text(page, "11 moves so far");
});

visit("a new question overtakes a slow one", "hourglass=9973,7919,6007,5003,1000003", async (page) => {
  await page.locator("#minutes-0").waitFor();
  await paste(page, "clocks=330222212");
  await shows(page, "clocks", "330222212");
});

visit("keys turn dials", "clocks=330222212&setup", async (page) => {
  await heading(page, /4 moves/);
  await page.focus("#tile-0");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await click(page, "follow");
  await shows(page, "clocks", "330322212");
});

visit("a draft and its start outlive tabs, Back, edits and a reload", "make", async (page) => {
  await click(page, "add", "tile-2", "solve");
  await heading(page, "Already solved");
  await click(page, "tile-2", "tile-2");
  await address(page, "state=113&setup");
  await heading(page, "Shortest answer: 1 move");
  await click(page, "to-make", "tool-3", "tile-2");
  await address(page, "edit");
  await page.goBack();
  await heading(page, "Shortest answer: 2 moves");
  await page.reload();
  await click(page, "to-make", "tool-3");
  assert.deepEqual(await labels(page), ["not turned", "not turned", "−1"]);
  await click(page, "undo", "to-solve");
  await heading(page, "Shortest answer: 1 move");
});

visit("the step, the game and its difficulty outlive tabs and a reload", "clocks=330222212", async (page) => {
  await click(page, "next", "next");
  await address(page, "step=3");
  await page.reload();
  await click(page, "to-hourglass", "to-solve");
  await text(page, "Step 3 of 4");
  await click(page, "to-play");
  await page.selectOption("#difficulty", "9");
  await heading(page, "Solve it in 9 moves");
  await click(page, "move-0", "answer");
  await heading(page, /Shortest answer: 9 moves/);
  await page.reload();
  await click(page, "play-on");
  await text(page, "1 move so far");
  assert.equal(await page.inputValue("#difficulty"), "9");
  await click(page, "to-solve");
  await text(page, "Step 3 of 4");
  await address(page, "clocks=330222212");
});

visit("a reload with an outdated address loses no move", "clocks=330222212&play=", async (page) => {
  await click(page, "move-3");
  await address(page, "play=4");
  await page.evaluate(`
    history.replaceState(null, "", "#clocks=330222212&play=");
    history.replaceState = () => {};
  `);
  await page.reload();
  await text(page, "1 move so far");
  await address(page, "play=4");
});

visit("with full storage, a reload goes by the address", "clocks=330222212&play=4", async (page) => {
  await text(page, "1 move so far");
  await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; null");
  await click(page, "move-4");
  await address(page, "play=4,5");
  await page.reload();
  await text(page, "2 moves so far");
});

visit("the difficulty is that of the game in view", "clocks=330222212&play=4", async (page) => {
  await heading(page, "Solve it in 4 moves");
  await hasValue(page, "difficulty", "4");
  await click(page, "deal");
  await text(page, "0 moves so far");
  await heading(page, "Solve it in 4 moves");
  await page.selectOption("#puzzle", "lights-out");
  await page.selectOption("#difficulty", "2");
  await heading(page, "Solve it in 2 moves");
  await page.selectOption("#puzzle", "clocks");
  await heading(page, "Solve it in 4 moves");
  await hasValue(page, "difficulty", "4");
});

visit("changing the rows keeps the board", "lights-out=111101111&grid=3x3&setup", async (page) => {
  await heading(page, /8 moves/);
  await page.selectOption("#rows", "2");
  await address(page, "=111101&");
  await page.selectOption("#rows", "4");
  await address(page, "=111101111000&");
});

visit("Back and Forward show what the address says", "hourglass=4,7,9", async (page) => {
  await heading(page, "8 steps");
  await paste(page, "hourglass=13,11,27");
  await heading(page, "18 steps");
  await page.goBack();
  await heading(page, /^8 steps/);
  await address(page, "=4,7,9");
  await page.goForward();
  await heading(page, "18 steps");
  await paste(page, "clocks=330222212");
  await heading(page, "4 moves");
  await paste(page, "clocks=333333330");
  await shows(page, "clocks", "333333330");
  await page.goBack();
  await address(page, "333333330&setup");
  await page.goBack();
  await shows(page, "clocks", "330222212");
});

visit("the address changes less than 100 times in 30 seconds, and ends up true", "", async (page) => {
  await page.clock.install();
  await open(page, "hourglass=4,7,9");
  await heading(page, "8 steps");
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.evaluate(() => {
    const { replaceState } = history;
    globalThis.changes = 0;
    history.replaceState = (...details) => {
      globalThis.changes++;
      replaceState.apply(history, details);
    };
  });
  for (let target = 1; target <= 150; target++) {
    await page.fill("#minutes-2", String(target));
    await page.clock.runFor(200);
  }
  const changes = await page.evaluate("changes");
  assert.ok(changes > 50 && changes < 100, `${changes} changes`);
  await page.clock.runFor(1000);
  await address(page, "=4,7,150");
});

visit(
  "a slip in an hourglass field loses neither the plan nor the step",
  "hourglass=13,11,27&plan=1&step=4",
  async (page) => {
    const isAsItWas = async () => {
      await heading(page, "10 steps");
      await address(page, "=13,11,27&plan=1&step=4");
    };
    await isAsItWas();
    await page.focus("#minutes-2");
    for (const key of ["End", "0", "Backspace"]) await page.keyboard.press(key);
    await isAsItWas();
    await page.keyboard.type("55");
    await address(page, "2755");
    await click(page, "next", "undo");
    await isAsItWas();
    await click(page, "redo");
    await address(page, "2755&step=2");
  },
);

visit("every screen copies the link that is in the address", "", async (page) => {
  await page.addInitScript(() => {
    // The link can still change when the engine replies, so the address is read at the moment of copying.
    const writeText = async (link) => (globalThis.copied = { link, inAddress: location.href });
    Object.defineProperty(navigator, "clipboard", { value: { writeText } });
  });
  for (const hash of [
    "lock",
    "clocks=330222212&step=2",
    "clocks=330222212&play=4",
    "clocks=330222212&play=4&answer",
    "make",
    "hourglass=4,7,9&step=3",
  ]) {
    await open(page, hash);
    await page.locator(".dock").waitFor();
    await page.locator(".tile, .line, .glass").first().waitFor();
    await click(page, "copy");
    const { link, inAddress } = await page.evaluate(() => globalThis.copied);
    assert.equal(link, inAddress);
  }
});

visit("a saved file has the name and the start, and opens to be edited", "make", async (page) => {
  await page.fill("#name", "Bob's lock");
  await page.selectOption("#positions", "12");
  await click(page, "add", "tile-0");
  await page.fill("#amount", "5");
  await click(page, "solve", "tile-0", "edit");
  const file = await saved(page);
  assert.match(file, /Bobs-lock\.toml$/);
  // Rewrite the file as Windows may save it: in UTF-16, with a byte order mark and CRLF.
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
  await page.evaluate("sessionStorage.clear(); Storage.prototype.setItem = () => {}");
  await open(page, "make");
  await page.setInputFiles("#file", file);
  await click(page, "tool-3");
  assert.equal(await page.inputValue("#name"), "Bob's lock");
  assert.equal((await labels(page))[0], "+5");
  await click(page, "reversible", "solve", "follow");
  await shows(page, file, "2 1 1", "--reversible");
});

visit("every kind of definition means the same once it has been edited", "make", async (page) => {
  for (const name of ["clocks", "clocksync", "arrow-hexagon", "mini-lights-out", "rubiks-clock"]) {
    await page.setInputFiles("#file", new URL(`../../../data/${name}.toml`, import.meta.url).pathname);
    await hasValue(page, "name", name);
    await page.fill("#name", `my-${name}`);
    const file = await saved(page);
    const example = /example = "(.*)"/.exec(readFileSync(file, "utf8"))[1];
    assert.deepEqual(puzq("dials", file, example).moves, puzq("dials", name, example).moves);
  }
});

visit("a press pattern makes a 4x4 board in a few taps", "make", async (page) => {
  await page.selectOption("#columns", "4");
  await page.selectOption("#rows", "4");
  await page.selectOption("#move-kind", "drawn");
  await click(page, "tile-6", "solve");
  await page.fill("#typed", "3311 3111 1111 1111");
  await click(page, "set", "follow");
  await text(page, "Press row 1, column 1.");
});

visit("a press of the row and column is a choice", "make", async (page) => {
  await page.selectOption("#rows", "3");
  await page.selectOption("#move-kind", "cross");
  await click(page, "solve", "tile-0", "tile-1", "tile-2", "tile-3", "tile-6", "follow");
  await shows(page, "lights-out", "111100100", "--grid", "3x3", "--press", "cross", "--positions", "3");
});

visit("a file that does not open says why, and replaces nothing", "make", async (page) => {
  await page.fill("#name", "Mine");
  await page.setInputFiles("#file", {
    name: "notes.toml",
    mimeType: "text/plain",
    buffer: Buffer.from("dials = ["),
  });
  await heading(page, "That file does not open");
  assert.equal(await page.inputValue("#name"), "Mine");
});

visit("a name in another script is saved as it is, and puzq opens the file", "make", async (page) => {
  for (const [title, name] of [
    ["Мой замок", "Мой-замок"],
    ["नमस्ते", "नमस्ते"],
    ["謎".repeat(30), "謎".repeat(21)],
  ]) {
    await page.fill("#name", title);
    await address(page, "edit");
    const file = await saved(page);
    assert.ok(readFileSync(file, "utf8").startsWith(`name = "${name}"`));
    assert.equal(puzq("dials", file, "333").length, 1);
    await page.fill("#name", "other");
    await page.setInputFiles("#file", file);
    await hasValue(page, "name", title);
  }
  const released =
    'name = "my-puzzle"\nabout = "Замок"\ndials = 1\npositions = 2\nmove = [{ name = "1", turns = [1] }]';
  await page.setInputFiles("#file", {
    name: "my-puzzle.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(released),
  });
  await hasValue(page, "name", "Замок");
});

visit("the editor says what is wrong in its own words", "make", async (page) => {
  await click(page, "tool-holes", "tile-0", "tile-1", "tile-2");
  await text(page, /^Every dial is left out; choose Holes/);
  await click(page, "undo");
  await page.selectOption("#move-kind", "drawn");
  await click(page, "tool-0", "tile-7", "tile-11", "tile-12", "tile-13", "tile-17");
  await text(page, /^A press turns nothing; choose Press/);
});
