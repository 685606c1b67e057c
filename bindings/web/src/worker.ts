// Runs the engine off the page's thread. The first message is the compiled module, and the rest are requests.

import init, { answer } from "../target/page/engine.js";

let ready: Promise<unknown> = Promise.resolve();

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    ready = init({ module_or_path: data });
    return;
  }
  try {
    await ready;
    self.postMessage(answer(data));
  } catch {
    self.postMessage(null);
  }
};
