// Checks in a browser that puzzles outlive their tab, and that Back stays on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as state from "../target/state.js";
import { address, click, heading, newTab, open, paste, text, visit } from "./browser.js";

const titles = (page) => page.locator(".reopen > :first-child").allTextContents();
const reopen = (page, words) => page.locator(".reopen", { hasText: words }).click();
const stored = (page) => page.evaluate(() => Object.values(localStorage).map((record) => JSON.parse(record)));

async function enterLock(page) {
  await page.selectOption("#plates", "3");
  await click(page, "link-0-2", "link-0-2", "link-1-2", "hole-0-0", "hole-1-6", "hole-2-4");
  await heading(page, "Shortest answer: 11 moves");
}

visit("a lock comes back after its tab is closed, with its rules, state and step", "lock", async (page) => {
  await enterLock(page);
  await click(page, "follow", "next");
  await address(page, "step=2");
  const [record, ...others] = await stored(page);
  assert.deepEqual([record.version, record.link, others], [1, new URL(page.url()).hash, []]);
  const again = await newTab(page);
  await page.close();
  await heading(again, "11 moves in 3 steps");
  await text(again, "Step 2 of 3");
  assert.deepEqual(await titles(again), ["Plate lock 175"]);
});

visit("examples and cleared boards are not listed, and what was cleared is", "lock", async (page) => {
  await heading(page, "6 moves");
  await click(page, "to-play", "to-hourglass", "to-make", "to-solve");
  assert.equal(await page.locator("#recent").count(), 0);
  await enterLock(page);
  await click(page, "clear", "hole-0-0", "clear", "clear");
  assert.deepEqual(await titles(page), ["Plate lock 144", "Plate lock 175"]);
  await reopen(page, "175");
  await heading(page, "Shortest answer: 11 moves");
  await page.goBack();
  await heading(page, "Already solved");
});

visit(
  "a puzzle whose answer was followed stays when the next is entered",
  "clocks=330222212",
  async (page) => {
    await click(page, "next", "set-up", "tile-0", "tile-1");
    assert.deepEqual(await titles(page), ["Clocks 000222212", "Clocks 330222212"]);
    await reopen(page, "330222212");
    await click(page, "go-on");
    await text(page, "Step 2 of 4");
  },
);

visit("two tabs keep each other's puzzles, and either can remove one", "hourglass=4,7,9", async (page) => {
  const other = await newTab(page, "clocks=330222212&play=4");
  await text(other, "1 move so far");
  await click(page, "next");
  await click(other, "move-4");
  await text(page, "in Play, 2 moves made");
  for (const tab of [page, other])
    assert.deepEqual(await titles(tab), ["Clocks 330222212", "Hourglass 9 min with 4, 7"]);
  await other.getByLabel("Remove Hourglass").click();
  await page.locator(".reopen", { hasText: "Hourglass" }).waitFor({ state: "detached" });
  await reopen(page, "Clocks");
  await text(page, "2 moves so far");
  await page.getByLabel("Remove Clocks").click();
  assert.deepEqual(await stored(page), []);
});

visit("one puzzle in two tabs stays when one of them edits it", "clocks=330222212&setup", async (page) => {
  await heading(page, "4 moves");
  const other = await newTab(page, "clocks=330222212&setup");
  await click(other, "tile-0");
  assert.deepEqual(await titles(other), ["Clocks 030222212", "Clocks 330222212"]);
});

visit("a record of version 1 opens, and any other is left alone", "", async (page) => {
  const records = {
    "puztab recent a solve clocks 1": '{"version":1,"link":"#clocks=330222212&step=3","time":1798675200000}',
    "puztab recent b": '{"version":2,"puzzle":{}}',
    "puztab recent c": '{"version":1,"link":"#clocks=330222212&later=1","time":1}',
    "puztab recent d": "{",
  };
  await page.evaluate((all) => Object.assign(localStorage, all), records);
  const tab = await newTab(page);
  await text(tab, "Step 3 of 4");
  await tab.getByLabel("Remove Clocks").click();
  assert.deepEqual((await tab.evaluate("Object.keys(localStorage)")).sort(), Object.keys(records).slice(1));
});

for (const [name, script] of [
  ["full", "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"],
  [
    "forbidden",
    `for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });`,
  ],
]) {
  visit(`where storage is ${name}, the list lasts as long as the tab, and says so`, "", async (page) => {
    await page.addInitScript(script);
    await open(page, "lock");
    await enterLock(page);
    await click(page, "clear");
    await text(page, "last only until the tab is closed");
    await reopen(page, "175");
    await heading(page, "Shortest answer: 11 moves");
    await page.getByLabel("Remove Plate lock").click();
    assert.deepEqual(await titles(page), []);
  });
}

test("only the oldest puzzles, and spare copies, are past the limits", () => {
  const record = (target, time) =>
    state.recentOf(`key ${time}`, `#hourglass=4,7,${target}&step=${time}`, time);
  const many = Array.from({ length: state.MAX_RECENT_PUZZLES + 1 }, (_, age) => record(age + 1, 1000 - age));
  const copies = [record(1, 2), record(1, 1)];
  assert.deepEqual(state.surplus([...copies, ...many]), [copies[1], many.at(-1)]);
});

test("a newer record hides an older one only if it has come as far", () => {
  const entries = (...links) =>
    state.entriesOf(links.map((link, time) => state.recentOf(`key ${time}`, link, time))).length;
  for (const [less, more] of [
    ["#clocks=330222212", "#clocks=330222212&step=3"],
    ["#clocks=330222212&play=4", "#clocks=330222212&play=4,5"],
    ["#hourglass=13,11,27", "#hourglass=13,11,27&plan=1&step=3"],
  ])
    assert.deepEqual([entries(less, more), entries(more, less), entries(more, more)], [1, 2, 1]);
  assert.equal(entries("#clocks=330222212&play=4", "#clocks=330222212&play=5,8"), 2);
});

visit("a puzzle whose answer was only looked at stays too", "lock", async (page) => {
  await enterLock(page);
  await click(page, "hint", "set-up", "hole-0-1", "to-hourglass");
  for (const times of ["4 5 9", "3 8 14"]) {
    for (const [at, time] of times.split(" ").entries()) await page.fill(`#minutes-${at}`, time);
  }
  await text(page, "14 min with 3, 8");
  assert.deepEqual(await titles(page), [
    "Hourglass 14 min with 3, 8",
    "Hourglass 9 min with 4, 5",
    "Plate lock 275",
    "Plate lock 175",
  ]);
});

visit("Back takes back no move of a game", "clocks=330222212&play=4", async (page) => {
  await click(page, "to-solve", "to-play", "move-4", "move-7");
  await address(page, "play=4,5,8");
  await page.goBack();
  await page.goBack();
  await text(page, "3 moves so far");
});

visit(
  "Back from the steps returns to the board, however they were reached",
  "clocks=330222212&setup",
  async (page) => {
    await click(page, "follow", "next");
    await page.goBack();
    await click(page, "go-on");
    await text(page, "Step 2 of 4");
    for (const reach of [open, paste]) {
      await reach(page, "clocks=333333330&step=2");
      await text(page, "Step 2 of");
      await page.goBack();
      await address(page, "=333333330&setup");
      await page.goForward();
      await text(page, "Step 2 of");
      await click(page, "to-hourglass");
    }
    await open(page, "clocks=330222212&play=4");
    await text(page, "1 move so far");
    await click(page, "answer", "next");
    await page.goBack();
    await text(page, "1 move so far");
  },
);
