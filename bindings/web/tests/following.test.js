// Checks in a browser that a user who does just what the page says reaches the goal.

import assert from "node:assert/strict";
import { address, click, heading, labels, open, shows, text, visit } from "./browser.js";
import { printed, puzq } from "./puzq.js";
import { seededRandom } from "./random.js";

const CLOCK = "rubiks-clock=7+10+7+10+10+10+9+5+2+3+3+3+3+3";
const CORNERS = ["upper left", "upper right", "lower left", "lower right"];

/** Sets the Clock's side and pins as a hint says, and turns the wheel by one hour of it. */
async function turnOneHour(page, hint) {
  const [, side, pins, wheel, way] = /on the (\w+), raise (.*); turn the (.*) wheel \d hours? (\w+)/.exec(
    hint,
  );
  if (!(await page.textContent(".side:not(.away) figcaption")).toLowerCase().startsWith(side))
    await click(page, "turn-over");
  for (const [corner, name] of CORNERS.entries()) {
    const mustBeUp = pins.includes(name) !== pins.startsWith("all");
    if ((await page.getAttribute(`#pin-${corner}`, "aria-label")).endsWith("up") !== mustBeUp)
      await click(page, `pin-${corner}`);
  }
  await click(page, `wheel-${CORNERS.indexOf(wheel)}`);
  assert.equal(await page.textContent("#now"), hint);
  await click(page, way);
}

visit("a hint after each hour finishes the turn in hand", `${CLOCK}&play=`, async (page) => {
  await heading(page, "Solve it in 3 moves");
  for (let move = 0; move < 3; move++) {
    await click(page, "hint");
    const first = await page.locator("#now", { hasText: "Hint" }).textContent();
    const hours = Number(/(\d) hour/.exec(first)[1]);
    await turnOneHour(page, first);
    for (let left = hours - 1; left > 0; left--) {
      if (left % 2 === 0) await click(page, "hint");
      const rest = first
        .replace("Hint", "Keep going")
        .replace(/\d hours/, left > 1 ? `${left} hours` : "1 hour");
      await text(page, rest);
      await turnOneHour(page, rest);
    }
  }
  await heading(page, "Solved, and optimal");
});

visit("a hint or the steps start from the board on the screen", "clocks=330222212&step=5", async (page) => {
  await text(page, "That is the goal.");
  await click(page, "set-up", "hint");
  await text(page, "Play move 4.");
  await click(page, "next", "set-up", "go-on");
  await text(page, "Play move 5.");
  await click(page, "set-up", "follow");
  await text(page, "Step 1 of 4");
});

visit(
  "any ringed cell can be played, and a link keeps the order",
  "lights-out=111101111&grid=3x3",
  async (page) => {
    await text(page, "Step 1 of 8");
    await click(page, "tile-8", "tile-5");
    await address(page, "step=3&order=8,5");
    await open(page, new URL(page.url()).hash.slice(1));
    await text(page, "Step 3 of 8");
    const lights = async () => (await labels(page)).map((label) => Number(label.startsWith("on"))).join("");
    assert.equal(await lights(), "110111101");
    await click(page, "back");
    await text(page, "Press row 2, column 3.");
    assert.equal(await lights(), "111100100");
    await click(page, "tile-7", "tile-6", "tile-5", "tile-3", "tile-2", "tile-1", "tile-0");
    await text(page, "That is the goal.");
    assert.equal(await lights(), "000000000");
  },
);

visit("the glasses are shown as they stand before each instruction", "hourglass=4,7,9", async (page) => {
  const sand = [0, 0];
  let timer = "–";
  await text(page, "Least setup is preferred");
  assert.doesNotMatch(await page.innerText("footer"), /shortest/);
  for (;;) {
    assert.deepEqual(
      await page.locator(".glass .quiet").allTextContents(),
      sand.map((top) => `${top} on top`),
    );
    assert.equal(await page.textContent(".timer b"), String(timer));
    const now = await page.textContent("#now");
    if (now.startsWith("Stop")) break;
    const wait = Number(/^Wait (\d+)/.exec(now)?.[1] ?? 0);
    for (const [glass, size] of [4, 7].entries()) {
      const isFlipped = now.startsWith("Flip") && now.includes("AB"[glass]);
      sand[glass] = isFlipped ? size - sand[glass] : Math.max(0, sand[glass] - wait);
    }
    if (now.startsWith("Start")) timer = 0;
    if (timer !== "–") timer += wait;
    await click(page, "next");
  }
  assert.equal(timer, 9);
});

visit(
  "a riddle takes a unit, and keeps its plan and step",
  "hourglass=13,11,27&plan=1&step=3",
  async (page) => {
    await page.selectOption("#unit", "seconds");
    await address(page, "27&unit=seconds&plan=1&step=3");
    await text(page, "Measure 27 seconds");
    await heading(page, /^10 steps, \d+ seconds of setup/);
    assert.doesNotMatch(await page.innerText(".stage, #lines >> nth=0"), /min/);
    assert.match(await page.innerText("#lines"), /Wait 11 s,/);
    await page.fill("#minutes-0", "2.5");
    await text(page, "choose a smaller unit");
  },
);

visit(
  "Lights Out takes other positions, in a link and from a menu",
  "lights-out=2101&grid=2x2&positions=5",
  async (page) => {
    await shows(page, "lights-out", "2101", "--grid", "2x2", "--positions", "5");
    await click(page, "set-up");
    await page.selectOption("#positions", "4");
    await click(page, "follow");
    await shows(page, "lights-out", "2101", "--grid", "2x2", "--positions", "4");
  },
);

visit("Play shows the goal", "merlin&play=", async (page) => {
  await page.getByRole("img", { name: "Turn light E off, and the rest on." }).waitFor();
  await page.selectOption("#puzzle", "lock");
  await text(page, "Slide every plate until its pin is in hole 4.");
});

visit(
  "a proof's weights do not hide the values that it adds up",
  `lights-out-2000=1${"0".repeat(24)}`,
  async (page) => {
    await heading(page, "Impossible");
    const gaps = await page.locator(".tile:has(.badge)").evaluateAll((tiles) =>
      tiles.map((tile) => {
        const [value, badge] = [".symbol", ".badge"].map((part) =>
          tile.querySelector(part).getBoundingClientRect(),
        );
        return badge.top - value.bottom;
      }),
    );
    assert.ok(gaps.length > 0 && gaps.every((gap) => gap >= 0));
  },
);

visit("an answer that cannot be proved is the best found, and works", "", async (page) => {
  const rules = ["mini-lights-out", "--grid", "12x12", "--positions", "9"];
  const { below } = seededRandom(1);
  const pressed = Array.from({ length: 144 }, () => below(9));
  const at = (row, column) => pressed[((row + 12) % 12) * 12 + ((column + 12) % 12)];
  const turned = (row, column) =>
    at(row, column) + at(row - 1, column) + at(row + 1, column) + at(row, column - 1) + at(row, column + 1);
  const state = pressed.map((_, cell) => turned(Math.floor(cell / 12), cell % 12) % 9).join("");
  const { length } = puzq("dials", ...rules, state, "--best-effort");
  await open(page, `mini-lights-out=${state}&grid=12x12&positions=9`);
  await page.getByRole("heading", { name: `Best found: ${length} moves` }).waitFor({ timeout: 120_000 });
  await text(page, "not proved shortest");
  const [grade] = printed(["dials", ...rules, state, "--check", await page.textContent("#in-short")]);
  assert.match(grade, /^unproved/);
});
