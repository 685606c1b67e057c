// A short run in WebKit, through WebDriver. It needs `WebKitWebDriver` and a display; `.ci/page` gives it both.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const FILE = new URL("../dist/index.html", import.meta.url);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function eventually(attempt) {
  for (let left = 150; left > 0; left--) {
    try {
      return await attempt();
    } catch {
      await sleep(200);
    }
  }
  return attempt();
}

test("WebKit solves, and after many quick edits shows the plan for the last", async (context) => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  let sessionId;
  context.after(() => send(`/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()));
  ({ sessionId } = await eventually(() => send("", { capabilities: {} })));
  const run = (script) => send(`/${sessionId}/execute/sync`, { script, args: [] });
  const shows = (pattern) =>
    eventually(async () =>
      assert.match(await run("return location.hash + document.body.innerText"), pattern),
    );

  await send(`/${sessionId}/url`, { url: `${FILE}#clocks=330222212` });
  await shows(/Shortest answer: 4 moves/);
  await run("location.hash = 'hourglass=13,11,27'");
  await shows(/18 steps/);
  for (let edit = 0; edit < 130; edit++) {
    await run(`const target = document.getElementById("minutes-2");
      target.value = ${edit % 2 ? 26 : 27};
      target.dispatchEvent(new Event("input"));`);
  }
  await shows(/^#hourglass=13,11,26[^]*→ 26\s+In short/);
});
