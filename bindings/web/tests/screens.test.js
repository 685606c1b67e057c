// Checks every view on cramped screens: what is to be used now must be in view and clear of the dock.

import assert from "node:assert/strict";
import { click, open, visit } from "./browser.js";

const SCREENS = [
  { name: "a short screen", width: 375, height: 553, text: 100 },
  { name: "a screen on its side", width: 667, height: 331, text: 100 },
  { name: "a short screen with large text", width: 375, height: 553, text: 130 },
  { name: "a screen on its side with large text", width: 667, height: 375, text: 130 },
];

const CLOCK = "rubiks-clock=7+10+7+10+10+10+9+5+2+3+3+3+3+3";

/** Each view's link, the buttons that lead to it, and the parts that must then be in view together. */
const VIEWS = [
  ["lights-out", [], ".board"],
  ["lights-out", ["follow", "next"], ".board"],
  ["lights-out&play=", ["hint"], ".board"],
  ["lights-out&grid=12x12&play=", ["hint"], ".board"],
  [`lights-out=1${"0".repeat(24)}`, [], ".board"],
  ["arrow-hexagon", ["hint"], ".board"],
  ["clocks=330222212&play=", ["hint"], ".board, .moves button"],
  ["clocks=330222212&play=&answer", ["next"], ".board"],
  ["clocks=330222212&setup&step=3", [], ".board"],
  ["merlin&play=", ["hint"], "#goal, .board, .hinted"],
  ["clocksync&play=", ["hint"], ".board, .hinted"],
  [`${CLOCK}&setup`, [], ".board"],
  [CLOCK, ["next"], ".board, .wheel"],
  [`${CLOCK}&play=`, ["hint"], ".pin, .wheel, .turns button"],
  ...["lock", "cubes", "compass"].flatMap((game) => [
    [game, [], "h3 >> nth=0"],
    [game, ["follow", "next"], ".fitted"],
    [game, ["to-play", "hint"], ".fitted, .hinted"],
  ]),
  ["make", [], "#columns"],
  ["hourglass=33,34,61", Array(15).fill("next"), ".glass, .timer"],
  ["hourglass=2,3,4,5,6,7,8,9,10,11,12,13,5", ["next"], ".glass, .timer"],
];

/** What is wrong with the places of some parts, in words. It runs in the page. */
function faultsOf(parts) {
  const dock = document.querySelector(".dock");
  const covered = dock.getBoundingClientRect();
  const faults = [];
  for (const part of parts) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const name = part.id || part.className || part.tagName;
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      faults.push(`${name} is off the screen`);
    if (!dock.contains(part) && right > covered.left + 1 && bottom > covered.top + 1)
      faults.push(`${name} is under the dock`);
    if (part.matches("button") && part.scrollWidth > part.clientWidth + 1 && !part.matches(".pin, .wheel"))
      faults.push(`${name} is cut off`);
  }
  return faults;
}

async function checkInView(page, selector, view) {
  await page.locator(selector).first().waitFor();
  assert.deepEqual(await page.locator(selector).evaluateAll(faultsOf), [], view);
}

for (const { name, width, height, text } of SCREENS) {
  visit(`every view fits ${name}`, "", async (page) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.addInitScript(`
      if (location.protocol === "file:") sessionStorage.clear();
      addEventListener("DOMContentLoaded", () => (document.documentElement.style.fontSize = "${text}%"));
    `);
    for (const [hash, buttons, parts] of VIEWS) {
      const view = `${hash}, then ${buttons.join(" ")}`;
      await open(page, hash);
      await page.locator(".dock .buttons").waitFor();
      await checkInView(page, "nav button", view);
      for (const id of buttons) {
        await page.locator(".waiting").first().waitFor({ state: "detached" });
        await click(page, id);
      }
      if (buttons.length > 0) await page.locator("#now").waitFor();
      await page.locator(".waiting").first().waitFor({ state: "detached" });
      await checkInView(page, parts, view);
      await checkInView(page, ".dock button, #now", view);
      assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view);
    }
  });
}

visit(
  "in a long plan, the list keeps the current step in its box and the timer stays in view",
  "hourglass=33,34,61",
  async (page) => {
    await page.locator("#lines li").last().click();
    await checkInView(page, ".timer, #now", "the last step");
    await page.locator("#lines li").first().click();
    while (await page.isEnabled("#next")) {
      const [list, row] = await Promise.all(
        ["#lines", '[aria-current="step"]'].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(row.y >= list.y - 1 && row.y + row.height <= list.y + list.height + 1);
      await click(page, "next");
      await checkInView(page, ".timer, #now", "a step");
    }
  },
);
