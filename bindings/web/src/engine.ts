// Asks the worker. Only the latest question matters: it overtakes any that is still being worked on.

import packed from "../target/page/engine.gz";
import workerScript from "../target/page/worker.txt";
import type { Operations, Reply } from "./protocol";

/** A solve that has run this long is stopped for a new question. A quicker one keeps what the worker has learnt. */
const PATIENCE_MS = 120;

/** The engine's own words on why there is no answer. */
export class Refusal extends Error {}

/** A later question has taken this one's place. */
export class Overtaken extends Error {}

interface Question {
  text: string;
  resolve: (reply: unknown) => void;
  reject: (reason: Error) => void;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const scriptAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
let worker: Worker | null = null;
let running: Question | null = null;
let waiting: Question | null = null;
let deadline: number | undefined;

function stopWorker(): void {
  worker?.terminate();
  worker = running = null;
}

function receive(module: WebAssembly.Module, text: string | null): void {
  const reply =
    text === null ? { error: "this is more than the browser has memory for" } : (JSON.parse(text) as Reply);
  if ("ok" in reply) running?.resolve(reply.ok);
  else running?.reject(new Refusal(reply.error));
  running = null;
  if (text === null) stopWorker();
  startNext(module);
}

function startNext(module: WebAssembly.Module): void {
  if (running !== null || waiting === null) return;
  clearTimeout(deadline);
  deadline = undefined;
  if (worker === null) {
    worker = new Worker(scriptAddress);
    worker.onmessage = ({ data }: MessageEvent<string | null>) => receive(module, data);
    worker.postMessage(module);
  }
  [running, waiting] = [waiting, null];
  worker.postMessage(running.text);
}

export async function ask<Op extends keyof Operations>(
  op: Op,
  request: Operations[Op]["request"],
): Promise<Operations[Op]["reply"]> {
  const module = await compiled;
  const reply = await new Promise((resolve, reject) => {
    for (const question of [running, waiting]) question?.reject(new Overtaken());
    waiting = { text: JSON.stringify({ op, ...request }), resolve, reject };
    deadline ??= setTimeout(() => {
      stopWorker();
      startNext(module);
    }, PATIENCE_MS);
    startNext(module);
  });
  return reply as Operations[Op]["reply"];
}
