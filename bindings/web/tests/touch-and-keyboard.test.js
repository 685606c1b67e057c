// Checks in a browser that the page works by touch on a small screen, and by keyboard.

import assert from "node:assert/strict";
import { click, heading, open, text, visit } from "./browser.js";

const hasFocus = (page, id) => page.waitForFunction((wanted) => document.activeElement.id === wanted, id);

/** Taps twice, with a pause like a real finger's, which gives the screen time to change in between. */
async function doubleTap(page, id) {
  await page.locator(`#${id}`).hover();
  await page.clock.pauseAt(await page.evaluate("Date.now() + 1000"));
  for (let tap = 0; tap < 2; tap++) {
    await page.mouse.down();
    await page.mouse.up();
    await page.clock.runFor(150);
  }
  await page.clock.resume();
}

visit("a double tap does not land on the button that takes the first one's place", "", async (page) => {
  await page.clock.install();
  await open(page, "clocks=330222212&setup");
  await heading(page, "4 moves");
  await doubleTap(page, "follow");
  await text(page, "Step 1 of 4");
  await doubleTap(page, "next");
  await text(page, "Step 3 of 4");

  await click(page, "to-make", "solve", "tile-0", "to-make");
  await doubleTap(page, "solve");
  await heading(page, "Shortest answer");
  assert.equal(await page.locator("#next").count(), 0);
});

visit(
  "Impossible leaves the board in view, and leads to its proof",
  `lights-out=1${"0".repeat(24)}&setup`,
  async (page) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await heading(page, "Impossible");
    const bottom = async (selector) =>
      page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
    const dock = await page.locator(".dock").boundingBox();
    assert.ok((await bottom(".board")) <= dock.y);
    await click(page, "why");
    await hasFocus(page, "proof");
    assert.ok((await bottom("#proof")) <= dock.y);
  },
);

visit("the keyboard's focus goes with the screen", "clocks=330222212&setup", async (page) => {
  await heading(page, "4 moves");
  for (const [pressed, next] of [
    ["follow", "next"],
    ["set-up", "tile-0"],
    ["to-play", "move-0"],
    ["answer", "next"],
    ["play-on", "move-0"],
    ["to-hourglass", "next"],
    ["to-make", "tile-0"],
    ["solve", "tile-0"],
  ]) {
    await page.press(`#${pressed}`, "Enter");
    await hasFocus(page, next);
  }
  await page.press("#puzzle", "ArrowUp");
  await text(page, "Which rings turn together?");
  await hasFocus(page, "puzzle");
});
