// The worker: runs the engine off the page's thread, with a fixed limit on its memory.

import init, { answer } from "../../target/page/engine.js";
import type { Outcome, WorkerInit } from "./messages";

const PAGE_BYTES = 1 << 16;
const INITIAL_PAGES = 64;

let ready: Promise<unknown> = Promise.resolve();

self.onmessage = async ({ data }: MessageEvent<WorkerInit | string>) => {
  if (typeof data !== "string") {
    const memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: data.maxBytes / PAGE_BYTES });
    ready = init({ module_or_path: data.module, memory });
    return;
  }
  try {
    await ready;
    self.postMessage(answer(data));
  } catch (error) {
    // A failed allocation in Rust is a WebAssembly trap, so every trap is reported as running out of memory.
    const status = error instanceof WebAssembly.RuntimeError ? "outOfMemory" : "failed";
    self.postMessage(JSON.stringify({ status } satisfies Outcome<never>));
  }
};
