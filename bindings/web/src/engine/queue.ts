// Sends the requests that the screen now needs to one worker, the most urgent first.
// Each outcome is cached under its request, so a late one is never taken for that of a newer request.

import compressedEngine from "../../target/page/engine.gz";
import workerScript from "../../target/page/worker.txt";
import type { Op, Outcome, WorkerInit } from "./messages";

/**
 * How long a request may run before it is stopped for being unwanted or less urgent than another. Stopping it
 * ends the worker and loses the engine's caches, so quick requests are left to finish.
 */
const GRACE_PERIOD_MS = 150;
/**
 * The worker's memory limit. With the page's own needs, it stays under the 256 MB past which a phone may
 * close a tab.
 */
const DEFAULT_MEMORY_BYTES = 192 << 20;
const RAISED_MEMORY_BYTES = 2000 << 20;
const MAX_CACHED_OUTCOMES = 64;

const URGENCY: Partial<Record<Op, number>> = {
  lengths: -2,
  front: -2,
  solve: -1,
  hint: -1,
  deal: -1,
  measure: -1,
};

export interface Subscription {
  op: Op;
  /** The request, as JSON. */
  text: string;
  onOutcome: () => void;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(compressedEngine), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const scriptAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const subscribed = new Set<Subscription>();
const outcomes = new Map<string, Outcome<unknown>>();
/** The requests, as JSON, for which the user has allowed more memory. */
const allowedMoreMemory = new Set<string>();
let worker: Worker | null = null;
let running: { subscription: Subscription; since: number } | null = null;
let recheckTimer: number | undefined;

const urgency = ({ op }: Subscription): number => URGENCY[op] ?? 0;
const subscribersTo = (text: string): Subscription[] =>
  [...subscribed].filter((subscription) => subscription.text === text);

function stopWorker(): void {
  worker?.terminate();
  worker = null;
  running = null;
}

function recordOutcome(text: string, outcome: Outcome<unknown>): void {
  running = null;
  if (allowedMoreMemory.has(text) || outcome.status === "outOfMemory" || outcome.status === "failed")
    stopWorker();
  outcomes.set(text, outcome);
  for (const old of outcomes.keys()) {
    if (outcomes.size > MAX_CACHED_OUTCOMES && subscribersTo(old).length === 0) outcomes.delete(old);
  }
  subscribersTo(text).forEach((subscription) => subscription.onOutcome());
  void runNext();
}

function ask(module: WebAssembly.Module, subscription: Subscription): void {
  const { text } = subscription;
  if (allowedMoreMemory.has(text)) stopWorker();
  if (worker === null) {
    worker = new Worker(scriptAddress);
    worker.postMessage({
      module,
      maxBytes: allowedMoreMemory.has(text) ? RAISED_MEMORY_BYTES : DEFAULT_MEMORY_BYTES,
    } satisfies WorkerInit);
  }
  worker.onmessage = ({ data }: MessageEvent<string>) =>
    recordOutcome(text, JSON.parse(data) as Outcome<unknown>);
  worker.onerror = () => recordOutcome(text, { status: "failed" });
  running = { subscription, since: performance.now() };
  worker.postMessage(text);
}

async function runNext(): Promise<void> {
  const module = await compiled.catch(() => null);
  const open = [...subscribed].filter(
    ({ text }) => !outcomes.has(text) && text !== running?.subscription.text,
  );
  const [next] = open.sort((one, other) => urgency(other) - urgency(one));
  if (running !== null) {
    const isOvertaken = next !== undefined && urgency(next) > urgency(running.subscription);
    if (subscribersTo(running.subscription.text).length > 0 && !isOvertaken) return;
    clearTimeout(recheckTimer);
    if (performance.now() - running.since < GRACE_PERIOD_MS) {
      recheckTimer = setTimeout(() => void runNext(), GRACE_PERIOD_MS / 3);
      return;
    }
    stopWorker();
  }
  if (next === undefined) return;
  try {
    if (module === null) recordOutcome(next.text, { status: "failed" });
    else ask(module, next);
  } catch {
    recordOutcome(next.text, { status: "failed" });
  }
}

/** Queues a request unless its outcome is cached. Returns a function that withdraws the subscription. */
export function subscribe(subscription: Subscription): () => void {
  subscribed.add(subscription);
  void runNext();
  return () => {
    subscribed.delete(subscription);
    void runNext();
  };
}

export function outcomeOf(text: string): Outcome<unknown> | undefined {
  return outcomes.get(text);
}

export function askAgain(text: string): void {
  if (outcomes.get(text)?.status === "outOfMemory") allowedMoreMemory.add(text);
  outcomes.delete(text);
  subscribersTo(text).forEach((subscription) => subscription.onOutcome());
  void runNext();
}
