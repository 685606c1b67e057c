// Checks in a browser that Play keeps what the player has chosen, and that each game can be played by its hints.

import assert from "node:assert/strict";
import { address, click, heading, labels, open, text, visit } from "./browser.js";

visit("a difficulty or a new puzzle keeps the size on the screen", "lights-out&play=", async (page) => {
  await click(page, "tile-12", "to-solve");
  await page.selectOption("#rows", "3");
  await click(page, "to-play");
  for (const side of ["#rows", "#columns"]) await page.selectOption(side, "7");
  await page.selectOption("#difficulty", "2");
  await click(page, "to-hourglass", "to-play", "deal");
  await heading(page, "Solve it in 2 moves");
  assert.equal((await labels(page)).length, 49);
});

visit("a game's new rules are taken from Solve when the player asks", "lock", async (page) => {
  await click(page, "to-play", "hint");
  await page.click(".hinted");
  await click(page, "to-solve");
  await page.selectOption("#plates", "3");
  await click(page, "to-play");
  await text(page, "1 move so far");
  await click(page, "take-rules");
  await text(page, "0 moves so far");
  assert.equal(await page.locator(".track").count(), 3);
});

visit(
  "the Clock's side and pins have Undo, and outlive the answer and a link",
  "rubiks-clock&play=",
  async (page) => {
    await heading(page, "Solve it in 3 moves");
    const dealt = await labels(page);
    await click(page, "hint", "turn-over", "pin-0", "pin-3", "undo");
    await text(page, "Hint: on the");
    const isAsHeld = async () => {
      await text(page, "Back, facing you");
      assert.deepEqual(await labels(page), dealt);
      assert.deepEqual(
        await page.locator("button.pin").evaluateAll((pins) => pins.map((pin) => pin.className)),
        ["pin", "pin up", "pin up", "pin up"],
      );
    };
    await isAsHeld();
    await click(page, "answer", "play-on");
    await isAsHeld();
    await address(page, "side=back&pins=0111");
    await open(page, new URL(page.url()).hash.slice(1));
    await isAsHeld();
  },
);

visit("each game is won by tapping what its hints mark", "", async (page) => {
  for (const game of ["lock", "cubes", "compass"]) {
    await open(page, game);
    await click(page, "to-play");
    await page.selectOption("#difficulty", "3");
    for (let move = 0; move < 3; move++) {
      await text(page, `${move} move${move === 1 ? "" : "s"} so far`);
      await click(page, "hint");
      await page.locator(".hinted, .tile.now, .tile.turned").first().click();
    }
    await heading(page, "Solved, and optimal");
  }
});
