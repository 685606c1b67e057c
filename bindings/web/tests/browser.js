// Drives the built page in Chromium, as a person would. CHROMIUM names the browser.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { folder, puzq } from "./puzq.js";

export const FILE = new URL("../dist/index.html", import.meta.url);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

/** A test on a phone's screen, which also fails on any error, request or sideways scroll. */
export function visit(name, hash, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 390, height: 720 } });
    const faults = [];
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => faults.push(error.error()));
    const page = await context.newPage();
    context.on(
      "request",
      (request) => /^(blob:|data:|file:.*index\.html)/.test(request.url()) || faults.push(request.url()),
    );
    await open(page, hash);
    await body(page);
    assert.deepEqual(faults, []);
    for (const tab of context.pages())
      assert.ok(await tab.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    await context.close();
  });
}

export async function open(page, hash) {
  await page.goto("about:blank");
  await page.goto(`${FILE}#${hash}`);
}

/** Opens a link, or the bare page, in another tab of the same browser. */
export async function newTab(page, hash) {
  const tab = await page.context().newPage();
  await tab.goto(hash ? `${FILE}#${hash}` : String(FILE));
  return tab;
}

/** Goes to a link without leaving the page, as when it is pasted into the address. */
export const paste = (page, hash) => page.evaluate((to) => (location.hash = to), hash);

export async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const text = (page, words) => page.getByText(words).filter({ visible: true }).first().waitFor();
export const address = (page, part) => page.waitForURL((url) => decodeURIComponent(url.hash).includes(part));

export async function labels(page) {
  await page.locator(".tile").first().waitFor();
  return page.locator(".tile").evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel.split(": ")[1]));
}

export async function click(page, ...ids) {
  for (const id of ids) await page.click(`#${id}`);
}

/** Asserts that the steps on the screen are those that `puzq dials` gives for these arguments. */
export async function shows(page, ...words) {
  const { length, moves } = puzq("dials", ...words, "--runs");
  await heading(page, new RegExp(`Shortest answer: ${length} move`));
  await page.locator("#moves").waitFor();
  const times = (word) => Array(Number(word.split("*")[1] ?? 1)).fill(word.split("*")[0]);
  assert.deepEqual((await page.textContent("#in-short")).split(" ").flatMap(times), moves.flatMap(times));
}
